// Getting a character past an overhang that a rope is reeling it into. An overhang stops a jump dead. It must not stop
// a haul, or the rope would hold the character against it for good.
#pragma once

#include <optional>
#include <span>

#include "karst/mover.hpp"

namespace karst::detail {

/// The way that the character at the end of a line goes in place of its `pull`, given what a step by that ran into.
/// Nothing if that was no overhang. It uses the mover, and so ends the life of its contacts.
Result<std::optional<Point>> way_past_overhang(Mover& mover, const World& world, const Character& character,
                                               std::span<const Point> line, Point pull, bool drop);

}  // namespace karst::detail
