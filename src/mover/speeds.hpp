// Arithmetic on speeds and velocities. A bare integer speed is in the fine steps of `Speed`.
#pragma once

#include "mover/space/face.hpp"

namespace karst::detail {

/// The component along an axis direction, and a way to set it.
constexpr std::int64_t component(Velocity v, Point axis) { return v.x.fine * axis.x + v.y.fine * axis.y; }
constexpr void set_component(Velocity& v, Point axis, std::int64_t fine) {
  (axis.x != 0 ? v.x : v.y) = Speed(fine * (axis.x + axis.y));
}

constexpr std::int64_t limited(std::int64_t speed, Speed most) { return std::clamp(speed, -most.fine, most.fine); }

/// Sums and differences stay within `max_speed`.
constexpr Velocity plus(Velocity a, Velocity b) {
  return {Speed(limited(a.x.fine + b.x.fine, max_speed)), Speed(limited(a.y.fine + b.y.fine, max_speed))};
}
constexpr Velocity minus(Velocity a, Velocity b) { return plus(a, {-b.x, -b.y}); }

/// The velocity that covers a way in one tick.
constexpr Velocity per_tick(Point way) { return plus({units(way.x), units(way.y)}, {}); }

/// A speed changed towards a target by at most `change`.
constexpr std::int64_t toward(std::int64_t speed, std::int64_t target, Speed change) {
  return change == max_speed ? target : std::clamp(target, speed - change.fine, speed + change.fine);
}

/// A speed in a `unit` direction.
constexpr Velocity directed(Point direction, std::int64_t speed) {
  return plus({Speed(portion(speed, direction.x, trig_one)), Speed(portion(speed, direction.y, trig_one))}, {});
}

/// The component along a `unit` direction.
constexpr std::int64_t projected(Velocity velocity, Point direction) {
  return portion(velocity.x.fine, direction.x, trig_one) + portion(velocity.y.fine, direction.y, trig_one);
}

/// The part of a velocity that runs along a face.
inline Velocity velocity_along(const Face& face, Velocity velocity) {
  const Point direction = unit(face.to - face.from);
  return directed(direction, projected(velocity, direction));
}

/// Negative if a velocity leads into a face, and positive if it leads away.
constexpr int side_of(const Face& face, Velocity velocity) {
  const Int128 rate = wide_product(velocity.x.fine, face.normal().x) + wide_product(velocity.y.fine, face.normal().y);
  return rate < 0 ? -1 : rate > 0 ? 1 : 0;
}

}  // namespace karst::detail
