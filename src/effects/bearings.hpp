// Directions and edges as they are seen from one point, which is the origin of all coordinates here.
// "Ahead" is the way that angles grow, from +x towards +y, and "behind" is the other way.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstdlib>

#include "core/int128.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {

/// A direction, with a key that orders exactly as angles do.
struct Bearing {
  std::int64_t key = 0;
  Point direction;
};

/// Gives directions their keys, from 0 at a chosen direction up to `full_turn()`.
///
/// A key counts quarter turns, and within one it is the fraction y / (x + y) in fixed point. Two fractions whose
/// denominators have n bits differ by more than 2^-2n, so that many bits after the point tell any two directions apart.
class Compass {
 public:
  /// No coordinate of a direction may exceed `reach`, which is below 2^29, unless the direction's two sum to under
  /// 2^21.
  explicit Compass(std::int32_t reach, Point zero = Point{1, 0})
      : bits_(reach < 1 << (narrow_bits / 2 - 1) ? narrow_bits : wide_bits), zero_key_(key_from_x_axis(zero)) {}

  [[nodiscard]] std::int64_t full_turn() const { return std::int64_t{4} << bits_; }
  [[nodiscard]] std::int64_t key(Point direction) const {
    return (key_from_x_axis(direction) - zero_key_) & (full_turn() - 1);
  }
  [[nodiscard]] Bearing bearing(Point direction) const { return {key(direction), direction}; }

 private:
  static constexpr int narrow_bits = 42;  ///< The most that one 64-bit division gives.
  static constexpr int wide_bits = 60;

  [[nodiscard]] std::int64_t key_from_x_axis(Point direction) const {
    assert(direction != Point{});
    const std::int64_t y = std::abs(direction.y);
    const std::int64_t sum = std::abs(direction.x) + y;
    const std::int64_t from_axis =
        bits_ == narrow_bits ? (y << narrow_bits) / sum : static_cast<std::int64_t>((Int128{y} << wide_bits) / sum);
    const std::int64_t within_half = direction.x < 0 ? full_turn() / 2 - from_axis : from_axis;
    return direction.y < 0 ? full_turn() - within_half : within_half;
  }

  int bits_;
  std::int64_t zero_key_;
};

/// An edge whose end `b` lies ahead of `a`, by less than half a turn.
struct Wall {
  Point a;
  Point b;

  friend constexpr bool operator==(const Wall&, const Wall&) = default;
};

/// Whether one wall hides another. They do not cross, and have a range of directions in common.
constexpr bool hides(const Wall& one, const Wall& other) {
  // The origin is on the left of both. One of them lies wholly to one side of the other's line, and that decides.
  const int a_side = sign(orient(one.a, one.b, other.a));
  const int b_side = sign(orient(one.a, one.b, other.b));
  if (a_side * b_side >= 0) return a_side + b_side < 0;
  return orient(other.a, other.b, one.a) > 0 || orient(other.a, other.b, one.b) > 0;
}

/// Whether all of a wall is plainly farther from the origin than a radius. It says no for some that are.
constexpr bool plainly_beyond(const Wall& wall, std::int64_t radius_squared) {
  const Point along = wall.b - wall.a;
  return dot(wall.a, wall.a) > radius_squared && dot(wall.b, wall.b) > radius_squared &&
         (dot(wall.a, along) >= 0 || dot(wall.b, along) <= 0);
}

}  // namespace karst::detail
