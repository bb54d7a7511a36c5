// Which ground falls: by an oracle that knows nothing of chunks, at many offsets to the grid, and over several frames.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "islands/grid_oracle.hpp"
#include "support/failing_allocator.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

std::vector<GridIsland> fallen(const TerrainView& terrain, const EditReport& report,
                               std::span<const Shape> anchors = {}, bool was_anchored = true) {
  const LooseIslands loose = must(find_loose(terrain, report, anchors, {.was_anchored = was_anchored}));
  EXPECT_TRUE(loose.complete);
  return described(loose.islands);
}

TEST(WhatFalls, AGirderThatTheCraterMissesStaysWhereverTheChunksLie) {
  for (int offset = 0; offset < 64; offset += 3) {
    const Point at{px(offset * 5 % 64), px(offset)};
    Terrain terrain = soil_clay_bedrock(14);
    must(terrain.fill(rect(at, {900_px, 500_px})));
    must(terrain.place(rect(at + Point{0_px, 490_px}, {900_px, 50_px}), bedrock));
    must(terrain.fill(rect(at + Point{130_px, -30_px}, {60_px, 6_px})));
    const EditReport crater = must(terrain.dig(circle(at + Point{160_px, 0_px}, 10_px)));
    EXPECT_TRUE(fallen(terrain, crater).empty()) << offset;
    EXPECT_TRUE(fallen(terrain, crater, {}, false).empty()) << offset;

    // Cut through its middle, the same half stays although rounding makes now one, now the other larger.
    const EditReport cut = must(terrain.dig(circle(at + Point{160_px, -27_px}, 7_px)));
    const std::vector<GridIsland> halves = fallen(terrain, cut);
    ASSERT_EQ(halves.size(), 1U) << offset;
    EXPECT_EQ(halves[0].bounds.max.x - at.x, (190_px).units()) << offset;
    EXPECT_EQ(fallen(terrain, cut, {}, false).size(), 2U) << offset;
  }
}

TEST(WhatFalls, ASteelBeamThatCanFallDoesAndIsNoCrumb) {
  Terrain terrain = soil_clay_bedrock(14);
  const MaterialId steel = must(terrain.add_material({.name = "steel", .indestructible = true, .can_fall = true}));
  must(terrain.fill(rect({0_px, 100_px}, {300_px, 10_px}), bedrock));
  must(terrain.fill(rect({100_px, 50_px}, {10_px, 50_px})));
  must(terrain.fill(rect({50_px, 45_px}, {150_px, 5_px}), steel));
  const EditReport dug = must(terrain.dig(circle({105_px, 60_px}, 20_px)));
  const Detached detached = must(detach(terrain, must(find_loose(terrain, dug)).islands));
  ASSERT_EQ(detached.fragments.size(), 1U);
  EXPECT_EQ(detached.fragments[0].terrain.twice_area(steel), std::int64_t{2} * 150 * 5 * 256 * 256);

  const EditReport rivet = must(terrain.fill(rect({0_px, 0_px}, {0.5_px, 1_px}), steel));
  EXPECT_TRUE(must(remove_crumbs(terrain, rivet.changed, {.min_thickness = 1_px})).changed.empty());
}

TEST(WhatFalls, ABeamThatIsCutTwiceBeforeEitherSearchLosesBothPieces) {
  for (const bool oldest_first : {true, false}) {
    Terrain terrain;
    must(terrain.fill(rect({0_px, 0_px}, {3000_px, 20_px})));
    const Shape anchors[] = {must(rect({0_px, 0_px}, {5_px, 20_px}))};
    std::vector<EditReport> cuts{must(terrain.dig(rect({500_px, 0_px}, {10_px, 20_px}))),
                                 must(terrain.dig(rect({1000_px, 0_px}, {10_px, 20_px})))};
    if (!oldest_first) std::swap(cuts[0], cuts[1]);
    LooseSearch search;
    for (const EditReport& cut : cuts) must(search.add(cut));
    EXPECT_EQ(must(search.run(terrain, anchors)).islands.size(), 2U);
    if (!oldest_first) continue;
    for (const EditReport& cut : cuts) must(detach(terrain, must(find_loose(terrain, cut, anchors)).islands));
    EXPECT_EQ(terrain.bounds().max.x, (500_px).units());
  }
}

