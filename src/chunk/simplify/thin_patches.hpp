// Giving the patches of a crowded chunk that are too thin to see to a material beside them.
//
// Chords keep the topology, so the stripes and chips that slow repainting leaves would stay for ever, and so would
// those of a dig and a fill that take turns. Here they only change their material. No vertex moves, and no solid goes.
//
// A patch, or a finger of a wide one, goes to an *heir*: a material whose true outline is within the tolerance of all
// of it. The edges that stay record what the heir has gained. There are two cases.
//
//  - In a *grating*, many thin stripes lie side by side. Each goes to a thin one of higher rank beside it, so the same
//    material wins every time, and they end up as one patch. Indestructible ground ranks highest, then hazards, then
//    the others by their ids, and empty space last. What is thin on purpose, such as a wall or a slit, comes alone.
//  - Any other thin patch of ordinary ground goes to ordinary ground that encloses it, or that the edit lays down. It
//    stays if it may be there on purpose, as a coat against empty space or an axis-aligned vein may, or if it may be
//    the tip of a wide one beyond a seam.
//
// An edge that a brush cuts away takes its record along. If any neighbour would do as an heir, the ground behind a
// brush that trembles as it creeps could therefore take stripe after stripe, and follow it.
#pragma once

#include "chunk/overlay/chunk_brush.hpp"

namespace karst::detail {

struct Merged {
  /// It lies in the chunk if nothing was merged.
  Layer layer;
  bool had_grating = false;
};

/// The chunk's ground with its thin patches merged, in `out`. With `needs_grating`, a chunk that has none stays as it
/// is.
Result<Merged> merge_thin_patches(const Chunk& chunk, const ChunkBrush& brush, bool needs_grating,
                                  Array<ChunkEdge>& out);

}  // namespace karst::detail
