// Shamos and Hoey's sweep over the edges of one chunk. Unlike `Sweep`, it takes edges that may not be valid.
//
// The edges on the sweep line are kept in a gap buffer. Within one column the gap only moves up, so an edge is moved
// at most twice for each of a chunk's 2^14 columns, whatever the input.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/sort.hpp"
#include "geometry/edge.hpp"

namespace karst::detail {

class AdjacentEdges {
 public:
  /// Stands for the outside, below the lowest edge and above the highest.
  static constexpr std::uint32_t none = UINT32_MAX;

  enum class Outcome : std::uint8_t { done, stopped, vertex_within_edge, no_memory };

  explicit AdjacentEdges(Allocator* allocator) : ends_(allocator), line_(allocator) {}

  /// Calls visit(vertex, below, above) with the indices of each pair that becomes adjacent, until it returns false,
  /// which it must if they cross. The edges are in strict sweep order. `below` has the space between them on its left.
  template <class Visit>
  Outcome run(std::span<const Edge> edges, Visit&& visit) {
    if (!start(edges)) return Outcome::no_memory;
    std::uint32_t next = 0;
    for (const Point* end = ends_.begin(); end != ends_.end();) {
      const Point vertex = next < edges.size() ? std::min(edges[next].a, *end) : *end;
      move_gap(edges, vertex);
      for (; end != ends_.end() && *end == vertex; ++end) {
        if (above() == none || edges[above()].b != vertex) return Outcome::vertex_within_edge;
        ++high_;
      }
      if (above() != none && orient(edges[above()].a, edges[above()].b, vertex) == 0)
        return Outcome::vertex_within_edge;
      for (; next < edges.size() && edges[next].a == vertex; ++next) {
        if (!visit(vertex, below(), next)) return Outcome::stopped;
        line_[low_++] = next;
      }
      if (!visit(vertex, below(), above())) return Outcome::stopped;
    }
    return Outcome::done;
  }

 private:
  bool start(std::span<const Edge> edges) {
    if (!ends_.resize_for_overwrite(edges.size()) || !line_.resize_for_overwrite(edges.size())) return false;
    std::transform(edges.begin(), edges.end(), ends_.begin(), [](const Edge& edge) { return edge.b; });
    sort_compactly(ends_.begin(), ends_.end(), [](Point a, Point b) { return order_key(a) < order_key(b); });
    low_ = 0;
    high_ = edges.size();
    return true;
  }

  /// Leaves exactly the edges that pass under the vertex below the gap.
  void move_gap(std::span<const Edge> edges, Point vertex) {
    const auto under = [&](std::uint32_t i) { return orient(edges[i].a, edges[i].b, vertex) > 0; };
    std::uint32_t* const low = line_.data() + low_;
    std::uint32_t* const high = line_.data() + high_;
    const std::size_t gap = high_ - low_;
    if (low_ > 0 && !under(below())) {
      std::uint32_t* const first = std::partition_point(line_.data(), low, under);
      if (gap > 0) std::copy_backward(first, low, high);
      low_ -= static_cast<std::size_t>(low - first);
    } else {
      std::uint32_t* const last = std::partition_point(high, line_.end(), under);
      if (gap > 0) std::copy(high, last, low);
      low_ += static_cast<std::size_t>(last - high);
    }
    high_ = low_ + gap;
  }

  [[nodiscard]] std::uint32_t below() const { return low_ > 0 ? line_[low_ - 1] : none; }
  [[nodiscard]] std::uint32_t above() const { return high_ < line_.size() ? line_[high_] : none; }

  Array<Point> ends_;
  /// From the lowest edge to the highest: [0, low_), then [high_, size).
  Array<std::uint32_t> line_;
  std::size_t low_ = 0;
  std::size_t high_ = 0;
};

}  // namespace karst::detail
