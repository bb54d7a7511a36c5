#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "islands/grid_oracle.hpp"
#include "polygon_areas.hpp"
#include "support/ground.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

bool anchored_by(const Result<Shape>& ground, const Shape& anchor) {
  Terrain terrain;
  must(terrain.fill(ground));
  const Array<Island> islands = must(find_islands(terrain, {&anchor, 1}));
  EXPECT_EQ(islands.size(), 1U);
  return islands[0].anchored;
}

Shape triangle(Point a, Point b, Point c) { return must(polygon(std::vector{a, b, c})); }

TEST(FindIslands, AnEmptyTerrainHasNone) { EXPECT_TRUE(must(find_islands(Terrain())).empty()); }

TEST(FindIslands, SquaresThatMeetAtACornerAreSeparate) {
  for (const Point corner : {Point(20_px, 20_px), Point(64_px, 20_px), Point(64_px, 64_px)}) {
    Terrain terrain;
    must(terrain.fill(rect(corner - Point(10_px, 10_px), {10_px, 10_px})));
    must(terrain.fill(rect(corner, {5_px, 5_px})));
    const Array<Island> islands = must(find_islands(terrain));
    ASSERT_EQ(islands.size(), 2U) << corner;
    EXPECT_EQ(islands[0].twice_area, 2 * 100 * 256 * 256);
    EXPECT_EQ(islands[1].bounds, (Box{corner, corner + Point(5_px, 5_px)}));
  }
}

TEST(FindIslands, OneUnitOfSharedOutlineConnectsMaterials) {
  for (const Point corner : {Point(20_px, 20_px), Point(64_px, 20_px), Point(64_px, 64_px)}) {
    Terrain terrain = soil_clay_bedrock(14);
    must(terrain.fill(rect(corner - Point(10_px, 10_px), {10_px, 10_px})));
    must(terrain.fill(rect(corner - Point{0, 1}, {5_px, 5_px}), bedrock));
    const Array<Island> islands = must(find_islands(terrain));
    ASSERT_EQ(islands.size(), 1U) << corner;
    EXPECT_TRUE(islands[0].anchored);
  }
}

TEST(FindIslands, AnAnchorHoldsByAreaOrLengthAndNotByAPoint) {
  const Shape ground = must(rect({10_px, 10_px}, {200_px, 54_px}));
  EXPECT_TRUE(anchored_by(ground, must(rect({0_px, 64_px}, {500_px, 5_px}))));
  EXPECT_FALSE(anchored_by(ground, must(rect({0_px, 64_px + units(1)}, {500_px, 5_px}))));
  EXPECT_TRUE(anchored_by(ground, must(rect({100_px, 30_px}, Point{1, 1}))));
  EXPECT_TRUE(anchored_by(ground, must(rect({-900_px, -900_px}, {2000_px, 2000_px}))));
  EXPECT_TRUE(anchored_by(ground, ground));
  EXPECT_FALSE(anchored_by(ground, must(rect({210_px, 64_px}, {5_px, 5_px}))));
  EXPECT_FALSE(anchored_by(ground, triangle({100_px, 10_px}, {90_px, 0_px}, {110_px, 0_px})));
  EXPECT_FALSE(anchored_by(ground, Shape()));
}

TEST(FindIslands, GroundInTheHoleOfAnAnchorIsFree) {
  const Shape frame =
      must(boolean(BooleanOp::subtract, rect({0_px, 0_px}, {400_px, 400_px}), rect({10_px, 10_px}, {380_px, 380_px})));
  EXPECT_FALSE(anchored_by(rect({11_px, 11_px}, {300_px, 300_px}), frame));
  EXPECT_TRUE(anchored_by(rect({10_px, 11_px}, {300_px, 300_px}), frame));
}

TEST(FindIslands, AnAnchorInscribedInTheGroundHoldsIt) {
  const Shape square = must(rect({10_px, 10_px}, {20_px, 20_px}));
  const Shape inscribed = triangle({20_px, 10_px}, {30_px, 20_px}, {10_px, 30_px});
  EXPECT_TRUE(anchored_by(square, inscribed));
  EXPECT_TRUE(anchored_by(inscribed, square));
}

RC_GTEST_PROP(FindIslands, MatchesAFloodFill, (std::uint32_t seed, bool real_chunks)) {
  Random random(seed);
  const int cell = real_chunks ? 2048 : random.between(1, 3);
  GridGround ground(real_chunks ? 14 : 3, cell);
  const auto corner = [&] { return Point{random.between(-16, 16) * cell, random.between(-16, 16) * cell}; };
  ground.anchors = {ground.random_rect(random, 4), must(polygon(std::vector{corner(), corner(), corner()}))};
  for (int i = 0; i < 70; ++i) ground.edit(random, EditKind::fill, i % 2 == 0 ? soil : clay, 5);
  ground.edit(random, EditKind::place, bedrock, 3);
  for (int i = 0; i < 25; ++i) ground.edit(random, EditKind::dig, soil, 4);
  RC_ASSERT(described(must(find_islands(ground.terrain, ground.anchors))) == ground.islands());
}

RC_GTEST_PROP(FindIslands, AreThePolygonsOfTheOutlineLargestFirst, (std::uint32_t seed, bool real_chunks)) {
  Random random(seed);
  const Terrain terrain = worn_terrain(random, real_chunks ? 14 : 3, 25, true);
  RC_ASSERT(island_areas(terrain) == polygon_areas(terrain));
}

RC_GTEST_PROP(Moments, MatchASumOverCells, (std::uint32_t seed)) {
  Random random(seed);
  GridGround ground(3, random.between(1, 3));
  for (int i = 0; i < 12; ++i) ground.edit(random, EditKind::place, static_cast<MaterialId>(i % 3 + 1), 12);
  for (const MaterialSet& only : {MaterialSet::all(), MaterialSet{clay}, MaterialSet{soil, bedrock}}) {
    const Moments found = moments(ground.terrain, only);
    RC_ASSERT(found == ground.moments_about(found.centroid, only));
    RC_ASSERT(std::abs(found.six_x.as<double>()) <= 1.5 * static_cast<double>(found.twice_area));
    RC_ASSERT(std::abs(found.six_y.as<double>()) <= 1.5 * static_cast<double>(found.twice_area));
  }
}

TEST(Moments, OfATriangleAreTheTextbookOnes) {
  Terrain terrain;
  must(terrain.fill(triangle(Point{0, 0}, Point{300, 0}, Point{0, 600})));
  // The polar inertia is area · (a² + b²) / 18.
  EXPECT_EQ(moments(terrain), (Moments{180000, Point{100, 200}, {}, {}, {0, 27'000'000'000}}));
}

TEST(Moments, StayExactAtTheCornersOfTheWorld) {
  constexpr std::int32_t far = 1 << 27;
  Terrain terrain;
  for (const std::int32_t at : {-far, far}) must(terrain.fill(rect(Point{at - 8192, at - 8192}, {64_px, 64_px})));
  // Each square adds 2^28 · (2 · 2^28 + 12 · 2^55).
  const WideInteger inertia{3 << 22, std::uint64_t{1} << 58U};
  EXPECT_EQ(moments(terrain), (Moments{1 << 30, Point(), {}, {}, inertia}));
  EXPECT_EQ(moments(terrain, {clay}), Moments());
}

TEST(Moments, SmallNegativeIntegersConvertExactly) { EXPECT_EQ((WideInteger{-1, UINT64_MAX - 4}).as<float>(), -5.0F); }

}  // namespace
}  // namespace karst::test
