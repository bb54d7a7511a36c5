// Gathers new chunks whose edges have no other home until they are written.
#pragma once

#include "terrain/edit/rewrite.hpp"

namespace karst::detail {

class RewriteList {
 public:
  RewriteList(std::int32_t chunk_size, Allocator* allocator)
      : size_(chunk_size), entries_(allocator), edges_(allocator) {}

  /// Adds a closed subdivision as `open_layer` takes it, and uses it up. The ids ascend.
  [[nodiscard]] bool add(ChunkId id, Array<Edge>& closed);
  Result<EditReport> write_to(Terrain& terrain, const EditScope& scope = {},
                              Rewriting what = Rewriting::all_ground) const;

 private:
  struct Entry {
    ChunkId id;
    MaterialId base;
    std::size_t end;
  };

  std::int32_t size_;
  Array<Entry> entries_;
  Array<ChunkEdge> edges_;
};

}  // namespace karst::detail
