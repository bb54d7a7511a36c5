// Two edits that take turns as their brush creeps along leave few edges, and do not drag the ground with them.
#include <gtest/gtest.h>

#include <algorithm>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/islands.hpp"
#include "karst/transform.hpp"
#include "plays.hpp"
#include "support/must.hpp"
#include "support/random_edits.hpp"
#include "support/validate.hpp"
#include "terrain/provenance/provenance.hpp"

namespace karst::test {
namespace {

constexpr MaterialId acid = 4;
constexpr std::int32_t finest = TerrainOptions().tolerance.units();

Shape quarry() { return *rect({-128_px, -128_px}, {320_px, 320_px}); }

Terrain terrain_with(const Shape& ground) {
  Terrain terrain = three_material_terrain(14);
  EXPECT_EQ(*terrain.add_material({.name = "acid", .hazard = true}), acid);
  must(terrain.fill(ground));
  return terrain;
}

/// In the first chunk of the ground, of its soft layer or of the back wall.
std::size_t most_edges_of(const Terrain& terrain) {
  const detail::State& state = detail::TerrainAccess::state(terrain);
  const detail::Chunk& chunk = state.tree.find({0, 0});
  return std::max({chunk.edge_count, chunk.soft ? chunk.soft->edge_count : 0,
                   detail::provenance_of(state).wall.find({0, 0}).edge_count});
}

std::array<Shape, 3> brushes() {
  const Shape box = *rect({-6_px, -6_px}, {12_px, 12_px});
  return {box, *transform(box, {{}, 20_deg}), *circle({}, 8_px)};
}

Shape step_of(const Shape& brush, Point step, int i) {
  return *transform(brush, {Point{14_px, 22_px} + Point{i * step.x, i * step.y}});
}

struct Turns {
  EditKind first;
  MaterialId first_material;
  EditKind second;
  MaterialId second_material;

