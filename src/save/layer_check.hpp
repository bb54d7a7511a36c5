// The exact test that a layer read from bytes is one that the rest of the library can rely on.
#pragma once

#include "save/adjacent_edges.hpp"
#include "save/bytes.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

class LayerCheck {
 public:
  explicit LayerCheck(Allocator* allocator) : edges_(allocator), sweep_(allocator) {}

  /// Fails the reader, if it has not failed yet, with `damaged_data` at the byte `at` or with `out_of_memory`.
  /// The ends of the edges lie in the chunk, which lies in the world. Materials are only compared with each other.
  void check(ByteReader& in, const Layer& layer, ChunkId id, int shift, std::size_t at);

 private:
  Status check(const Layer& layer, ChunkId id, int shift);
  Status check_each_edge(const Layer& layer, std::int32_t size);

  Array<Edge> edges_;
  AdjacentEdges sweep_;
};

}  // namespace karst::detail
