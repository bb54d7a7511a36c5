// The quick way to keep a chunk's list of original edges when a convex brush lays ground in it.
//
// The general way compares all the chunk's open edges with the list, before and after. But only two things happen to
// the list: it loses what lies under the brush, and it gains the new edges along the brush's outline. For a convex
// brush both follow from how deep an edge's ends lie behind each of its sides.
//
// That does not settle the cases in which the outline runs along an edge that was there before, so it declines those.
#pragma once

#include "terrain/provenance/open_edges.hpp"

namespace karst::detail {

/// A fill or a place in one chunk, which has moved no edge but by rounding, and has opened none along a side.
struct ConvexLaying {
  const Shape& brush;
  Point origin;  ///< Of the chunk.
  std::int32_t size;
  const Chunk& before;
  const Chunk& after;
};

/// Replaces `out` with the original edges after the edit, given those before it. False if it declines, as it does for a
/// brush that is not convex.
Result<bool> amend_original_edges(const ConvexLaying& laying, std::span<const OpenEdge> original, Array<OpenEdge>& out);

}  // namespace karst::detail
