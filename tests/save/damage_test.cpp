#include <gtest/gtest.h>

#include <string>

#include "karst/brush.hpp"
#include "save/saved.hpp"
#include "support/failing_allocator.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

using Edges = std::vector<HandmadeEdge>;

testing::AssertionResult refused(const Error& error, std::string_view reason,
                                 ErrorCode code = ErrorCode::damaged_data) {
  if (error.code == code && std::string_view(error.message).find(reason) != std::string_view::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is \"" << error.message << '"';
}

testing::AssertionResult refused(const Handmade& save, std::string_view reason) {
  return refused(load(save.bytes()).error(), reason);
}

Terrain sample() {
  Random random(3);
  return worn_terrain(random, 3, 9, true);
}

/// Changes, drops or adds a few bytes of the body, and repairs the envelope.
Bytes mutated(Bytes bytes, Random& random, int first) {
  for (int i = random.between(1, 2); i > 0; --i) {
    const auto at = bytes.begin() + random.between(first, static_cast<int>(bytes.size()) - 5);
    const auto any = static_cast<std::uint8_t>(random.between(0, 255));
    const int kind = random.between(0, 7);
    if (kind < 5) *at = static_cast<std::uint8_t>(*at + random.between(-4, 4));
    if (kind == 5) *at = any;
    if (kind == 6) bytes.erase(at);
    if (kind == 7) bytes.insert(at, any);
  }
  return resealed(bytes);
}

void expect_usable(Terrain& terrain, Random& random) {
  ASSERT_EQ(terrain_fault(terrain), "");
  for (int i = 0; i < 3; ++i) {
    const Error error = terrain.apply(slanted_edit(random, 3, true)).error();
    ASSERT_TRUE(error.code == ErrorCode::none || error.code == ErrorCode::too_large) << error.message;
  }
  ASSERT_EQ(terrain_fault(terrain), "");
  ASSERT_EQ(must(load(saved(terrain))).checksum(), terrain.checksum());
}

TEST(DamagedSave, EveryTruncationIsCalledCutOff) {
  const Terrain terrain = sample();
  Terrain base = soil_clay_bedrock(3);
  const auto each_prefix = [](const Bytes& bytes, const auto& read) {
    for (auto end = bytes.begin(); end != bytes.end(); ++end)
      ASSERT_TRUE(refused(read(Bytes(bytes.begin(), end)).error(), "cut off")) << end - bytes.begin();
  };
  each_prefix(saved(terrain), [](const Bytes& bytes) { return load(bytes); });
  each_prefix(to_bytes(save_delta(base, terrain)), [&](const Bytes& bytes) { return apply_delta(base, bytes); });
  each_prefix(to_bytes(save_digest(terrain)), [&](const Bytes& bytes) { return first_difference(terrain, bytes); });
}

TEST(DamagedSave, EveryFlippedBitIsRefused) {
  Bytes bytes = saved(sample());
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    bytes[bit / 8] = static_cast<std::uint8_t>(bytes[bit / 8] ^ (1U << bit % 8));
    ASSERT_FALSE(load(bytes)) << bit;
    bytes[bit / 8] = static_cast<std::uint8_t>(bytes[bit / 8] ^ (1U << bit % 8));
  }
}

TEST(DamagedSave, TheEnvelopeNamesWhatIsWrong) {
  const Bytes good = saved(sample());
  const auto with = [&](std::size_t at, std::uint8_t value) {
    Bytes bytes = good;
    bytes.resize(std::max(bytes.size(), at + 1));
    bytes[at] = value;
    return load(bytes).error();
  };
  EXPECT_TRUE(refused(with(1, 'P'), "not a karst save"));
  EXPECT_TRUE(refused(with(6, 'Z'), "kind"));
  EXPECT_TRUE(refused(with(6, 'D'), "a delta", ErrorCode::invalid_argument));
  EXPECT_TRUE(refused(with(7, '\n'), "line ends"));
  EXPECT_TRUE(refused(with(9, save_version + 1), "later release", ErrorCode::newer_version));
  EXPECT_TRUE(refused(with(9, 0), "version"));
  EXPECT_TRUE(refused(with(20, 99), "CRC"));
  EXPECT_TRUE(refused(with(good.size(), 0), "longer"));
  EXPECT_EQ(with(good.size(), 0).index, static_cast<std::int64_t>(good.size()));
}

