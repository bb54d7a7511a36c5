// Detail that is finer than the tolerance does not pile up, and real detail stays.
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <functional>
#include <iterator>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"
#include "karst/save.hpp"
#include "karst/transform.hpp"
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
  for (const Point p : hill.points()) EXPECT_LT(distance(now, p.x, p.y), tolerance + rounding);
  for (const Point p : now[0]) EXPECT_LT(distance(rings_of(hill), p.x, p.y), tolerance + rounding);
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

Edit spun_star(Point centre, int hundredths_of_a_degree) {
  std::array<Point, 10> corners;
  for (int k = 0; k < 10; ++k)
    corners[k] = to_world({centre, turns(hundredths_of_a_degree + k * 3600, 36000)}, {k % 2 == 0 ? 12_px : 5_px, 0_px});
  return {EditKind::dig, *polygon(corners)};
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