  [[nodiscard]] Edit at(int i, const Shape& shape) const {
    return i % 2 == 0 ? Edit{first, shape, first_material} : Edit{second, shape, second_material};
  }
};

/// The stripes are whole patches in solid ground, and islands in the sky. Along a surface they are the teeth of a comb.
TEST(Creeping, StripesOfAnyKindDoNotPileUp) {
  using enum EditKind;
  const std::array grounds{quarry(), *rect({-64_px, 60_px}, {192_px, 64_px}),
                           *transform(rect({-200_px, 0_px}, {400_px, 200_px}), {{32_px, 24_px}, 3_deg})};
  const std::array kinds{Turns{fill, soil, dig, soil},       Turns{paint, sand, paint, acid},
                         Turns{place, soil, place, sand},    Turns{place, sand, erase, soil},
                         Turns{place, sand, place, bedrock}, Turns{place, bedrock, erase, soil}};
  for (int seed = 0; seed < plays(18); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Turns& turns = kinds[seed % kinds.size()];
    const Shape brush = brushes()[seed / kinds.size() % 3];
    const Point step{random.between(3, 14), random.between(1, 5)};
    Terrain terrain = terrain_with(grounds[random.between(0, 2)]);
    std::size_t most = 0;
    for (int i = 0; i < 400; ++i) {
      must(terrain.apply(turns.at(i, step_of(brush, step, i))));
      most = std::max(most, most_edges_of(terrain));
    }
    // Both layers of a chunk with indestructible ground may be nearly crowded at once.
    EXPECT_LE(most, turns.first_material == bedrock || turns.second_material == bedrock ? 600U : 350U);
    EXPECT_EQ(terrain_fault(terrain), "");
  }
}

TEST(Creeping, ClosingGapsTakesNoGroundAndAddsNoneFarFromIt) {
  for (const Point step : {Point{5, 2}, Point{14, 9}, Point{30, 0}}) {
    const Shape brush = brushes()[0];
    Terrain exact = *Terrain::create({.tolerance = 0_px});
    Terrain terrain;
    for (Terrain* each : {&exact, &terrain}) {
      for (int i = 0; i < 300; ++i)
        must(each->apply({i % 2 == 0 ? EditKind::fill : EditKind::dig, step_of(brush, step, i)}));
    }
    const Shape truth = must(exact.outline());
    const Shape now = must(terrain.outline());
    EXPECT_LT(now.rings().size(), truth.rings().size() / 2);
    EXPECT_EQ(must(boolean(BooleanOp::subtract, now, offset(truth, units(finest + 8)))), Shape());
    EXPECT_EQ(must(boolean(BooleanOp::subtract, truth, offset(now, units(finest + 8)))), Shape());
  }
}

/// The stripes of a round brush hang from the ground by their tips, which are as thin as slivers.
TEST(Creeping, StripesDoNotLoseTheirRoots) {
  for (const Point step : {Point{14, 6}, Point{13, -7}, Point{24, 10}}) {
    Terrain terrain = terrain_with(*rect({-20_px, 20_px}, {120_px, 60_px}));
    for (int i = 0; i < 150; ++i) {
      must(terrain.apply({i % 2 == 0 ? EditKind::fill : EditKind::dig, step_of(brushes()[2], step, i)}));
      ASSERT_EQ(must(find_islands(terrain)).size(), 1U) << step << " " << i;
    }
  }
}

/// Its slits lie side by side as the gaps of a grating do, but closing them would undo its work for ever.
TEST(Creeping, AThinBeamWearsTheGroundAway) {
  Terrain terrain = terrain_with(quarry());
  constexpr std::int32_t width = 8;
  constexpr std::int32_t slits = 300;
  for (const std::int32_t first : {0, 1}) {
    for (std::int32_t i = first; i < slits; i += 2)
      must(terrain.dig(rect(Point{2000 + i * width, 2000}, Point{width, 9000})));
  }
  const Shape hole = *rect(Point{2000, 2000}, Point{slits * width, 9000});
  EXPECT_EQ(must(terrain.outline()), must(boolean(BooleanOp::subtract, quarry(), hole)));
}

TEST(Creeping, ALoneSlitStaysOpenBesideAGrating) {
  Terrain terrain = terrain_with(quarry());
  const Shape slit = *rect({2_px, 50_px}, Point{9000, 1});
  must(terrain.dig(slit));
  for (int i = 0; i < 300; ++i)
    must(terrain.apply({i % 2 == 0 ? EditKind::fill : EditKind::dig, step_of(brushes()[0], Point{8, 3}, i)}));
  EXPECT_LE(most_edges_of(terrain), 300U);
  EXPECT_EQ(must(boolean(BooleanOp::intersect, terrain.outline(), slit)), Shape());
}

/// Each edit changes all that is under its brush, as the pieces of a level do.
TEST(Creeping, ABlockThatIsErasedAndPlacedAheadLeavesPlainWalls) {
  for (const MaterialId material : {sand, bedrock}) {
    Terrain terrain = terrain_with(quarry());
    std::size_t most = 0;
    for (int i = 0; i < 400; ++i) {
      must(terrain.place(step_of(brushes()[0], Point{20, 15}, i), material));
      must(terrain.erase(step_of(brushes()[0], Point{20, 15}, i)));
      most = std::max(most, most_edges_of(terrain));
    }
    EXPECT_LE(most, 300U);
  }
}

/// Once something has been dug, the wall is no longer simply the ground.
TEST(Creeping, TheBackWallOfASlowFillStaysSmall) {
  for (const Shape& brush : brushes()) {
    Terrain terrain = terrain_with(*rect({0_px, 60_px}, {64_px, 4_px}));
    must(terrain.dig(circle({60_px, 62_px}, 1_px)));
    for (int i = 0; i < 500; ++i) must(terrain.fill(step_of(brush, Point{10, 3}, i)));
    EXPECT_LE(most_edges_of(terrain), 300U);
  }
}

/// The gap behind the shape is at first as thin as a sliver.
TEST(Creeping, AShapeThatIsLaidAndTakenBackDoesNotDragTheGroundAlong) {
  using enum EditKind;
  const std::array kinds{Turns{fill, soil, dig, soil}, Turns{dig, soil, fill, sand}, Turns{paint, soil, paint, sand},
                         Turns{place, bedrock, erase, soil}};
  for (int seed = 0; seed < plays(24); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Turns& turns = kinds[seed % kinds.size()];
    const Pose pose{random.point(20000), degrees(random.between(5, 85))};
    const Shape upright = seed % 3 == 0 ? *circle({}, units(random.between(2000, 9000)))
                                        : *rect({}, Point{random.between(2000, 20000), random.between(2000, 20000)});
    const Shape start = *transform(upright, pose);
    const std::int32_t speed = random.between(12, 60);
    const Pose heading{{}, pose.angle + degrees(seed % 2 == 0 ? 0 : 45)};
    Terrain terrain = terrain_with(turns.first == dig ? Shape() : quarry());
    for (std::int32_t way = 0; way < 1200; way += speed) {
      const Shape shape = *transform(start, {to_world(heading, Point{way, 0})});
      must(terrain.apply(turns.at(0, shape)));
      must(terrain.apply(turns.at(1, shape)));
    }
    // A circle has edges that move nearly along themselves. The ground may follow those, over their own width.
    const Shape inside = must(offset(start, seed % 3 == 0 ? -2_px : units(-4 * finest)));
    const bool ends_as_sand = turns.second_material == sand;
    const Shape wrong = must(ends_as_sand ? boolean(BooleanOp::subtract, inside, terrain.outline(sand))
                                          : boolean(BooleanOp::intersect, inside, terrain.outline()));
    // A chip can stay where the shape's last corner has left a chunk.
    EXPECT_LT(wrong.twice_area(), 2 * units_per_pixel * units_per_pixel);
  }
}

}  // namespace
}  // namespace karst::test
