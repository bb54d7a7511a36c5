// Where a face that has moved onto a hull puts it.
#pragma once

#include "mover/space/space.hpp"

namespace karst::detail {

/// A position moved along an axis to the free side of a face. A point that an overhang pushes across stays a unit clear
/// of it, since from its very tip the point could get round the back.
inline Point moved_off(const Space& space, const Face& face, Point position, Point axis) {
  const Point up = space.stance.up;
  const bool spare = space.hull().is_point() && dot(face.normal(), up) < 0 && dot(axis, up) == 0;
  const std::int64_t lift = std::max<std::int64_t>(face.lift(position, axis), 1) + (spare ? 1 : 0);
  return space.in_limits(position.x + axis.x * lift, position.y + axis.y * lift);
}

/// A position moved to the free side of a face. Ground lifts straight up, so that nothing creeps down a rising slope,
/// and the rest pushes along its nearest axis.
inline Point pushed(const Space& space, const Face& face, Point position) {
  const Point axis = space.stance.walkable(face) ? space.stance.up : nearest_axis(face.normal());
  return moved_off(space, face, position, axis);
}

/// A position moved across, ahead of an overhang that comes that way by `approach`. Nothing if that is much further
/// than the overhang itself goes: it is then pressing down, not pushing along.
inline std::optional<Point> shoved(const Space& space, const Face& face, Point position, Point approach) {
  const std::int64_t across = dot(approach, space.stance.right);
  const Point axis = scaled(space.stance.right, sign(across));
  if (dot(face.normal(), space.stance.up) >= 0 || dot(face.normal(), axis) <= 0) return {};
  if (face.lift(position, axis) > 2 * std::abs(across) + roughness) return {};
  return moved_off(space, face, position, axis);
}

}  // namespace karst::detail
