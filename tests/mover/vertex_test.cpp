// A hull that is exactly on a vertex has two faces to choose from, and must choose the other one in a mirror image.
// KARST_MOVER_LEVELS sets how many levels are tried.
#include <array>
#include <cstdlib>

#include "mover/stage.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

/// A level and its mirror image.
class MirroredLevel {
 public:
  MirroredLevel(const std::vector<Shape>& parts, bool as_terrain) {
    for (const bool mirrored : {false, true}) {
      World& world = worlds_[mirrored ? 1 : 0];
      const auto terrain = std::make_shared<Terrain>();
      for (const Shape& part : parts) {
        const Shape placed = must(transform(part, {{}, {}, mirrored}));
        as_terrain ? static_cast<void>(must(terrain->fill(placed))) : static_cast<void>(must(world.add(placed)));
      }
      must(world.add(terrain));
    }
  }

  /// The first tick after which the two paths differ, or -1.
  int parting_tick(const Character& hero, int side, Random presses) {
    std::array<Character, 2> heroes{hero, hero};
    heroes[1].position.x = -hero.position.x;
    for (int tick = 0; tick < 40; ++tick) {
      if (presses.one_in(30)) side = -side;
      const bool jump = presses.one_in(20);
      for (const int i : {0, 1})
        must(movers_[i].step(worlds_[i], heroes[i], {.run = (i == 0 ? 100 : -100) * side, .jump = jump}));
      const Point place = heroes[0].position - heroes[0].memory.nudge;
      if (heroes[1].position - heroes[1].memory.nudge != Point(-place.x, place.y)) return tick;
    }
    return -1;
  }

 private:
  std::array<World, 2> worlds_;
  std::array<Mover, 2> movers_;
};

/// Teeth with their corners on whole or half pixels, from x = -60 px to 60 px. Many peaks and notches are even.
Shape teeth(Random& random, Length base, Length back) {
  const Length grain = random.one_in(2) ? 1_px : 0.5_px;
  const int size = random.between(2, 8);
  std::vector<Point> ring{{-60_px, back}};
  Length y = base;
  Length run;
  Length rise;
  for (Length x = -60_px; x < 60_px; x += run) {
    ring.emplace_back(x, y);
    if (rise != 0_px && random.one_in(2)) {
      rise = -rise;
    } else {
      run = grain * random.between(1, size);
      rise = grain * random.between(-size, size);
    }
    if (y + rise < base - 10_px || y + rise > base + 10_px) rise = -rise;
    y += rise;
  }
  ring.emplace_back(units(ring.back().x), back);
  return must(polygon(ring));
}

/// A hero of any hull and mode, whose speeds are whole pixels in two cases of three.
Character whole_pixel_hero(Random& random) {
  const std::array hulls{Hull(), Hull(), box_hull(2_px, 4_px), box_hull(), diamond_hull(), capsule_hull()};
  Character hero{hulls[random.between(0, 5)]};
  const int mode = random.between(0, 3);
  if (mode == 1) hero.options = platformer_preset();
  if (mode >= 2) hero.options = runner_preset();
  hero.options.run_speed = px(random.between(1, 4));
  if (!random.one_in(3)) {
    hero.options.gravity = hero.options.ground_acceleration = hero.options.air_acceleration = 1_px;
    hero.options.jump_speed = px(random.between(3, 8));
  }
  hero.position.x = px(random.between(-40, 40)).units();
  hero.position.y = px(random.between(-13, -11)).units();
  return hero;
}

TEST(Vertices, AMirrorImageGivesTheVerySamePathWhereHullsLandOnThem) {
  const char* wanted = std::getenv("KARST_MOVER_LEVELS");
  const int levels = wanted ? static_cast<int>(std::strtol(wanted, nullptr, 10)) : 30;
  for (int seed = 0; seed < levels; ++seed) {
    Random random(seed);
    std::vector<Shape> parts{teeth(random, 0_px, 30_px)};
    if (seed % 3 == 1) parts.push_back(teeth(random, -48_px, -70_px));
    if (seed % 6 == 2) parts.push_back(teeth(random, 0_px, 30_px));
    MirroredLevel level(parts, seed % 2 == 1);
    for (int start = 0; start < 60; ++start) {
      const Character hero = whole_pixel_hero(random);
      const int side = random.one_in(2) ? 1 : -1;
      EXPECT_EQ(level.parting_tick(hero, side, random), -1)
          << "level " << seed << ", start " << start << ", " << hero.hull.corners().size() << " corners, runner "
          << hero.options.follow_surface;
    }
  }
}

}  // namespace
}  // namespace karst::test
