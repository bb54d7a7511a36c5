#include "terrain/edit/editor.hpp"

#include <algorithm>

#include "chunk/overlay/layers.hpp"
#include "core/errors.hpp"
#include "terrain/chunk_hash.hpp"
#include "terrain/edit/rewrite.hpp"

namespace karst::detail {

namespace {

/// Commits a fill or a place together with the record of what it lays down.
Result<EditReport> commit_laying(Editor& editor, const CheckedEdit& work, const EditScope& scope) {
  EditStager& stager = editor.stager;
  if (stager.staged.empty()) return EditReport{};
  const Laying laying{work, stager.staged};
  const Status recorded = editor.laying.prepare(editor.state, {&laying, 1}, true);
  if (!recorded) stager.discard();
  Result<EditReport> report = recorded ? editor.commit(scope) : recorded.error();
  editor.laying.finish(editor.state, report.ok());
  return report;
}

}  // namespace

Editor::Editor(const State& start)
    : state(start),
      stager(start.allocator),
      more_stagers(start.allocator),
      changed(start.allocator),
      laying(stager.pool),
      recorder(start.allocator),
      slots_(start.allocator) {
  state.recorder = &recorder;
  retain(state);
}

Editor::~Editor() {
  for (const EditStager* other : more_stagers) destroy(state.allocator, other);
  release(state, stager.pool);
}

void Editor::adopt(const State& other) {
  const std::uint64_t last_revision = std::max(state.last_revision, other.last_revision);
  retain(other);
  release(state, stager.pool);
  state = other;
  state.recorder = &recorder;
  state.last_revision = last_revision;
}

bool Editor::find_slots(Array<ChunkId>& ids) {
  slots_.clear();
  if (!slots_.reserve(stager.listed_count())) return false;
  const auto find = [&](ChunkId id) {
    ids.push_reserved(id);
    slots_.push_reserved(state.tree.writable(id, stager.pool));
    return slots_.back() != nullptr;
  };
  bool found = true;
  for (const Replacement& chunk : stager.staged) found = found && find(chunk.id);
  for (const ChunkId id : stager.beside) found = found && find(id);
  if (found) return true;
  for (const ChunkId id : ids) state.tree.prune(id, stager.pool);
  return false;
}

Result<EditReport> Editor::commit(const EditScope& scope) {
  if (stager.staged.empty()) return EditReport{};
  EditRecord* const record =
      stager.list_beside(state) ? recorder.start(stager.listed_count(), state.material_count, stager.pool) : nullptr;
  if (!record || !find_slots(record->changed)) {
    stager.discard();
    return out_of_memory;
  }
  if (!stager.beside.empty()) sort_unique(record->changed);
  install(record);
  record->scope = scope;
  record->keep_ground(state, state.lineage);
  return recorder.report();
}

bool Editor::commit_unreported() {
  changed.clear();
  if (stager.staged.empty()) return true;
  if (!stager.list_beside(state) || !changed.reserve(stager.listed_count()) || !find_slots(changed)) {
    stager.discard();
    return false;
  }
  install(nullptr);
  return true;
}

void Editor::install(EditRecord* record) {
  const std::span<const Replacement> staged = stager.staged;
  const std::uint64_t revision = ++state.last_revision;
  for (Slot* beside : std::span(slots_).subspan(staged.size())) beside->revision = revision;
  bool any_empty = false;
  for (std::size_t i = 0; i < staged.size(); ++i) {
    const Replacement& chunk = staged[i];
    state.hash_sum += hash_at(chunk.id, *chunk.after) - hash_at(chunk.id, *chunk.before);
    *slots_[i] = chunk.after->empty() ? Slot{} : Slot{chunk.after, revision};
    any_empty |= chunk.after->empty();
    record ? record->keep(chunk.id, chunk.before) : stager.pool.release(chunk.before);
  }
  // Pruning frees slots, so it waits until all are written.
  for (std::size_t i = 0; any_empty && i < staged.size(); ++i) {
    if (staged[i].after->empty()) state.tree.prune(staged[i].id, stager.pool);
  }
  stager.areas[no_material] = 0;
  for (int id = 1; id <= state.material_count; ++id) {
    const std::int64_t change = std::exchange(stager.areas[id], 0);
    if (change == 0) continue;
    state.areas[id] += change;
    if (record) record->areas.push_reserved({static_cast<MaterialId>(id), change});
  }
  stager.forget();
}

Result<EditReport> Editor::report_between(const State& earlier, const State& later, const EditScope& scope) {
  sort_unique(changed);
  if (changed.empty()) return EditReport{};
  const int material_count = std::max(earlier.material_count, later.material_count);
  EditRecord* const record = recorder.start(0, material_count, stager.pool);
  if (!record || !record->replaced.reserve(changed.size())) return out_of_memory;
  record->changed.swap(changed);
  record->scope = scope;
  for (const ChunkId id : record->changed) record->keep(id, retain(&earlier.tree.find(id)));
  for (int id = 1; id <= material_count; ++id) {
    const std::int64_t change = later.areas[id] - earlier.areas[id];
    if (change != 0) record->areas.push_reserved({static_cast<MaterialId>(id), change});
  }
  record->keep_ground(later, later.lineage);
  return recorder.report();
}

Result<EditReport> apply_edit(Terrain& terrain, const CheckedEdit& given) {
  KARST_TRY(terrain.status());
  Editor* editor = TerrainAccess::editor(terrain);
  if (!editor) return out_of_memory;
  Shape made;
  const Result<const Shape*> brush = prepare_brush(editor->state, given, made);
  KARST_TRY(brush);
  const CheckedEdit work{given.kind, **brush, given.material, given.only, given.verbatim};
  KARST_TRY(editor->stager.stage(editor->state, work));
  const EditScope scope = EditScope::of(work.kind, work.shape);
  Result<EditReport> report = lays_ground(work.kind) ? commit_laying(*editor, work, scope) : editor->commit(scope);
  if (!report->changed.empty()) note_use(editor->state, work);
  return report;
}

Result<EditReport> rewrite_chunks(Terrain& terrain, std::span<const ChunkRewrite> rewrites, const EditScope& scope,
                                  Rewriting what) {
  Editor* editor = TerrainAccess::editor(terrain);
  if (!editor) return out_of_memory;
  const State& state = editor->state;
  ChunkPool& pool = editor->stager.pool;
  const std::int32_t size = state.chunk_size();
  MaterialSet used = state.used;
  const auto note = [&used](Layer layer) {
    used.insert(layer.base);
    for (const ChunkEdge& edge : layer.edges) {
      used.insert(edge.tag.left);
      used.insert(edge.tag.right);
    }
    return layer;
  };
  const auto make = [&](const ChunkRewrite& rewrite) -> ChunkRef {
    if (what == Rewriting::soft_layer) {
      const ChunkRef soft(pool, pool.make(note(rewrite.visible), size));
      return soft ? editor->stager.under_hard(state, state.tree.find(rewrite.id), *soft) : ChunkRef(pool, nullptr);
    }
    if (!rewrite.layers)
      return make_layered(pool, note(rewrite.visible), state.tree.find(rewrite.id), state.indestructible, size);
    const ChunkRef soft(pool, pool.make(note(rewrite.layers->soft), size));
    const ChunkRef hard(pool, pool.make(note(rewrite.layers->hard), size));
    return {pool, soft && hard ? pool.make(note(rewrite.visible), size, &*soft, &*hard) : nullptr};
  };
  for (const ChunkRewrite& rewrite : rewrites) {
    if (editor->stager.stage(state, rewrite.id, make(rewrite))) continue;
    editor->stager.discard();
    return out_of_memory;
  }
  Result<EditReport> report = editor->commit(scope);
  used.erase(no_material);
  if (report) editor->state.used = used;
  return report;
}

}  // namespace karst::detail
