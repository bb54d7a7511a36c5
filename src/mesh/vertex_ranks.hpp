// Numbers the vertices of rings in the order in which a straight line sweeps over them. The numbers of an edge's two
// ends also say which edge follows it, so this both sorts the rings and links them.
#pragma once

#include "mesh/ring_edges.hpp"

namespace karst::detail {

/// How many vertices the line meets before each end of an edge.
struct EdgeRanks {
  std::uint16_t end;
  std::uint16_t start;
};

/// Ranks the edges from `first` on, with numbers that start at `first`. False if two of them start at the same point.
/// Which way the line moves depends on those edges, and on nothing else. It pads the rings.
[[nodiscard]] bool rank_vertices(RingEdges& rings, std::size_t first, RingColumn<EdgeRanks>& ranks);

}  // namespace karst::detail
