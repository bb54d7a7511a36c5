// The mesh of a usual chunk, one material at a time, with no allocation.
#pragma once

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
    return {{out_->vertices.data(), vertex_count_},
            {out_->indices.data(), index_count_},
            {parts_.data(), part_count_},
            {borders_.data(), border_count_}};
  }

 private:
  static constexpr std::size_t most_materials = 6;

  struct Triangles {
    RingColumn<Point> vertices;
    std::array<std::uint32_t, 3 * RingTriangulator::triangles_per_edge * most_ring_edges + ring_block> indices;
  };

  /// The first part of an earlier mesh of several materials. An edit within a chunk's other materials, such as a dig in
  /// what was just painted, leaves its rings as they were, and its triangles then stay where they are.
  struct KeptPart {
    /// Keeps those rings in place of its own, and says whether the triangles are theirs already. It pads the rings.
    template <class L>
    bool replace(Point new_origin, RingEdges& new_rings);

    Point origin;
    std::size_t index_count = 0;  ///< 0 if no triangles are kept.
    RingEdges rings{};
    Triangles triangles;
  };

  /// These two fill `outline_`, and add a border for the left of each edge that needs one. Inner edge i has border i.
  void add_inner_edges(std::span<const ChunkEdge> edges);
  bool add_sides(const Chunk& chunk, const std::array<const Chunk*, 4>& neighbours, std::int32_t size);

  /// Adds a border for the right of each edge that has ground there too.
  template <class L>
  void add_right_borders(std::size_t inner_edges);

  /// For a chunk of several materials.
  bool add_parts(ChunkId id, const Chunk& chunk);
  /// Copies a material's edges to `selected_`, turned to have it on their left.
  template <class L>
  void select(MaterialId material);
  bool add_part(RingEdges& rings, MaterialId material);
  /// Takes into the mesh that many more of the vertices and indices at `out_`.
  void list_part(MaterialId material, std::size_t vertices, std::size_t indices);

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
  Triangles* out_ = nullptr;  ///< `sole_`, or those in one of `kept_`.
  Triangles sole_;
  std::array<BorderEdge, 2 * most_ring_edges> borders_;
  std::array<MeshPart, most_materials> parts_;
  /// By whether a chunk's x and y are odd, so that each of four chunks round a corner has its own.
  std::array<KeptPart, 4> kept_;
};

}  // namespace karst::detail
