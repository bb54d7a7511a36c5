// The mesh of a usual chunk, from the rings of each of its materials, with no allocation.
#pragma once

#include "chunk/storage/local_lanes.hpp"
#include "karst/mesh.hpp"
#include "mesh/ring_triangulator.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

class RingMesher {
 public:
  /// It declines a chunk with too many edges or materials, and one where a material's outline passes a point twice.
  [[nodiscard]] bool build(const State& state, ChunkId id, const Chunk& chunk);

  /// What `build` has just made.
  [[nodiscard]] Mesh mesh() const {
    return {{vertices_.data(), vertex_count_},
            {indices_.data(), index_count_},
            {parts_.data(), part_count_},
            {borders_.data(), border_count_}};
  }

 private:
  static constexpr std::size_t most_materials = 6;

  // These fill `outline_`, and add a border for each side of an edge that needs one. Inner edge i has border i for its
  // left.
  template <class L>
  void add_inner_lanes(std::size_t first, const EdgeLanesOf<L>& edges, Point origin);
  void add_edges_of_sole(std::span<const ChunkEdge> edges);
  /// Says how many of the edges have ground on both sides.
  template <class L>
  std::size_t add_edges_of_several(std::span<const ChunkEdge> edges);
  /// False if the outline might then have more than `room` edges.
  bool add_sides(const Chunk& chunk, const std::array<const Chunk*, 4>& neighbours, std::int32_t size,
                 std::size_t room);

  /// For a chunk of several materials.
  template <class L>
  bool add_parts(const Chunk& chunk);
  /// Appends a material's edges to `selected_`, turned to have it on their left.
  template <class L>
  void select(MaterialId material);
  void triangulate(const RingEdges& rings);

  Point origin_;
  /// The inner edges and the solid stretches of the sides, each with ground on its left.
  RingEdges outline_;
  /// For each of those, left | right << 8. Beyond a side lies `no_material`.
  alignas(16) RingColumn<std::uint32_t> materials_;
  RingEdges selected_;
  RingTriangulator triangulator_;

  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
  std::size_t border_count_ = 0;
  std::size_t part_count_ = 0;
  RingColumn<Point> vertices_;
  std::array<std::uint32_t, 3 * RingTriangulator::triangles_per_edge * most_ring_edges> indices_;
  std::array<BorderEdge, 2 * most_ring_edges> borders_;
  std::array<MeshPart, most_materials> parts_;
};

}  // namespace karst::detail
