// Working copies of a terrain, for changes of several steps that must happen all at once or not at all.
#pragma once

#include "chunk/storage/chunk_pool.hpp"
#include "terrain/edit_record.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// The options without snapping or simplification, under which an edit does no more than round its crossings.
constexpr TerrainOptions draft_options(const TerrainOptions& options) {
  return {units(1), Length(), options.max_edit_chunks};
}

/// A terrain that shares all that a state points to. Takes constant time.
Result<Terrain> create_from(const State& state);

/// An empty terrain with a state's materials, chunk size and allocator.
Result<Terrain> create_like(const State& state, const TerrainOptions& options);

/// A copy with `draft_options`.
Result<Terrain> create_draft(const Terrain& terrain);

/// An edit that takes its shape as it is. Otherwise a convex brush is grown if it is a hairline, and ignored if it only
/// grazes the ground, either of which would make or lose area.
Result<EditReport> edit_verbatim(Terrain& draft, EditKind kind, ShapeArg shape, MaterialId material = no_material);

/// Fails with `too_large` if an edit with the shape would, so that a call of several steps can refuse before the first.
Status check_edit_size(const State& state, const Shape& shape);

/// Gives a terrain the ground of its draft, and reports as an edit does. Costs what differs.
Result<EditReport> commit_draft(Terrain& terrain, const Terrain& draft, const EditScope& scope = {});

/// A copy in the pool's own memory, for a chunk whose allocator may not outlive the pool's.
ChunkRef copy_chunk(ChunkPool& pool, const Chunk& chunk, std::int32_t size);

}  // namespace karst::detail
