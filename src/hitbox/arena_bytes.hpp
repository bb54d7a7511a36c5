// An arena as bytes.
#pragma once

#include "hitbox/fighter.hpp"
#include "save/bytes.hpp"

namespace karst::detail {

void write_arena(ByteWriter& out, const ArenaState& arena);
/// Reads into a new state, which is to be thrown away on failure.
Status read_arena(ByteReader& in, ArenaState& arena);

}  // namespace karst::detail
