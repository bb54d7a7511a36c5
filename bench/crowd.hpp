// The `crowd` workload: all overlaps among many small convex polygons that keep moving.
//
// A Stack is made from the crowd, and has move(index, position) and count_overlaps().
#pragma once

#include <vector>

#include "harness.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"

namespace karst::bench {

inline constexpr int walker_count = 10000;
inline constexpr int frame_count = 100;
inline constexpr std::int32_t field_size = (4096_px).units();
/// Box2D decides in floats whether polygons that all but touch do so.
inline constexpr double pair_tolerance = 1e-3;

/// Goes straight on, and turns back at the sides of the field.
struct Walker {
  Point position;
  Point velocity;

  void advance() {
    position = position + velocity;
    if (position.x < 0 || position.x > field_size) velocity.x = -velocity.x;
    if (position.y < 0 || position.y > field_size) velocity.y = -velocity.y;
  }
};

struct Crowd {
  std::vector<Shape> shapes;
  std::vector<Walker> walkers;
};

inline Crowd make_crowd() {
  Random random(1);
  const auto any_pose = [&] { return Pose{{}, degrees(random.between(0, 359))}; };
  Crowd crowd;
  for (int i = 0; i < walker_count; ++i) {
    const Length radius = units(random.between((5_px).units(), (15_px).units()));
    const int sides = random.between(4, 8);
    crowd.shapes.push_back(must(transform(circle({}, radius, sides), any_pose())));
    const Point position{random.between(0, field_size), random.between(0, field_size)};
    const Point speed{random.between(0, (4_px).units()), 0};
    crowd.walkers.push_back({position, to_world(any_pose(), speed)});
  }
  return crowd;
}

/// Setting up is not timed.
template <class Stack>
void time_crowd(benchmark::State& state) {
  static const Crowd crowd = make_crowd();
  std::size_t overlaps = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    Stack stack(crowd);
    stack.count_overlaps();
    std::vector<Walker> walkers = crowd.walkers;
    overlaps = 0;
    state.ResumeTiming();
    for (int frame = 0; frame < frame_count; ++frame) {
      for (int i = 0; i < walker_count; ++i) {
        walkers[i].advance();
        stack.move(i, walkers[i].position);
      }
      overlaps += stack.count_overlaps();
    }
  }
  count_items(state, frame_count);
  compare_outcome(state, "crowd", static_cast<double>(overlaps), pair_tolerance);
}

}  // namespace karst::bench
