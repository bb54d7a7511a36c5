// Sharing out the ground in a region among cells, so that the shares and the rest fit together exactly.
//
// Cutting out one cell after another would not do: each cut bends the edges that it crosses, on its own copy of them.
// So all the cuts in a chunk are rounded together, and every share is made of the same edges.
#pragma once

#include <span>

#include "islands/rewrite_list.hpp"

namespace karst::detail {

struct Partition {
  /// The destructible ground of each cell.
  Array<RewriteList> shares;
  /// What is left of the soft layer of each chunk that the region meets.
  RewriteList rest;
};

/// The cells tile the region's bounds, to within rounding. Fails as erasing the region would.
Status partition(const TerrainView& terrain, const Shape& region, std::span<const Shape> cells, Partition& out);

}  // namespace karst::detail
