// Small sums on boxes. None of them takes an empty box unless it says so.
#pragma once

#include "geometry/shapes/box_margin.hpp"
#include "geometry/shapes/rings.hpp"
#include "query/terrain_solid.hpp"

namespace karst::detail {

/// The least box around both, either of which may be empty.
constexpr Box joined(const Box& a, const Box& b) {
  return {Point{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          Point{std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

/// What both hold. Either may be empty, and so may the result.
constexpr Box common(const Box& a, const Box& b) {
  const Box both{Point{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
                 Point{std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
  return both.empty() ? Box() : both;
}

constexpr bool holds(const Box& outer, const Box& inner) {
  return outer.contains(inner.min) && outer.contains(inner.max);
}

/// The longer side.
constexpr std::int32_t extent(const Box& box) { return std::max(box.max.x - box.min.x, box.max.y - box.min.y); }

constexpr Point middle(const Box& box) { return Point{(box.min.x + box.max.x) >> 1, (box.min.y + box.max.y) >> 1}; }

/// Where a motion leads in so many frames, but no further than `reach` along each axis.
constexpr Point way_ahead(Point motion, std::int64_t frames, std::int64_t reach) {
  const std::int64_t most = reach < coordinate_limit ? reach : coordinate_limit;
  const auto ahead = [=](std::int64_t step) {
    const std::int64_t capped = step * frames < most ? step * frames : most;
    return static_cast<std::int32_t>(capped > -most ? capped : -most);
  };
  return Point{ahead(motion.x), ahead(motion.y)};
}

/// Whether an offset is in range, and keeps a box in range. The box may be empty.
constexpr bool fits(const Box& box, Point offset) {
  return in_range(offset) && (box.empty() || in_range_at(box, offset));
}

}  // namespace karst::detail
