// The lie of the ground: which way it runs around the place that a hull touches.
//
// A face is a poor guide to that. The hull's own shape adds level stretches and small turns to the outline that it
// follows, and traced ground is rough at the scale of a pixel. So this reads the solid's real edges, a few pixels to
// either side, and takes the direction that most of their length agrees on. Steps and pebbles are outvoted.
#pragma once

#include "mover/ground/walk.hpp"

namespace karst::detail {

/// The prevailing normal around a hull that rests on a face. A tie goes to the one nearer to `previous`.
/// With `walkable_only` just the edges that are walkable in the space's stance count, and the result is walkable too.
Point prevailing_normal(Space& space, Point position, const Face& face, Point previous, bool walkable_only);

/// The same for a hull that leaves the ground along a heading. Only the run-up counts then: what lies beyond the tip of
/// a low ramp would flatten its launch.
Point normal_of_run_up(Space& space, Point position, const Face& face, Point heading, bool walkable_only);

/// A walkable normal at a foot, with as much of its tilt as the ground keeps up on either side. On gravel the vote goes
/// to one side of a stone. That does for a stride, but it would fling a jump or a landing aside.
Point steadied_normal(Space& space, Trail& trail, const Foot& foot, Point normal);

}  // namespace karst::detail
