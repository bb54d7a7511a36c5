// Boxes around runs of a big shape's edges, halved down to leaves. Neighbours in a ring are neighbours in the plane, so
// nothing is sorted. Edge i leads from point i to the next point of its ring.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "karst/shape.hpp"

namespace karst::detail {

/// The edges from `first` up to `last`, and the index of their box. Boxes are stored parent first.
struct EdgeNode {
  static constexpr std::uint32_t leaf_edges = 16;

  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::uint32_t box = 0;

  [[nodiscard]] constexpr std::uint32_t leaves() const { return (last - first + leaf_edges - 1) / leaf_edges; }
  [[nodiscard]] constexpr bool is_leaf() const { return leaves() == 1; }
  [[nodiscard]] constexpr EdgeNode low_half() const { return {first, first + leaves() / 2 * leaf_edges, box + 1}; }
  [[nodiscard]] constexpr EdgeNode high_half() const { return {low_half().last, last, box + leaves() / 2 * 2}; }
};

/// The boxes that a shape with so many points has. A small one has none.
constexpr std::size_t edge_tree_size(std::size_t points) {
  return points <= 32 ? 0 : 2 * std::size_t{EdgeNode{0, static_cast<std::uint32_t>(points)}.leaves()} - 1;
}

/// The ring that holds a point.
inline const Ring* ring_of(std::span<const Ring> rings, std::uint32_t point) {
  return &*std::partition_point(rings.begin(), rings.end(),
                                [point](const Ring& r) { return r.first + r.count <= point; });
}

/// Calls visit(from, to) for a node's edges until it returns false, and says whether it never did.
template <class Visit>
bool for_each_edge_of(EdgeNode node, std::span<const Point> points, std::span<const Ring> rings, Visit&& visit) {
  std::uint32_t i = node.first;
  for (const Ring* ring = ring_of(rings, i); i < node.last; ++ring) {
    const std::uint32_t end = ring->first + ring->count;
    for (; i < std::min(end, node.last); ++i)
      if (!visit(points[i], points[i + 1 < end ? i + 1 : ring->first])) return false;
  }
  return true;
}

/// Fills in the boxes of a node and all below it, and returns the node's.
inline Box build_edge_tree(EdgeNode node, std::span<const Point> points, std::span<const Ring> rings, Box* boxes) {
  Box box;
  const auto include = [&box](Point a, Point b) {
    box.include(a);
    box.include(b);
    return true;
  };
  if (node.is_leaf()) {
    for_each_edge_of(node, points, rings, include);
  } else {
    for (const EdgeNode half : {node.low_half(), node.high_half()}) {
      const Box part = build_edge_tree(half, points, rings, boxes);
      include(part.min, part.max);
    }
  }
  return *::new (boxes + node.box) Box(box);
}

}  // namespace karst::detail
