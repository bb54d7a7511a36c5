// Leading an edge of a layer over one more vertex, without changing the topology.
#pragma once

#include <span>

#include "chunk/storage/chunk.hpp"

namespace karst::detail {

/// Whether a box meets that of a segment with a < b.
constexpr bool box_meets(const Box& box, Point a, Point b) {
  return (a.x <= box.max.x) & (b.x >= box.min.x) & ((a.y <= box.max.y) | (b.y <= box.max.y)) &
         ((a.y >= box.min.y) | (b.y >= box.min.y));
}

/// Whether a closed triangle with area holds a point.
constexpr bool in_triangle(Point a, Point b, Point c, Point p) {
  const int turn = sign(orient(a, b, c));
  return turn * orient(a, b, p) >= 0 && turn * orient(b, c, p) >= 0 && turn * orient(c, a, p) >= 0;
}

/// Replaces edges[index] with two edges that meet at `apex`, the second one appended, if the triangle that they span
/// has area and is clear of the chunk's sides and of all other edges. There must be room for one more edge.
/// Returns whether it did. The edges, in local coordinates, need not be in sweep order and do not stay in it.
bool try_detour(Array<Edge>& edges, std::size_t index, Point apex, std::int32_t size);

/// Copies a layer's edges, with room for as many again.
[[nodiscard]] bool expand(Layer layer, Array<Edge>& out);

/// Sorts inner edges, drops those with one label on both sides, joins collinear ones, and replaces `out` with them.
[[nodiscard]] bool contract(Array<Edge>& edges, Array<ChunkEdge>& out);

}  // namespace karst::detail
