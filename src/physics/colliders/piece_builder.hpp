// One chunk's convex pieces. The chunk's triangles are grouped into *lumps* that hang together, and a lump that lies
// within the chunk and is too small is left out. The rest are merged into convex polygons, which `PieceFitter` brings
// within the engine's limits.
#pragma once

#include <cstdint>

#include "core/disjoint_sets.hpp"
#include "mesh/chunk_mesher.hpp"
#include "physics/colliders/piece_fitter.hpp"

namespace karst::detail {

class PieceBuilder {
 public:
  PieceBuilder(const GroundColliderOptions& options, Allocator* allocator)
      : options_(options),
        meshes_(allocator),
        open_edges_(allocator),
        lumps_(allocator),
        twice_areas_(allocator),
        indices_(allocator) {}

  /// Depends on the chunk and the four beside it.
  [[nodiscard]] bool build(const TerrainView& terrain, ChunkId id, ColliderList& out);

 private:
  bool find_open_edges(const Mesh& mesh);
  bool find_lumps(const Mesh& mesh, const Box& square);
  bool select_triangles(const Mesh& mesh, const MeshPart& part);

  const GroundColliderOptions& options_;
  ChunkMesher meshes_;
  Array<OpenEdge> open_edges_;
  /// The vertices of triangles that hang together, and at the root of each such lump, its area.
  DisjointSets lumps_;
  Array<std::int64_t> twice_areas_;
  Array<std::uint32_t> indices_;
};

}  // namespace karst::detail
