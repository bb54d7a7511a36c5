// Whether a runner leaves ground that turns away under it.
#pragma once

#include "mover/tick.hpp"

namespace karst::detail {

/// A stride in which the ground fell away from a runner's heading.
struct Takeoff {
  Point from;
  /// The ground's own tangent and normal there, as unit directions.
  Point heading;
  Point normal;
  std::int64_t stride = 0;
};

/// Whether a free flight from there, at the runner's speed, would clear the ground by more than `climb` before it came
/// down. So a ski jump and a tight crest launch it, and a step or a pebble does not.
bool flies_clear(Tick& tick, const Takeoff& takeoff);

}  // namespace karst::detail
