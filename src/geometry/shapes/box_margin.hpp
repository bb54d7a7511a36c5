// The box of a segment, and a box with a margin around it.
#pragma once

#include <algorithm>

#include "karst/units.hpp"

namespace karst::detail {

constexpr Box box_of(Point a, Point b) {
  return {Point{std::min(a.x, b.x), std::min(a.y, b.y)}, Point{std::max(a.x, b.x), std::max(a.y, b.y)}};
}

/// The box must not be empty. A negative margin shrinks it.
constexpr Box grown(const Box& box, std::int32_t margin) {
  return {box.min - Point{margin, margin}, box.max + Point{margin, margin}};
}

}  // namespace karst::detail
