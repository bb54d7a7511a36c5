// A character as the caller keeps it.
#pragma once

#include "karst/c/mover.h"
#include "karst/character.hpp"

namespace karst::capi {

Result<Character> read_character(const karst_character& character);
karst_character to_c(const Character& character);
/// Writes what a tick can change: all but the hull and the options.
void write_motion(const Character& from, karst_character& to);

}  // namespace karst::capi
