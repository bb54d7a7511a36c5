// Flights that miss a surface, or clip it, by no more than rounding.
//
// In a level of whole pixels, many flights end exactly on a surface or pass exactly through a corner. But the rim of a
// crater is rounded, which tilts the slope beside it and so moves a jump from that by a unit. These calls make a flight
// that is off by up to `roughness` do what the exact one does.
#pragma once

#include "mover/ground/footing.hpp"

namespace karst::detail {

/// For a flight from one place to a goal that a face has stopped. If that was within rounding of the goal, or of
/// clearing the face's end, completes the flight and says so.
bool finish_anyway(Space& space, Trail& trail, const Face& face, Point from, Point goal);

/// For a level flight that a wall has stopped. If that was within rounding of passing over or under it, moves clear of
/// it and says so.
bool graze_past(Space& space, Trail& trail, const Face& wall, Point ahead);

/// Puts a hull that has fallen to within rounding of where it would stand down there.
void close_last_gap(Space& space, Trail& trail);

}  // namespace karst::detail
