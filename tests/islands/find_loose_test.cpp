#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "islands/grid_oracle.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

/// A square of ground, anchored along its far side, with a beam of 10 chunks that sticks out towards -x.
struct Cliff {
  explicit Cliff(int chunks) : anchors{must(rect({px(64 * chunks), 0_px}, {8_px, px(64 * chunks)}))} {
    must(terrain.fill(rect({0_px, 0_px}, {px(64 * chunks), px(64 * chunks)})));
    must(terrain.fill(rect({-640_px, 200_px}, {640_px, 20_px})));
  }
  EditReport cut_beam() { return must(terrain.dig(rect({-40_px, 195_px}, {10_px, 30_px}))); }

  Terrain terrain;
  std::vector<Shape> anchors;
};

constexpr std::int64_t beam_twice_area = std::int64_t{2} * 600 * 20 * 256 * 256;

std::vector<GridIsland> loose_only(std::vector<GridIsland> islands) {
  std::erase_if(islands, [](const GridIsland& island) { return island.anchored; });
  return islands;
}

TEST(FindLoose, CostsTheSmallerSideHoweverLargeTheOther) {
  std::vector<std::int64_t> steps;
  for (const int chunks : {16, 160}) {
    Cliff cliff(chunks);
    const LooseIslands loose = must(find_loose(cliff.terrain, cliff.cut_beam(), cliff.anchors));
    ASSERT_EQ(loose.islands.size(), 1U);
    EXPECT_EQ(loose.islands[0], must(find_islands(cliff.terrain, cliff.anchors))[1]);
    EXPECT_EQ(loose.islands[0].twice_area, beam_twice_area);
    EXPECT_TRUE(loose.complete);
    steps.push_back(loose.steps);
  }
  EXPECT_EQ(steps[0], steps[1]);
  EXPECT_LE(steps[0], 3 * 10);
}

TEST(FindLoose, CratersThatCutNothingCostTheirOwnChunks) {
  Cliff cliff(160);
  const std::vector<Edit> craters{{EditKind::dig, must(circle({640_px, 640_px}, 30_px))},
                                  {EditKind::dig, must(circle({6400_px, 6400_px}, 30_px))}};
  const LooseIslands loose = must(find_loose(cliff.terrain, must(cliff.terrain.apply(craters)), cliff.anchors));
  EXPECT_TRUE(loose.islands.empty());
  EXPECT_LE(loose.steps, 4 * 8);
}

TEST(FindLoose, TheLargerSideFallsWhenTheSmallerHoldsTheAnchor) {
  Cliff cliff(16);
  const Shape tip = must(rect({-640_px, 200_px}, {5_px, 5_px}));
  const LooseIslands loose = must(find_loose(cliff.terrain, cliff.cut_beam(), {&tip, 1}));
  ASSERT_EQ(loose.islands.size(), 1U);
  EXPECT_EQ(loose.islands[0].twice_area, cliff.terrain.twice_area() - beam_twice_area);
}

TEST(FindLoose, GroundFallsWhenItsAnchorIsDugOutOrErased) {
  Cliff cliff(8);
  const Shape tip = must(rect({-640_px, 200_px}, {5_px, 5_px}));
  EXPECT_EQ(must(find_loose(cliff.terrain, must(cliff.terrain.dig(offset(tip, 1_px))), {&tip, 1})).islands.size(), 1U);

  const Shape peg = must(rect({-600_px, 200_px}, {5_px, 5_px}));
  must(cliff.terrain.place(peg, must(cliff.terrain.add_material({.name = "rock", .indestructible = true}))));
  EXPECT_EQ(must(find_loose(cliff.terrain, must(cliff.terrain.erase(peg)))).islands.size(), 1U);
}

TEST(FindLoose, OpenSidesStayWhenTheBudgetRunsOut) {
  Cliff cliff(16);
  const EditReport report = cliff.cut_beam();
  const LooseIslands none = must(find_loose(cliff.terrain, report, cliff.anchors, {.budget = 5}));
  EXPECT_FALSE(none.complete);
  EXPECT_TRUE(none.islands.empty());
  EXPECT_EQ(none.steps - must(find_loose(cliff.terrain, report, cliff.anchors, {.budget = 0})).steps, 5);

  const LooseIslands some = must(find_loose(cliff.terrain, report, {}, {.budget = 30, .was_anchored = false}));
  EXPECT_FALSE(some.complete);
  EXPECT_EQ(some.islands.size(), 1U);
  EXPECT_EQ(find_loose(cliff.terrain, report, {}, {.budget = -1}).error().code, ErrorCode::invalid_argument);
}

TEST(FindLoose, GroundThatWasAfloatIsReportedOnRequest) {
  Cliff cliff(8);
  const EditReport report = must(cliff.terrain.dig(circle({100_px, 100_px}, 10_px)));
  EXPECT_TRUE(must(find_loose(cliff.terrain, report)).islands.empty());
  EXPECT_EQ(must(find_loose(cliff.terrain, report, {}, {.was_anchored = false})).islands.size(), 1U);
}

TEST(FindLoose, FollowsARestore) {
  Cliff cliff(16);
  const Snapshot whole = must(cliff.terrain.snapshot());
  cliff.cut_beam();
  const Snapshot cut = must(cliff.terrain.snapshot());
  EXPECT_TRUE(must(find_loose(cliff.terrain, must(cliff.terrain.restore(whole)), cliff.anchors)).islands.empty());
  const LooseIslands loose = must(find_loose(cliff.terrain, must(cliff.terrain.restore(cut)), cliff.anchors));
  ASSERT_EQ(loose.islands.size(), 1U);
  EXPECT_EQ(loose.islands[0].twice_area, beam_twice_area);
}

TEST(FindLoose, TakesChunksInAnyOrderAndIgnoresThoseBeyondTheWorld) {
  Cliff cliff(16);
  cliff.cut_beam();
  const std::vector<ChunkId> chunks{{INT32_MAX, INT32_MIN}, {0, 3}, {-1, 3}, {0, 3}, {99, 99}};
  EXPECT_EQ(must(find_loose(cliff.terrain, {chunks, {}}, cliff.anchors)).islands.size(), 1U);
}

RC_GTEST_PROP(FindLoose, MatchesAFloodFillAfterEveryBatchOfEdits, (std::uint32_t seed, bool was_anchored)) {
  Random random(seed);
  GridGround ground(3, random.between(2, 8));
  ground.anchors = {ground.random_rect(random, 3)};
  for (int i = 0; i < 120; ++i) ground.edit(random, EditKind::fill, soil, 6);
  const Array<ChunkId> everywhere = must(ground.terrain.chunks());
  EditReport report{everywhere, {}};

  for (int round = 0; round < 12; ++round) {
    const LooseIslands loose = must(find_loose(ground.terrain, report, ground.anchors, {.was_anchored = was_anchored}));
    RC_ASSERT(described(loose.islands) == loose_only(ground.islands()));
    must(detach(ground.terrain, loose.islands));
    ground.drop_loose_cells();

    // A restore of a later state reports several edits as one. By default it spares new ground, so it gets none.
    const Snapshot before = must(ground.terrain.snapshot());
    for (int i = random.between(1, 4); i > 0; --i) {
      const int kind = random.between(was_anchored ? 2 : 0, 9);
      ground.edit(random, kind < 2 ? EditKind::fill : EditKind::erase, kind == 0 ? bedrock : clay, 4);
    }
    const Snapshot after = must(ground.terrain.snapshot());
    must(ground.terrain.restore(before));
    report = must(ground.terrain.restore(after));
  }
}

}  // namespace
}  // namespace karst::test
