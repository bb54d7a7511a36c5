// Detail that is finer than the tolerance does not pile up, and real detail stays.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>
#include <iterator>
#include <numbers>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"
#include "karst/save.hpp"
#include "karst/transform.hpp"
#include "plays.hpp"
#include "support/exact.hpp"
#include "support/random_edits.hpp"
#include "support/validate.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

constexpr std::size_t most_edges = 300;
constexpr double tolerance = TerrainOptions().tolerance.units();
/// What rounding may add to the tolerance, in units.
constexpr double rounding = 8;
/// The same play is made at each of these places on the chunk grid.
constexpr std::array offsets{Point{}, Point{8192, 8192}, Point{-5003, 11777}};

std::size_t edges_in_fullest_chunk(const Terrain& terrain, const EditReport& report) {
  std::size_t most = 0;
  for (const ChunkId id : report.changed)
    most = std::max<std::size_t>(most, detail::TerrainAccess::state(terrain).tree.find(id).edge_count);
  return most;
}

/// Makes the edits, and expects few edges after each one from `settled` on.
void play(Terrain& terrain, int count, int settled, const std::function<Edit(int)>& edit) {
  std::size_t most = 0;
  for (int i = 0; i < count; ++i) {
    const Result<EditReport> report = terrain.apply(edit(i));
    ASSERT_TRUE(report);
    if (i >= settled) most = std::max(most, edges_in_fullest_chunk(terrain, *report));
  }
  EXPECT_LE(most, most_edges);
  EXPECT_EQ(terrain_fault(terrain), "");
}

TEST(Wear, RepaintingKeepsASlopeSmallAndTrue) {
  for (const Point offset : offsets) {
    const Shape slope = *transform(
        polygon(std::array<Point, 4>{{{0_px, 10_px}, {64_px, 26_px}, {64_px, 64_px}, {0_px, 64_px}}}), {offset});
    Terrain terrain = three_material_terrain(14);
    ASSERT_TRUE(terrain.fill(slope));
    Random random(1);
    play(terrain, 4000, 0, [&](int) {
      const std::int32_t x = random.between(0, 16384);
      const Point centre = offset + Point{x, 2560 + x / 4 + random.between(-1024, 1024)};
      const Shape disc = *circle(centre, units(random.between(1536, 4096)));
      return Edit{EditKind::paint, disc, random.one_in(2) ? soil : sand};
    });
    for (const Point p : (*terrain.outline()).points()) ASSERT_LT(distance(rings_of(slope), p.x, p.y), tolerance);
  }
}

TEST(Wear, RepaintingDoesNotWearTheCornersOffARoundHill) {
  const Shape hill = *circle({32_px, 32_px}, 20_px);
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.fill(hill));
  Random random(2);
  play(terrain, 6000, 0, [&](int) {
    const Point centre = to_world({{32_px, 32_px}, turns(random.between(0, 999), 1000)}, {20_px, 0_px});
    const Shape disc = *circle(centre, units(random.between(1536, 4096)));
    return Edit{EditKind::paint, disc, random.one_in(2) ? soil : sand};
  });
  const Rings now = rings_of(*terrain.outline());
  for (const Point p : hill.points()) EXPECT_LT(distance(now, p.x, p.y), rounding);
  for (const Point p : now[0]) EXPECT_LT(distance(rings_of(hill), p.x, p.y), rounding);
}

/// The soft ground that is hidden under the slab is cut by every coat too.
TEST(Wear, RepaintingBesideIndestructibleGroundStaysSmall) {
  const Shape block = *rect({}, {64_px, 64_px});
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.fill(block));
  ASSERT_TRUE(terrain.place(transform(rect({-18_px, -2_px}, {36_px, 4_px}), {{32_px, 32_px}, 17_deg}), bedrock));
  Random random(3);
  play(terrain, 2000, 0, [&](int) {
    const Point centre = Point{32_px, 32_px} + random.point(4000);
    const Shape disc = *circle(centre, units(random.between(1536, 4096)));
    return Edit{EditKind::paint, disc, random.one_in(2) ? soil : sand};
  });
  EXPECT_LE(detail::TerrainAccess::state(terrain).tree.find({0, 0}).soft->edge_count, most_edges);
  EXPECT_EQ(*terrain.outline(), block);
}