TEST(DamagedSave, BadGeometryIsNamedThoughTheCrcIsRight) {
  const auto chunk = [](std::uint8_t base, const Edges& edges) { return Handmade().chunk(base, edges); };
  EXPECT_TRUE(load(chunk(0, {{1, 1, 6, 2, 1, 0}, {1, 1, 3, 6, 0, 1}, {3, 6, 6, 2, 0, 1}}).bytes()));
  EXPECT_TRUE(refused(chunk(0, {{1, 1, 3, 6, 0, 1}, {1, 1, 6, 2, 1, 0}, {3, 6, 6, 2, 0, 1}}), "out of order"));
  EXPECT_TRUE(refused(chunk(0, {{1, 1, 6, 2, 1, 0}, {1, 1, 3, 6, 0, 1}, {3, 6, 6, 2, 0, 2}}), "disagree"));
  EXPECT_TRUE(refused(chunk(2, {{1, 1, 6, 2, 1, 0}, {1, 1, 3, 6, 0, 1}, {3, 6, 6, 2, 0, 1}}), "disagree"));
  EXPECT_TRUE(refused(chunk(0, {{0, 4, 5, 4, 1, 0}}), "disagree"));
  EXPECT_TRUE(refused(chunk(0, {{0, 2, 8, 6, 1, 0}, {0, 6, 8, 2, 0, 1}}), "cross"));
  EXPECT_TRUE(refused(chunk(0, {{0, 4, 8, 4, 1, 0}, {4, 4, 8, 6, 2, 1}}), "within an edge"));
  EXPECT_TRUE(refused(chunk(0, {{0, 2, 4, 4, 1, 0}, {0, 4, 8, 4, 2, 1}}), "within an edge"));
  EXPECT_TRUE(refused(chunk(0, {{0, 4, 8, 4, 1, 0}, {0, 4, 8, 4, 2, 1}}), "overlap"));
  EXPECT_TRUE(refused(chunk(0, {{0, 4, 9, 4, 1, 0}}), "leaves its chunk"));
  EXPECT_TRUE(refused(chunk(0, {{0, 4, 8, -1, 1, 0}}), "leaves its chunk"));
  EXPECT_TRUE(refused(chunk(0, {{0, 8, 8, 8, 1, 0}}), "along a chunk's side"));
  EXPECT_TRUE(refused(chunk(0, {{4, 8, 4, 0, 1, 0}}), "backwards"));
  EXPECT_TRUE(refused(chunk(1, {{0, 4, 8, 4, 1, 1}}), "both sides"));
  EXPECT_TRUE(refused(chunk(0, {{0, 4, 8, 4, 9, 0}}), "not defined"));
  EXPECT_TRUE(refused(chunk(0, {{0, 4, 8, 4, 4, 0}}), "not marked as used"));
}

TEST(DamagedSave, LayersMustMatchTheKindsOfGround) {
  const Edges both{{0, 4, 8, 4, 3, 1}};
  const auto layered = [](const Edges& visible) { return Handmade().head(Handmade::layered, 1).ground(1, visible); };
  EXPECT_TRUE(load(layered(both).layer(1).layer(0, {{0, 4, 8, 4, 3, 0}}).bytes()));
  EXPECT_TRUE(refused(Handmade().chunk(1, both), "must have layers"));
  EXPECT_TRUE(refused(layered({{0, 4, 8, 4, 2, 1}}).layer(1).layer(3), "must have layers"));
  EXPECT_TRUE(refused(layered(both).layer(1, both).layer(3), "other layer's kind"));
  EXPECT_TRUE(refused(layered(both).layer(1).layer(0), "empty"));
  EXPECT_TRUE(refused(layered(both).layer(1).layer(0, {{0, 4, 7, 4, 3, 0}}), "disagree"));
}

