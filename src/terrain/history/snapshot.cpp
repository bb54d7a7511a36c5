#include <algorithm>

#include "core/errors.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/material_table.hpp"
#include "terrain/provenance/carry.hpp"
#include "terrain/watch.hpp"

namespace karst {
namespace detail {

struct SharedState {
  explicit SharedState(const State& from) : state(from) {
    state.recorder = nullptr;
    retain(state);
  }
  ~SharedState() {
    ChunkPool pool(state.allocator);
    release(state, pool);
  }

  RefCount refs;
  State state;
};

namespace {

/// Within a lineage, revisions tell which meshes differ, so the snapshot's tree is taken as it is.
Result<EditReport> rewind(Editor& editor, const State& target) {
  editor.changed.clear();
  std::uint64_t my_latest = 0;
  std::uint64_t their_latest = 0;
  const auto list = [&](ChunkId id, const Slot& mine, const Slot& theirs) {
    my_latest = std::max(my_latest, mine.revision);
    their_latest = std::max(their_latest, theirs.revision);
    return editor.changed.push_back(id);
  };
  if (!editor.state.tree.for_each_difference(target.tree, list)) return out_of_memory;
  // An emptied chunk has no revision. If only such chunks differ, the snapshot is ahead if no edit has followed it.
  const bool is_ahead = my_latest > 0 ? their_latest > my_latest : target.last_revision >= editor.state.last_revision;
  const Origin origin = is_ahead ? Origin::later_state : Origin::other_state;
  Result<EditReport> report = editor.report_between(editor.state, target, {.origin = origin});
  if (report) editor.adopt(target);
  return report;
}

/// Another terrain's revisions mean nothing here, so its chunks come in as an edit's would. On failure the state is
/// part-way, and the caller puts it back.
Result<EditReport> copy_state(Editor& editor, const State& before, const State& target) {
  State& state = editor.state;
  EditStager& stager = editor.stager;
  const auto stage = [&](ChunkId id, const Slot& /*mine*/, const Slot& /*theirs*/) {
    return stager.stage(state, id, copy_chunk(stager.pool, target.tree.find(id), state.chunk_size()));
  };
  if (!state.tree.for_each_difference(target.tree, stage)) return out_of_memory;
  stager.sort_staged();
  state.material_count = max_materials;  // The commit must count the areas of both sets of materials.
  if (!editor.commit_unreported() || !copy_provenance(state, target, stager.pool)) return out_of_memory;
  const std::span<const Material> materials = materials_of(target.materials);
  const MaterialTable* table = make_table(materials, 1, materials[0], state.allocator);
  if (!table) return out_of_memory;
  set_materials(state, table);
  state.options = target.options;
  state.used = target.used;
  return editor.report_between(before, state, {.origin = Origin::other_state});
}

Result<EditReport> take_over(Editor& editor, const State& target) {
  const SharedState before(editor.state);
  Result<EditReport> report = copy_state(editor, before.state, target);
  if (!report) {
    editor.stager.discard();
    editor.adopt(before.state);
  }
  return report;
}

}  // namespace
}  // namespace detail

Snapshot::Snapshot(const Snapshot& other) noexcept : TerrainView(other), shared_(other.shared_) {
  if (shared_) shared_->refs.retain();
}

Snapshot::Snapshot(Snapshot&& other) noexcept {
  swap_view(other);
  std::swap(shared_, other.shared_);
}

Snapshot& Snapshot::operator=(Snapshot other) noexcept {
  swap_view(other);
  std::swap(shared_, other.shared_);
  return *this;
}

Snapshot::~Snapshot() {
  end_watches(watchers_);
  if (shared_ && shared_->refs.release()) detail::destroy(state_->allocator, shared_);
}

Result<Snapshot> Terrain::snapshot() const {
  KARST_TRY(status());
  Snapshot snapshot;
  if (!editor_) return snapshot;
  snapshot.shared_ = detail::create<detail::SharedState>(state_->allocator, *state_);
  if (!snapshot.shared_) return detail::out_of_memory;
  snapshot.state_ = &snapshot.shared_->state;
  return snapshot;
}

Result<EditReport> Terrain::restore(const Snapshot& snapshot) {
  KARST_TRY(status());
  KARST_TRY(snapshot.status());
  const detail::State& target = *snapshot.state_;
  if (target.shift != state_->shift) return Error{ErrorCode::invalid_argument, "the snapshot has another chunk size"};
  detail::Editor* editor = detail::TerrainAccess::editor(*this);
  if (!editor) return detail::out_of_memory;
  return target.lineage == state_->lineage ? detail::rewind(*editor, target) : detail::take_over(*editor, target);
}

}  // namespace karst
