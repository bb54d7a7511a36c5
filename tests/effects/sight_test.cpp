#include <gtest/gtest.h>

#include <cmath>

#include "grounds.hpp"
#include "karst/karst.hpp"
#include "ray_oracle.hpp"
#include "support/allocation_failures.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

double radians(Angle angle) { return angle.turn / 2147483648.0 * std::acos(-1.0); }

SightOptions random_outlook(Random& random) {
  SightOptions options;
  if (random.one_in(3)) {
    options.direction = degrees(random.one_in(2) ? 45 * random.between(0, 7) : random.between(0, 359));
    options.half_angle = degrees(random.one_in(2) ? 45 * random.between(1, 3) : random.between(1, 179));
  }
  if (random.one_in(4)) options.only = {loam, steel};
  return options;
}

void expect_sight_agrees(const TerrainView& terrain, const std::vector<Shape>& outlines, Point eye, Length radius,
                         Random& random) {
  const SightOptions options = random_outlook(random);
  SCOPED_TRACE(testing::Message() << "eye " << eye.x << ", " << eye.y << " radius " << radius.units() << " cone "
                                  << options.direction.turn << " " << options.half_angle.turn);
  const Shape seen = must(sight(terrain, eye, radius, options));
  ASSERT_EQ(shape_fault(seen), "");
  const Triangles fan = must(sight_fan(seen, eye));
  std::int64_t twice_area = 0;
  for (const std::vector<Point>& triangle : triangles_of(fan.vertices, fan.indices)) {
    ASSERT_EQ(triangle[0], eye);
    twice_area += must(convex_hull(triangle)).twice_area();
  }
  ASSERT_EQ(twice_area, seen.twice_area());

  const RayOracle oracle(terrain, outlines, eye, radius.units());
  const Extent clear = [&](double angle) {
    const double off_axis = std::abs(std::remainder(angle - radians(options.direction), 2 * std::acos(-1.0)));
    return off_axis > radians(options.half_angle) ? 0 : oracle.clear(angle, options.only);
  };
  for (int i = 0; i < 200; ++i) {
    const double angle = random.between(0, 6283185) / 1e6;
    const double distance = i % 3 == 0 ? random.between(0, radius.units()) : clear(angle) + random.between(-6, 6);
    const Point offset{static_cast<int>(distance * std::cos(angle)), static_cast<int>(distance * std::sin(angle))};
    const bool inside = contains(seen, eye + offset, Boundary::included);
    const bool near_rim = !inside && std::hypot(offset.x, offset.y) > radius.units() - 64;
    ASSERT_TRUE(star_agrees_near(clear, offset, near_rim ? 64 : 2, inside)) << offset.x << ", " << offset.y;
  }
}

TEST(Sight, InTheOpenIsTheCircle) {
  const Terrain terrain;
  for (const Length radius : {1_px, 300_px, 100000_px})
    EXPECT_EQ(must(sight(terrain, {5_px, -7_px}, radius)), must(circle({5_px, -7_px}, radius)));
}

TEST(Sight, InARoomIsExactlyTheRoomLessTheShadow) {
  Terrain terrain = quarry();
  must(terrain.place(slab(-200, -200, 200, 200)));
  must(terrain.dig(slab(-100, -100, 100, 100)));
  EXPECT_EQ(must(sight(terrain, {}, 500000_px)), slab(-100, -100, 100, 100));
  EXPECT_EQ(must(sight(terrain, {-100_px, -100_px}, 300_px)), slab(-100, -100, 100, 100));
  EXPECT_EQ(must(sight(terrain, {}, 300_px, {.direction = 45_deg, .half_angle = 45_deg})), slab(0, 0, 100, 100));

  must(terrain.place(slab(20, -10, 30, 10), snow));
  const std::array<Point, 4> shadow{{{20_px, -10_px}, {100_px, -50_px}, {100_px, 50_px}, {20_px, 10_px}}};
  EXPECT_EQ(must(sight(terrain, {}, 300_px)),
            must(boolean(BooleanOp::subtract, slab(-100, -100, 100, 100), polygon(shadow))));
  EXPECT_EQ(must(sight(terrain, {}, 300_px, {.only = {loam}})), slab(-100, -100, 100, 100));
}