TEST(DamagedSave, ChunksMustAscendAndStayWithinTheLimit) {
  constexpr int reach = coordinate_limit >> 3;
  const auto solid = [](int count, int x, int y) { return Handmade().head(Handmade::run, count, x, y).ground(1); };
  EXPECT_TRUE(load(solid(2, reach - 3, 1 - reach).bytes()));
  EXPECT_TRUE(refused(solid(2, reach - 2, 0), "reaches the coordinate limit"));
  EXPECT_TRUE(refused(solid(1, 0, -reach), "reaches the coordinate limit"));
  EXPECT_TRUE(refused(Handmade().chunk(0, {{4, 0, 8, 4, 0, 1}}, reach - 1, 0), "reaches the coordinate limit"));
  EXPECT_TRUE(refused(solid(1, 0, reach), "beyond"));
  EXPECT_TRUE(refused(solid(0, 0, 0), "wrong count"));
  EXPECT_TRUE(refused(solid(2, 0, 0).head(Handmade::run, 1, -1, 0).ground(1), "out of order"));
  EXPECT_TRUE(refused(Handmade().head(Handmade::hash, 0), "hash"));
  EXPECT_TRUE(refused(Handmade(15), "chunk size"));
}

TEST(DamagedSave, AFewBytesCannotClaimMuchMemory) {
  FailingAllocator memory;
  const auto error = [&](const Handmade& save, std::int64_t max_chunks) {
    memory.fail_after(20);
    return load(save.bytes(), {max_chunks}, memory.get()).error();
  };
  EXPECT_TRUE(refused(error(Handmade().head(Handmade::plain, 200'000'000).ground(0), 1), "more edges than follow"));
  const auto row = [](int count) { return Handmade().head(Handmade::run, count).ground(1); };
  EXPECT_TRUE(refused(error(row(30'000'000), LoadOptions().max_chunks), "max_chunks", ErrorCode::too_large));
  EXPECT_TRUE(refused(error(row(6), 5), "max_chunks", ErrorCode::too_large));
  EXPECT_EQ(error(row(5), 5).code, ErrorCode::none);
}

TEST(DamagedSave, TooManyChunksAreRefusedBeforeAnyIsBuilt) {
  Terrain terrain;
  for (int i = 0; i < 500; ++i) must(terrain.fill(circle({px(64 * i + 32), 32_px}, 20_px)));
  FailingAllocator memory;
  EXPECT_EQ(load(saved(terrain), {499}, memory.get()).error().code, ErrorCode::too_large);
  EXPECT_LT(memory.peak_bytes(), 50000);
  EXPECT_EQ(must(load(saved(terrain), {500}, memory.get())).checksum(), terrain.checksum());
  EXPECT_GT(memory.peak_bytes(), 100000);
}

TEST(DamagedSave, ATerrainOfOverAMillionChunksOpensWithTheDefaultOptions) {
  Terrain terrain = soil_clay_bedrock(3);
  for (const int half : {0, 1}) must(terrain.fill(rect(Point{0, half * 8 * 530}, Point{8 * 1000, 8 * 530})));
  EXPECT_EQ(must(load(saved(terrain))).checksum(), terrain.checksum());
}

TEST(DamagedSave, ALoneRowOfSolidChunksTakesLittleMemoryAndCanBeEdited) {
  constexpr int count = 30000;
  FailingAllocator memory;
  Terrain terrain = must(load(Handmade().head(Handmade::run, count).ground(1).bytes(), {}, memory.get()));
  EXPECT_LT(memory.peak_bytes(), 32 * count);
  const Snapshot whole = must(terrain.snapshot());
  for (const std::int32_t x : {800, 8000, 8064}) must(terrain.dig(rect(Point{x, 0}, Point{68, 8})));
  EXPECT_EQ(must(terrain.outline()).rings().size(), 3U);
  EXPECT_EQ(must(terrain.outline()).twice_area(), 2 * 8 * (8 * count - 200));
  EXPECT_EQ(must(whole.outline()), must(rect({}, Point{8 * count, 8})));
}

/// Each row changes the sides that it shares with the rows beside it, whose leaves may be others than its own.
TEST(DamagedSave, RowsOfSolidChunksTakeLittleMemoryInASaveOrADelta) {
  constexpr int count = 20000;
  const auto row = [](int y) { return rect(Point{0, 8 * y}, Point{8 * count, 8}); };
  for (int y = 0; y < 8; ++y) {
    SCOPED_TRACE(y);
    Terrain rows = soil_clay_bedrock(3);
    const Bytes empty = saved(rows);
    for (const int at : {y, y + 1}) must(rows.fill(row(at)));

    FailingAllocator for_save;
    EXPECT_EQ(must(load(saved(rows), {}, for_save.get())).checksum(), rows.checksum());
    EXPECT_LT(for_save.peak_bytes(), 20 * 2 * count);

    FailingAllocator for_delta;
    Terrain peer = must(load(empty, {}, for_delta.get()));
    EXPECT_EQ(must(apply_delta(peer, to_bytes(save_delta(must(load(empty)), rows)))).changed.size(), 2U * count);
    EXPECT_EQ(peer.checksum(), rows.checksum());
    EXPECT_LT(for_delta.peak_bytes(), 44 * 2 * count);
  }
}