/// After a dig: of each island that was, the free remains fall, but for the largest if it was afloat.
std::vector<GridIsland> expected_fall(const Snapshot& before, const Terrain& after, const Shape& anchor,
                                      bool was_anchored, bool& is_close_call) {
  const auto anchored = [&](const Shape& island) {
    return must(boolean(BooleanOp::unite, island, anchor)).twice_area() < island.twice_area() + anchor.twice_area();
  };
  std::vector<Island> falling;
  const std::vector<Shape> now = island_shapes(after);
  for (const Shape& old : island_shapes(before)) {
    std::vector<Shape> remains;
    for (const Shape& piece : now) {
      if (relate(old, piece) == Relation::overlapping && !anchored(piece) && piece != old) remains.push_back(piece);
    }
    std::sort(remains.begin(), remains.end(), [](auto& a, auto& b) { return a.twice_area() < b.twice_area(); });
    if (was_anchored && !anchored(old) && !remains.empty()) {
      const std::int64_t largest = remains.back().twice_area();
      remains.pop_back();
      is_close_call = is_close_call || (!remains.empty() && 20 * remains.back().twice_area() > 19 * largest);
    }
    for (const Shape& piece : remains) falling.push_back({piece.twice_area(), piece.bounds()});
  }
  return described(falling);
}

RC_GTEST_PROP(WhatFalls, FollowsFromTheIslandsBeforeAndAfterAtAnyOffset, (std::uint32_t seed, bool was_anchored)) {
  Random random(seed);
  Terrain terrain = soil_clay_bedrock(random.between(3, 6));
  const Point offset = random.point(200);
  const auto box = [&](int largest) {
    const Point corner = random.point(12);
    return must(rect(offset + Point{4 * corner.x, 4 * corner.y},
                     Point{4 * random.between(1, largest), 4 * random.between(1, largest)}));
  };
  for (int i = 0; i < 50; ++i) must(terrain.fill(box(5), i % 3 == 0 ? clay : soil));
  // It lies off the lattice, so ground either overlaps it or is clear of it.
  const Shape anchors[] = {must(transform(box(4), {Point{1, 1}}))};
  for (int round = 0; round < 10; ++round) {
    const Snapshot before = must(terrain.snapshot());
    const EditReport report = must(terrain.dig(box(round % 2 == 0 ? 3 : 8)));
    bool is_close_call = false;
    const std::vector<GridIsland> expected = expected_fall(before, terrain, anchors[0], was_anchored, is_close_call);
    if (!is_close_call) RC_ASSERT(fallen(terrain, report, anchors, was_anchored) == expected);
  }
}

/// Rounding at the seams moves outlines by a unit, so pieces are compared by where they lie, to within a few.
RC_GTEST_PROP(WhatFalls, IsTheSameForRoundCratersAtTwoOffsets, (std::uint32_t seed)) {
  const auto play = [seed](Point offset) {
    Random random(seed);
    Terrain terrain;
    const auto spot = [&] { return offset + random.point((90_px).units()); };
    for (int i = 0; i < 25; ++i) must(terrain.fill(circle(spot(), px(random.between(5, 25)), 9)));
    const Shape anchors[] = {must(rect(offset + Point{-200_px, 80_px}, {400_px, 50_px}))};
    std::vector<Point> middles;
    for (int i = 0; i < 25; ++i) {
      const EditReport crater = must(terrain.dig(circle(spot(), px(random.between(5, 25)), 11)));
      const LooseIslands loose = must(find_loose(terrain, crater, anchors));
      for (const Fragment& piece : must(detach(terrain, loose.islands)).fragments) {
        const Moments mass = moments(piece.terrain);
        if (mass.twice_area > 2 * 256 * 256) middles.push_back(piece.origin + mass.centroid - offset);
      }
    }
    return middles;
  };
  const std::vector<Point> first = play({});
  const std::vector<Point> second = play(Random(seed + 1).point(16384));
  RC_ASSERT(first.size() == second.size());
  for (std::size_t i = 0; i < first.size(); ++i) RC_ASSERT(length_of(first[i] - second[i]) < units(32));
}

/// A match in which everything is anchored at the start, and each frame searches only a few steps.
struct SlowMatch {
  explicit SlowMatch(std::uint32_t seed) : random(seed), ground(3, 6) {
    ground.anchors = {ground.random_rect(random, 3)};
    for (int i = 0; i < 150; ++i) ground.edit(random, EditKind::fill, soil, 6);
    std::vector<Island> afloat;
    for (const Island& island : must(find_islands(ground.terrain, ground.anchors))) {
      if (!island.anchored) afloat.push_back(island);
    }
    must(detach(ground.terrain, afloat));
  }

