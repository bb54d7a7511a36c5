// The part of a save that is not chunks: the chunk size, the options and the materials.
#pragma once

#include "save/bytes.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

void write_options(ByteWriter& out, const State& state);
void write_materials(ByteWriter& out, const State& state);

/// An empty terrain with the chunk size and the options.
Result<Terrain> read_options(ByteReader& in, Allocator* allocator);
/// Replaces the materials of an empty terrain, and which of them count as used.
Status read_materials(ByteReader& in, Terrain& terrain);

}  // namespace karst::detail
