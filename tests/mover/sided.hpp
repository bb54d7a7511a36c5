// For what holds for points, boxes and rounded hulls, in both directions, and for walkers and runners alike.
#pragma once

#include <cmath>
#include <tuple>

#include "mover/stage.hpp"

namespace karst::test {

/// A test describes a level that is run through towards +x, in px. Half of the cases mirror it.
class Sided : public Stage, public testing::TestWithParam<std::tuple<std::string_view, int>> {
 public:
  Sided() { hero.hull = is("point") ? Hull() : is("box") ? box_hull() : capsule_hull(); }

  [[nodiscard]] static bool is(std::string_view hull) { return std::get<0>(GetParam()) == hull; }
  [[nodiscard]] static int side() { return std::get<1>(GetParam()); }
  [[nodiscard]] static double half_width() { return is("point") ? 0 : 6; }

  [[nodiscard]] static Length length(double pixels) { return units(std::llround(pixels * units_per_pixel)); }
  [[nodiscard]] static Point at(double x, double y) { return {length(x * side()), length(y)}; }
  [[nodiscard]] static Shape shape(const std::vector<std::pair<double, double>>& corners) {
    std::vector<Point> ring;
    ring.reserve(corners.size());
    for (const auto& [x, y] : corners) ring.push_back(at(x, y));
    return must(polygon(ring));
  }
  [[nodiscard]] static Shape block(double left, double top, double right, double bottom) {
    return shape({{left, top}, {right, top}, {right, bottom}, {left, bottom}});
  }
  /// The ground under a line from left to right.
  [[nodiscard]] static Shape hill(std::vector<std::pair<double, double>> line) {
    line.insert(line.end(), {{line.back().first, 900}, {line.front().first, 900}});
    return shape(line);
  }
  [[nodiscard]] static double tangent(double degrees) { return std::tan(degrees * std::acos(-1.0) / 180); }

  [[nodiscard]] double x() const { return in_px(hero.position.x) * side(); }
  [[nodiscard]] double y() const { return in_px(hero.position.y); }
  [[nodiscard]] double speed_x() const { return in_px(hero.velocity.x) * side(); }
  [[nodiscard]] double speed_y() const { return in_px(hero.velocity.y); }
  [[nodiscard]] static CharacterInput ahead(bool jump = false) { return {.run = 100 * side(), .jump = jump}; }
  [[nodiscard]] static CharacterInput back() { return {.run = -100 * side()}; }

  /// A new hero with these options, let down on the ground from a place.
  void start(double from_x, double from_y, const CharacterOptions& options = {}) {
    hero = {hero.hull,
            must(mover.move(world, hero.hull, at(from_x, from_y), {0_px, 900_px}, {.slide = false})).position, options};
    tick();
    path.clear();
    airborne = 0;
  }
  /// Gives the number of landings.
  int go(int ticks) {
    int landings = 0;
    for (int i = 0; i < ticks; ++i) landings += tick(ahead()).landed ? 1 : 0;
    return landings;
  }

  [[nodiscard]] static CharacterOptions runner(Speed speed = 10_px) {
    CharacterOptions options;
    make_runner(options);
    options.run_speed = speed;
    return options;
  }
  [[nodiscard]] static std::vector<CharacterOptions> both_modes(Speed speed) {
    return {{.run_speed = speed}, runner(speed)};
  }
};

inline const auto all_sides = testing::Combine(testing::Values("point", "box", "capsule"), testing::Values(1, -1));
inline std::string side_name(const testing::TestParamInfo<Sided::ParamType>& info) {
  return std::string(std::get<0>(info.param)) + (std::get<1>(info.param) > 0 ? "_right" : "_left");
}

}  // namespace karst::test
