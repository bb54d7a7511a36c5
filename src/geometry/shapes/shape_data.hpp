// What a Shape holds, and making one from rings that are known to be valid.
#pragma once

#include <span>

#include "core/object.hpp"
#include "geometry/edge.hpp"
#include "geometry/shapes/edge_tree.hpp"
#include "karst/shape.hpp"

namespace karst::detail {

/// The head of one block, followed by the rings, the points and the edge tree.
struct ShapeData {
  RefCount refs;
  bool convex = false;
  Allocator* allocator = nullptr;
  std::span<Ring> rings;
  std::span<Point> points;
  Box bounds;
  std::int64_t twice_area = 0;

  /// Null for a small shape.
  [[nodiscard]] Box* edge_tree() const {
    return edge_tree_size(points.size()) == 0 ? nullptr : reinterpret_cast<Box*>(points.data() + points.size());
  }
};

struct ShapeAccess {
  /// Null for the empty shape.
  static const ShapeData* data(const Shape& shape) { return shape.data_; }
  static Shape adopt(const ShapeData* data) {
    Shape shape;
    shape.data_ = data;
    return shape;
  }
};

/// Copies rings that already keep every promise of `Shape`. Fails only with `out_of_memory`.
Result<Shape> make_shape(std::span<const Point> points, std::span<const Ring> rings, Allocator* allocator);

/// Copies one simple ring of positive area with no repeated or straight vertex, whichever point it starts at.
/// If `reversed`, the ring is given the other way round.
Result<Shape> make_simple_shape(std::span<const Point> ring, Allocator* allocator, bool reversed = false);

/// Traces the faces that have one label in a subdivision, whose edges are in sweep order.
Result<Shape> trace_shape(std::span<const Edge> edges, std::uint8_t label, Allocator* allocator);

/// Calls visit(from, to) for each edge. The solid is on its left.
template <class Visit>
void for_each_edge(const Shape& shape, Visit&& visit) {
  const std::span<const Point> points = shape.points();
  for (const Ring& ring : shape.rings()) {
    Point from = points[ring.first + ring.count - 1];
    for (const Point to : points.subspan(ring.first, ring.count)) visit(std::exchange(from, to), to);
  }
}

}  // namespace karst::detail
