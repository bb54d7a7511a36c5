// Bands of quads along the outline of a chunk.
#pragma once

#include "mesh/drawn_outline.hpp"
#include "mesh/mitres.hpp"
#include "mesh/triangle_list.hpp"

namespace karst::detail {

class StripMesher {
 public:
  explicit StripMesher(Allocator* allocator) : mitres_(allocator), list_(allocator) {}

  /// Valid until the next call. The options have been checked.
  Result<TexturedMesh> build(const State& state, ChunkId id, const DrawnOutline& outline, const StripOptions& options);

 private:
  Mitres mitres_;
  TriangleList list_;
};

}  // namespace karst::detail
