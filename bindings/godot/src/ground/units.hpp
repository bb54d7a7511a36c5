// Between Godot's pixels and the core's units.
#pragma once

#include "engine/maths.hpp"
#include "karst/pixels.hpp"

namespace karst::godot {

inline constexpr double pi = 3.141592653589793;

/// For metres.hpp: Godot's physics counts in pixels, with y down.
inline constexpr PhysicsScale pixel_scale{.metre = px(1)};

inline Vector2 to_vector(Point point) {
  const Pixels pixels = to_pixels(point);
  return {pixels.x, pixels.y};
}
inline Result<Point> to_point(Vector2 vector) { return from_pixels({vector.x, vector.y}); }

inline Rect2 to_rect(const Box& box) {
  return box.empty() ? Rect2{} : Rect2{to_vector(box.min), to_vector(box.max - box.min)};
}

/// The bounds of a rectangle under a transform. They are empty if a corner is out of range.
inline Box to_box(const Rect2& rect, const Transform2D& transform) {
  Box box;
  for (const Vector2 corner : corners_of(rect)) {
    const auto point = to_point(transform * corner);
    if (!point) return {};
    box.include(*point);
  }
  return box;
}

/// `pixels` must be finite. What is far too long stays too long, so that the core refuses it.
inline Length to_length(double pixels) { return units(std::llround(std::clamp(pixels, -1e9, 1e9) * units_per_pixel)); }

inline Angle to_angle(double radians) {
  return {static_cast<std::uint32_t>(std::llround(std::remainder(radians / (2 * pi), 1.0) * 4294967296.0))};
}

inline double square_pixels(std::int64_t twice_area) {
  return static_cast<double>(twice_area) / (2.0 * units_per_pixel * units_per_pixel);
}

/// Of length 1, or zero.
inline Vector2 unit_vector(Point direction) {
  const double length = std::hypot(direction.x, direction.y);
  return length == 0 ? Vector2{}
                     : Vector2{static_cast<float>(direction.x / length), static_cast<float>(direction.y / length)};
}

}  // namespace karst::godot
