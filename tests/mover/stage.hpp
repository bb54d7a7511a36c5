// A world with one character in it, and short ways to build levels.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <memory>
#include <vector>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/mover.hpp"
#include "support/must.hpp"
#include "support/printers.hpp"

namespace karst::test {

inline constexpr Length one_unit = units(1);

inline Shape outline(std::initializer_list<Point> ring) { return must(polygon(std::vector<Point>(ring))); }
inline Shape between(Point low, Point high) { return must(rect(low, high - low)); }
inline Hull box_hull(Length width = px(12), Length height = px(24)) { return must(Hull::upright(width, height)); }
inline Hull diamond_hull() {
  return must(Hull::convex(outline({{0_px, 0_px}, {-6_px, -12_px}, {0_px, -24_px}, {6_px, -12_px}})));
}

inline Hull capsule_hull() { return must(Hull::convex(capsule({0_px, -6_px}, {0_px, -18_px}, 6_px, 16))); }

inline double in_px(Speed speed) { return static_cast<double>(speed.fine) / Speed::per_unit / units_per_pixel; }
inline double in_px(std::int32_t count) { return static_cast<double>(count) / units_per_pixel; }

/// Makes a character a fast runner, with every other option at its default.
inline void make_runner(CharacterOptions& options) {
  options.follow_surface = true;
  options.run_speed = 10_px;
  options.ground_acceleration = 0.5_px;
  options.air_acceleration = 0.1_px;
}

/// The far end of a slope that starts at the origin and rises towards +x.
inline Point slope_top(Angle angle, Length length = px(600)) { return to_world({{}, -angle}, {length, 0_px}); }

/// With y down. The hero is 12 by 24 px, has the default options, and starts with its feet at the origin.
class Stage {
 public:
  Stage() {
    hero.hull = box_hull();
    ground = must(world.add(terrain));
  }

  ColliderId add(const Shape& shape, ColliderKind kind = ColliderKind::solid) {
    return must(world.add(shape, {}, {.kind = kind}));
  }
  void fill(const Shape& shape, MaterialId material = default_material) { must(terrain->fill(shape, material)); }
  void dig(const Shape& shape) { must(terrain->dig(shape)); }
  /// Level ground with its top at y = 0.
  void fill_floor() { fill(between({-1000_px, 0_px}, {1000_px, 50_px})); }
  MaterialId add_spikes() { return must(terrain->add_material({.name = "spikes", .hazard = true})); }

  /// A collider that moves by `velocity` at the start of each tick.
  ColliderId add_platform(const Shape& shape, Point velocity, ColliderKind kind = ColliderKind::solid) {
    platforms_.push_back({add(shape, kind), velocity});
    return platforms_.back().id;
  }

  CharacterEvents tick(const CharacterInput& input = {}) {
    for (const Platform& platform : platforms_)
      must(world.set_position(platform.id, must(world.pose(platform.id)).position + platform.velocity));
    const CharacterEvents events = must(mover.step(world, hero, input));
    must(world.step());
    EXPECT_TRUE(events.crushed || must(mover.fits(world, hero.hull, hero.position, {.mask = ~hero.options.loops})))
        << hero.position;
    path.push_back(hero.position);
    hazards += events.hazard ? 1 : 0;
    crushes += events.crushed ? 1 : 0;
    airborne += hero.grounded() ? 0 : 1;
    return events;
  }

  void wait(int ticks) {
    for (int i = 0; i < ticks; ++i) tick();
  }
  void run(Speed speed, int ticks, bool jump = false) {
    hero.options.run_speed = std::max(speed, -speed);
    for (int i = 0; i < ticks; ++i) tick({.run = speed < Speed{} ? -100 : 100, .jump = jump});
  }

  /// The least y so far.
  [[nodiscard]] Length highest() const {
    return units(std::min_element(path.begin(), path.end(), [](Point a, Point b) { return a.y < b.y; })->y);
  }

  std::shared_ptr<Terrain> terrain = std::make_shared<Terrain>();
  World world;
  ColliderId ground;
  Mover mover;
  Character hero;

  std::vector<Point> path;
  /// Counts of ticks.
  int hazards = 0;
  int crushes = 0;
  int airborne = 0;

 private:
  struct Platform {
    ColliderId id;
    Point velocity;
  };
  std::vector<Platform> platforms_;
};

class MoverTest : public Stage, public testing::Test {};

enum class HullKind : std::uint8_t { point, box, diamond };

/// For what holds for every kind of hull. All have their feet at the origin.
class EachHull : public Stage, public testing::TestWithParam<HullKind> {
 public:
  EachHull() {
    hero.hull = GetParam() == HullKind::point ? Hull() : GetParam() == HullKind::box ? box_hull() : diamond_hull();
  }

  [[nodiscard]] Length half_width() const { return units(hero.hull.bounds().max.x); }
  [[nodiscard]] Length height() const { return units(-hero.hull.bounds().min.y); }
};

inline const auto all_hulls = testing::Values(HullKind::point, HullKind::box, HullKind::diamond);
inline std::string hull_name(const testing::TestParamInfo<HullKind>& info) {
  return info.param == HullKind::point ? "point" : info.param == HullKind::box ? "box" : "diamond";
}

}  // namespace karst::test
