// From a way over the straight outline to one that is safe on the real outline.
//
// A character decides everything on the straight outline of whole_edges.hpp, so that its path does not depend on where
// edges are cut. But its hull must never overlap the real one. So after each tick the hull *retraces* the way that was
// decided, by exact casts against the real edges. Where one of those bulges or sags, it ends a few units off. That
// *nudge* is remembered, and the next tick sets out from the place without it.
#pragma once

#include "mover/tick.hpp"

namespace karst::detail {

/// How far a character's position is from its place on the straight outline. Nothing is left of that once the game has
/// moved it.
constexpr Point nudge_of(const Character& character) {
  return character.position == character.memory.nudged_to ? character.memory.nudge : Point{};
}

/// The marks of a tick on the straight outline.
struct StraightWay {
  /// Where the hull really is, once moving colliders have carried it.
  Trail::Mark real;
  /// That place less the nudge.
  Point start;
  /// Where the character's own move begins: there, or where new ground has pushed it.
  Trail::Mark free;
};

/// Replaces the trail since `way.real` with one that is free of the real outline, and notes the nudge.
/// Says whether the hull could follow, to within `most_nudge`. `spare` is scratch memory.
bool retrace(Tick& tick, const StraightWay& way, Array<Point>& spare);

}  // namespace karst::detail
