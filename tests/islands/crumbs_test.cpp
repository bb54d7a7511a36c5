#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "islands/grid_oracle.hpp"
#include "support/ground.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

constexpr CrumbOptions slivers{.min_thickness = 0.5_px};

RC_GTEST_PROP(Crumbs, AreTheSmallIslandsWithoutBedrock, (std::uint32_t seed)) {
  Random random(seed);
  GridGround ground(3, 2);
  for (int i = 0; i < 70; ++i) ground.edit(random, EditKind::fill, i % 10 == 0 ? bedrock : soil, 4);
  const std::int64_t least = 8 * random.between(0, 30);
  std::vector<GridIsland> expected = ground.islands();
  std::erase_if(expected, [&](const GridIsland& island) { return !island.anchored && island.twice_area < least; });
  must(remove_crumbs(ground.terrain, must(ground.terrain.chunks()), {.min_twice_area = least}));
  RC_ASSERT(described(must(find_islands(ground.terrain))) == expected);
}

TEST(Crumbs, GoOnlyNearTheChunksOfAReport) {
  Terrain terrain;
  must(terrain.fill(rect({500_px, 0_px}, {1_px, 1_px})));
  must(terrain.fill(rect({0_px, 0_px}, {65_px, 1_px})));
  const EditReport dug = must(terrain.dig(rect({50_px, -5_px}, {13_px, 10_px})));
  const EditReport report = must(remove_crumbs(terrain, dug.changed));
  ASSERT_EQ(report.areas.size(), 1U);
  EXPECT_EQ(report.areas[0].twice_area, -2 * 2 * 256 * 256);
  EXPECT_EQ(must(find_islands(terrain)).size(), 2U);
}

TEST(Crumbs, RefuseOptionsOutOfRange) {
  Terrain terrain;
  for (const CrumbOptions options : {CrumbOptions{-1}, CrumbOptions{0, -1_px}, CrumbOptions{0, 17_px}})
    EXPECT_EQ(remove_crumbs(terrain, {}, options).error().code, ErrorCode::invalid_argument);
}

TEST(Slivers, AThinWallGoesOnlyOnRequestAndAThickerOneStays) {
  for (const Length thickness : {units(1), 0.45_px, 0.55_px}) {
    Terrain terrain;
    must(terrain.fill(rect({0_px, 0_px}, {200_px, 30_px})));
    must(terrain.fill(rect({0_px, 150_px}, {200_px, 30_px})));
    must(terrain.fill(rect({64_px - units(40), 30_px}, {thickness, 120_px})));
    EXPECT_TRUE(must(remove_crumbs(terrain, must(terrain.chunks()))).changed.empty());
    must(remove_crumbs(terrain, must(terrain.chunks()), slivers));
    EXPECT_EQ(must(find_islands(terrain)).size(), thickness < 0.5_px ? 2U : 1U) << thickness;
    EXPECT_GE(terrain.twice_area(), std::int64_t{2} * 200 * 60 * 256 * 256);
  }
}

TEST(Slivers, TheWallBetweenTwoCratersOpens) {
  Terrain terrain;
  must(terrain.fill(rect({0_px, 0_px}, {300_px, 200_px})));
  must(terrain.dig(circle({100_px, 100_px}, 40_px)));
  const EditReport report = must(terrain.dig(circle({180.1_px, 100_px}, 40_px)));
  EXPECT_EQ(must(terrain.outline()).rings().size(), 3U);
  must(remove_crumbs(terrain, report.changed, slivers));
  EXPECT_EQ(must(terrain.outline()).rings().size(), 2U);
}

TEST(Slivers, ThickGroundThinLayersWithinItAndBedrockStay) {
  Terrain terrain = soil_clay_bedrock(14);
  must(terrain.fill(circle({0_px, 0_px}, 64.1_px, 24)));
  must(terrain.dig(circle({7_px, 3_px}, 20_px, 5)));
  must(terrain.paint(rect({-50_px, 30_px}, {100_px, units(3)}), clay));
  must(terrain.place(rect({100_px, 0_px}, {units(3), 50_px}), bedrock));
  const std::vector<ChunkId> some{{-1, -1}, {0, 0}, {1, 0}};
  EXPECT_TRUE(must(remove_crumbs(terrain, some, slivers)).changed.empty());
  EXPECT_TRUE(must(remove_crumbs(terrain, must(terrain.chunks()), slivers)).changed.empty());
}

TEST(Slivers, WhatHungOnOneIsFoundLoose) {
  Terrain terrain = soil_clay_bedrock(14);
  must(terrain.fill(rect({0_px, 0_px}, {200_px, 30_px}), bedrock));
  must(terrain.fill(rect({0_px, 50_px}, {200_px, 30_px})));
  const EditReport thread = must(terrain.fill(rect({20_px, 30_px}, {units(9), 20_px})));
  EXPECT_EQ(must(find_loose(terrain, must(remove_crumbs(terrain, thread.changed, slivers)))).islands.size(), 1U);
}

