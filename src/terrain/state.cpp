#include "terrain/state.hpp"

#include "chunk/storage/chunk_pool.hpp"
#include "terrain/material_table.hpp"

namespace karst::detail {

void retain(const State& state) {
  state.tree.retain();
  if (state.materials) state.materials->refs.retain();
  if (state.lineage) state.lineage->refs.retain();
}

void release(State& state, ChunkPool& pool) {
  state.tree.release(pool);
  release(state.materials);
  if (state.lineage && state.lineage->refs.release()) destroy(state.allocator, state.lineage);
}

}  // namespace karst::detail
