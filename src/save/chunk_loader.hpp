// Reading the chunk records of a save or a delta into a terrain, with every check on their ground.
#pragma once

#include "save/bytes.hpp"
#include "terrain/edit/rewrite.hpp"

namespace karst::detail {

/// Says why a chunk's materials and layers do not suit a state, or gives null if they do.
using ChunkFault = const char* (*)(const ChunkRewrite& chunk, const State& state);

/// The rules for ground, and the looser ones for the back wall.
const char* material_fault(const ChunkRewrite& chunk, const State& state);
const char* wall_fault(const ChunkRewrite& chunk, const State& state);

/// Reads one list of records. On failure the terrain holds some of the chunks, and is to be thrown away.
/// `ground` is given if the terrain stands for a back wall.
Status load_chunks(ByteReader& in, Terrain& terrain, const LoadOptions& options, const ChunkTree* ground = nullptr);

ChunkRewrite as_rewrite(ChunkId id, const Chunk& chunk);

/// The ids from 1 to `count`.
MaterialSet first_ids(int count);

}  // namespace karst::detail
