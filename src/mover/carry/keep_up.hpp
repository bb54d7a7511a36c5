// The first stage of a tick: keeping up with colliders that have moved, and with ground that was edited.
#pragma once

#include "mover/tick.hpp"

namespace karst::detail {

/// Whether a collider near the hull has moved since the character last saw it.
bool has_motion_to_follow(const Tick& tick);

/// Takes the hull to where the changes since the last frame leave it. Says whether it has room there.
/// It may leave the hull passing through fellows that have yet to give way, which is to end with the tick.
bool keep_up(Tick& tick);

/// The part of that which gets out of any solid that the hull overlaps now. Says whether it could.
bool make_room(Tick& tick);

/// What the character stands on or slides on before it moves itself. Nothing if it is on its way up from that.
Footing regain_footing(Tick& tick);

/// Whether a character in the air that touches walkable ground is only passing it.
bool passes_by(const Tick& tick, const Face& ground);

}  // namespace karst::detail