TEST(Wear, ASlowDrillLeavesPlainWalls) {
  for (const Point step : {Point{20, 15}, Point{100, 3}, Point{2, 9}}) {
    for (const Point offset : offsets) {
      const Shape bit = *rect(offset, {16_px, 16_px});
      Terrain terrain;
      ASSERT_TRUE(terrain.fill(rect({-200_px, -200_px}, {800_px, 400_px})));
      play(terrain, 1000, 0, [&](int i) {
        return Edit{EditKind::dig, *transform(bit, {Point{i * step.x, i * step.y}})};
      });
      const Rings tunnel = rings_of(*sweep(bit, {}, Point{999 * step.x, 999 * step.y}));
      const Rings now = rings_of(*terrain.outline());
      ASSERT_EQ(now.size(), 2U);
      for (const Point p : now[1]) ASSERT_LT(distance(tunnel, p.x, p.y), tolerance + rounding);
    }
  }
}

/// Either of the two edits may be the one that crowds the chunk, and paint alone would leave the walls as they are.
TEST(Wear, ADrillThatScorchesItsWallsStaysSmall) {
  for (const Point step : {Point{20, 15}, Point{9, 31}, Point{5, 4}}) {
    Terrain terrain = three_material_terrain(14);
    ASSERT_TRUE(terrain.fill(rect({-20_px, -20_px}, {200_px, 200_px})));
    play(terrain, 1200, 0, [&](int i) {
      const Point at{i / 2 * step.x, i / 2 * step.y};
      return i % 2 == 0 ? Edit{EditKind::paint, *rect(at - Point{2_px, 2_px}, {20_px, 20_px}), sand}
                        : Edit{EditKind::dig, *rect(at, {16_px, 16_px})};
    });
  }
}

Shape star(Pose pose, int tips, std::int32_t outer, std::int32_t inner) {
  std::vector<Point> corners(2 * static_cast<std::size_t>(tips));
  for (int k = 0; k < 2 * tips; ++k)
    corners[k] = to_world({pose.position, pose.angle + turns(k, 2 * tips)}, Point{k % 2 == 0 ? outer : inner, 0});
  return *polygon(corners);
}

Edit spun_star(Point centre, int hundredths_of_a_degree) {
  return {EditKind::dig, star({centre, turns(hundredths_of_a_degree, 36000)}, 5, 3072, 1280)};
}

struct Spin {
  int tips;
  std::int32_t outer;
  std::int32_t inner;
  int step;  ///< In thousandths of a degree.

  /// After how many edits every notch between two tips fits the tolerance; `most` if some do not by then.
  ///
  /// That is later than for an ideal star. A cut leaves each flank of a notch up to 1.21 units off, which makes a sharp
  /// notch much deeper. And a flank that was cut and joined again carries the least error that an edge can record, a
  /// tenth of the tolerance. Together those take 5 to 9 units.
  [[nodiscard]] int edits_to_settle(int most) const {
    const double half_turn = std::numbers::pi / tips;
    const double depth_per_radian = outer / 2.0 * (outer - inner * std::cos(half_turn)) / (inner * std::sin(half_turn));
    std::vector<double> angles;
    while (std::ssize(angles) < most) {
      const double angle =
          std::fmod(static_cast<double>(angles.size()) * step * std::numbers::pi / 180000, 2 * half_turn);
      angles.insert(std::lower_bound(angles.begin(), angles.end(), angle), angle);
      double gap = 2 * half_turn - angles.back();
      for (std::size_t i = 1; i < angles.size(); ++i) gap = std::max(gap, angles[i] - angles[i - 1]);
      if ((gap + 2 * 1.21 / outer) * depth_per_radian < 0.9 * tolerance) break;
    }
    return static_cast<int>(angles.size());
  }
};

TEST(Wear, AnySpinningStarIsSmallAsSoonAsItsNotchesAreFinerThanTheTolerance) {
  constexpr int most_edits = 1200;
  std::vector<Spin> spins{{5, 3072, 1280, 7310}, {5, 3548, 1710, 4430}};
  // These nearly repeat, so that each tip shaves an older notch and does not halve it.
  spins.insert(spins.end(), {{7, 2911, 1135, 7744}, {5, 2984, 1342, 10398}});
  Random random(4);
  while (std::ssize(spins) < plays(6)) {
    const std::int32_t outer = random.between(2560, 4096);
    const Spin spin{random.between(4, 7), outer, outer * random.between(35, 50) / 100, random.between(3000, 14000)};
    if (spin.edits_to_settle(most_edits) < most_edits) spins.push_back(spin);
  }
  for (const Spin& spin : spins) {
    SCOPED_TRACE(fault(spin.tips, " tips of ", spin.outer, " and ", spin.inner, ", step ", spin.step));
    Terrain terrain;
    ASSERT_TRUE(terrain.fill(rect({}, {64_px, 64_px})));
    const int settled = spin.edits_to_settle(most_edits);
    play(terrain, settled + 400, settled, [&](int i) {
      const Pose pose{{32_px, 32_px}, turns(i * spin.step, 360000)};
      return Edit{EditKind::dig, star(pose, spin.tips, spin.outer, spin.inner)};
    });
  }
}

