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
    return (collider.options.layers & layers_) != 0 && !collider.terrain &&
           collider.options.kind == ColliderKind::solid;
  }

  /// Whether an edge of a loop stops the hull: all of the upper half does, and the inside of the solid quarter.
  [[nodiscard]] bool holds(const Collider& loop, When when, Point from, Point to) const {
    const Point offset = from_centre(loop, when, from + to);
    if (dot(offset, up_) >= 0) return true;
    return dot(outward(to - from), offset) < 0 && sign(dot(offset, right_)) == solid_side(loop);
  }

  /// Which quarter of a loop is solid once the middle of the hull has come to a place within it.
  [[nodiscard]] int solid_side_at(const Collider& loop, Point middle) const {
    const Point offset = from_centre(loop, When::now, middle + middle);
    const int side = sign(dot(offset, right_));
    return dot(offset, up_) > 0 && side != 0 ? side : solid_side(loop);
  }

 private:
  /// Both the place and the result are doubled, so that nothing is rounded.
  static Point from_centre(const Collider& loop, When when, Point doubled_place) {
    const Shape& outline = when == When::now ? loop.outline : loop.previous_outline;
    return doubled_place - outline.bounds().min - outline.bounds().max - scaled(loop.pose(when).position, 2);
  }

  [[nodiscard]] int solid_side(const Collider& loop) const {
    if (loop.id == in_ && side_ != 0) return side_;
    return dot(from_centre(loop, When::before, middle_ + middle_), right_) < 0 ? 1 : -1;
  }

  Layers layers_;
  Point up_;
  Point right_;
  Point middle_;
  ColliderId in_;
  int side_;
};

}  // namespace karst::detail
