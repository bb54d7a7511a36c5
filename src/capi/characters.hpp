// A character as the caller keeps it.
#pragma once

#include "karst/c/mover.h"
#include "karst/character.hpp"

namespace karst::capi {

inline Velocity from_c(const karst_velocity& velocity) { return {Speed(velocity.x), Speed(velocity.y)}; }
inline karst_velocity to_c(Velocity velocity) { return {velocity.x.fine, velocity.y.fine}; }

Result<Character> read_character(const karst_character& character);
karst_character to_c(const Character& character);
/// Writes what a tick can change: all but the hull and the options.
void write_motion(const Character& from, karst_character& to);

}  // namespace karst::capi
