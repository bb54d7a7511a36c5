#include "islands/rewrite_list.hpp"

#include "core/errors.hpp"

namespace karst::detail {

bool RewriteList::add(ChunkId id, Array<Edge>& closed) {
  const Result<MaterialId> base = open_layer(closed, size_, edges_);
  return base && entries_.push_back({id, *base, edges_.size()});
}

Result<EditReport> RewriteList::write_to(Terrain& terrain, const EditScope& scope, Rewriting what) const {
  Array<ChunkRewrite> rewrites(entries_.allocator());
  if (!rewrites.reserve(entries_.size())) return out_of_memory;
  std::size_t first = 0;
  for (const Entry& entry : entries_) {
    rewrites.push_reserved({entry.id, {entry.base, std::span(edges_).subspan(first, entry.end - first)}});
    first = entry.end;
  }
  return rewrite_chunks(terrain, rewrites, scope, what);
}

}  // namespace karst::detail
