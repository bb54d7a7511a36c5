// Walking: going from one foothold to the next, with the feet down.
//
// Whatever lies between two footholds is a *step*, however it is shaped: a kerb, a bevel, the front of a pebble, or a
// cliff. The walk first traces a step to its far end, even past where this walk is to stop, and only then decides:
//
//   - A step that is low enough is taken. If the walk is to stop part of the way over it, it goes back to that place.
//   - One that rises too far blocks the walk at its foot. So no series of short walks leads up a steep slope.
//   - One that falls too far ends the walk at its brink, airborne.
//
// A step's height is measured against the ground around it. The slope would have risen over the step's run anyway,
// so only what the step adds to that counts against `climb`:
//
//                      ____----
//                    /  ^ what counts
//                  /..--
//         ____----
#pragma once

#include "mover/ground/footing.hpp"

namespace karst::detail {

/// The width over which the slope of the ground is taken. A point is given one too.
inline std::int64_t foot_width(const Space& space) {
  return std::max(dot(space.size(), space.stance.right), std::int64_t{2} * space.stance.climb);
}

/// Where a walk starts or ends.
struct Foot {
  /// What the hull rests on, or has run into.
  Face face;
  /// Whether it is part of the way over a step that a walk has accepted. The face may be steep then.
  bool on_step = false;
};

enum class WalkEnd : std::uint8_t { arrived, blocked, airborne };

struct Walk {
  WalkEnd end = WalkEnd::arrived;
  Foot foot;
  /// If it is blocked, and could not go even a unit straight ahead from where it began: the face in the way.
  std::optional<Face> wall;
};

/// Walks a distance along `ahead`, which is right or left. It arrives exactly there, or else stops short.
Walk walk(Space& space, Trail& trail, const Foot& foot, Point ahead, std::int64_t distance);

/// For a hull in the air. If ground that holds it is within `climb` below, and a walk on that arrives, takes that walk.
/// So what is in its way is only a step. Otherwise it stays where it is.
std::optional<Foot> walk_below(Space& space, Trail& trail, Point ahead, std::int64_t distance);

/// Flies along a way from a brink, and finds its feet on the far side of a gap: on ground that is just under the end of
/// the way, or over a step that it runs into. If there is neither, the hull is left where it got to.
std::optional<Foot> cross_gap(Space& space, Trail& trail, Point way);

}  // namespace karst::detail
