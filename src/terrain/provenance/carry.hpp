// Carries provenance from one terrain to another: to a piece that is cut off, back with a stamp, and in a restore.
// After a failure the receiver's provenance is valid but incomplete, so each is for a terrain that can be thrown away.
#pragma once

#include "karst/transform.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// Gives a new piece the textures and the original edges that its ground has in `source`, where its chunk (0, 0) is
/// `home`. Its back wall is its own ground.
Status inherit_provenance(Terrain& piece, const State& source, ChunkId home);

/// Gives the ground that a draft has gained, by being filled with a body, the body's textures and dug edges.
Status stamp_provenance(Terrain& draft, const TerrainView& ground, const TerrainView& body, const Pose& pose);

/// Gives a state the provenance of another, in its own allocator's memory.
[[nodiscard]] bool copy_provenance(State& state, const State& other, ChunkPool& pool);

/// Makes every open edge original and, unless it is to be kept, the back wall the ground as it is. Changes nothing if
/// it fails.
Status make_edges_original(Terrain& terrain, bool keep_wall);

}  // namespace karst::detail
