// Moving by a velocity with up fixed: through the air, and across the ground. The plain mode does nothing else, and the
// runner does this whenever it is not on a surface.
#pragma once

#include "mover/modes/controls.hpp"

namespace karst::detail {

/// The upward speed of a run along ground with this normal. Zero if that is not walkable.
std::int64_t rise_along(const Stance& stance, Point normal, std::int64_t run);

/// Something nearly upright to one side, to slide down or jump off. A step in the ground just below is none.
std::optional<Face> sheer_wall(Tick& tick, Point side, std::int32_t reach);

/// Sets the sideways speed in the air to what the input would make it, unless that would brake a slide.
void steer_in_air(Tick& tick, std::int64_t run);
/// Adds gravity to the velocity, and applies the limits of a released jump, a wall slide and `max_fall_speed`.
void fall(Tick& tick);

/// The whole units that the velocity covers in this tick, less what a shove has covered already, and cut off at the
/// coordinate limit. The fractions are carried over.
Point take_way(Tick& tick);

/// Walks a distance to the right, and flies level where there is no ground. `start` is null if it begins in the air.
/// Gives the foot, if it ends up walking.
std::optional<Foot> cross_ground(Tick& tick, const Foot* start, std::int64_t run);

struct FlightEnd {
  /// Where it has landed.
  std::optional<Foot> foot;
  /// The steep slope that it came down on, if it has not.
  std::optional<Face> slope;
};

/// In the tick after it has walked off a brink, tries to get over the gap before gravity takes hold. So a gap that is
/// less than a tick's run wider than the hull is crossed wherever the ticks happen to end. Nothing if it must fall.
std::optional<FlightEnd> leap_gap(Tick& tick);

/// Flies by the velocity, and takes from that what it runs into.
FlightEnd fly(Tick& tick);

/// The velocity with which it lands on a face, relative to that if it keeps momentum.
Velocity landing_velocity(const Tick& tick, const Face& ground, Velocity flight);

}  // namespace karst::detail
