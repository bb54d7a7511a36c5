// Triangulates a small region of one material, given as directed edges of which no two start at the same point.
//
// The vertices are visited in sweep order, and each cuts off the ears that it makes with the vertices behind it. What
// is left behind is a reflex chain in each face, so no ear can hold another vertex. The rings are the only structure.
#pragma once

#include <array>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

class RingTriangulator {
 public:
  static constexpr std::size_t most_edges = 511;
  /// The room for indices that each edge needs.
  static constexpr std::size_t indices_per_edge = 6;

  /// Edge i runs from from[i] to to[i], with the region on its left.
  alignas(16) std::array<Local, most_edges + 1 + 4 * lane_count> from;
  alignas(16) std::array<Local, most_edges + 1 + 4 * lane_count> to;

  /// Numbers the vertices in sweep order, and writes them. False if two edges start at the same point.
  [[nodiscard]] bool link(std::size_t count, Point origin, Point* vertices);
  /// Writes the triangles, and returns their end. Every vertex is used.
  std::uint32_t* triangulate(std::uint32_t* indices);

 private:
  /// Node i is vertex i. A bridge adds a copy of both its ends.
  static constexpr std::size_t most_nodes = 3 * most_edges;

  /// A place on a ring. Nothing is initialised.
  struct Node {
    std::int32_t x;
    std::int32_t y;
    std::array<Node*, 2> links;  ///< Its neighbour each way along the ring.
    std::uint16_t vertex;
    std::uint16_t end;           ///< The vertex at which the edge from this one ends.
    std::array<bool, 2> behind;  ///< For each way, whether the sweep meets the neighbour first.

    [[nodiscard]] Point at() const { return Point{x, y}; }
  };

  /// Each writes every start's place among them all to `ranks_`, and is false if two are the same.
  bool rank_by_counting();
  bool rank_by_buckets();
  static void join(Node& first, Node& second);
  static std::uint32_t* cut_ears(Node& tip, std::size_t way, std::uint32_t* indices);
  Node& front_behind(std::uint32_t vertex);
  std::uint32_t* bridge(Node& split, std::uint32_t* indices);

  std::size_t count_ = 0;
  std::size_t node_count_ = 0;
  alignas(16) std::array<std::uint32_t, most_edges + 1 + 4 * lane_count> ranks_;
  /// In order, those of the vertices before `floors_seen_` whose edges ran on past it.
  std::array<std::uint16_t, most_edges> floors_;
  std::size_t floor_count_ = 0;
  std::uint32_t floors_seen_ = 0;
  std::array<Node, most_nodes> nodes_;
};

}  // namespace karst::detail
