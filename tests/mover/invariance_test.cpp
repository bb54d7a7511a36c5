// Mirroring a level, repainting it, moving it over the chunk grid and adding its parts in another order change no
// outcome that a player could see. KARST_MOVER_LEVELS sets how many levels are tried.
#include <cstdlib>
#include <iterator>
#include <set>
#include <string_view>

#include "karst/mask.hpp"
#include "mover/stage.hpp"
#include "mover/straight/whole_edges.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

/// Floors, steps, gaps, slopes of all kinds and a few roofs, on whole pixels.
std::vector<Shape> random_level(Random& random) {
  std::vector<Shape> parts;
  int y = 0;
  for (int x = -40; x < 400;) {
    const int width = x < 0 ? 60 : random.between(2, 40);
    const int rise = x < 0 || random.one_in(2) ? 0 : random.between(-30, 30);
    parts.push_back(outline({{px(x), px(y)}, {px(x + width), px(y - rise)}, {px(x + width), 500_px}, {px(x), 500_px}}));
    if (x > 0 && random.one_in(8))
      parts.push_back(between({px(x), px(y - 70)}, {px(x + width), px(y - random.between(30, 60))}));
    x += width + (random.one_in(12) ? random.between(1, 14) : 0);
    y += (random.one_in(3) ? random.between(-6, 6) : 0) - rise;
  }
  return parts;
}

struct Variant {
  std::string_view name;
  int side = 1;
  /// Of the terrain under the level.
  Point grid;
  bool repainted = false;
  bool reversed = false;
  bool as_shapes = false;
  /// Of the level in the world.
  Angle tilt;
};

class Playground {
 public:
  Playground(std::vector<Shape> parts, const Variant& variant, Random paint) : variant_(variant) {
    if (variant.reversed) std::reverse(parts.begin(), parts.end());
    const auto terrain = std::make_shared<Terrain>();
    for (const Shape& part : parts) {
      const Shape placed = must(transform(part, {variant.grid, {}, variant.side < 0}));
      variant.as_shapes ? static_cast<void>(must(world_.add(placed))) : static_cast<void>(must(terrain->fill(placed)));
    }
    const MaterialId clay = must(terrain->add_material({.name = "clay"}));
    for (int i = 0; variant.repainted && i < 40; ++i) {
      const Length radius = px(paint.between(3, 30));
      const Point centre{px(paint.between(0, 400)), px(paint.between(-60, 60))};
      must(terrain->paint(circle(centre, radius), clay));
    }
    must(world_.add(terrain, {-variant.grid, variant.tilt}));
  }

  /// For a terrain that holds the level at an offset.
  Playground(const std::shared_ptr<Terrain>& terrain, Point grid) { must(world_.add(terrain, {-grid})); }

  /// The path before it was nudged onto the real outline, which is what the next tick goes by.
  std::vector<Point> play(Character hero, Random presses) {
    std::vector<Point> path;
    for (int i = 0; i < 80; ++i) {
      must(mover_.step(world_, hero, {.run = 100 * variant_.side, .jump = presses.one_in(25), .hold_jump = true}));
      const Point place = hero.position - hero.memory.nudge;
      path.emplace_back(place.x * variant_.side, place.y);
    }
    return path;
  }

 private:
  Variant variant_;
  World world_;
  Mover mover_;
};

Character random_hero(Random& random, int kind) {
  Character hero{kind % 3 == 0 ? Hull() : kind % 3 == 1 ? box_hull() : capsule_hull()};
  if (kind / 3 == 1) hero.options = platformer_preset();
  if (kind / 3 == 2) hero.options = runner_preset();
  hero.options.run_speed = px(random.between(1, 8));
  return hero;
}

Length widest_gap(const std::vector<Point>& a, const std::vector<Point>& b) {
  Length widest;
  for (std::size_t i = 0; i < a.size(); ++i) widest = std::max(widest, length_of(a[i] - b[i]));
  return widest;
}

int invariance_levels() {
  const char* levels = std::getenv("KARST_MOVER_LEVELS");
  return levels ? static_cast<int>(std::strtol(levels, nullptr, 10)) : 30;
}

