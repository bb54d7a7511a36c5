#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

#include "save/saved.hpp"
#include "support/printers.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

RC_GTEST_PROP(Save, ALoadedTerrainGoesOnAsTheOriginalDoes, (std::uint32_t seed, bool real_chunks)) {
  Random random(seed);
  const int shift = real_chunks ? 14 : random.between(3, 5);
  Terrain original = worn_terrain(random, shift, random.between(0, 60), true);
  Terrain loaded = must(load(saved(original)));
  RC_ASSERT(saved(loaded) == saved(original));
  for (int i = 0; i < 20; ++i) {
    RC_ASSERT(loaded.checksum() == original.checksum());
    const Edit edit = slanted_edit(random, shift, true);
    RC_ASSERT(must(loaded.apply(edit)).changed.size() == must(original.apply(edit)).changed.size());
  }
  RC_ASSERT(saved(loaded) == saved(original));
  for (const MaterialId id : {soil, clay, bedrock}) RC_ASSERT(loaded.twice_area(id) == original.twice_area(id));
}

TEST(Save, KeepsTheWearAndErrorOfNibbledGround) {
  Random random(1);
  Terrain original;
  must(original.fill(circle({32_px, 32_px}, 30_px, 7)));
  const auto nibble = [](Random& from) { return circle(Point(32_px, 32_px) + from.point(8000), 1_px, 16); };
  for (int i = 0; i < 300; ++i) must(original.dig(rect(Point{4000 + 20 * i, 4000 + 15 * i}, {8_px, 8_px})));
  for (int i = 0; i < 400; ++i) must(original.dig(nibble(random)));
  const auto edges = detail::TerrainAccess::state(original).tree.find({}).edges();
  ASSERT_TRUE(std::any_of(edges.begin(), edges.end(), [](const auto& edge) { return edge.tag.error > 0; }));
  ASSERT_TRUE(std::any_of(edges.begin(), edges.end(), [](const auto& edge) { return edge.tag.wear > 0; }));

  Terrain loaded = must(load(saved(original)));
  for (int i = 0; i < 100; ++i) {
    const Shape bite = must(nibble(random));
    must(original.dig(bite));
    must(loaded.dig(bite));
  }
  EXPECT_EQ(loaded.checksum(), original.checksum());
}

TEST(Save, KeepsOptionsAndAllMaterials) {
  Terrain original = soil_clay_bedrock(14, {.snap = 3_px, .tolerance = 0_px, .max_edit_chunks = 77});
  must(original.set_material(soil, {.name = std::string_view("\0ü", 3)}));
  const std::string long_name(max_material_name, 'x');
  while (original.material_count() < max_materials) must(original.add_material({.name = long_name}));
  must(original.fill(circle(Point(), 9_px), max_materials));
  const Terrain loaded = must(load(saved(original)));
  EXPECT_EQ(loaded.options(), original.options());
  EXPECT_EQ(loaded.twice_area(max_materials), original.twice_area());
  ASSERT_EQ(loaded.material_count(), max_materials);
  for (int id = 1; id <= max_materials; ++id)
    EXPECT_EQ(loaded.material(static_cast<MaterialId>(id)), original.material(static_cast<MaterialId>(id)));
}

TEST(Save, RemembersWhichMaterialsHaveBeenPutDown) {
  Terrain original = soil_clay_bedrock(14);
  must(original.fill(circle(Point(), 9_px), clay));
  must(original.dig(circle(Point(), 20_px)));
  Terrain loaded = must(load(saved(original)));
  must(loaded.set_material(clay, {.indestructible = true}));
  must(loaded.set_material(soil, {.indestructible = true}));
  EXPECT_FALSE(loaded.set_material(clay, {}));
  EXPECT_TRUE(loaded.set_material(soil, {}));
}

TEST(Save, EqualGroundWithItsPastForgottenGivesEqualBytes) {
  Terrain direct;
  must(direct.fill(rect({0_px, 0_px}, {300_px, 100_px})));
  Terrain roundabout;
  must(roundabout.fill(rect({90000_px, 0_px}, {5_px, 5_px})));
  must(roundabout.fill(rect({150_px, 0_px}, {150_px, 100_px})));
  must(roundabout.fill(rect({0_px, 0_px}, {170_px, 100_px})));
  must(roundabout.dig(rect({90000_px, 0_px}, {5_px, 5_px})));
  must(make_original(roundabout, BackWall::reset));
  EXPECT_EQ(saved(must(roundabout.snapshot())), saved(direct));
  EXPECT_EQ(saved(must(load(saved(Terrain())))), saved(Snapshot()));
}

