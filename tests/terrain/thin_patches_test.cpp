// Patches of material that are thinner than the tolerance do not pile up, and wider ones stay where they are.
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"
#include "karst/transform.hpp"
#include "plays.hpp"
#include "support/random_edits.hpp"
#include "support/validate.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

constexpr std::int32_t thin_limit = TerrainOptions().tolerance.units();
constexpr MaterialId clay = 4;
constexpr MaterialId chalk = 5;
constexpr MaterialId lava = 6;

Shape block() { return *rect({-64_px, -64_px}, {192_px, 192_px}); }

Terrain block_of(MaterialId material) {
  Terrain terrain = three_material_terrain(14);
  EXPECT_EQ(*terrain.add_material({.name = "clay"}), clay);
  EXPECT_EQ(*terrain.add_material({.name = "chalk"}), chalk);
  EXPECT_EQ(*terrain.add_material({.name = "lava", .hazard = true}), lava);
  EXPECT_TRUE(terrain.fill(block(), material));
  return terrain;
}

std::size_t edges_in_first_chunk(const Terrain& terrain) {
  return detail::TerrainAccess::state(terrain).tree.find({0, 0}).edge_count;
}

/// Paints, and expects the first chunk never to pass a number of edges.
template <class Stroke>
void expect_at_most(std::size_t edges, int count, Stroke stroke) {
  Terrain terrain = block_of(soil);
  std::size_t most = 0;
  for (int i = 0; i < count; ++i) {
    const auto [shape, material] = stroke(i);
    ASSERT_TRUE(terrain.paint(shape, material));
    most = std::max(most, edges_in_first_chunk(terrain));
  }
  EXPECT_LE(most, edges);
  EXPECT_EQ(terrain_fault(terrain), "");
  EXPECT_EQ(*terrain.outline(), block());
}

TEST(ThinPatches, ATurningBrushThatChangesItsColourLeavesAPlainDisc) {
  expect_at_most(400, 3000, [](int i) {
    const Pose pose{{32_px, 32_px}, turns(37 * i, 36000)};
    return std::pair(*transform(rect({-25_px, -3_px}, {50_px, 6_px}), pose), i / 500 % 2 == 0 ? sand : clay);
  });
}

TEST(ThinPatches, ACreepingBrushOfChangingColoursLeavesFewStripes) {
  constexpr std::array colours{sand, clay, chalk};
  for (const int count : {2, 3}) {
    SCOPED_TRACE(count);
    expect_at_most(400, 1000, [&](int i) {
      return std::pair(*rect(Point{8 * i, 5000 + 3 * i}, {12_px, 12_px}), colours[i % count]);
    });
  }
  expect_at_most(700, 600, [&](int i) {
    return std::pair(*circle(Point{3000 + 8 * i, 5000 + 3 * i}, 10_px), colours[i % 2]);
  });
}

/// Paints slanted bands that all end at one line. The true ground is then a row of materials, one for each unit.
class Bands {
 public:
  static constexpr std::int32_t length = 12000;

  Bands(MaterialId ground, Point corner) : terrain(block_of(ground)), corner_(corner), truth_(length, ground) {}

  void paint_from(std::int32_t start, MaterialId material) {
    const std::array corners{at(start, 0), at(length, 0), at(length, rows), at(start, rows)};
    ASSERT_TRUE(terrain.paint(polygon(corners), material));
    std::fill(truth_.begin() + start, truth_.end(), material);
  }

  /// How far the farthest point is from where the material that it shows truly lies.
  [[nodiscard]] std::int32_t drift() const {
    std::int32_t most = 0;
    for (const std::int32_t row : {rows / 5, rows / 2, rows - rows / 5}) {
      for (std::int32_t along = 0; along < length - 100; along += 3) {
        const MaterialId material = shown(along, row);
        const auto is_true = [&](std::int32_t i) { return truth_[std::clamp(i, 0, length - 1)] == material; };
        std::int32_t off = 0;
        while (off < length && !is_true(along - off) && !is_true(along + off)) ++off;
        most = std::max(most, off);
      }
    }
    return most;
  }

  /// How far from every true border a point is that shows the wrong material.
  [[nodiscard]] std::int32_t depth_of_error() const {
    std::int32_t most = 0;
    for (std::int32_t along = 0; along < length - 100; along += 3) {
      if (shown(along, rows / 2) == truth_[along]) continue;
      const auto is_alike = [&](std::int32_t i) { return truth_[std::clamp(i, 0, length - 1)] == truth_[along]; };
      std::int32_t off = 0;
      while (off < length && is_alike(along - off) && is_alike(along + off)) ++off;
      most = std::max(most, off);
    }
    return most;
  }

  [[nodiscard]] MaterialId shown(std::int32_t along, std::int32_t row) const {
    const detail::State& state = detail::TerrainAccess::state(terrain);
    const Point p = at(along, row);
    return detail::material_at(state.tree.find(state.chunk_at(p)), p - state.origin(state.chunk_at(p)));
  }

  Terrain terrain;

 private:
  static constexpr std::int32_t rows = 150;

