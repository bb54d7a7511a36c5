// A loop is a ring that stands on the ground, so its track crosses itself at the bottom. A hull gets in and out because
// only one of the two lower quarters is solid at a time: at first the far one, and after the top, the one behind.
#pragma once

#include "karst/character.hpp"
#include "mover/space/face.hpp"
#include "world/collider.hpp"

namespace karst::detail {

/// The loops as one character sees them during one tick.
class Loops {
 public:
  /// `middle` is that of its hull, in the world.
  Loops(Layers layers, const Stance& upright, Point middle, const CharacterMemory& memory)
      : layers_(layers),
        up_(upright.up),
        right_(upright.right),
        middle_(middle),
        in_(memory.loop),
        side_(memory.loop_side) {}

  [[nodiscard]] bool includes(const Collider& collider) const {
    return (collider.options.layers & layers_) != 0 && collider.options.kind == ColliderKind::solid;
  }

  /// One loop, measured.
  struct Ring {
    /// In the world.
    Box bounds;
    /// -1 or 1 for the side whose lower quarter is solid.
    int solid_side = 0;
  };

  [[nodiscard]] Ring ring_of(const Collider& loop, When when) const {
    const Box bounds = bounds_of(loop, when);
    if (loop.id == in_ && side_ != 0) return {bounds, side_};
    const Box before = loop.moved() ? bounds_of(loop, When::before) : bounds;
    return {bounds, dot(from_centre(before, middle_ + middle_), right_) < 0 ? 1 : -1};
  }

  /// Whether an edge of a loop stops the hull: all of the upper half does, and the inside of the solid quarter.
  [[nodiscard]] bool holds(const Ring& ring, Point from, Point to) const {
    const Point offset = from_centre(ring.bounds, from + to);
    if (dot(offset, up_) >= 0) return true;
    return dot(outward(to - from), offset) < 0 && sign(dot(offset, right_)) == ring.solid_side;
  }

  /// Which quarter of a loop is solid once the middle of the hull has come to a place within it.
  [[nodiscard]] int solid_side_at(const Ring& ring, Point middle) const {
    const Point offset = from_centre(ring.bounds, middle + middle);
    const int side = sign(dot(offset, right_));
    return dot(offset, up_) > 0 && side != 0 ? side : ring.solid_side;
  }

 private:
  /// A terrain is measured as it is now, so a loop that is dug into stays one. So is a shape that has only just been
  /// added. A loop that is all gone is a point.
  static Box bounds_of(const Collider& loop, When when) {
    const Pose pose = loop.pose(when);
    if (!loop.terrain) {
      const Shape& outline = when == When::now || loop.previous_outline.empty() ? loop.outline : loop.previous_outline;
      return moved(outline.empty() ? Box{Point{}, Point{}} : outline.bounds(), pose.position);
    }
    const Box bounds = common(posed_bounds(loop.terrain->bounds(), pose), world_box);
    return bounds.empty() ? Box{pose.position, pose.position} : bounds;
  }

  /// Both the place and the result are doubled, so that nothing is rounded.
  static Point from_centre(const Box& bounds, Point doubled_place) { return doubled_place - bounds.min - bounds.max; }

  Layers layers_;
  Point up_;
  Point right_;
  Point middle_;
  ColliderId in_;
  int side_;
};

}  // namespace karst::detail
