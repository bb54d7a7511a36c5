// The overlay of a convex brush on a chunk, for the usual case in which the two outlines only cross.
//
// It visits the edges that the brush's half-planes do not settle, and keeps the others as they are. Where rounding
// could bend an edge at anything but its own crossings, or outlines touch, it declines. So what it gives is exactly
// what the general overlay gives.
#pragma once

#include "chunk/overlay/rule.hpp"
#include "chunk/storage/chunk.hpp"

namespace karst::detail {

enum class CutOutcome : std::uint8_t {
  declined,
  unchanged,
  done,
  needs_joining,  ///< Done, but for collinear edges that may have to be joined.
};

/// The most edges that a cut adds.
inline constexpr std::size_t most_cut_edges = 192;

/// `brush` is a span of a convex shape, as `BrushSplitter` gives it. The edges go to `out`, which has room for the
/// ground's and `most_cut_edges` more; the base follows from the two bases.
CutOutcome convex_cut(const Chunk& ground, Layer brush, const MaterialMap& map, std::int32_t size,
                      Array<ChunkEdge>& out);

}  // namespace karst::detail
