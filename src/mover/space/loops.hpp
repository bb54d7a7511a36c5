// A loop is a ring that stands on the ground, so its track crosses itself at the bottom. A hull gets in and out because
// only one of the two lower quarters is solid at a time: at first the far one, and after the top, the one behind.
#pragma once

#include <optional>

#include "karst/character.hpp"
#include "mover/space/face.hpp"
#include "mover/space/near_edge.hpp"
#include "world/state.hpp"

namespace karst::detail {

/// The loops as one character sees them during one tick.
class Loops {
 public:
  Loops(const WorldState& world, const Character& character, const Stance& upright);

  [[nodiscard]] bool includes(const Collider& collider) const {
    return (collider.options.layers & layers_) != 0 && collider.options.kind == ColliderKind::solid;
  }

  /// One loop, measured in the world.
  struct Ring {
    Box bounds;
    /// The unit normal of the ground under it, by which it is quartered.
    Point up;
    /// -1 or 1 for the side whose lower quarter is solid.
    int solid_side = 0;
    /// A painted track seldom ends just on the ground. This edge leads from the end of the solid quarter into that.
    std::optional<NearEdge> ramp;
  };

  [[nodiscard]] Ring ring_of(const Collider& loop, When when) const;

  /// Whether an edge of a loop stops the hull: all of the upper half does, and the inside of the solid quarter.
  [[nodiscard]] bool holds(const Ring& ring, Point from, Point to) const;

  /// Which quarter of a loop is solid once the middle of the hull has come to a place within its bounds.
  [[nodiscard]] int solid_side_at(const Ring& ring, Point middle) const;

 private:
  [[nodiscard]] Ring measure(const Collider& loop) const;
  [[nodiscard]] std::optional<Point> ground_along(Point from, Point way) const;
  [[nodiscard]] Point normal_under(const Box& bounds) const;
  [[nodiscard]] std::optional<NearEdge> ramp_of(const Collider& loop, const Ring& ring) const;
  [[nodiscard]] Point right_of(const Ring& ring) const;
  [[nodiscard]] int side_of(const Ring& ring, Point place) const;

  const WorldState& world_;
  Layers layers_;
  Layers ground_layers_;
  Point up_;
  Point right_;
  /// Of the hull, as the tick begins.
  Point middle_;
  ColliderId in_;
  int side_;
  /// The last one that was measured, as it is now.
  mutable const Collider* measured_ = nullptr;
  mutable Ring ring_;
};

}  // namespace karst::detail
