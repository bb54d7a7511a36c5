// Indestructible ground must not wear, yet every cut that crosses its edge would bend that edge by rounding.
// So a chunk that has both kinds of ground keeps each in a layer of its own. Edits change only the soft layer, and
// what the chunk shows is the hard layer laid over it anew: its rounding never adds up. Where the two kinds meet, the
// soft layer's edge is *tucked* a little way under the hard ground, so that no cut can open a gap between them.
#pragma once

#include "chunk/storage/chunk_pool.hpp"

namespace karst::detail {

struct ChunkLayers {
  const Chunk* soft;
  const Chunk* hard;
};

/// A chunk's own layers, or the chunk itself as one of them and the empty chunk as the other.
ChunkLayers layers_of(const Chunk& chunk, const MaterialSet& indestructible);

/// The chunk of only the hard, or only the soft, materials of a layer.
ChunkRef extract(ChunkPool& pool, Layer layer, const MaterialSet& indestructible, bool hard, std::int32_t size);

/// Whether a layer holds a material that is in the set, or, with `in_set` false, one that is not.
bool holds(Layer layer, const MaterialSet& set, bool in_set);

/// A chunk that shows `visible` in place of `before`, with layers taken from it if it needs them. The hard layer of
/// `before` is kept where the indestructible ground looks the same.
ChunkRef make_layered(ChunkPool& pool, Layer visible, const Chunk& before, const MaterialSet& indestructible,
                      std::int32_t size);

}  // namespace karst::detail
