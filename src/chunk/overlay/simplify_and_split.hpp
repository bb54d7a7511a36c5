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

/// The layer, simplified if it is crowded and with its worn edges split, ready for a brush. The result lies in `out`.
Result<Layer> simplify_and_split(Layer layer, const ChunkBrush& brush, std::int32_t tolerance, Array<ChunkEdge>& out);

}  // namespace karst::detail