TEST(Save, ReachesTheCornersOfTheWorld) {
  constexpr std::int32_t far = coordinate_limit - 1;
  for (const int shift : {3, 14}) {
    Terrain terrain = soil_clay_bedrock(shift);
    for (const int x : {-far, far - 30}) {
      for (const int y : {-far, far - 30}) must(terrain.fill(rect(Point{x, y}, Point{30, 30})));
    }
    EXPECT_EQ(must(load(saved(terrain))).checksum(), terrain.checksum());
  }
}

TEST(Save, TakesAFewBytesForARowOfSolidChunksAndUnderSixForAnEdge) {
  Terrain terrain;
  must(terrain.fill(rect({0_px, 0_px}, {8192_px, 2048_px})));
  EXPECT_LT(saved(terrain).size(), 40 + 32 * 6U);
  Random random(1);
  for (int i = 0; i < 200; ++i) must(terrain.dig(circle(Point(500_px, 500_px) + random.point(100000), 20_px, 32)));
  EXPECT_LT(saved(terrain).size(), 6 * must(terrain.outline()).points().size());
}

TEST(SaveKind, IsToldByTheFirstBytes) {
  const Terrain terrain;
  const auto kind = [](const Bytes& bytes) { return save_kind(std::span(bytes).first(save_signature_size)); };
  EXPECT_EQ(kind(saved(terrain)), SaveKind::terrain);
  EXPECT_EQ(kind(to_bytes(save_delta(terrain, terrain))), SaveKind::delta);
  EXPECT_EQ(kind(to_bytes(save_digest(terrain))), SaveKind::digest);
  EXPECT_EQ(kind({0x89, 'P', 'N', 'G', '\r', '\n', 0x1a}), SaveKind::none);
  EXPECT_EQ(save_kind({}), SaveKind::none);
}

RC_GTEST_PROP(Delta, LeadsToTheTargetAndReportsWhatDiffers, (std::uint32_t seed, bool backwards)) {
  Random random(seed);
  Terrain terrain = worn_terrain(random, 3, 15, true);
  Snapshot base = must(terrain.snapshot());
  must(terrain.fill(circle(random.point(20), units(6), 5), must(terrain.add_material({.name = "new"}))));
  for (int i = random.between(0, 4); i > 0; --i) must(terrain.apply(slanted_edit(random, 3, true)));
  Snapshot target = must(terrain.snapshot());
  if (backwards) std::swap(base, target);

  Terrain peer = must(load(saved(base)));
  const Snapshot before = must(peer.snapshot());
  const EditReport report = must(apply_delta(peer, to_bytes(save_delta(base, target))));
  RC_ASSERT(saved(peer) == saved(target));
  RC_ASSERT(peer.checksum() == target.checksum());
  std::int64_t twice_area = base.twice_area();
  for (const AreaChange& change : report.areas) twice_area += change.twice_area;
  RC_ASSERT(twice_area == target.twice_area());
  for (ChunkId id{-4, -4}; id.y < 4; id = id.x < 3 ? ChunkId{id.x + 1, id.y} : ChunkId{-4, id.y + 1}) {
    const bool listed = std::binary_search(report.changed.begin(), report.changed.end(), id);
    RC_ASSERT(listed == (peer.revision(id) != before.revision(id)));
  }
  must(peer.restore(before));
  RC_ASSERT(saved(peer) == saved(base));
}

std::vector<std::pair<int, std::int64_t>> areas_of(const EditReport& report) {
  std::vector<std::pair<int, std::int64_t>> areas;
  for (const AreaChange& change : report.areas) areas.emplace_back(change.material, change.twice_area);
  return areas;
}

