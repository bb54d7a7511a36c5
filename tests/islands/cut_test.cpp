#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "karst/karst.hpp"
#include "support/ground.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

constexpr std::int64_t twice_px = 2 * 256 * 256;

Terrain slab(const TerrainOptions& options = {}) {
  Terrain terrain = soil_clay_bedrock(14, options);
  must(terrain.fill(rect({0_px, 0_px}, {200_px, 100_px})));
  return terrain;
}

double perimeter(const TerrainView& terrain) {
  double length = 0;
  for (const std::vector<Point>& ring : rings_of(must(terrain.outline()))) {
    Point from = ring.back();
    for (const Point to : ring) {
      length += std::hypot(to.x - from.x, to.y - from.y);
      from = to;
    }
  }
  return length;
}

std::vector<std::uint64_t> checksums(const Detached& detached) {
  std::vector<std::uint64_t> all;
  for (const Fragment& fragment : detached.fragments) all.push_back(fragment.terrain.checksum());
  return all;
}

/// Each fragment is one valid island, and no more area is gone than if every outline had moved by a unit.
void expect_conserved(std::int64_t twice_area_before, const Terrain& rest, const Detached& detached) {
  std::int64_t twice_area = rest.twice_area();
  double length = perimeter(rest);
  RC_ASSERT(terrain_fault(rest) == "");
  for (const Fragment& fragment : detached.fragments) {
    RC_ASSERT(terrain_fault(fragment.terrain) == "");
    RC_ASSERT(must(find_islands(fragment.terrain)).size() == 1U);
    RC_ASSERT(fragment.terrain.twice_area(bedrock) == 0);
    twice_area += fragment.terrain.twice_area();
    length += perimeter(fragment.terrain);
  }
  RC_ASSERT(static_cast<double>(std::abs(twice_area - twice_area_before)) <= 2 * length);
}

TEST(Slice, TakesThePositiveSideExactlyWhateverTheSnap) {
  Terrain terrain = slab({.snap = 4_px});
  const Detached detached = must(slice(terrain, {5_px, 71_px}, {6_px, 71_px}));
  ASSERT_EQ(detached.fragments.size(), 1U);
  EXPECT_EQ(must(terrain.outline()), must(rect({0_px, 0_px}, {200_px, 71_px})));
  EXPECT_EQ(detached.fragments[0].terrain.twice_area(), 200 * 29 * twice_px);
  EXPECT_EQ(detached.fragments[0].terrain.options(), terrain.options());
  EXPECT_EQ(terrain.options().snap, 4_px);
  EXPECT_EQ(detached.report.areas[0].twice_area, -200 * 29 * twice_px);
}

TEST(Slice, GivesEachProngAndLeavesBedrock) {
  Terrain terrain = slab();
  must(terrain.place(rect({50_px, 40_px}, {20_px, 60_px}), bedrock));
  const Detached detached = must(slice(terrain, {0_px, 50_px}, {1_px, 50_px}));
  ASSERT_EQ(detached.fragments.size(), 2U);
  EXPECT_EQ(detached.fragments[0].terrain.twice_area(), 130 * 50 * twice_px);
  EXPECT_EQ(detached.fragments[1].terrain.twice_area(), 50 * 50 * twice_px);
  EXPECT_EQ(terrain.twice_area(bedrock), 20 * 60 * twice_px);
}

TEST(Slice, ALineThatMissesTakesAllOrNothing) {
  Terrain terrain = slab();
  EXPECT_TRUE(must(slice(terrain, {0_px, 100_px}, {1_px, 100_px})).fragments.empty());
  EXPECT_EQ(must(slice(terrain, {1_px, 100_px}, {0_px, 100_px})).fragments.size(), 1U);
  EXPECT_EQ(terrain.twice_area(), 0);
  EXPECT_TRUE(must(slice(terrain, {1_px, 100_px}, {0_px, 100_px})).fragments.empty());
}

