// Welding by vertex clustering, with a result that depends only on the vertices nearby.
//
// Some vertices are kept, no two of them closer than the spacing, and every other moves onto the nearest kept one.
// Every chunk applies the same map, so a closed outline stays closed, and each edge either vanishes or is long enough.
//
// A greedy choice in one global order could carry a change along a whole outline. Here the plane is cut into cells
// as wide as the spacing, in four colours, and the choice goes colour by colour. Cells of one colour are too far
// apart to interact, so a cell depends only on neighbours of earlier colours: three cells deep at most.
#pragma once

#include <array>
#include <cstdint>

#include "physics/colliders/link_graph.hpp"

namespace karst::detail {

constexpr bool closer_than(Point a, Point b, std::int64_t distance) { return dot(a - b, a - b) < distance * distance; }

class Welder {
 public:
  Welder(LinkGraph& graph, Length spacing, Allocator* allocator)
      : graph_(graph), spacing_(spacing.units()), cells_(allocator), candidates_(allocator) {}

  /// How far from a vertex the vertices that decide its place can lie.
  static constexpr std::int32_t reach(Length spacing) { return 5 * spacing.units(); }

  /// To be called whenever the graph is attached.
  void clear() {
    cells_.clear();
    failed_ = false;
  }
  /// Whether memory ran out, here or in the graph.
  [[nodiscard]] bool failed() const { return failed_ || graph_.failed(); }

  /// Where a vertex of the graph goes.
  Point weld(Point vertex);

 private:
  /// Any four points of a cell include two that are closer than its width.
  struct Kept {
    std::array<Point, 3> points{};
    std::uint32_t count = 0;
  };

  bool stands_alone(Point vertex);
  Kept kept_in(Point cell);

  LinkGraph& graph_;
  std::int32_t spacing_;
  KeyMap<Kept> cells_;
  Array<Point> candidates_;
  bool failed_ = false;
};

}  // namespace karst::detail