RC_GTEST_PROP(Delta, ReportsAsTheRestoreOfAnotherTerrainsSnapshotDoes, (std::uint32_t seed)) {
  Random random(seed);
  Terrain host = worn_terrain(random, 3, 15, true);
  Terrain patched = must(load(saved(host)));
  Terrain restored = must(load(saved(host)));
  const Snapshot start = must(patched.snapshot());
  // What a mesh cache may rely on: a chunk never has one revision for two grounds, even in frames that were undone.
  std::map<std::pair<ChunkId, std::uint64_t>, std::uint64_t> grounds;
  for (int round = 0; round < 6; ++round) {
    if (random.one_in(3)) {
      must(patched.restore(start));
      for (Terrain* other : {&host, &restored}) must(other->restore(start));
    }
    const Snapshot base = must(host.snapshot());
    const Shape rows = must(rect(random.point(40) - Point{1200, 0}, Point{random.between(1, 2600), 30}));
    must(random.one_in(2) ? host.place(rows, clay) : host.erase(rows));
    must(host.apply(slanted_edit(random, 3, true)));

    const EditReport expected = must(restored.restore(must(host.snapshot())));
    const EditReport report = must(apply_delta(patched, to_bytes(save_delta(base, host))));
    RC_ASSERT(
        std::equal(report.changed.begin(), report.changed.end(), expected.changed.begin(), expected.changed.end()));
    RC_ASSERT(areas_of(report) == areas_of(expected));
    RC_ASSERT(saved(patched) == saved(host));
    for (const ChunkId id : must(patched.chunks())) {
      const std::uint64_t hash = detail::TerrainAccess::state(patched).tree.find(id).hash;
      RC_ASSERT(grounds.try_emplace({id, patched.revision(id)}, hash).first->second == hash);
    }
  }
}

RC_GTEST_PROP(Delta, JoinsUnrelatedTerrainsWithOtherOptionsAndMaterials, (std::uint32_t seed)) {
  Random random(seed);
  Terrain base = worn_terrain(random, 4, 10, true);
  Terrain target = must(detail::TerrainAccess::create({.snap = units(2)}, 4));
  must(target.set_material(soil, {.name = "steel", .indestructible = true}));
  must(target.fill(circle(random.point(9), units(30), 6)));
  must(apply_delta(base, to_bytes(save_delta(base, target))));
  RC_ASSERT(saved(base) == saved(target));
}

TEST(Delta, HoldsOnlyWhatChanged) {
  Random random(1);
  Terrain terrain = worn_terrain(random, 14, 200, false);
  const Snapshot base = must(terrain.snapshot());
  must(terrain.fill(circle({992_px, 992_px}, 9_px, 12)));
  EXPECT_LE(must(save_delta(base, terrain)).size(),
            must(save_delta(base, base)).size() + 12 * 6 + 16);  // With its wall.
  EXPECT_LT(must(save_delta(base, base)).size(), 80U);
}

TEST(Delta, IsRefusedByAnyOtherBase) {
  Terrain terrain;
  const Snapshot base = must(terrain.snapshot());
  must(terrain.fill(circle(Point(), 9_px)));
  const Bytes before = saved(terrain);
  const Bytes delta = to_bytes(save_delta(base, terrain));
  EXPECT_EQ(apply_delta(terrain, delta).error().code, ErrorCode::wrong_base);
  EXPECT_EQ(saved(terrain), before);
  Terrain tiny = soil_clay_bedrock(3);
  EXPECT_EQ(apply_delta(tiny, delta).error().code, ErrorCode::wrong_base);
  EXPECT_EQ(save_delta(tiny, terrain).error().code, ErrorCode::invalid_argument);
}

RC_GTEST_PROP(FirstDifference, IsTheLeastChunkThatWasChanged, (std::uint32_t seed)) {
  Random random(seed);
  Terrain mine = soil_clay_bedrock(3);
  must(mine.fill(circle(Point(), units(70), 9)));
  Terrain theirs = must(load(saved(mine)));
  Difference expected;
  for (int i = random.between(0, 3); i > 0; --i) {
    const Point at = random.point(90);
    must(theirs.place(rect(at, Point{1, 1}), clay));
    if (expected == Difference() || theirs.chunk_at(at) < expected.chunk)
      expected = {Difference::Kind::chunk, theirs.chunk_at(at)};
  }
  RC_ASSERT(first_difference(mine, theirs) == expected);
  RC_ASSERT(must(first_difference(mine, must(save_digest(theirs)))) == expected);
  RC_ASSERT(must(first_difference(theirs, must(save_digest(mine)))) == expected);
}

TEST(FirstDifference, NamesOtherOptions) {
  const Terrain mine = soil_clay_bedrock(14);
  for (const Terrain& theirs : {soil_clay_bedrock(13), soil_clay_bedrock(14, {.snap = 1_px})}) {
    EXPECT_EQ(first_difference(mine, theirs).kind, Difference::Kind::options);
    EXPECT_EQ(must(first_difference(mine, must(save_digest(theirs)))).kind, Difference::Kind::options);
  }
}

}  // namespace
}  // namespace karst::test