TEST(Invariance, AMirrorImageOrAnotherOrderOfCollidersGivesTheVerySamePath) {
  // In level 1000 a rounded runner takes off with its lowest corner exactly on a peak.
  std::vector<int> seeds{1000};
  for (int seed = 0; seed < invariance_levels(); ++seed) seeds.push_back(seed);
  for (const int seed : seeds) {
    Random random(seed);
    const std::vector<Shape> parts = random_level(random);
    Playground plain(parts, {.as_shapes = true}, random);
    for (const Variant& variant : {Variant{.name = "mirrored", .side = -1, .as_shapes = true},
                                   Variant{.name = "reordered", .reversed = true, .as_shapes = true}}) {
      Playground other(parts, variant, random);
      for (int kind = 0; kind < 9; ++kind) {
        const Character hero = random_hero(random, kind);
        EXPECT_EQ(widest_gap(plain.play(hero, random), other.play(hero, random)), 0_px)
            << variant.name << ' ' << seed << ' ' << kind;
      }
    }
  }
}

/// Expects every kind of hero to take a path that looks the same in some variants of a level as in the first.
/// Gives how many paths are not the very same.
int count_other_paths(const std::vector<Shape>& parts, Random& random, std::initializer_list<Variant> variants) {
  int others = 0;
  Playground plain(parts, *variants.begin(), random);
  for (const Variant& variant : std::span(variants).subspan(1)) {
    Playground other(parts, variant, random);
    for (int kind = 0; kind < 9; ++kind) {
      const Character hero = random_hero(random, kind);
      const Length gap = widest_gap(plain.play(hero, random), other.play(hero, random));
      EXPECT_LE(gap, 1_px) << variant.name << ", hero " << kind;
      others += gap > 0_px ? 1 : 0;
    }
  }
  return others;
}

TEST(Invariance, AMirroredRepaintedOrShiftedTerrainGivesTheSamePath) {
  int others = 0;
  for (int seed = 0; seed < invariance_levels(); ++seed) {
    SCOPED_TRACE(testing::Message() << "level " << seed);
    Random random(seed);
    const std::vector<Shape> parts = random_level(random);
    others += count_other_paths(parts, random,
                                {{},
                                 {.name = "mirrored", .side = -1},
                                 {.name = "repainted", .repainted = true},
                                 {.name = "shifted", .grid = random.point(9000)}});
  }
  // A cut within a few units of a corner can take its place, and then a path differs by a unit.
  EXPECT_LE(others, invariance_levels() / 50);
}

TEST(Invariance, ATiltedTerrainGivesTheSamePathWhenItIsRepainted) {
  for (int seed = 0; seed < 3; ++seed) {
    Random random(seed);
    const std::vector<Shape> parts = random_level(random);
    const Angle tilt = degrees(random.between(1, 20));
    EXPECT_EQ(
        count_other_paths(parts, random, {{.tilt = tilt}, {.name = "repainted", .repainted = true, .tilt = tilt}}), 0);
  }
}

TEST(Invariance, AnEdgeAcrossManyChunksIsTheSameWhereverTheyLie) {
  Random random(1);
  for (const Length rise : {units(777), 131_px, 1703_px}) {
    const Shape slope =
        outline({{-3000_px, rise + 1_px}, {2001_px, -rise / 2}, {2001_px, 2000_px}, {-3000_px, 2000_px}});
    EXPECT_EQ(count_other_paths({slope}, random, {{}, {.name = "shifted", .grid = random.point(9000)}}), 0) << rise;
  }
}

TEST(Invariance, CornerCorrectionTakesTheSameWayUnderAnOverhangHoweverThatIsCut) {
  const std::vector<Shape> parts{between({-100_px, 0_px}, {100_px, 50_px}),
                                 outline({{30_px, 0_px}, {-30_px, -150_px}, {100_px, -150_px}, {100_px, 0_px}})};
  Random random(5);
  for (int kind = 3; kind < 9; ++kind) {
    const Character hero = random_hero(random, kind);
    Playground plain(parts, {}, random);
    Playground cut(parts, {.grid = random.point(9000), .repainted = true}, random);
    EXPECT_EQ(widest_gap(plain.play(hero, random), cut.play(hero, random)), 0_px) << kind;
  }
}

Point near_outline(const Shape& shape, Random& random) {
  return shape.points()[random.between(0, static_cast<int>(shape.points().size()) - 1)] + random.point(1000);
}

