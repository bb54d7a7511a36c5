#include "terrain/history/draft.hpp"

#include "core/errors.hpp"
#include "terrain/edit/editor.hpp"

namespace karst::detail {

Result<Terrain> create_from(const State& state) {
  Terrain terrain;
  if (!TerrainAccess::start(terrain, state)) return out_of_memory;
  return terrain;
}

Result<Terrain> create_like(const State& state, const TerrainOptions& options) {
  State empty = state;
  empty.options = options;
  empty.tree = {};
  empty.provenance = nullptr;
  empty.hash_sum = 0;
  empty.areas = {};
  return create_from(empty);
}

Result<Terrain> create_draft(const Terrain& terrain) {
  KARST_TRY(terrain.status());
  State state = TerrainAccess::state(terrain);
  state.options = draft_options(state.options);
  return create_from(state);
}

Result<EditReport> edit_verbatim(Terrain& draft, EditKind kind, ShapeArg shape, MaterialId material) {
  return apply_edit(draft, {kind, *shape, material, MaterialSet::all(), true});
}

Status check_edit_size(const State& state, const Shape& shape) {
  if (shape.empty()) return {};
  const ChunkRange range = state.chunks_meeting(shape.bounds());
  const std::int64_t chunks = std::int64_t{range.max.x - range.min.x + 1} * (range.max.y - range.min.y + 1);
  if (chunks <= state.options.max_edit_chunks) return {};
  // Erasing from no ground costs little more than cutting the shape at the chunks' borders.
  Result<Terrain> empty = create_like(state, draft_options(state.options));
  KARST_TRY(edit_verbatim(*empty, EditKind::erase, shape));
  return {};
}

Result<EditReport> commit_draft(Terrain& terrain, const Terrain& draft, const EditScope& scope) {
  Editor* editor = TerrainAccess::editor(terrain);
  if (!editor) return out_of_memory;
  const State& target = TerrainAccess::state(draft);
  EditStager& stager = editor->stager;
  const auto stage = [&](ChunkId id, const Slot& /*mine*/, const Slot& /*theirs*/) {
    return stager.stage(editor->state, id, {stager.pool, retain(&target.tree.find(id))});
  };
  if (!editor->state.tree.for_each_difference(target.tree, stage)) {
    stager.discard();
    return out_of_memory;
  }
  stager.sort_staged();
  Result<EditReport> report = editor->commit(scope);
  if (!report) return report;
  editor->state.used = target.used;
  share_provenance(editor->state, target, stager.pool);
  return report;
}

ChunkRef copy_chunk(ChunkPool& pool, const Chunk& chunk, std::int32_t size) {
  if (!chunk.soft) return {pool, pool.make(chunk.layer(), size)};
  const ChunkRef soft = copy_chunk(pool, *chunk.soft, size);
  const ChunkRef hard = copy_chunk(pool, *chunk.hard, size);
  return {pool, soft && hard ? pool.make(chunk.layer(), size, &*soft, &*hard) : nullptr};
}

}  // namespace karst::detail

namespace karst {

Result<EditReport> apply_unsnapped(Terrain& terrain, ListView<Edit> edits, const TaskRunner* tasks) {
  Result<Terrain> draft = detail::create_draft(terrain);
  KARST_TRY(draft);
  KARST_TRY(draft->apply(edits, tasks));
  return detail::commit_draft(terrain, *draft);
}

}  // namespace karst