/// Expects an outline to be that of the union of some shapes, within the tolerance and rounding.
void expect_outline_of_union(const Rings& outline, const std::vector<Shape>& shapes) {
  constexpr double bound = tolerance + rounding;
  std::vector<Rings> rings;
  rings.reserve(shapes.size());
  for (const Shape& shape : shapes) rings.push_back(rings_of(shape));
  for (const auto& [from, to] : links_of(outline)) {
    const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    bool is_near_one = false;
    for (std::size_t i = 0; i < shapes.size() && !is_near_one; ++i) {
      const Box box = shapes[i].bounds();
      is_near_one = Box{box.min - Point{64, 64}, box.max + Point{64, 64}}.contains(middle) &&
                    distance(rings[i], middle.x, middle.y) <= bound;
    }
    ASSERT_TRUE(is_near_one) << middle;
  }
  for (std::size_t i = 0; i < shapes.size(); i += 7) {
    for (const Point p : shapes[i].points())
      ASSERT_TRUE(winding(outline, p.x, p.y) != 0 || distance(outline, p.x, p.y) <= bound) << p;
  }
}

/// It wanders on a curve, with a trembling hand. A star's teeth overhang.
TEST(Wear, AnyWanderingDrillLeavesPlainAndTrueWalls) {
  for (int seed = 0; seed < plays(8); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::int32_t radius = random.between(700, 3000);
    const Pose tilt{{}, degrees(random.between(1, 89))};
    const Shape box = *rect(Point{-radius, -radius}, Point{2 * radius, 2 * radius});
    const std::array bits{box, *transform(box, tilt), *circle({}, units(radius), 12),
                          star(tilt, 5, radius, radius / 2)};
    const std::int32_t speed = random.between(4, 18);
    Pose hand{random.point(1 << 20), degrees(random.between(0, 359))};
    std::vector<Shape> shapes(1500);
    for (Shape& shape : shapes) {
      hand = {to_world(hand, Point{speed, 0}) + random.point(2), hand.angle + degrees(random.between(-4, 4))};
      shape = *transform(bits[seed % bits.size()], {hand.position});
    }
    Terrain terrain;
    play(terrain, 1500, 0, [&](int i) { return Edit{EditKind::fill, shapes[i]}; });
    expect_outline_of_union(rings_of(*terrain.outline()), shapes);
  }
}

TEST(Wear, ASpinningStarLeavesAPlainHole) {
  for (const auto& [offset, step] : {std::pair(offsets[0], 731), std::pair(offsets[2], 113)}) {
    const Point centre = offset + Point{32_px, 32_px};
    Terrain terrain;
    ASSERT_TRUE(terrain.fill(rect(offset, {64_px, 64_px})));
    // Until the gaps between its tips are finer than the tolerance, they are real detail.
    play(terrain, 3000, 600, [&, step = step](int i) { return spun_star(centre, i * step); });
    const Rings now = rings_of(*terrain.outline());
    ASSERT_EQ(now.size(), 2U);
    for (const Point p : now[1]) ASSERT_NEAR(std::hypot(p.x - centre.x, p.y - centre.y), 12 * 256, tolerance);
  }
}

TEST(Wear, EveryKindOfEditStaysSmallInEveryKindOfGround) {
  struct Case {
    MaterialId ground;
    EditKind kind;
    MaterialId material;
  };
  for (const Case& each : {Case{soil, EditKind::erase, soil}, Case{soil, EditKind::place, sand},
                           Case{bedrock, EditKind::erase, soil}, Case{soil, EditKind::place, bedrock},
                           Case{soil, EditKind::paint, bedrock}, Case{no_material, EditKind::fill, bedrock}}) {
    Terrain terrain = three_material_terrain(14);
    ASSERT_TRUE(each.ground == no_material || terrain.place(rect({}, {64_px, 64_px}), each.ground));
    play(terrain, 400, 0, [&](int i) {
      return Edit{each.kind, *rect(Point{20 * i, 15 * i}, {16_px, 16_px}), each.material};
    });
  }
}

