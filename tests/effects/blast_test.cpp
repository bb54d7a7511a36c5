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

Terrain loam_field(const TerrainOptions& options = {}, Allocator* allocator = nullptr) {
  Terrain terrain = quarry(options, 14, allocator);
  must(terrain.place(slab(-200, -200, 200, 200)));
  return terrain;
}

/// Blasts, and judges points on both sides of the front by the oracle.
void expect_blast_agrees(const Snapshot& before, const std::vector<Shape>& outlines, Point centre, Length radius,
                         Random& random) {
  SCOPED_TRACE(testing::Message() << "centre " << centre.x << ", " << centre.y << " radius " << radius.units());
  Terrain after = must(Terrain::create(before));
  const EditReport report = must(blast(after, centre, radius));
  for (const ChunkId id : report.changed) ASSERT_EQ(chunk_fault(after, id), "");
  const Shape brush = must(blast_shape(before, centre, radius));
  ASSERT_EQ(shape_fault(brush), "");

  const RayOracle oracle(before, outlines, centre, 2.0 * radius.units() + 1000);
  const Extent reach = [&](double angle) { return oracle.reach(angle, radius.units()); };
  for (int i = 0; i < 150; ++i) {
    const double angle = random.between(0, 6283185) / 1e6;
    const double distance = i % 3 == 0 ? random.between(0, radius.units()) : reach(angle) + random.between(-220, 220);
    const Point offset{static_cast<int>(distance * std::cos(angle)), static_cast<int>(distance * std::sin(angle))};
    const Point at = centre + offset;
    const Location was = locate(before, at);
    if (contains(before, at, Boundary::included, {steel})) continue;
    const bool in_brush = contains(brush, at, Boundary::included);
    ASSERT_TRUE(star_agrees_near(reach, offset, 128, in_brush)) << offset.x << ", " << offset.y << ": " << in_brush;
    // Simplifying may move an old edge over a point that is near it.
    if (was.where == Where::inside && !must(nearest(before, at, units(40))).found) {
      ASSERT_TRUE(star_agrees_near(reach, offset, 128, !contains(after, at, Boundary::included)));
    }
  }
}

TEST(Blast, IsACircleInGroundOfHardnessOne) {
  Terrain blasted = loam_field();
  Terrain dug = loam_field();
  must(blasted.place(slab(150, 150, 160, 160), steel));
  must(dug.place(slab(150, 150, 160, 160), steel));
  must(blast(blasted, {3_px, 4_px}, 30_px));
  must(dug.dig(circle({3_px, 4_px}, 30_px)));
  EXPECT_EQ(blasted.checksum(), dug.checksum());
}

TEST(Blast, GoesLessFarInHardGroundAndFartherInSoft) {
  Terrain terrain = quarry();
  must(terrain.place(slab(-200, -200, 200, 200), rock));
  EXPECT_EQ(must(blast_shape(terrain, {}, 40_px)), must(circle({}, 10_px)));
  must(terrain.place(slab(-200, -200, 200, 200), snow));
  EXPECT_EQ(must(blast_shape(terrain, {}, 40_px)), must(circle({}, 80_px)));
  must(terrain.place(slab(60, -200, 200, 200), rock));
  EXPECT_NEAR(must(blast_shape(terrain, {}, 40_px)).bounds().max.x, (62.5_px).units(), 64);
}

TEST(Blast, OneUnitOfSteelShieldsAllBehindIt) {
  for (const Length snap : {units(1), 4_px}) {
    Terrain terrain = loam_field({.snap = snap});
    const std::array wall{Edit{EditKind::place, must(rect({9_px, -200_px}, {units(1), 400_px})), steel},
                          Edit{EditKind::paint, slab(9, -200, 200, 200), ash}};
    must(apply_unsnapped(terrain, wall));
    const std::int64_t behind = terrain.twice_area(ash);
    for (int i = 0; i < 20; ++i) must(blast(terrain, {px(i % 9), px(i)}, px(30 + i), {.scorch = rock}));
    EXPECT_EQ(terrain.twice_area(ash), behind);
    EXPECT_FALSE(contains(terrain, {9_px - units(1), 0_px}, Boundary::included));
  }
}

TEST(Blast, LeavesNoFilmOnSlantedSteel) {
  Random random(2);
  for (int round = 0; round < rounds(40); ++round) {
    Terrain terrain = loam_field();
    const Pose pose{random.point(9000), Angle{static_cast<std::uint32_t>(random.between(0, INT32_MAX)) * 2}};
    must(terrain.place(transform(slab(10, -100, 12, 100), pose), steel));
    must(blast(terrain, pose.position, 50_px));
    EXPECT_EQ(relate(terrain, must(transform(slab(0, -40, 11, 40), pose)), {}, {loam}), Relation::apart) << round;
  }
}

