// Reading the chunk records of a save or a delta into a terrain, with every check on their ground.
#pragma once

#include "save/bytes.hpp"
#include "terrain/edit/rewrite.hpp"

namespace karst::detail {

/// Reads to the end. On failure the terrain holds some of the chunks, and is to be thrown away.
Status load_chunks(ByteReader& in, Terrain& terrain, const LoadOptions& options);

/// Why a chunk's materials and layers do not suit a state, or null if they do.
const char* material_fault(const ChunkRewrite& chunk, const State& state);

}  // namespace karst::detail
