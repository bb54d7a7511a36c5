#include "terrain/edit/editor.hpp"

#include <algorithm>

#include "chunk/overlay/layers.hpp"
#include "core/errors.hpp"
#include "core/hash.hpp"
#include "terrain/edit/rewrite.hpp"

namespace karst::detail {
namespace {

std::uint64_t hash_at(ChunkId id, const Chunk& chunk) {
  return chunk.empty() ? 0 : hash_next(mix(pack(id.x, id.y)), chunk.hash);
}

void sort_unique(Array<ChunkId>& ids) {
  std::sort(ids.begin(), ids.end());
  ids.truncate(static_cast<std::size_t>(std::unique(ids.begin(), ids.end()) - ids.begin()));
}

}  // namespace

Editor::Editor(const State& start)
    : state(start),
      stager(start.allocator),
      more_stagers(start.allocator),
      changed(start.allocator),
      areas(start.allocator),
      slots_(start.allocator) {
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
  state.last_revision = last_revision;
}

/// Lists the staged chunks, and after them those beside them.
bool Editor::list_changed() {
  changed.clear();
  if (!stager.list_beside(state) || !changed.reserve(stager.staged.size() + stager.beside.size())) return false;
  for (const Replacement& chunk : stager.staged) changed.push_reserved(chunk.id);
  for (const ChunkId id : stager.beside) changed.push_reserved(id);
  return true;
}

bool Editor::find_slots() {
  if (!slots_.resize_for_overwrite(changed.size())) return false;
  for (std::size_t i = 0; i < changed.size(); ++i) {
    slots_[i] = state.tree.writable(changed[i], stager.pool);
    if (slots_[i]) continue;
    for (const ChunkId id : std::span(changed).first(i + 1)) state.tree.prune(id, stager.pool);
    return false;
  }
  return true;
}

Result<EditReport> Editor::commit() {
  const std::size_t staged = stager.staged.size();
  Result<EditReport> report = commit_unordered();
  if (report->changed.size() > staged) {
    sort_unique(changed);
    report->changed = changed;
  }
  return report;
}

Result<EditReport> Editor::commit_unordered() {
  Array<Replacement>& staged = stager.staged;
  if (staged.empty()) return EditReport{};
  areas.clear();
  if (!areas.reserve(static_cast<std::size_t>(state.material_count)) || !list_changed() || !find_slots()) {
    stager.discard();
    return out_of_memory;
  }

  ++state.last_revision;
  for (Slot* slot : slots_) slot->revision = state.last_revision;
  for (std::size_t i = 0; i < staged.size(); ++i) {
    const Replacement& chunk = staged[i];
    state.hash_sum += hash_at(chunk.id, *chunk.after) - hash_at(chunk.id, *chunk.before);
    *slots_[i] = chunk.after->empty() ? Slot{} : Slot{chunk.after, state.last_revision};
    stager.pool.release(chunk.before);
  }
  for (const Replacement& chunk : staged) {
    if (chunk.after->empty()) state.tree.prune(chunk.id, stager.pool);
  }
  stager.areas[no_material] = 0;
  for (int id = 1; id <= state.material_count; ++id) {
    const std::int64_t change = std::exchange(stager.areas[id], 0);
    if (change == 0) continue;
    state.areas[id] += change;
    areas.push_reserved({static_cast<MaterialId>(id), change});
  }
  stager.forget();
  return EditReport{changed, areas};
}

EditReport Editor::report_since(const State& earlier) {
  sort_unique(changed);
  areas.clear();
  for (int id = 1; id <= std::max(state.material_count, earlier.material_count); ++id) {
    const std::int64_t change = state.areas[id] - earlier.areas[id];
    if (change != 0) areas.push_reserved({static_cast<MaterialId>(id), change});
  }
  return {changed, areas};
}

Result<EditReport> apply_edit(Terrain& terrain, const CheckedEdit& given) {
  Editor* editor = TerrainAccess::editor(terrain);
  if (!editor) return out_of_memory;
  const Result<Shape> brush = prepare_brush(editor->state, given);
  KARST_TRY(brush);
  const CheckedEdit work{given.kind, *brush, given.material, given.only, given.verbatim};
  KARST_TRY(editor->stager.stage(editor->state, work));
  const Result<EditReport> report = editor->commit();
  if (!report->changed.empty()) note_use(editor->state, work);
  return report;
}

Result<EditReport> rewrite_chunks(Terrain& terrain, std::span<const ChunkRewrite> rewrites) {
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
  const Result<EditReport> report = editor->commit();
  used.erase(no_material);
  if (report) editor->state.used = used;
  return report;
}

}  // namespace karst::detail
