// What a character touches, and how hard it hits.
#pragma once

#include "mover/speeds.hpp"
#include "mover/tick.hpp"

namespace karst::detail {

/// How fast the solid of a face that the hull touches is moving there.
Velocity velocity_of(const Tick& tick, const Face& face);

/// Lists a face that the hull touches where it is now.
void note_contact(Tick& tick, const Face& face);
/// The same for a wall, a ceiling or a steep slope that it has run into at its `attempt`, which also measures the blow.
/// Says whether that is a new hit, and not a lean.
bool note_hit(Tick& tick, const Face& face);
/// Reports that it has come down on a face at its `attempt`.
void note_landing(Tick& tick, const Face& face);

/// What is too steep to walk on, within a distance to one side.
std::optional<Face> wall_beside(Tick& tick, Point side, std::int32_t reach);
/// Ends a tick: notes the walls that the character touches, and what it pushes.
void feel_walls(Tick& tick);

}  // namespace karst::detail