TEST(Sight, DegenerateOnesHaveDefinedResults) {
  Terrain terrain = quarry();
  must(terrain.place(slab(0, 0, 50, 50)));
  must(terrain.place(slab(-50, -50, 0, 0)));
  EXPECT_TRUE(must(sight(terrain, {5_px, 5_px}, 100_px)).empty());
  EXPECT_TRUE(must(sight(terrain, {-5_px, 5_px}, 0_px)).empty());
  EXPECT_TRUE(must(sight(terrain, {-5_px, 5_px}, 10_px, {.half_angle = {}})).empty());
  EXPECT_TRUE(must(sight(terrain, {-5_px, 5_px}, 10_px, {.direction = 10_deg, .half_angle = {1}})).empty());
  EXPECT_GT(must(sight(terrain, {-25_px, 25_px}, 10_px, {.half_angle = 180_deg - Angle{1}})).twice_area(), 600 << 16);
  EXPECT_EQ(must(sight(terrain, {}, 20_px)).rings().size(), 2U);

  EXPECT_EQ(sight(terrain, {}, -1_px).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(sight(terrain, {}, any_distance).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(sight(terrain, Point{0, 2 * coordinate_limit}, 1_px).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(sight_fan(slab(1, 1, 2, 2), {}).error().code, ErrorCode::invalid_argument);
}

TEST(Sight, ReportsRunningOutOfMemory) {
  const ShelledMap& map = shelled_maps()[0];
  Random random(1);
  const Point eye = open_spot(map.ground, map.bounds, random);
  FailingAllocator memory;
  const Shape seen =
      must(fail_each_allocation(memory, [&] { return sight(map.ground, eye, 300_px, {}, memory.get()); }));
  EXPECT_EQ(seen, must(sight(map.ground, eye, 300_px)));
  must(fail_each_allocation(memory, [&] { return sight_fan(seen, eye, memory.get()); }));
  must(fail_each_allocation(memory, [&] { return occluders(map.ground, seen.bounds(), {loam}, memory.get()); }));
}

TEST(Sight, AgreesWithTheOracleOnShelledMaps) {
  Random random(6);
  for (const ShelledMap& map : shelled_maps()) {
    SCOPED_TRACE(map.name);
    const std::vector<Shape> outlines = outlines_of(map.ground);
    for (int round = 0; round < rounds(40) && !HasFailure(); ++round) {
      const Point spot = open_spot(map.ground, map.bounds, random);
      const Point eye = round % 4 == 0 ? must(nearest(map.ground, spot)).point : spot;
      const Length radius = round % 20 == 1 ? 5000_px : units(random.between(300, 100000));
      expect_sight_agrees(map.ground, outlines, eye, radius, random);
    }
  }
}

TEST(Sight, AgreesWithTheOracleAmongSpecks) {
  Random random(7);
  for (int round = 0; round < rounds(150) && !HasFailure(); ++round) {
    const Terrain terrain = tiny_ground(random);
    const std::vector<Shape> outlines = outlines_of(terrain);
    for (int i = 0; i < 5; ++i) {
      const Point eye = random.point(30);
      expect_sight_agrees(terrain, outlines, eye, units(random.between(1, i == 0 ? 1000 : 60)), random);
    }
  }
}

TEST(Sight, KeepsTheCornerOfAWallThatEndsLevelWithTheEye) {
  Terrain terrain = quarry();
  must(terrain.place(slab(20, 5, 22, 7)));
  must(terrain.place(slab(50, 0, 60, 40)));
  EXPECT_EQ(locate(must(sight(terrain, {}, 100_px)), {70_px, 3_px}), Where::outside);
  EXPECT_EQ(locate(must(sight(terrain, {}, 100_px)), {50_px, 0_px}), Where::boundary);
}

TEST(Sight, AgreesWithTheOracleAmongAFewBoxesInLineWithTheEye) {
  Random random(16);
  for (int round = 0; round < rounds(400) && !HasFailure(); ++round) {
    Terrain terrain = quarry();
    for (int i = random.between(1, 3); i > 0; --i) {
      const Point corner = random.point(4);
      const Point size{random.between(1, 2), random.between(1, 2 * i)};
      must(terrain.place(slab(4 * corner.x, 4 * corner.y, 4 * (corner.x + size.x), 4 * (corner.y + size.y))));
    }
    expect_sight_agrees(terrain, outlines_of(terrain), {}, px(4 * random.between(1, 10)), random);
  }
}

TEST(Occluders, AreTheEdgesThatMeetTheBox) {
  Terrain terrain = quarry();
  const std::array<Point, 3> corners{{{2_px, 2_px}, {42_px, 2_px}, {2_px, 42_px}}};
  must(terrain.place(polygon(corners), rock));
  const Array<Occluder> top = must(occluders(terrain, {{10_px, 0_px}, {12_px, 2_px}}));
  ASSERT_EQ(top.size(), 1U);
  EXPECT_EQ(top[0], (Occluder{corners[0], corners[1], rock}));
  EXPECT_TRUE(must(occluders(terrain, {{30_px, 30_px}, {40_px, 40_px}})).empty());
  EXPECT_TRUE(must(occluders(terrain, Box())).empty());
  EXPECT_TRUE(must(occluders(terrain, terrain.bounds(), {loam})).empty());
}

TEST(Occluders, OfEverythingEncloseTheGround) {
  const Snapshot& ground = shelled_maps().back().ground;
  std::int64_t twice_area = 0;
  for (const Occluder& edge : must(occluders(ground, {Point{INT32_MIN, INT32_MIN}, Point{INT32_MAX, INT32_MAX}})))
    twice_area += std::int64_t{edge.from.x} * edge.to.y - std::int64_t{edge.from.y} * edge.to.x;
  EXPECT_EQ(twice_area, ground.twice_area());
}

}  // namespace
}  // namespace karst::test
