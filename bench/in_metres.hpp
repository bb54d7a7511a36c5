// How the peers give points to either version of Box2D, at 32 px to the metre.
#pragma once

#include <vector>

#include "karst/units.hpp"

namespace karst::bench {

inline constexpr float units_per_metre = 32 * units_per_pixel;

template <class Vector>
Vector in_metres(Point p) {
  return {static_cast<float>(p.x) / units_per_metre, static_cast<float>(p.y) / units_per_metre};
}

/// Leaves the point out if it would make an edge that is too short for Box2D, to the last point or back to the first.
template <class Vector>
void extend_loop(std::vector<Vector>& loop, Vector point) {
  constexpr float two_slops = 0.01F;
  const auto is_apart = [point](Vector other) {
    const Vector between = other - point;
    return between.x * between.x + between.y * between.y > two_slops * two_slops;
  };
  if (loop.empty() || (is_apart(loop.back()) && is_apart(loop.front()))) loop.push_back(point);
}

}  // namespace karst::bench
