// A shape at an offset, as the exact queries read it. `TerrainSolid` has the same members.
#pragma once

#include <span>

#include "geometry/shapes/edge_tree.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/query.hpp"
#include "query/spatial/region.hpp"

namespace karst::detail {

/// A view: the shape or the points must outlive it. Its coordinates, offset included, stay below 3 * 2^28.
class ShapeSolid {
 public:
  explicit ShapeSolid(const Shape& shape, Point offset = {}) : offset_(offset) {
    const ShapeData* data = ShapeAccess::data(shape);
    if (!data) return;
    points_ = data->points;
    rings_ = data->rings;
    tree_ = data->edge_tree();
    bounds_ = moved(data->bounds, offset);
  }
  /// One simple ring of positive area, with no point repeated.
  explicit ShapeSolid(std::span<const Point> ring, Point offset = {}) : points_(ring), offset_(offset) {
    for (const Point p : ring) bounds_.include(p + offset);
  }

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] Point offset() const { return offset_; }
  /// Before the offset.
  [[nodiscard]] std::span<const Point> points() const { return points_; }
  [[nodiscard]] std::size_t ring_count() const { return rings_.empty() && !empty() ? 1 : rings_.size(); }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] Location locate(Point point) const;

  /// Calls visit(const SurfaceEdge&) once for each edge that meets the region, and perhaps for some near it, until
  /// it returns false. Says whether it never did.
  template <class Visit>
  bool for_each_edge(const Region& region, Visit&& visit) const {
    return search(
        region.focus, [&](EdgeNode, const Box& box) { return region.meets(box); },
        [&](const SurfaceEdge& edge) { return !region.meets(edge.bounds()) || visit(edge); });
  }

  /// As `for_each_edge`, but one edge is enough for each ring, and rings that leave the box may be left out.
  template <class Visit>
  bool for_each_ring_within(const Box& box, Visit&& visit) const {
    if (tree_) {
      return for_each_leaf(
          root(), box.min, [&](EdgeNode, const Box& around) { return box.meets(around); },
          [&](EdgeNode leaf) { return for_each_ring_start(leaf, box, visit); });
    }
    if (!rings_.empty()) return for_each_ring_start(root(), box, visit);
    return empty() || visit(placed(points_[0], points_[1]));
  }

 private:
  [[nodiscard]] EdgeNode root() const { return {0, static_cast<std::uint32_t>(points_.size())}; }
  [[nodiscard]] Box box_at(EdgeNode node) const { return moved(tree_[node.box], offset_); }
  [[nodiscard]] SurfaceEdge placed(Point from, Point to) const {
    return {from + offset_, to + offset_, default_material};
  }

  /// Visits every edge but those of the nodes that enter(node, box) turns down.
  template <class Enter, class Visit>
  bool search(Point focus, Enter&& enter, Visit&& visit) const {
    const Ring whole{0, root().last};
    const auto edges = [&](EdgeNode node) {
      return for_each_edge_of(node, points_, rings_.empty() ? std::span<const Ring>(&whole, 1) : rings_,
                              [&](Point from, Point to) { return visit(placed(from, to)); });
    };
    return tree_ ? for_each_leaf(root(), focus, enter, edges) : empty() || edges(root());
  }

  template <class Enter, class Visit>
  bool for_each_leaf(EdgeNode node, Point focus, Enter&& enter, Visit&& visit) const {
    if (!enter(node, box_at(node))) return true;
    if (node.is_leaf()) return visit(node);
    EdgeNode first = node.low_half();
    EdgeNode second = node.high_half();
    if (steps_to(box_at(second), focus) < steps_to(box_at(first), focus)) std::swap(first, second);
    return for_each_leaf(first, focus, enter, visit) && for_each_leaf(second, focus, enter, visit);
  }

  template <class Visit>
  bool for_each_ring_start(EdgeNode node, const Box& box, Visit& visit) const {
    const Ring* end = rings_.data() + rings_.size();
    for (const Ring* ring = ring_of(rings_, node.first); ring != end && ring->first < node.last; ++ring) {
      const SurfaceEdge edge = placed(points_[ring->first], points_[ring->first + 1]);
      if (ring->first >= node.first && box.contains(edge.from) && !visit(edge)) return false;
    }
    return true;
  }

  std::span<const Point> points_;
  std::span<const Ring> rings_;
  const Box* tree_ = nullptr;
  Box bounds_;
  Point offset_;
};

}  // namespace karst::detail