  [[nodiscard]] Point at(std::int32_t along, std::int32_t row) const { return corner_ + Point{along + row, 5 * row}; }

  Point corner_;
  std::vector<MaterialId> truth_;
};

TEST(ThinPatches, EveryPointShowsAMaterialThatIsTrulyNear) {
  for (int seed = 0; seed < plays(12); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::array colours{soil, sand, clay, chalk};
    std::rotate(colours.begin(), colours.begin() + seed % 4, colours.end());
    Bands bands(colours[3], random.point(4000) + Point{0, 3000});
    const std::int32_t speed = random.between(1, 12);
    const std::int32_t tremble = random.between(0, 2) * 12;
    for (std::int32_t i = 0, start = 200; i < 600; ++i, start += random.one_in(60) ? 100 : speed) {
      const MaterialId colour = colours[random.between(0, 1 + seed % 2)];
      bands.paint_from(start + random.between(-tremble, tremble), colour);
    }
    EXPECT_LE(bands.depth_of_error(), thin_limit + 8);
    // A brush that trembles may paint over a thin stripe, all but what that has gained, which is then far from its
    // like.
    EXPECT_LE(bands.drift(), tremble != 0 ? 3 * units_per_pixel / 4 : units_per_pixel / 4);
    EXPECT_EQ(terrain_fault(bands.terrain), "");
    EXPECT_EQ(*bands.terrain.outline(), block());
  }
}

/// The same material is painted elsewhere in the chunk, which lets it gain.
TEST(ThinPatches, TheGroundBehindATremblingBrushDoesNotFollowIt) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    const MaterialId ground = seed % 2 == 0 ? soil : chalk;
    Bands bands(ground, Point{1000, 1000});
    for (int i = 0; i < 600; ++i) {
      bands.paint_from(200 + i + random.between(0, 8 + 8 * seed), i % 2 == 0 ? sand : clay);
      const Shape dab = *circle(Point{8000, 11000} + random.point(3000), 4_px);
      ASSERT_TRUE(bands.terrain.paint(dab, random.one_in(2) ? ground : sand));
    }
    EXPECT_LE(bands.drift(), thin_limit + 8) << seed;
  }
}

/// Crowds the first chunk again and again with thin stripes of soil and sand.
void crowd(Terrain& terrain) {
  for (int i = 0; i < 300; ++i)
    ASSERT_TRUE(terrain.paint(rect(Point{4000 + 8 * i, 9000 + 3 * i}, {12_px, 12_px}), i % 2 == 0 ? sand : soil));
  EXPECT_LT(edges_in_first_chunk(terrain), 400U);
}

Shape vein(std::int32_t width, std::int32_t shift = 0) {
  const Point from{2000 + shift, 2000};
  return *polygon(std::array{from, from + Point{width, 0}, from + Point{width + 100, 3000}, from + Point{100, 3000}});
}

/// What is left of a patch in the first chunk once that has been crowded.
Shape left_of(const Shape& patch, MaterialId material) {
  Terrain terrain = block_of(soil);
  EXPECT_TRUE(terrain.place(patch, material));
  crowd(terrain);
  return *boolean(BooleanOp::intersect, terrain.outline(material), rect({}, {64_px, 64_px}));
}

TEST(ThinPatches, OnlyThinOrdinaryGroundGoes) {
  const Shape thin = vein(thin_limit / 2);
  EXPECT_TRUE(left_of(thin, clay).empty());
  EXPECT_EQ(left_of(thin, lava), thin);
  EXPECT_EQ(left_of(thin, bedrock), thin);
  EXPECT_EQ(left_of(vein(thin_limit + 2), clay), vein(thin_limit + 2));
  const Shape wall = *rect(Point{2000, 2000}, Point{1, 3000});
  EXPECT_EQ(left_of(wall, clay), wall);

  const Shape tip = *polygon(std::array{Point{1950, 0}, Point{2050, 0}, Point{2000, 10}});
  EXPECT_EQ(left_of(*boolean(BooleanOp::unite, tip, rect(Point{1950, -500}, Point{100, 500})), clay), tip);

  // Chords may take the corners off these. A long tail makes the first thin on average, and the second is thin on each
  // side of the seam.
  const Shape dot = *circle(Point{2000, 2000}, units(24), 7);
  EXPECT_FALSE(left_of(dot, clay).empty());
  EXPECT_FALSE(left_of(*boolean(BooleanOp::unite, vein(10), dot), clay).empty());
  EXPECT_FALSE(left_of(*circle(Point{2000, 0}, units(24), 7), clay).empty());
}

TEST(ThinPatches, AThinCoatAgainstEmptySpaceStays) {
  Terrain terrain = block_of(soil);
  ASSERT_TRUE(terrain.dig(vein(900, 16)));
  ASSERT_TRUE(terrain.paint(vein(500), clay));
  const Shape coat = *terrain.outline(clay);
  ASSERT_FALSE(coat.empty());
  crowd(terrain);
  EXPECT_EQ(*terrain.outline(clay), coat);
}

}  // namespace
}  // namespace karst::test
