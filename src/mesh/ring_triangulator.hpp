// Triangulates small regions, each of one material and given as directed edges of which no two start at the same point.
//
// A line sweeps over the vertices; call its way left to right. A floor is an edge that runs that way, and so has the
// region above it; the others are ceilings. Look along the line from each vertex, into the region, to the first edge.
// That edge and all the vertices that see it form a monotone mountain, with the edge as its base, and the mountains
// tile the region (Fournier and Montuno, 1984). The highest peak of a mountain is always an ear. So each peak makes one
// triangle, with the nearest lower peak, or end of the base, on either hand.
//
// Most vertices take the same steps, on a floor or a ceiling, convex or reflex, and nothing is left to do where an edge
// ends. That is the point of the method: a mispredicted branch costs as much as all those steps.
#pragma once

#include <span>

#include "mesh/vertex_ranks.hpp"

namespace karst::detail {

class RingTriangulator {
 public:
  /// No edge adds more.
  static constexpr std::size_t triangles_per_edge = 2;

  /// Takes the edges from `first` on as a region, and numbers their vertices in sweep order, after those of the regions
  /// before. So one sweep meets the regions in turn. False if two of the edges start at the same point.
  [[nodiscard]] bool add_region(RingEdges& rings, std::size_t first) { return rank_vertices(rings, first, ranks_); }
  /// Writes the vertices of all those regions, with up to a block of padding, and their triangles. Returns how many
  /// indices those are. Every vertex is used.
  std::size_t triangulate(const RingEdges& rings, Point origin, Point* vertices, std::uint32_t* indices);
  /// How many of those indices come before a later region's, given its `first`.
  [[nodiscard]] std::size_t indices_before(std::size_t vertex) const;

 private:
  /// Lanes are stored unsigned. Normals and heights stand for signed values, and their arithmetic wraps.
  using Column = RingColumn<std::uint32_t>;
  using PeakColumn = std::array<std::uint32_t, (1 + triangles_per_edge) * std::tuple_size_v<Column>>;

  void link(const RingEdges& rings);
  template <class L>
  void prepare_sweep(Point origin, Point* vertices);
  std::uint32_t* pass(std::size_t vertex, std::uint32_t* out);
  void finish_triangles(std::uint32_t* indices, const std::uint32_t* end);

  /// Notes that two edges face each other across the region.
  void face(std::size_t edge, std::size_t other);
  [[nodiscard]] std::int32_t height_over(std::size_t edge, std::size_t vertex) const;
  [[nodiscard]] std::size_t floor_under(std::size_t vertex) const;
  /// Whether the triangles' areas are positive, and add up to that of the rings. For assertions.
  [[nodiscard]] bool is_covered_by(std::span<const std::uint32_t> indices) const;

  std::size_t count_ = 0;  ///< Of the vertices, and of the edges.
  std::size_t peak_count_ = 0;
  alignas(16) RingColumn<EdgeRanks> ranks_;

  // The rings, by vertex. An edge has the number of the vertex that it leaves.
  alignas(16) RingColumn<Local> at_;
  alignas(16) RingColumn<Local> previous_at_;
  alignas(16) RingColumn<Local> next_at_;
  alignas(16) Column previous_;
  alignas(16) Column next_;

  // What the sweep needs of each vertex.
  alignas(16) Column x_;
  alignas(16) Column y_;
  /// The sign bit is set if it sees an edge. Only the convex corners where the outline turns back do not.
  alignas(16) Column sees_;
  /// The edge that the line leaves there, or all ones if the outline turns back.
  alignas(16) Column passed_;
  /// The edge that the line enters there. Where it enters two, that is the floor.
  alignas(16) Column entered_;

  // What it needs of each edge.
  alignas(16) Column normal_x_;
  alignas(16) Column normal_y_;
  alignas(16) Column is_ceiling_;
  alignas(16) Column right_end_;
  /// While the line crosses the edge: the edge that faces it across the region.
  alignas(16) Column across_;
  /// Its mountain's latest peak, which tops a stack of ever lower ones.
  alignas(16) Column top_;

  // The peaks. The first `count_` stand for the left end of each edge, which is the bottom of its stack.
  // One follows for each triangle.
  alignas(16) PeakColumn height_;
  alignas(16) PeakColumn vertex_;
  alignas(16) PeakColumn under_;
};

}  // namespace karst::detail