TEST(Slice, ShavesOffAHairlineExactly) {
  Terrain terrain;
  must(terrain.fill(rect(Point{0, 0}, Point{9000, 9000})));
  const Detached detached = must(slice(terrain, Point{9000, 0}, Point{8998, 9000}));
  ASSERT_EQ(detached.fragments.size(), 1U);
  EXPECT_EQ(terrain.twice_area(), 2 * 9000);
  const Detached rest = must(slice(terrain, Point{8999, 9000}, Point{9000, 0}));
  EXPECT_EQ(terrain.twice_area(), 9000);
  EXPECT_EQ(rest.fragments[0].terrain.twice_area(), 9000);
}

TEST(Slice, RefusesABadLine) {
  Terrain terrain = slab();
  EXPECT_EQ(slice(terrain, Point(), Point()).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(slice(terrain, Point(), Point{INT32_MIN, 0}).error().code, ErrorCode::out_of_range);
}

TEST(Slice, TakesALineAcrossTheWholeWorld) {
  Terrain terrain = slab();
  constexpr std::int32_t far = coordinate_limit - 1;
  const Detached detached = must(slice(terrain, Point{-far, -far}, Point{far, far}));
  ASSERT_EQ(detached.fragments.size(), 1U);
  EXPECT_EQ(detached.fragments[0].terrain.twice_area(), 5000 * twice_px);
}

RC_GTEST_PROP(Slice, LosesNoAreaBeyondRounding, (std::uint32_t seed, bool real_chunks)) {
  Random random(seed);
  const int shift = real_chunks ? 14 : 3;
  Terrain terrain = worn_terrain(random, shift, 10, true);
  const std::int64_t before = terrain.twice_area();
  const Point from{random.between(-(1 << shift), 1 << shift), 0};
  const Detached detached = must(slice(terrain, from, from + Point{random.between(-99, 99), random.between(1, 99)}));
  expect_conserved(before, terrain, detached);
}

RC_GTEST_PROP(Shatter, LosesNoAreaBeyondRounding, (std::uint32_t seed, bool real_chunks)) {
  Random random(seed);
  const int shift = real_chunks ? 14 : 3;
  Terrain terrain = worn_terrain(random, shift, 10, true);
  const std::int64_t before = terrain.twice_area();
  const Detached detached = must(shatter(terrain, circle(Point(), units(2 << shift), 9), {random.between(1, 9), seed}));
  expect_conserved(before, terrain, detached);
}

TEST(Shatter, GivesOneFragmentForEachCellOfSolidGroundAndTheyFitTogether) {
  Terrain terrain = slab();
  const Shape region = must(rect({20_px, 10_px}, {150_px, 80_px}));
  const Detached detached = must(shatter(terrain, region, {.cells = 40, .seed = 7}));
  EXPECT_EQ(detached.fragments.size(), 40U);
  EXPECT_EQ(terrain.twice_area(), 200 * 100 * twice_px - region.twice_area());
  std::int64_t twice_area = 0;
  for (const Fragment& fragment : detached.fragments) {
    twice_area += fragment.terrain.twice_area();
    must(stamp(terrain, fragment.terrain, {fragment.origin}));
  }
  EXPECT_EQ(twice_area, region.twice_area());
  EXPECT_EQ(must(terrain.outline()), must(slab().outline()));
}

/// Gives how many rings the outline has gained once all fragments are back. Not a unit of them may be lost to overlap.
std::ptrdiff_t rings_gained_by_stamping_back(Terrain& terrain, const Shape& before, const Detached& detached) {
  std::int64_t twice_area = terrain.twice_area();
  for (const Fragment& fragment : detached.fragments) {
    twice_area += fragment.terrain.twice_area();
    must(stamp(terrain, fragment.terrain, {fragment.origin}));
  }
  EXPECT_EQ(terrain.twice_area(), twice_area);
  EXPECT_EQ(terrain_fault(terrain), "");
  return std::ssize(must(terrain.outline()).rings()) - std::ssize(before.rings());
}

TEST(Shatter, FragmentsOfSolidGroundGoBackWithNoCrack) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Point at = random.point(1 << 20);
    const Shape block = must(rect(at - Point{100_px, 100_px}, {200_px, 200_px}));
    Terrain terrain = soil_clay_bedrock(14);
    must(terrain.fill(block));
    for (int i = seed % 3 * 10; i > 0; --i) must(terrain.paint(circle(at + random.point(10000), 9_px), clay));
    if (seed % 2 == 0) must(terrain.place(rect(at + random.point(5000), {40_px, 9_px}), bedrock));
    const ShatterOptions options{random.between(2, seed % 10 == 0 ? 200 : 12), static_cast<std::uint64_t>(seed)};
    const Detached detached = must(shatter(terrain, circle(at, units(random.between(100, 12000))), options));
    rings_gained_by_stamping_back(terrain, block, detached);
    ASSERT_EQ(must(terrain.outline()), block) << "seed " << seed;
  }
}

