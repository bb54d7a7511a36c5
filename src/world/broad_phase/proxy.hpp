// What a move and a step need of a collider, in the size of one cache line. Most frames touch nothing else of it.
#pragma once

#include <cstdint>

#include "karst/collider.hpp"

namespace karst::detail {

/// The layers that something is on, and those that it meets.
struct CollisionFilter {
  Layers layers = 0;
  Layers mask = 0;

  [[nodiscard]] bool interacts_with(CollisionFilter other) const {
    // The lesser is not 0 just if neither is, which tests both ways with no branch.
    return std::min(layers & other.mask, other.layers & mask) != 0;
  }
  friend constexpr bool operator==(CollisionFilter, CollisionFilter) = default;
};

enum class Form : std::uint8_t { shape, small_convex, terrain };

struct Proxy {
  /// In the world. Empty unless the slot holds a shape.
  Box bounds;
  /// The box of its leaf in the tree, which holds where it is and where it was, and leaves room to move. Empty if it
  /// has none.
  Box loose_bounds;
  Point position;
  Point previous_position;
  CollisionFilter filter;
  std::uint32_t generation = 0;
  /// Whether the slot is in the list of those changed since the last step.
  bool changed = false;
  /// Whether that was more than a plain move, so that the step must settle the whole collider.
  bool altered = false;
  bool touching_counts = true;
  Form form = Form::shape;
};

}  // namespace karst::detail
