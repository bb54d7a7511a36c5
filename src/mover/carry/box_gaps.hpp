// How two boxes lie along an axis direction.
#pragma once

#include "mover/space/face.hpp"

namespace karst::detail {

/// How far a box lies beyond another. Negative if it has yet to go that far to be clear.
inline std::int64_t gap_along(const Box& box, const Box& other, Point axis) {
  return std::min(dot(box.min, axis), dot(box.max, axis)) - std::max(dot(other.min, axis), dot(other.max, axis));
}

/// Twice the distance by which the middle of a box lies beyond that of another.
inline std::int64_t lead_along(const Box& box, const Box& other, Point axis) {
  return gap_along(box, other, axis) - gap_along(box, other, -axis);
}

inline std::int64_t span_along(const Box& box, Point axis) { return std::abs(dot(box.max - box.min, axis)); }

}  // namespace karst::detail
