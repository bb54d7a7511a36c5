// The `runners` workload: 1,000 characters run and jump on shelled ground for five seconds, and do not meet each other.
#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "harness.hpp"
#include "in_metres.hpp"
#include "karst/mover.hpp"

namespace karst::bench::runners {

inline constexpr int runner_count = 1000;
inline constexpr int ticks = 300;
inline constexpr int ticks_per_second = 60;
inline constexpr Length runner_width = px(12);
inline constexpr Length runner_height = px(24);
/// Wide, since a crowd would cost Box2D's broad phase pairs that it then throws away.
inline constexpr int map_width = 32768;
inline constexpr CharacterOptions options;

/// Turns round and jumps at fixed intervals, so that every stack gets the same input.
struct Script {
  Point start;
  int turn_every = 0;
  int jump_every = 0;

  [[nodiscard]] CharacterInput at(int tick) const {
    return {.run = (tick / turn_every + jump_every) % 2 == 0 ? 100 : -100, .jump = tick % jump_every >= jump_every - 5};
  }
};

struct Course {
  std::shared_ptr<Terrain> ground = std::make_shared<Terrain>();
  std::vector<Script> scripts;
};

const Course& course();

/// The stacks treat slopes differently, so their paths part. The outcome is how many runners end outside the ground
/// and on the map; the distance that they ran, in pixels, is shown beside it.
void report(benchmark::State& state, const std::vector<Point>& middles, double distance);

inline constexpr float cos_of_max_slope = 0.6428F;

inline float metres_per_second(Speed speed) {
  return static_cast<float>(speed.fine) / Speed::per_unit / units_per_metre * ticks_per_second;
}

/// The runners as bodies of a physics engine. An Engine is made from its gravity, and has add_loop(points),
/// add_runner(middle), step(), and for each runner velocity, set_velocity, stands and position.
template <class Engine>
void time_bodies(benchmark::State& state) {
  using Vector = typename Engine::Vector;
  const Shape outline = must(course().ground->outline());
  std::unique_ptr<Engine> engine;
  std::vector<typename Engine::Body> bodies;
  double distance = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    engine = std::make_unique<Engine>(metres_per_second(options.gravity) * ticks_per_second);
    std::vector<Vector> loop;
    for (const Ring& ring : outline.rings()) {
      loop.clear();
      for (const Point p : outline.points(ring)) extend_loop(loop, in_metres<Vector>(p));
      engine->add_loop(loop);
    }
    bodies.clear();
    distance = 0;
    for (const Script& script : course().scripts)
      bodies.push_back(engine->add_runner(in_metres<Vector>(script.start - Point{0, runner_height.units() / 2})));
    engine->step(1e-6F);  // The first step finds the pairs of all that is new.
    state.ResumeTiming();
    for (int tick = 0; tick < ticks; ++tick) {
      for (int i = 0; i < runner_count; ++i) {
        const CharacterInput input = course().scripts[i].at(tick);
        Vector velocity = Engine::velocity(bodies[i]);
        distance += std::abs(velocity.x);
        velocity.x = metres_per_second(input.run > 0 ? options.run_speed : -options.run_speed);
        if (input.jump && Engine::stands(bodies[i])) velocity.y = -metres_per_second(options.jump_speed);
        Engine::set_velocity(bodies[i], velocity);
      }
      engine->step(1.0F / ticks_per_second);
    }
  }
  std::vector<Point> middles;
  for (const auto body : bodies) {
    const Vector at = units_per_metre * Engine::position(body);
    middles.emplace_back(units(std::lround(at.x)), units(std::lround(at.y)));
  }
  report(state, middles, distance / ticks_per_second * units_per_metre / units_per_pixel);
}

}  // namespace karst::bench::runners
