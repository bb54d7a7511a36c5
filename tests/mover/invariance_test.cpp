// Mirroring a level, repainting it, moving it over the chunk grid and adding its parts in another order change no
// outcome that a player could see. KARST_MOVER_LEVELS sets how many levels are tried.
#include <cstdlib>
#include <map>
#include <string>

#include "mover/stage.hpp"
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
    must(world_.add(terrain, {-variant.grid}));
  }

  std::vector<Point> play(Character hero, Random presses) {
    std::vector<Point> path;
    for (int i = 0; i < 80; ++i) {
      must(mover_.step(world_, hero, {.run = 100 * variant_.side, .jump = presses.one_in(25), .hold_jump = true}));
      path.emplace_back(hero.position.x * variant_.side, hero.position.y);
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
  for (int seed = 0; seed < invariance_levels(); ++seed) {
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

/// The paths in a level that part by over a pixel when its edges are cut in other places, which bends them by a unit.
std::vector<std::string> parted_paths(int seed) {
  std::vector<std::string> parted;
  Random random(seed);
  const std::vector<Shape> parts = random_level(random);
  Playground plain(parts, {}, random);
  for (const Variant& variant :
       {Variant{.name = "mirrored", .side = -1}, Variant{.name = "repainted", .repainted = true},
        Variant{.name = "shifted", .grid = random.point(9000)}}) {
    Playground other(parts, variant, random);
    for (int kind = 0; kind < 9; ++kind) {
      const Character hero = random_hero(random, kind);
      if (widest_gap(plain.play(hero, random), other.play(hero, random)) > 1_px)
        parted.push_back(std::string(variant.name) + " " + std::to_string(kind));
    }
  }
  return parted;
}

TEST(Invariance, AMirroredRepaintedOrShiftedTerrainGivesAPathThatLooksTheSame) {
  // Any decision has a threshold, such as the tick of a landing, and now and then a path comes within a unit of one by
  // chance. These are the ones that do in the first 2,000 levels, by level, variant and kind of hero. No other may
  // part.
  const std::map<int, std::string> tipped_by_a_unit{
      {12, "repainted 3"},   {65, "shifted 6"},     {199, "repainted 3"},  {365, "repainted 4"}, {368, "repainted 8"},
      {816, "repainted 2"},  {989, "shifted 8"},    {1010, "repainted 8"}, {1122, "shifted 6"},  {1175, "shifted 0"},
      {1291, "repainted 6"}, {1361, "repainted 8"}, {1415, "repainted 3"}, {1541, "shifted 7"},  {1667, "repainted 8"},
      {1721, "repainted 6"}, {1748, "repainted 4"}, {1760, "repainted 4"}, {1794, "shifted 2"},  {1810, "repainted 8"},
      {1820, "shifted 6"},   {1971, "shifted 8"}};
  for (int seed = 0; seed < invariance_levels(); ++seed) {
    const auto known = tipped_by_a_unit.find(seed);
    for (const std::string& path : parted_paths(seed))
      EXPECT_TRUE(known != tipped_by_a_unit.end() && known->second == path) << "level " << seed << ", " << path;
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
    EXPECT_LT(widest_gap(plain.play(hero, random), cut.play(hero, random)), 0.25_px) << kind;
  }
}

// Levels of whole pixels put paths exactly on thresholds far more often than chance would.
TEST(Invariance, NoExactTieIsDecidedByWhereEdgesAreCut) {
  for (const auto& [seed, tie] : {std::pair{40, "a runner exactly in the corner under a wall"},
                                  {189, "slopes that differ by exactly 1 in 4"},
                                  {266, "a box on two corners of one height"},
                                  {356, "a fall that is exactly level with the end of a wall"},
                                  {412, "a slide that ends exactly on the floor"},
                                  {552, "a wall that leans by exactly 1 in 3"},
                                  {730, "a short piece of a slope that is just too steep"},
                                  {767, "a jump that ends exactly at the ceiling"},
                                  {931, "a jump that ends exactly on a wall"}})
    EXPECT_EQ(parted_paths(seed), std::vector<std::string>()) << tie;
}

}  // namespace
}  // namespace karst::test
