// From a face, which is in configuration space, back to the real places where hull and solid touch.
#pragma once

#include "mover/space/box_strike.hpp"

namespace karst::detail {

/// A corner or a side of a hull, with its ends in the direction of the face that it slides along.
struct HullPart {
  Point trailing;
  Point leading;

  [[nodiscard]] constexpr Point middle() const { return portion(trailing + leading, {1, 2}); }
};

/// The part of a hull that touches the solid while the hull's origin is on a face.
inline HullPart touching_part(const Hull& hull, const Face& face) {
  const Point along = face.to - face.from;
  if (hull.is_box() && along.x != 0 && along.y != 0) {
    const Point corner = deepest(hull.bounds(), face.normal());
    return {corner, corner};
  }
  HullPart part{hull.corners()[0], hull.corners()[0]};
  for (const Point corner : hull.corners().subspan(1)) {
    const std::int64_t deeper = cross(along, corner - part.leading);
    if (deeper > 0) part = {corner, corner};
    if (deeper == 0) (dot(corner - part.leading, along) > 0 ? part.leading : part.trailing) = corner;
  }
  return part;
}

/// The middle of where a hull at a position on a face touches the solid.
inline Point touching_point(const Hull& hull, Point position, const Face& face) {
  const HullPart part = touching_part(hull, face);
  if (part.leading == part.trailing) return position + part.leading;
  // The face is the solid's corner or edge, lengthened by the hull's side. What both have in common touches.
  const Point along = face.to - face.from;
  const Point start = dot(face.from + part.leading - position - part.trailing, along) > 0 ? face.from + part.leading
                                                                                          : position + part.trailing;
  const Point end = dot(face.to + part.trailing - position - part.leading, along) < 0 ? face.to + part.trailing
                                                                                      : position + part.leading;
  return position + portion(start - position + (end - position), {1, 2});
}

}  // namespace karst::detail
