// Giving the patches of a crowded chunk that are too thin to see to a material beside them.
//
// Chords keep the topology, so the stripes and chips that slow repainting leaves would stay for ever. Here such a patch
// only changes its material: no vertex moves, and the same ground stays solid.
//
// A patch is *thin* if all of it is within half the tolerance of its own true outline. The chunk's sides are no part of
// that, so a patch that goes on across a seam is thin only if both halves together are. It goes to an *heir*: a
// material whose true outline is within the tolerance of all of it. The edges that stay record what the heir has
// gained.
//
// An edge that a brush cuts away takes its record along. So the ground behind a brush that trembles as it creeps could
// take stripe after stripe, and follow it. Therefore the heir must enclose the patch, or have a thin patch of its own
// beside it, or be what the edit lays down. Only the second will do for a patch that may be thin on purpose, as a coat
// against empty space or an axis-aligned vein may, or that may be the tip of a wide one beyond a seam.
#pragma once

#include "chunk/overlay/chunk_brush.hpp"

namespace karst::detail {

/// The chunk's ground with its thin patches merged. It lies in `out`, or in the chunk if there are none.
Result<Layer> merge_thin_patches(const Chunk& chunk, const ChunkBrush& brush, Array<ChunkEdge>& out);

}  // namespace karst::detail