TEST(Blast, DegenerateOnesHaveDefinedResults) {
  Terrain terrain = loam_field();
  must(terrain.place(slab(0, 0, 20, 20), steel));
  EXPECT_TRUE(must(blast(terrain, {-5_px, 0_px}, 0_px, {.scorch = ash})).changed.empty());
  EXPECT_TRUE(must(blast(terrain, {10_px, 10_px}, 50_px, {.scorch = ash})).changed.empty());
  EXPECT_EQ(must(blast_strength(terrain, {10_px, 10_px}, 50_px, {10_px, 10_px})), 0_px);
  EXPECT_EQ(must(blast_strength(terrain, {10_px, 10_px}, 50_px, {10_px, -1_px})), 0_px);
  EXPECT_EQ(must(blast_strength(terrain, {10_px, 0_px}, 50_px, {10_px, -20_px})), 30_px);
  EXPECT_EQ(must(blast_strength(terrain, {10_px, 0_px}, 50_px, {40_px, 0_px})), 20_px);
  EXPECT_EQ(must(blast_strength(terrain, {10_px, 0_px}, 50_px, {10_px, 30_px})), 0_px);
  EXPECT_EQ(must(blast_strength(terrain, {}, 50_px, Point{INT32_MAX, INT32_MIN})), 0_px);

  const std::int64_t before = terrain.twice_area(loam);
  must(blast(terrain, {10_px, 0_px}, 30_px));
  EXPECT_NEAR(static_cast<double>(before - terrain.twice_area(loam)) / 2 / 65536, std::acos(-1.0) * 450, 15);
}

TEST(Blast, DoesNotPassBetweenCornersThatTouch) {
  Terrain terrain = quarry();
  must(terrain.place(slab(10, 0, 20, 10), steel));
  EXPECT_GT(must(blast_strength(terrain, {}, 50_px, {20_px, 20_px})), 21_px);
  must(terrain.place(slab(0, 10, 10, 20), steel));
  EXPECT_EQ(must(blast_strength(terrain, {}, 50_px, {20_px, 20_px})), 0_px);
}

TEST(Blast, ScorchesARimInTheSameReport) {
  Terrain terrain = loam_field();
  must(terrain.place(slab(-200, 22, 200, 30), rock));
  const std::int64_t before = terrain.twice_area();
  const EditReport report = must(blast(terrain, {}, 20_px, {.scorch = ash, .rim = 5_px, .scorches = {loam}}));
  std::int64_t change = 0;
  for (const AreaChange& area : report.areas) change += area.twice_area;
  EXPECT_EQ(before + change, terrain.twice_area());
  EXPECT_EQ(locate(terrain, {19_px, 0_px}).material, no_material);
  EXPECT_EQ(locate(terrain, {24_px, 0_px}).material, ash);
  EXPECT_EQ(locate(terrain, {26_px, 0_px}).material, loam);
  EXPECT_EQ(locate(terrain, {0_px, 22.2_px}).material, rock);
}