TEST(Shatter, FragmentsOfCrateredGroundGoBackWithNoCrackAndSoDoSlices) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Point at = random.point(1 << 20);
    Terrain terrain = soil_clay_bedrock(14);
    must(terrain.fill(circle(at, 60_px)));
    for (int i = 0; i < 20; ++i) must(terrain.dig(circle(at + random.point(12000), units(random.between(500, 3000)))));
    const Shape before = must(terrain.outline());
    const Point centre = at + random.point(5000);
    const Detached detached = must(seed % 3 == 0 ? slice(terrain, centre, centre + Point{99, random.between(-300, 300)})
                                                 : shatter(terrain, circle(centre, 40_px), {.cells = 20}));
    ASSERT_EQ(rings_gained_by_stamping_back(terrain, before, detached), 0) << "seed " << seed;
  }
}

TEST(Shatter, WorksAtTheCoordinateLimit) {
  constexpr std::int32_t far = coordinate_limit - 1;
  for (const Point corner : {Point{-far, -far}, Point{far - 30000, far - 30000}}) {
    const Shape block = must(rect(corner, Point{30000, 30000}));
    Terrain terrain;
    must(terrain.fill(block));
    const Detached detached = must(shatter(terrain, circle(corner + Point{15000, 15000}, units(15000))));
    rings_gained_by_stamping_back(terrain, block, detached);
    EXPECT_EQ(must(terrain.outline()), block);
  }
}

TEST(Shatter, DoesNotWearIndestructibleGround) {
  const Shape girder = must(transform(rect({-45_px, -4_px}, {90_px, 8_px}), {{100_px, 50_px}, degrees(27)}));
  Terrain alone = soil_clay_bedrock(14);
  must(alone.place(girder, bedrock));
  Terrain terrain = slab();
  must(terrain.place(girder, bedrock));
  EXPECT_FALSE(must(shatter(terrain, circle({100_px, 50_px}, 30_px), {.cells = 30})).fragments.empty());
  must(terrain.dig(rect({0_px, 0_px}, {200_px, 100_px})));
  EXPECT_EQ(must(terrain.outline()), must(alone.outline()));
}

TEST(Shatter, DependsOnTheSeedAlone) {
  const auto pieces = [](std::uint64_t seed) {
    Terrain terrain = slab();
    return checksums(must(shatter(terrain, circle({100_px, 0_px}, 70_px), {.seed = seed})));
  };
  EXPECT_EQ(pieces(1), pieces(1));
  EXPECT_NE(pieces(1), pieces(2));
}

TEST(Shatter, RefusesBadArgumentsAndPassesOverEmptySpace) {
  Terrain terrain = slab();
  const Shape region = must(circle({900_px, 0_px}, 70_px));
  for (const int cells : {0, max_shatter_cells + 1})
    EXPECT_EQ(shatter(terrain, region, {.cells = cells}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(shatter(terrain, circle(Point(), -1_px)).error().code, ErrorCode::invalid_argument);
  EXPECT_TRUE(must(shatter(terrain, region)).fragments.empty());
  EXPECT_TRUE(must(shatter(terrain, Shape())).fragments.empty());
}

}  // namespace
}  // namespace karst::test
