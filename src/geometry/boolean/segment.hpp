// The input of the overlay.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/hash.hpp"
#include "karst/units.hpp"

namespace karst::detail {

/// What each of the two operands holds at a point: a winding number, or a material.
using Windings = std::array<std::int32_t, 2>;

/// A piece of boundary with a < b. Segments may cross and overlap, but each operand's must close up.
struct Segment {
  Point a;
  Point b;
  /// What is on its left, less what is on its right.
  Windings delta{};
  /// As in EdgeTag.
  std::uint8_t wear = 0;
  std::uint8_t error = 0;

  /// A copy between two other points, where from→to takes the place of a→b.
  [[nodiscard]] constexpr Segment along(Point from, Point to) const {
    return from < to ? Segment{from, to, delta, wear, error} : Segment{to, from, {-delta[0], -delta[1]}, wear, error};
  }
};

/// A hash of what the segments leave unclosed at each vertex, which is 0 if they close up. Splitting, bending and
/// summing them does not change it. For assertions.
constexpr std::uint64_t loose_ends(std::span<const Segment> segments) {
  std::uint64_t sum = 0;
  for (const Segment& s : segments) {
    const auto weight = static_cast<std::uint64_t>(s.delta[0] + s.delta[1] * std::int64_t{INT32_MAX});
    sum += weight * (mix(pack(s.a.x, s.a.y)) - mix(pack(s.b.x, s.b.y)));
  }
  return sum;
}

}  // namespace karst::detail