TEST(Crumbs, ThatAreAnchoredStay) {
  Terrain terrain;
  for (const Length x : {0_px, 10_px, 20_px, 30_px}) must(terrain.fill(rect({x, 0_px}, {0.75_px, 1_px})));
  // One overlaps its anchor, one lies along it, one meets it at a point, and one has none.
  const Shape anchors[] = {must(rect({0.5_px, 0_px}, {3_px, 3_px})), must(rect({9_px, 1_px}, {3_px, 3_px})),
                           must(rect({17_px, 1_px}, {3_px, 3_px}))};
  must(remove_crumbs(terrain, must(terrain.chunks()), {.min_thickness = 1_px}, anchors));
  EXPECT_EQ(terrain.twice_area(), 2 * 2 * 192 * 256);
  EXPECT_EQ(terrain.bounds().max.x, (10.75_px).units());
}

TEST(Slivers, NearAnEditSpareTheRestOfItsChunks) {
  Terrain terrain;
  must(terrain.fill(rect({0_px, 30_px}, {64_px, 30_px})));
  must(terrain.fill(rect({55_px, 0_px}, {0.25_px, 30_px})));
  must(terrain.dig(circle({10_px, 45_px}, 5_px, 32)));
  const EditReport report = must(terrain.dig(circle({20.2_px, 45_px}, 5_px, 32)));
  must(remove_crumbs_near(terrain, report, slivers));
  EXPECT_EQ(must(terrain.outline()).rings().size(), 2U);
  EXPECT_EQ(terrain.bounds().min.y, 0);
}

/// A tip of over 29 degrees is no sliver, and an island with the area of a 1 px disc is no crumb. So a blunt triangle
/// stays, which has up to 4/3 px² before a disc of 0.4 px radius fits into it. This leaves out the islands of such a
/// size.
Shape without_blunt_islets(const Shape& ground) {
  Shape rest = ground;
  for (const std::vector<Point>& ring : rings_of(ground)) {
    const Shape islet = must(polygon(ring));
    if (islet.twice_area() >= 256 * 256 * 11 / 7 && islet.twice_area() <= 2 * 256 * 256 * 4 / 3)
      rest = must(boolean(BooleanOp::subtract, rest, islet));
  }
  return rest;
}

/// The oracle is a morphological opening, with a margin either way.
RC_GTEST_PROP(Slivers, GoAndThickGroundStaysAtAnyAngleAndOffset, (std::uint32_t seed)) {
  Random random(seed);
  const Pose pose{random.point(20000), degrees(random.between(0, 359))};
  Terrain terrain;
  must(terrain.fill(transform(rect({}, {90_px, 40_px}), pose)));
  const Shape wall = must(transform(rect({20_px, 40_px}, {units(random.between(8, 240)), 70_px}), pose));
  must(terrain.fill(wall));
  for (int i = 0; i < 12; ++i) {
    const Point centre{px(random.between(0, 90)), px(random.between(0, 25))};
    must(terrain.dig(circle(to_world(pose, centre), units(random.between(500, 3000)))));
  }
  const Shape before = must(terrain.outline());
  must(remove_crumbs(terrain, must(terrain.chunks()), {0, 1_px}));
  RC_ASSERT(terrain_fault(terrain) == std::string());
  const Shape after = must(terrain.outline());
  const Shape core = must(offset(before, -0.75_px));
  RC_ASSERT(must(boolean(BooleanOp::subtract, core, after)).twice_area() == 0);
  RC_ASSERT(relate(after, must(transform(rect({19_px, 41_px}, {3_px, 70_px}), pose))) == Relation::apart);
  const Shape around_core = must(offset(offset(after, -0.4_px), 3_px, Join::miter));
  RC_ASSERT(must(boolean(BooleanOp::subtract, without_blunt_islets(after), around_core)).twice_area() < 2 * 256 * 256);

  // A cut can bare another sliver, but trimming does not creep on.
  int passes = 0;
  while (!must(remove_crumbs(terrain, must(terrain.chunks()), {0, 1_px})).changed.empty()) RC_ASSERT(++passes < 4);
  RC_ASSERT(must(boolean(BooleanOp::subtract, core, terrain.outline())).twice_area() == 0);
}

TEST(Slivers, AreRemovedAtTheCoordinateLimit) {
  Terrain terrain;
  constexpr std::int32_t far = coordinate_limit - 1;
  must(terrain.fill(rect(Point{far - 9000, far - 9000}, Point{9000, 9000})));
  must(terrain.fill(rect(Point{-far, -far}, Point{9000, 50})));
  must(remove_crumbs(terrain, must(terrain.chunks()), {0, 0.5_px}));
  EXPECT_EQ(terrain.twice_area(), 2 * 9000 * 9000);
}

}  // namespace
}  // namespace karst::test