/// Hills that are traced from a picture, below the origin, and then shelled. The same seed gives the same terrain.
std::shared_ptr<Terrain> shelled_hills(int seed) {
  constexpr int width = 640;
  constexpr int height = 160;
  Random random(seed);
  std::vector<std::uint8_t> pixels(std::size_t{width} * height);
  // These two are in eighths of a pixel.
  int top = 4 * height;
  int slope = 0;
  for (int column = 0; column < width; ++column) {
    if (random.one_in(8)) slope = random.between(-9, 9);
    top = std::clamp(top + slope, height, 6 * height);
    for (int row = top / 8; row < height; ++row) pixels[row * width + column] = default_material;
  }
  auto terrain = std::make_shared<Terrain>();
  must(place_mask(*terrain, {.pixels = pixels, .width = width, .height = height, .position = {-40_px, 0_px}}));
  const Shape fresh = must(terrain->outline());
  for (int i = 0; i < 20; ++i) {
    const Length radius = px(random.between(4, 25));
    must(terrain->dig(circle(near_outline(fresh, random), radius)));
  }
  return terrain;
}

/// The same worn ground three times: as it is, painted in patches, and copied to another place on the grid.
struct WornGround {
  explicit WornGround(int seed) : plain(shelled_hills(seed)), painted(shelled_hills(seed)) {
    Random random(~seed);
    const Shape shape = must(plain->outline());
    const MaterialId clay = must(painted->add_material({.name = "clay"}));
    for (int i = 0; i < 40; ++i) {
      const Length radius = px(random.between(3, 30));
      must(painted->paint(circle(near_outline(shape, random), radius), i % 4 == 0 ? default_material : clay));
    }
    grid = random.point(9000);
    must(copied->fill(transform(shape, {grid})));
  }

  std::shared_ptr<Terrain> plain;
  std::shared_ptr<Terrain> painted;
  std::shared_ptr<Terrain> copied = std::make_shared<Terrain>();
  Point grid;
};

std::set<Point> straight_corners(const Terrain& terrain, Point grid = {}) {
  Array<detail::WholeEdge> edges;
  EXPECT_TRUE(detail::Straightener(nullptr).run(terrain, terrain.bounds(), edges));
  std::set<Point> corners;
  for (const detail::WholeEdge& edge : edges) corners.insert(edge.from - grid);
  return corners;
}

/// How many corners only one of two outlines has. One that has moved counts twice.
std::size_t count_unshared(const std::set<Point>& a, const std::set<Point>& b) {
  std::vector<Point> unshared;
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(unshared));
  return unshared.size();
}

TEST(Invariance, ShelledGroundKeepsItsCornersWhenItIsPaintedOrCopied) {
  std::size_t corners = 0;
  std::size_t by_paint = 0;
  std::size_t by_copy = 0;
  for (int seed = 0; seed < 12 * invariance_levels(); ++seed) {
    const WornGround ground(seed);
    const std::set<Point> plain = straight_corners(*ground.plain);
    corners += plain.size();
    by_paint += count_unshared(plain, straight_corners(*ground.painted));
    by_copy += count_unshared(plain, straight_corners(*ground.copied, ground.grid));
  }
  // A cut within a few units of a corner can take its place, and may leave no trace of it.
  EXPECT_LE(by_paint, corners / 1500);
  EXPECT_LE(by_copy, corners / 3000);
}

TEST(Invariance, ShelledGroundGivesTheSamePathWhenItIsPaintedOrCopied) {
  int others = 0;
  const int levels = invariance_levels() / 3;
  for (int seed = 0; seed < levels; ++seed) {
    const WornGround ground(seed);
    Playground plain(ground.plain, {});
    Playground painted(ground.painted, {});
    Playground copied(ground.copied, ground.grid);
    Random random(seed);
    for (int kind = 0; kind < 9; ++kind) {
      const Character hero = random_hero(random, kind);
      const std::vector<Point> path = plain.play(hero, random);
      for (Playground* other : {&painted, &copied}) others += other->play(hero, random) != path ? 1 : 0;
    }
  }
  EXPECT_LE(others, levels / 20);
}

}  // namespace
}  // namespace karst::test
