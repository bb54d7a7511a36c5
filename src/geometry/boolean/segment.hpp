// The input of the overlay.
#pragma once

#include <array>
#include <cstdint>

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

}  // namespace karst::detail
