// The separating-axis test for the small convex polygons that most colliders are, in 16-bit vector lanes.
#pragma once

#include <array>
#include <cstdint>

#include "karst/shape.hpp"

namespace karst::detail {

/// Up to 8 corners and under 64 px, measured from the least corner of its bounds. Spare places repeat the last corner.
struct SmallConvex {
  static constexpr std::size_t max_corners = 8;
  static constexpr std::int32_t size_limit = 1 << 14;

  /// Each is x << 16 | y.
  std::array<std::uint32_t, max_corners> corners{};

  /// Says whether the shape is small enough, and convex.
  bool assign(const Shape& shape);
};

/// Whether they share a point or, without `touching_counts`, some area. Their bounds must meet, and `offset` leads
/// from the least corner of a's to that of b's.
bool convex_contact(const SmallConvex& a, const SmallConvex& b, Point offset, bool touching_counts);

using ConvexTest = decltype(&convex_contact);
/// That function, or one that gives its answers sooner on this processor.
ConvexTest fastest_convex_test();

}  // namespace karst::detail
