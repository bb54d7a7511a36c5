// Moves that know no up or down: sliding along whatever is in the way, and slipping past corners.
#pragma once

#include "mover/space/trail.hpp"

namespace karst::detail {

/// How many faces may turn one move. A curve takes one for each of its edges.
inline constexpr int max_slides = 256;

/// The part of a way that runs along a face, rounded so that it does not lead into it.
Point way_along(const Face& face, Point way);

/// Collides and slides, and calls on_blow(face) for each face that it meets, until that returns false. It also ends
/// where a face would turn it against the displacement, as in a corner. Says whether the whole move was spent.
template <class OnBlow>
bool move_and_slide(Space& space, Trail& trail, Point displacement, OnBlow&& on_blow) {
  Point way = displacement;
  Point wish = displacement;
  int blows_here = 0;
  for (int slides = 0; slides < max_slides && blows_here < 3; ++slides) {
    const Point from = trail.position();
    const std::optional<Face> face = trail.travel(space, way);
    if (!face) return true;
    if (!on_blow(*face)) break;
    blows_here = trail.position() == from ? blows_here + 1 : 1;

    // What is left of the wish is projected, not of the last slide, so that a curve loses no more than a slope does.
    const Point rest = from + way - trail.position();
    wish = portion(wish, {std::clamp<std::int64_t>(dot(rest, way), 0, dot(way, way)), dot(way, way)});
    way = way_along(*face, wish);
    if (dot(way, displacement) <= 0 || !space.within_limits(trail.position() + way)) break;
  }
  return false;
}

struct Correction {
  Length reach;
  /// A corner is something that ends. A long sloping ceiling gives a little room for any step aside, but not this much.
  Length clearance = reach * 2;
  Point leaning;
};

/// Corner correction. If a move by a distance along an axis would be stopped, goes up to there, and aside by the least
/// after which the rest is free, and `clearance` at least. Does nothing unless that is within `reach`. Of two equal
/// ways round it takes the one nearer to `leaning`, or else to the space's `bias`.
void slip_past_corner(Space& space, Trail& trail, Point axis, std::int64_t distance, const Correction& correction);

}  // namespace karst::detail
