// Welding by vertex clustering, with a result that depends only on the vertices nearby.
//
// Some vertices are kept, no two of them closer than the spacing, and every other moves onto the nearest kept one.
// All links that meet at a vertex move with it, so a closed outline stays closed, and each link either collapses to a
// point or is long enough.
//
// The choice is greedy: vertices take turns, and one is kept unless an earlier kept one is too close. With turns by
// position alone, one new vertex could change the choice along a whole outline. So the plane is cut into cells as wide
// as the spacing, in four colours, and turns go colour by colour. Cells of one colour are too far apart to interact, so
// a cell depends only on neighbours of earlier colours: three cells deep at most.
#pragma once

#include <cstdint>

#include "physics/outline/link_graph.hpp"

namespace karst::detail {

constexpr bool closer_than(Point a, Point b, std::int64_t distance) { return dot(a - b, a - b) < distance * distance; }

/// Nearly every vertex has no other within the spacing. It is kept, and affects none. So only where a crowded vertex
/// comes or goes is anything welded again.
class Welder {
 public:
  Welder(Length spacing, Allocator* allocator) : spacing_(spacing.units()), spots_(allocator), affected_(allocator) {}

  [[nodiscard]] std::int32_t spacing() const { return spacing_; }

  /// Makes room for a change of so many links, whose ids are below the limit.
  [[nodiscard]] bool reserve(std::size_t changes, std::size_t id_limit) {
    return spots_.reserve(changes) && affected_.reserve(id_limit);
  }
  /// Notes that a crowded vertex came or went.
  void disturb(Point vertex) { spots_.push_reserved(vertex); }
  /// Welds again around those, and adds each link whose vertex moved to `moved`.
  void weld(LinkGraph& graph, LinkSet& moved);

 private:
  [[nodiscard]] bool goes_first(Point a, Point b) const;
  [[nodiscard]] bool is_kept(const LinkGraph& graph, Point vertex) const;
  [[nodiscard]] Point nearest_kept(const LinkGraph& graph, Point vertex) const;

  std::int32_t spacing_;
  Array<Point> spots_;
  LinkSet affected_;
};

}  // namespace karst::detail