TEST(Blast, RefusesBadArgumentsAndChangesNothing) {
  Terrain terrain = loam_field();
  const std::uint64_t before = terrain.checksum();
  EXPECT_EQ(blast(terrain, {}, -1_px).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(blast(terrain, {}, 5_px, {.rim = -1_px}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(blast(terrain, {}, 5_px, {.scorch = 9}).error().code, ErrorCode::unknown_material);
  EXPECT_EQ(blast(terrain, {}, max_blast_radius + units(1)).error().code, ErrorCode::too_large);
  EXPECT_EQ(blast(terrain, Point{coordinate_limit - 5, 0}, 5_px).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(blast_strength(terrain, Point{0, 2 * coordinate_limit}, 5_px, {}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(terrain.checksum(), before);
}

TEST(Blast, IsRefusedForTheSizeOfItsCircleBeforeItIsTraced) {
  Terrain terrain = loam_field({.max_edit_chunks = 100});
  must(terrain.place(slab(-5, -5, 5, 5), steel));  // Tracing would find that nothing is reached.
  EXPECT_EQ(blast(terrain, {}, 1000_px).error().code, ErrorCode::too_large);
  EXPECT_TRUE(blast(terrain, {}, 300_px));
}

TEST(Blast, IsAtomicWhenMemoryRunsOut) {
  for (const Length snap : {units(1), 1_px}) {
    FailingAllocator memory;
    Terrain terrain = loam_field({.snap = snap}, memory.get());
    must(terrain.place(slab(5, -5, 8, 5), steel));
    const std::uint64_t before = terrain.checksum();
    const auto attempt = [&] { return blast(terrain, {}, 20_px, {.scorch = ash}); };
    must(fail_each_allocation(memory, attempt, [&] { EXPECT_EQ(terrain.checksum(), before); }));
    EXPECT_GT(terrain.twice_area(ash), 0);
  }
}

TEST(Blast, TheLargestCastsAStraightShadow) {
  Terrain terrain = quarry();
  must(terrain.place(slab(100, -1, 102, 1), steel));
  const Shape brush = must(blast_shape(terrain, {}, max_blast_radius));
  EXPECT_EQ(shape_fault(brush), "");
  EXPECT_EQ(locate(brush, {16000_px, 159.5_px}), Where::outside);
  EXPECT_EQ(locate(brush, {16000_px, 160.5_px}), Where::inside);
  EXPECT_EQ(locate(brush, {-9830_px, 13106.5_px}), Where::inside);
}

TEST(Blast, AgreesWithTheOracleOnShelledMaps) {
  for (const ShelledMap& map : shelled_maps()) {
    SCOPED_TRACE(map.name);
    Random random(3);
    Terrain terrain = must(Terrain::create(map.ground));
    // A small map would be blasted away whole.
    for (int i = 0; i < 200 && 4 * terrain.twice_area() > map.ground.twice_area(); ++i) {
      const Point centre = open_spot(terrain, map.bounds, random);
      must(blast(terrain, centre, px(random.between(20, 70)), {.scorch = i % 2 == 0 ? ash : no_material}));
    }
    const Snapshot worn = must(terrain.snapshot());
    const std::vector<Shape> outlines = outlines_of(worn);
    for (int round = 0; round < rounds(40) && !HasFailure(); ++round) {
      const Point spot = open_spot(worn, map.bounds, random);
      const Point centre = must(nearest(worn, spot, any_distance, {round % 2 == 0 ? steel : rock})).point;
      const Point near = centre + random.point(round % 3 * 2000);
      expect_blast_agrees(worn, outlines, near, units(random.between(500, 25000)), random);
    }
  }
}

TEST(Blast, AgreesWithTheOracleAmongSpecks) {
  Random random(4);
  for (int round = 0; round < rounds(150) && !HasFailure(); ++round) {
    Terrain terrain = tiny_ground(random);
    must(terrain.set_material(rock, {.name = "rock", .hardness = random.between(2, 300)}));
    const Point centre = random.point(30);
    const Length radius = units(random.between(1, 3000));
    expect_blast_agrees(must(terrain.snapshot()), outlines_of(terrain), centre, radius, random);
  }
}

/// A line through a corner takes the better side, so the oracle looks a hair to both.
void expect_strength_agrees(const TerrainView& terrain, const std::vector<Shape>& outlines, Point centre,
                            std::int32_t radius, Random& random) {
  const RayOracle oracle(terrain, outlines, centre, 2.0 * radius + 10);
  for (int i = 0; i < 30; ++i) {
    const Point way = random.point(radius * 2 / 3);
    if (way == Point{}) continue;
    const auto spent = [&](double turn) {
      return oracle.spent(std::atan2(way.y, way.x) + turn, std::hypot(way.x, way.y));
    };
    const double left = std::max(0.0, radius - std::min(spent(1e-10), spent(-1e-10)));
    ASSERT_NEAR(must(blast_strength(terrain, centre, units(radius), centre + way)).units(), left, 0.6)
        << "centre " << centre.x << ", " << centre.y << " way " << way.x << ", " << way.y;
  }
}

TEST(Blast, StrengthAgreesWithTheOracle) {
  Random random(5);
  for (const ShelledMap& map : shelled_maps()) {
    const std::vector<Shape> outlines = outlines_of(map.ground);
    for (int round = 0; round < rounds(20); ++round)
      expect_strength_agrees(map.ground, outlines, open_spot(map.ground, map.bounds, random), 30000, random);
  }
  for (int round = 0; round < rounds(300) && !HasFailure(); ++round) {
    const Terrain terrain = tiny_ground(random);
    expect_strength_agrees(terrain, outlines_of(terrain), random.point(25), 40, random);
  }
}

}  // namespace
}  // namespace karst::test
