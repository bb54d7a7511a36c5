// Keeps a chunk that is cut again and again small and true.
//
// Crowding: a layer is simplified each time it grows past another step beyond a budget of edges, and when closing
// slivers has littered it.
// Drift: each cut turns what is left of an edge a little about its far end, and that adds up. So a much-cut edge is
// split in quarters, which puts the far ones out of reach. The drift then grows only with the log of its length.
#pragma once

#include "chunk/overlay/chunk_brush.hpp"

namespace karst::detail {

/// Whether an edit that turned one layer into the other, and closed slivers with so many sides, has crowded it.
bool is_crowded(const Chunk& before, const Chunk& after, std::size_t sliver_pieces);

/// Whether so many of a chunk's edges are shorter than the tolerance that nobody has drawn it so.
bool is_mostly_tiny(const Chunk& chunk, std::int32_t tolerance);

enum class Simplify : std::uint8_t { no, if_it_has_a_grating, yes };

/// The chunk's layer, ready for a brush: its worn edges are split, and as asked, its thin patches are merged and its
/// outlines simplified. The result lies in `out`.
Result<Layer> simplify_and_split(const Chunk& chunk, const ChunkBrush& brush, Simplify asked, Array<ChunkEdge>& out);

}  // namespace karst::detail
