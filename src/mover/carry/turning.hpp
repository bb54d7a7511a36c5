// Being pushed by colliders that turn, however far in one frame.
#pragma once

#include "mover/carry/ride.hpp"

namespace karst::detail {

/// Into how many stages a collider's turn in this frame is cut, so that each is nearly a straight move: 0 if it has not
/// turned. The turn is taken to be the shorter way round.
int turn_stages(const Collider& collider);

/// Whether a collider turns too fast to carry what stands on it. It then only pushes.
bool spins(const Collider& collider);

/// Follows a `ride` that began at `start`, and lets each collider that has turned push the hull, other than the ground
/// that has carried it.
///
/// The test for each stage: had the hull been stuck to the collider, it must be able to get from there to where it is.
/// A face that bars that way has swept over the hull, and pushes it.
Ride follow_turns(Space& space, Trail& trail, Point start, const Collider* ground);

}  // namespace karst::detail
