// Triangulates one chunk at a time, in memory that it reuses.
#pragma once

#include "geometry/triangulate/monotone.hpp"
#include "karst/mesh.hpp"
#include "mesh/ring_mesher.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

class ChunkMesher {
 public:
  explicit ChunkMesher(Allocator* allocator)
      : rim_(allocator),
        edges_(allocator),
        borders_(allocator),
        parts_(allocator),
        grouped_(allocator),
        triangulator_(allocator) {}

  /// Valid until the next call.
  Result<Mesh> build(const State& state, ChunkId id);
  /// The same ground by the general sweep, which `build` keeps for the chunks that `RingMesher` declines.
  Result<Mesh> build_by_sweep(const State& state, ChunkId id);

 private:
  bool gather(const State& state, ChunkId id, const Chunk& chunk);
  bool group_by_material();

  Array<Edge> rim_;    ///< The solid stretches of the sides.
  Array<Edge> edges_;  ///< Those and the inner edges, in sweep order.
  Array<BorderEdge> borders_;
  Array<MeshPart> parts_;
  Array<std::uint32_t> grouped_;
  Triangulator triangulator_;
  RingMesher rings_;
};

}  // namespace karst::detail
