// Keeps a chunk that is cut again and again small and true.
//
// Crowding: a layer is simplified each time it grows past another step beyond a budget of edges.
// Drift: each cut turns what is left of an edge a little about its far end, and that adds up. So a much-cut edge is
// split in quarters, which puts the far ones out of reach. The drift then grows only with the log of its length.
#pragma once

#include "chunk/overlay/chunk_brush.hpp"

namespace karst::detail {

/// Whether an edit that turned one layer into the other should be made again after `simplify_and_split`.
bool needs_simplify_and_split(const Chunk& before, const Chunk& after);

/// The chunk's layer, ready for a brush: its worn edges are split, and if it is crowded, its thin patches are merged
/// and its outlines simplified. The result lies in `out`.
Result<Layer> simplify_and_split(const Chunk& chunk, const ChunkBrush& brush, std::int32_t tolerance,
                                 Array<ChunkEdge>& out);

}  // namespace karst::detail
