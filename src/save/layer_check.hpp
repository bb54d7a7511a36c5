// The exact test that a layer read from bytes is one that the rest of the library can rely on.
#pragma once

#include "save/adjacent_edges.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

class LayerCheck {
 public:
  explicit LayerCheck(Allocator* allocator) : edges_(allocator), sweep_(allocator) {}

  /// Fails with `damaged_data` or `out_of_memory`. The ends of the edges lie in the chunk, which lies in the world.
  /// Materials are only compared with each other.
  Status check(const Layer& layer, ChunkId id, int shift);

 private:
  Status check_each_edge(const Layer& layer, std::int32_t size);

  Array<Edge> edges_;
  AdjacentEdges sweep_;
};

}  // namespace karst::detail
