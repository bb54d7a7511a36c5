// Where to lift a character that is buried too deep for the mover to push it out.
#pragma once

#include <optional>

#include "mover/surroundings.hpp"

namespace karst::godot {

/// The move that takes a box, in the character's frame, clear of a terrain. There is none if the box is clear already,
/// or is shut in by indestructible ground. A terrain that `is_moving` crushes what it overlaps, until that is half in.
std::optional<Vector2> find_way_out(const NearGround& ground, const Rect2& box, bool is_moving);

}  // namespace karst::godot