  /// What fell.
  std::vector<GridIsland> frame(bool edits) {
    for (int i = edits ? random.between(0, 2) : 0; i > 0; --i) {
      const EditKind kind = random.between(0, 5) == 0 ? EditKind::fill : EditKind::dig;
      must(search.add(must(ground.terrain.apply(Edit{kind, ground.random_rect(random, 9)}))));
    }
    const LooseIslands loose = must(search.run(ground.terrain, ground.anchors, {.budget = 25}));
    const Array<Island> all = must(find_islands(ground.terrain, ground.anchors));
    for (const Island& island : loose.islands) {
      RC_ASSERT(!island.anchored);
      RC_ASSERT(std::count(all.begin(), all.end(), island) == 1);
    }
    must(detach(ground.terrain, loose.islands));
    return described(loose.islands);
  }

  Random random;
  GridGround ground;
  LooseSearch search;
};

RC_GTEST_PROP(SlowSearch, LeavesNothingHangingWhateverIsEditedMeanwhile, (std::uint32_t seed)) {
  SlowMatch match(seed);
  for (int frame = 0; frame < 25; ++frame) match.frame(true);
  while (!match.search.finished()) match.frame(false);
  for (const Island& island : must(find_islands(match.ground.terrain, match.ground.anchors)))
    RC_ASSERT(island.anchored);
}

RC_GTEST_PROP(SlowSearch, GivesTheSameInEachFrameOnAPeerThatRollsBack, (std::uint32_t seed)) {
  SlowMatch steady(seed);
  SlowMatch rolling(seed);
  for (int frame = 0; frame < 12; ++frame) {
    const Snapshot ground = must(rolling.ground.terrain.snapshot());
    const LooseSearch search = rolling.search;
    const Random random = std::exchange(rolling.random, Random(seed + frame + 1));
    for (int mispredicted = 0; mispredicted < 2; ++mispredicted) rolling.frame(true);
    must(rolling.ground.terrain.restore(ground));
    rolling.search = search;
    rolling.random = random;
    RC_ASSERT(rolling.frame(true) == steady.frame(true));
    RC_ASSERT(rolling.search.finished() == steady.search.finished());
  }
}

RC_GTEST_PROP(SlowSearch, GivesTheSameInEachFrameOnAPeerThatIsLoadedFromBytes, (std::uint32_t seed)) {
  SlowMatch host(seed);
  SlowMatch joiner(seed);
  const auto parts_of = [](SlowMatch& game) {
    Match match;
    must(match.add("ground", game.ground.terrain));
    must(match.add("search", game.search));
    return match;
  };
  for (int frame = 0; frame < 8; ++frame) {
    const EditReport dug = must(host.ground.terrain.dig(host.ground.random_rect(host.random, 9)));
    // The second is a list of the caller's own.
    must(host.search.add(frame % 4 != 0 ? dug : EditReport{dug.changed, {}}));
    const Array<std::uint8_t> bytes = must(parts_of(host).save());
    must(parts_of(joiner).load(bytes));
    joiner.random = host.random;
    RC_ASSERT(joiner.search.checksum() == host.search.checksum());
    const Array<std::uint8_t> again = must(joiner.search.save());
    const Array<std::uint8_t> first = must(host.search.save());
    RC_ASSERT(std::equal(again.begin(), again.end(), first.begin(), first.end()));
    for (int later = 0; later < 2; ++later) RC_ASSERT(joiner.frame(true) == host.frame(true));
    RC_ASSERT(joiner.search.checksum() == host.search.checksum());
  }
}

TEST(SlowSearch, GoesOnFromWhereFindLooseStoppedAndSurvivesRunningOutOfMemory) {
  FailingAllocator memory;
  Terrain terrain = must(Terrain::create({}, memory.get()));
  must(terrain.fill(rect({}, {12000_px, 6000_px})));
  const Shape anchors[] = {must(rect({}, {5_px, 6000_px}))};
  const LooseIslands first =
      must(find_loose(terrain, must(terrain.dig(rect({6000_px, 0_px}, {9_px, 6000_px}))), anchors));
  EXPECT_FALSE(first.complete);
  EXPECT_LT(first.steps, 2 * LooseOptions().budget);

  LooseSearch search = first.rest;
  std::int64_t twice_area = 0;
  for (int frame = 0; !search.finished(); ++frame) {
    if (frame < 12) memory.fail_after(frame, 1);
    const Result<LooseIslands> loose = search.run(terrain, anchors);
    memory.never_fail();
    for (const Island& island : loose->islands) twice_area += island.twice_area;
  }
  EXPECT_GT(memory.failures(), 0);
  EXPECT_EQ(twice_area, std::int64_t{2} * 5991 * 6000 * 256 * 256);
}

}  // namespace
}  // namespace karst::test
