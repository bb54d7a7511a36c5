// The cut: the overlay of a brush on a chunk in the usual case, where the two outlines only cross or share corners.
//
// The brush may have any shape. The cut looks only at the ground's edges near it, and keeps the others as they are:
//
//  1. Each edge of the ground is split where it crosses the brush's outline. Its parts inside the brush get the mapped
//     materials on both sides, and vanish if those are the same.
//  2. The brush's outline is followed, and split at the same crossings. A part of it becomes an edge if the map changes
//     the material that it runs through, which is then on its outer side.
//  3. The new edges are joined where they run straight on, and spliced in among the old.
//
// The straight parts of the brush's outline are called *pieces*, to tell them from the edges of the ground.
//
// Rounding a crossing bends both edges to it. The general overlay then works out which other edges and vertices that
// disturbs. The cut only checks that there are none, and otherwise declines. So what it gives is exactly what the
// general overlay gives.
#pragma once

#include <optional>

#include "chunk/overlay/chunk_brush.hpp"
#include "core/eight_lanes.hpp"

namespace karst::detail {

struct CutResult {
  enum Outcome : std::uint8_t {
    /// The case is too hard or too large for the cut, and needs the general overlay. It is no failure.
    declined,
    /// No edge changes, and nothing was written. The chunk's base may change all the same.
    unchanged,
    done,
  };

  Outcome outcome = declined;
  /// Whether the result needs a search for slivers, which few do.
  bool suspects_slivers = false;
  /// The most `EdgeTag::error` of the ground's edges near the brush.
  std::uint8_t most_error = 0;
  /// No less than the length of the ground's edges that were crossed, and so perhaps bent.
  std::int64_t crossed_length = 0;
  /// The edges that went and came. Given for a chunk of many edges and one material, so that the new chunk can be
  /// derived from the old.
  std::optional<EdgeDifference> difference;
};

/// The room that a cut in a chunk of that many edges needs for its output.
std::size_t cut_room(std::size_t ground_edges);

/// Writes the edges to `out`, which holds `cut_room` elements, and shortens it. The difference lies in the rest of its
/// memory. The new base follows from the ground's and the brush's. The width changes only the speed.
CutResult cut_with_brush(const Chunk& ground, const ChunkBrush& brush, Array<ChunkEdge>& out,
                         LaneWidth width = fastest_width);

}  // namespace karst::detail
