// Directed segments within one chunk, and exact tests of how near they are. Its size keeps their products within 64
// bits.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "core/rounding.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {

/// A segment with a direction.
struct Arrow {
  Point from;
  Point to;

  [[nodiscard]] constexpr Point run() const { return to - from; }
  /// Positive on its left: the distance of a point from its line, times its length.
  [[nodiscard]] constexpr std::int64_t side(Point p) const { return orient(from, to, p); }
  [[nodiscard]] constexpr bool is_slanted() const { return from.x != to.x && from.y != to.y; }
};

/// Whether a point is no farther than `distance` from a segment.
constexpr bool is_within(std::int64_t distance, const Arrow& segment, Point p) {
  const Point run = segment.run();
  const std::int64_t along = dot(p - segment.from, run);
  if (along > 0 && along < dot(run, run))
    return segment.side(p) * segment.side(p) <= distance * distance * dot(run, run);
  const Point beyond = p - (along <= 0 ? segment.from : segment.to);
  return dot(beyond, beyond) <= distance * distance;
}

inline std::int64_t squared(Point v) { return dot(v, v); }
inline bool is_longer(const Arrow& arrow, std::int64_t length) { return squared(arrow.run()) > length * length; }

/// Whether two directions part by no more than 1 in `steps`.
inline bool is_parallel_within(std::int64_t steps, Point u, Point v) {
  return steps * std::abs(cross(u, v)) <= dot(u, v);
}

/// Whether two segments run the same way, with the shorter within a distance of the other's line and beside it.
inline bool lie_together(const Arrow& one, const Arrow& other, std::int64_t distance, std::int64_t least_overlap) {
  const bool one_is_longer = squared(one.run()) >= squared(other.run());
  const Arrow& longer = one_is_longer ? one : other;
  const Arrow& shorter = one_is_longer ? other : one;
  const std::int64_t length_squared = squared(longer.run());
  const std::int64_t side = std::max(std::abs(longer.side(shorter.from)), std::abs(longer.side(shorter.to)));
  if (side * side > distance * distance * length_squared) return false;
  const std::int64_t overlap = std::min(dot(shorter.to - longer.from, longer.run()), length_squared) -
                               std::max<std::int64_t>(dot(shorter.from - longer.from, longer.run()), 0);
  return overlap > 0 && overlap * overlap >= least_overlap * least_overlap * length_squared;
}

/// A grid point where `p` projects on a segment: on it, or less than a unit to its right.
inline Point foot_of(Point p, const Arrow& segment) {
  const Point run = segment.run();
  const std::int64_t along = std::clamp<std::int64_t>(dot(p - segment.from, run), 0, squared(run));
  // It takes whole steps along the axis that the segment mostly follows, and rounds across that.
  const bool follows_x = std::abs(run.x) >= std::abs(run.y);
  const std::int32_t major = follows_x ? run.x : run.y;
  const auto steps = static_cast<std::int32_t>(round_div(along * std::abs(major), squared(run)));
  const std::int32_t rise = steps * (follows_x ? run.y : run.x);
  const std::int32_t ahead = major > 0 ? steps : -steps;
  const std::int32_t across =
      follows_x == (major > 0) ? floor_div(rise, std::abs(major)) : ceil_div(rise, std::abs(major));
  const Point foot = segment.from + (follows_x ? Point{ahead, across} : Point{across, ahead});
  assert(segment.side(foot) <= 0 && is_within(1, segment, foot));
  return foot;
}

/// Where the way to a point in a box enters the box, to within rounding.
inline Point entry_into(const Box& box, Point from, Point to) {
  assert(box.contains(to));
  if (const std::int32_t x = std::clamp(from.x, box.min.x, box.max.x); x != from.x)
    from = Point{x, from.y + round_div((to.y - from.y) * std::abs(x - from.x), std::abs(to.x - from.x))};
  if (const std::int32_t y = std::clamp(from.y, box.min.y, box.max.y); y != from.y)
    from = Point{from.x + round_div((to.x - from.x) * std::abs(y - from.y), std::abs(to.y - from.y)), y};
  return from;
}

/// Whether `first` is met before `second` on turning clockwise from `start`, which itself comes last.
inline bool is_sooner_clockwise(Point start, Point first, Point second) {
  const auto in_first_half = [start](Point v) {
    return cross(start, v) < 0 || (cross(start, v) == 0 && dot(start, v) < 0);
  };
  return in_first_half(first) != in_first_half(second) ? in_first_half(first) : cross(first, second) < 0;
}

}  // namespace karst::detail