/// The lip that it leaves as it goes under is a sliver at every step.
TEST(Wear, ADrillThatGoesUnderAtAShallowAngleLeavesTheSurfaceAhead) {
  const Shape slope = *polygon(std::array{Point{0, 4000}, Point{16384, 4300}, Point{16384, 16384}, Point{0, 16384}});
  for (const std::int32_t descent : {1, 2, 5}) {
    for (const int sides : {12, 17, 30, 64}) {
      Terrain terrain;
      ASSERT_TRUE(terrain.fill(slope));
      play(terrain, 150, 0, [&](int i) {
        return Edit{EditKind::dig, *circle(Point{2000 + 20 * i, 5480 + descent * i}, units(1500), sides)};
      });
      for (std::int32_t x = 8000; x < 16384; x += 500)
        ASSERT_TRUE((*nearest(terrain, Point{x, 4000 + 300 * x / 16384 + 40})).inside) << descent << " " << sides;
    }
  }
}

TEST(Wear, ASpinningStarStaysWithinTheToleranceOfItsTrueOutline) {
  Terrain exact = *Terrain::create({.tolerance = 0_px});
  Terrain terrain;
  for (Terrain* each : {&exact, &terrain}) {
    ASSERT_TRUE(each->fill(rect({}, {64_px, 64_px})));
    for (int i = 0; i < 400; ++i) ASSERT_TRUE(each->apply(spun_star({32_px, 32_px}, i * 731)));
  }
  const Shape truth = *exact.outline();
  const Shape now = *terrain.outline();
  EXPECT_LT(now.points().size(), truth.points().size() / 8);
  for (const Point p : truth.points()) ASSERT_LE((*nearest(now, p)).distance.units(), tolerance + rounding);
  for (const Point p : now.points()) ASSERT_LE((*nearest(truth, p)).distance.units(), tolerance + rounding);
}

/// Its edges carry the wear and the error that the first rules gave them.
TEST(Wear, ASaveOfFormat1KeepsItsChecksumAndCanBeDug) {
  std::ifstream in(KARST_SOURCE_DIR "/tests/terrain/data/worn-format-1.karst", std::ios::binary);
  const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>(in), {}};
  Terrain terrain = *load(bytes);
  ASSERT_EQ(terrain.checksum(), 0x261ab037a117a1b6U);
  ASSERT_GT(detail::TerrainAccess::state(terrain).tree.find({0, 0}).edge_count, 1000U);
  // The drill that has piled up those edges goes on in the same chunk.
  play(terrain, 200, 150, [](int i) {
    return Edit{EditKind::dig, *rect(Point{8200 + 20 * i, 6150 + 15 * i}, {16_px, 16_px})};
  });
}

TEST(Wear, SeparateBulletHolesAllStay) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({-1_px, -1_px}, {66_px, 66_px})));
  std::int64_t twice_area = terrain.twice_area();
  for (int i = 0; i < 225; ++i) {
    const Shape hole = *circle({4_px * (i % 15 + 1), 4_px * (i / 15 + 1)}, 1.5_px);
    ASSERT_TRUE(terrain.dig(hole));
    twice_area -= hole.twice_area();
  }
  EXPECT_EQ(terrain.outline()->rings().size(), 226U);
  EXPECT_EQ(terrain.twice_area(), twice_area);
}

TEST(Wear, WallsOfOneUnitStayExactInACrowdedChunk) {
  const Shape wall = *rect({60_px, 2_px}, Point{1, 8000});
  const Shape stub = *rect({62_px, 2_px}, Point{1, 40});
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({}, {58_px, 64_px})));
  ASSERT_TRUE(terrain.fill(wall));
  ASSERT_TRUE(terrain.fill(stub));
  play(terrain, 400, 0, [](int i) { return Edit{EditKind::dig, *rect(Point{20 * i, 15 * i}, {16_px, 16_px})}; });
  EXPECT_EQ(*boolean(BooleanOp::intersect, terrain.outline(), rect({59_px, 0_px}, {5_px, 64_px})),
            *boolean(BooleanOp::unite, wall, stub));
}

}  // namespace
}  // namespace karst::test
