// The step from units to a physics engine's metres, radians and kilograms, and back. Nothing in the core calls these.
//
// They use only the operations that IEEE 754 rounds in one way, and never add to an inexact product, which a compiler
// might fuse. So they give the same floats wherever `double` arithmetic follows that standard.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "karst/falling_islands.hpp"
#include "karst/ground_colliders.hpp"

namespace karst {

/// A position or a displacement in an engine's axes.
struct Metres {
  float x = 0;
  float y = 0;
};

/// Floats are coarse far from the origin, enough to undo the welding. So give each chunk a body of its own at a
/// corner of the chunk, and convert `point - corner`.
inline Metres to_metres(const PhysicsScale& scale, Point point) {
  const double metre = scale.metre.units();
  return {static_cast<float>(point.x / metre), static_cast<float>(point.y / (scale.flip_y ? -metre : metre))};
}

/// The nearest point. Fails with `out_of_range` at the coordinate limit, or for what is not a number.
inline Result<Point> from_metres(const PhysicsScale& scale, Metres position) {
  const double metre = scale.metre.units();
  const double x = std::floor(position.x * metre + 0.5);
  const double y = std::floor(position.y * (scale.flip_y ? -metre : metre) + 0.5);
  if (std::abs(x) < coordinate_limit && std::abs(y) < coordinate_limit)
    return Point{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
  return Error{ErrorCode::out_of_range, "position: not a number, or beyond the coordinate limit"};
}

namespace detail {
/// Negative where the engine's y is flipped, since angles then run the other way.
inline double radians_per_turn(const PhysicsScale& scale) { return (scale.flip_y ? -2 : 2) * 3.141592653589793; }

/// The nearest integer that fits, and 0 for what is not a number.
inline std::int32_t nearest_int(double value) {
  return std::isnan(value) ? 0 : static_cast<std::int32_t>(std::round(std::clamp(value, -2147483647.0, 2147483647.0)));
}
}  // namespace detail

/// A velocity in units per second. One that is too great is clamped.
inline Point from_metres_per_second(const PhysicsScale& scale, Metres velocity) {
  const double metre = scale.metre.units();
  return Point{detail::nearest_int(velocity.x * metre),
               detail::nearest_int(velocity.y * (scale.flip_y ? -metre : metre))};
}

/// A direction in the terrain's axes, as for gravity. It is (0, 0) for one of no length, or that is not finite.
inline Point from_direction(const PhysicsScale& scale, Metres direction) {
  const double most = (std::max)(std::abs(direction.x), std::abs(direction.y));
  if (most == 0 || !std::isfinite(direction.x) || !std::isfinite(direction.y)) return {};
  const double factor = trig_one / most;
  return Point{detail::nearest_int(direction.x * factor),
               detail::nearest_int(direction.y * (scale.flip_y ? -factor : factor))};
}

/// From -π to π.
inline float to_radians(const PhysicsScale& scale, Angle angle) {
  return static_cast<float>(static_cast<std::int32_t>(angle.turn) / 4294967296.0 * detail::radians_per_turn(scale));
}

/// It is 0 for what is not finite.
inline Angle from_radians(const PhysicsScale& scale, float radians) {
  if (!std::isfinite(radians)) return {};
  const double part = std::remainder(radians / detail::radians_per_turn(scale), 1.0);
  return {static_cast<std::uint32_t>(std::llround(part * 4294967296.0))};
}

/// The `spin` of an `IslandBody`, and back.
inline float to_radians_per_second(const PhysicsScale& scale, std::int32_t spin) {
  return static_cast<float>(spin * detail::radians_per_turn(scale) / spin_one);
}
inline std::int32_t from_radians_per_second(const PhysicsScale& scale, float radians) {
  return detail::nearest_int(radians / detail::radians_per_turn(scale) * spin_one);
}

/// An island's mass in an engine's terms.
struct Kilograms {
  float mass = 0;
  Metres centre;      ///< From the body's origin.
  float inertia = 0;  ///< About the centre, in kg·m².
};

/// Solvers multiply inverse masses with each other, so the mass is kept within 10^-9 to 10^13 kg, where the products
/// stay normal floats. And nothing turns more easily than a square of 5 mm, since no collider is smaller.
inline Kilograms to_kilograms(const PhysicsScale& scale, const Mass& mass) {
  const double metre = scale.metre.units();
  const double fine_metre = metre * Mass::fine;
  const double area = static_cast<double>(mass.twice_area) / (2 * metre * metre);
  const double kilograms = std::clamp(area * static_cast<double>(mass.density) / density_one, 1e-9, 1e13);
  const double radius = static_cast<double>(mass.gyration) / fine_metre;
  return {static_cast<float>(kilograms),
          {static_cast<float>(static_cast<double>(mass.centre_x) / fine_metre),
           static_cast<float>(static_cast<double>(mass.centre_y) / (scale.flip_y ? -fine_metre : fine_metre))},
          static_cast<float>(kilograms * (std::max)(radius * radius, 0.005 * 0.005 / 6))};
}

}  // namespace karst
