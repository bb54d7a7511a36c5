#include "terrain/edit/harden.hpp"

#include "chunk/overlay/layers.hpp"
#include "core/errors.hpp"

namespace karst::detail {

Status harden_material(Editor& editor, MaterialId material) {
  const State& state = editor.state;
  EditStager& stager = editor.stager;
  MaterialSet hard = state.indestructible;
  hard.insert(material);
  const auto stage = [&](ChunkId id, const Slot& slot) {
    const Chunk& chunk = *slot.chunk;
    // The soft layer may hold a sliver of the material that the hard one hides.
    const auto has_it = [&](const Chunk* part) { return part && holds(part->layer(), {material}, true); };
    if (chunk.uniform() || !(has_it(&chunk) || has_it(chunk.soft))) return true;
    // With empty space as what was there before, no old layer is kept.
    const Chunk& nothing = uniform_chunk(no_material);
    return stager.stage(state, id, make_layered(stager.pool, chunk.layer(), nothing, hard, state.chunk_size()));
  };
  if (!state.tree.for_each({}, stage)) {
    stager.discard();
    return out_of_memory;
  }
  stager.sort_staged();
  KARST_TRY(editor.commit());
  return {};
}

}  // namespace karst::detail