TEST(DamagedSave, ADeltaCannotChangeTheKindOfGroundThatItLeavesInPlace) {
  Terrain terrain = soil_clay_bedrock(3);
  must(terrain.fill(rect(Point{1, 1}, Point{3, 3})));
  must(terrain.fill(rect(Point{4, 1}, Point{3, 3}), clay));
  const Bytes before = saved(terrain);
  constexpr std::size_t soil_flags = 14 + 8 + 6 + 1;
  for (const auto& [flags, reason] : {std::pair{5, "must have layers"}, std::pair{0, "not marked as used"}}) {
    Bytes delta = to_bytes(save_delta(terrain, terrain));
    delta[soil_flags] = static_cast<std::uint8_t>(flags);
    EXPECT_TRUE(refused(apply_delta(terrain, resealed(delta)).error(), reason));
    EXPECT_EQ(saved(terrain), before);
  }
}

TEST(DamagedSave, AMutationWithARepairedCrcIsRefusedOrHarmless) {
  Random random(1);
  const Bytes good = saved(sample());
  int accepted = 0;
  for (int i = 0; i < 2500; ++i) {
    Result<Terrain> terrain = load(mutated(good, random, 19), {.max_chunks = 200});
    if (!terrain || terrain->material_count() < bedrock) continue;
    ++accepted;
    ASSERT_NO_FATAL_FAILURE(expect_usable(*terrain, random)) << i;
  }
  EXPECT_GT(accepted, 50);
}

TEST(DamagedSave, AMutatedDeltaIsAppliedWholeOrNotAtAll) {
  Random random(2);
  const Snapshot base = must(sample().snapshot());
  Terrain target = must(Terrain::create(base));
  must(target.place(circle(Point{3, 3}, units(9), 5), clay));
  const Bytes delta = to_bytes(save_delta(base, target));
  const Bytes digest = to_bytes(save_digest(base));
  for (int i = 0; i < 600; ++i) {
    Terrain terrain = must(Terrain::create(base));
    const Error error = first_difference(terrain, mutated(digest, random, 14)).error();
    ASSERT_TRUE(error.code == ErrorCode::none || error.code == ErrorCode::damaged_data);
    if (!apply_delta(terrain, mutated(delta, random, 27), {.max_chunks = 200})) {
      ASSERT_EQ(saved(terrain), saved(base)) << i;
    } else if (terrain.material_count() >= bedrock) {
      ASSERT_NO_FATAL_FAILURE(expect_usable(terrain, random)) << i;
    }
  }
}

/// Few edges on a coarse grid, so that every kind of contact is common and some of the chunks are valid.
TEST(DamagedSave, OnlyValidChunksOfRandomEdgesAreAccepted) {
  Random random(3);
  const auto material = [&] { return static_cast<std::uint8_t>(random.between(0, 2)); };
  int accepted = 0;
  for (int i = 0; i < 60'000; ++i) {
    std::vector<std::pair<Point, Point>> ends(random.between(2, 4));
    for (auto& [a, b] : ends) {
      const auto point = [&] { return Point{4 * random.between(0, 2), 4 * random.between(0, 2)}; };
      a = point();
      b = point();
      if (b < a) std::swap(a, b);
    }
    std::sort(ends.begin(), ends.end());
    Edges edges;
    for (const auto& [a, b] : ends) {
      const std::uint8_t right = edges.empty() || random.one_in(3) ? material() : edges.back().left;
      edges.push_back({a.x, a.y, b.x, b.y, static_cast<std::uint8_t>((right + random.between(1, 2)) % 3), right});
    }
    const Result<Terrain> terrain = load(Handmade().chunk(material(), edges).bytes());
    if (!terrain) continue;
    ++accepted;
    ASSERT_EQ(terrain_fault(*terrain), "") << i;
  }
  EXPECT_GT(accepted, 200);
}

}  // namespace
}  // namespace karst::test
