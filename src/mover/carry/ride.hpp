// Being carried and pushed by the colliders that have moved in this frame.
#pragma once

#include "mover/ground/footing.hpp"

namespace karst::detail {

struct Ride {
  bool crushed = false;
  bool hazard = false;
  /// How far its ground moved under the feet.
  Point carried;
};

/// Takes a hull from where it fitted before the colliders moved to where they leave it. `ground` is what it stood on.
///
/// The hull and each collider move in straight lines at once, and a cast in each collider's own frame confirms that
/// they never overlap. A collider that turns a little or changes counts as its old outline, moving as it does near the
/// hull. One that turns further is left to `follow_turns`.
Ride ride(Space& space, Trail& trail, const std::optional<Face>& ground);

/// Puts the feet back on a collider whose surface has shifted up or down by at most `reach`, if there is room.
bool reseat(Space& space, Trail& trail, const Collider& ground, std::int32_t reach);

/// Whether a collider has done more in this frame than move without turning.
bool deformed(const Collider& collider);

}  // namespace karst::detail
