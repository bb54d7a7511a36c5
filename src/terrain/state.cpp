#include "terrain/state.hpp"

#include <algorithm>
#include <utility>

#include "chunk/storage/chunk_pool.hpp"
#include "core/errors.hpp"
#include "core/hash.hpp"
#include "core/sort.hpp"
#include "terrain/material_table.hpp"
#include "terrain/provenance/provenance.hpp"

namespace karst::detail {

Error not_a_material(const State& state, MaterialId id, const char* message) {
  const char* const cause = state.material_failure ? state.material_failure : material_is_none;
  return {ErrorCode::unknown_material, id == no_material ? cause : message};
}

bool lists_no_material(const MaterialSet& set) {
  int members = 0;
  for (int id = 1; id <= max_materials; ++id) members += set.contains(static_cast<MaterialId>(id)) ? 1 : 0;
  return set.contains(no_material) && 2 * members < max_materials;
}

void sort_unique(Array<ChunkId>& ids) {
  sort_compactly(ids.begin(), ids.end());
  ids.truncate(static_cast<std::size_t>(std::unique(ids.begin(), ids.end()) - ids.begin()));
}

bool list_other_ground(const ChunkTree& a, const ChunkTree& b, Array<ChunkId>& out) {
  return a.for_each_difference(b, [&](ChunkId id, const Slot& /*in_a*/, const Slot& /*in_b*/) {
    return same_ground(a.find(id), b.find(id)) || out.push_back(id);
  });
}

void set_materials(State& state, const MaterialTable* table) {
  release(std::exchange(state.materials, table));
  state.indestructible = state.anchors = state.hazards = {};
  state.material_hash = 0;
  MaterialId id = no_material;
  for (const Material& material : materials_of(table)) {
    ++id;
    if (material.indestructible) state.indestructible.insert(id);
    if (material.indestructible && !material.can_fall) state.anchors.insert(id);
    if (material.hazard) state.hazards.insert(id);
    if (material.hardness != Hardness() || material.can_fall) {
      const std::uint64_t rules = pack(material.hardness.steps(), material.can_fall ? 1 : 0);
      state.material_hash = hash_next(hash_next(state.material_hash, id), rules);
    }
  }
  state.material_count = id;
}

void retain(const State& state) {
  state.tree.retain();
  if (state.materials) state.materials->refs.retain();
  if (state.provenance) state.provenance->refs.retain();
  if (state.lineage) state.lineage->refs.retain();
}

void release(State& state, ChunkPool& pool) {
  state.tree.release(pool);
  release(state.materials);
  release(state.provenance, pool);
  release(state.lineage, state.allocator);
}

void release(const Lineage* lineage, Allocator* allocator) {
  if (lineage && lineage->refs.release()) destroy(allocator, lineage);
}

}  // namespace karst::detail
