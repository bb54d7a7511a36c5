// Snapshots of the falling islands, and going back to one.
#include <optional>
#include <utility>

#include "core/shared.hpp"
#include "physics/falling/state.hpp"
#include "terrain/state.hpp"

namespace karst {
namespace detail {
namespace {

bool has_ground_of(const Terrain& terrain, const Snapshot& snapshot) {
  return terrain.checksum() == snapshot.checksum() &&
         TerrainAccess::state(terrain).materials == TerrainAccess::state(snapshot).materials;
}

/// A restore in two steps, so that the ground's can come between them. Only the first can fail.
class IslandRestore {
 public:
  IslandRestore(FallingState& state, const SavedIslands* saved)
      : state_(state), saved_(saved), steps_(state.allocator), islands_(state.allocator) {}

  Status prepare() {
    const std::size_t count = saved_islands().size();
    if (!steps_.reserve(count) || !islands_.reserve(count) || !state_.make_room(count)) return out_of_memory;
    for (const SavedIsland& saved : saved_islands()) {
      steps_.push_reserved({});
      KARST_TRY(prepare(saved, steps_.back()));
    }
    return {};
  }

  void commit() {
    // An island that stays keeps its object, and so the engine keeps its body.
    std::size_t next = 0;
    for (OwnedIsland& island : state_.islands) {
      while (next < steps_.size() && saved_islands()[next].record.id < island->record.id) ++next;
      if (next < steps_.size() && !steps_[next].island && saved_islands()[next].record.id == island->record.id) {
        steps_[next].island = std::move(island);
      } else if (!island->added) {
        state_.removed.push_reserved(island->record.id);
      }
    }
    state_.ids.clear();
    for (std::size_t i = 0; i < steps_.size(); ++i) take_on(saved_islands()[i], steps_[i]);
    state_.islands.swap(islands_);
    state_.last_serial = saved_ ? saved_->last_serial : 0;
    state_.search = saved_ ? saved_->search : LooseSearch();
  }

 private:
  struct Step {
    /// A new object, for an island that has gone.
    OwnedIsland island;
    /// Its ground, if that differs.
    std::optional<Terrain> terrain;
  };

  [[nodiscard]] std::span<const SavedIsland> saved_islands() const {
    return saved_ ? std::span<const SavedIsland>(saved_->islands) : std::span<const SavedIsland>();
  }

  Status prepare(const SavedIsland& saved, Step& step) const {
    const LiveIsland* live = state_.find(saved.record.id);
    if (live && TerrainAccess::state(live->terrain).shift != TerrainAccess::state(saved.ground).shift) live = nullptr;
    if (live && has_ground_of(live->terrain, saved.ground)) return {};
    if (!live) step.island = state_.new_island();
    if (!live && !step.island) return out_of_memory;

    // Going on from the live terrain keeps the promise of its revisions, which a renderer relies on.
    const Result<Snapshot> start = live ? live->terrain.snapshot() : saved.ground;
    KARST_TRY(start);
    Result<Terrain> terrain = Terrain::create(*start);
    KARST_TRY(terrain);
    if (live) KARST_TRY(terrain->restore(saved.ground));
    step.terrain = std::move(*terrain);
    return {};
  }

  void take_on(const SavedIsland& saved, Step& step) {
    LiveIsland& island = *step.island;
    if (step.terrain) island.terrain = std::move(*step.terrain);
    if (island.edited()) island.set_measured();
    island.measured = !saved.edited;
    island.replaces_all |= !island.added && island.record.pivot != saved.record.pivot;
    island.moved = island.changed = true;
    island.record = saved.record;
    state_.ids.push_reserved(saved.record.id);
    islands_.push_reserved(std::move(step.island));
  }

  FallingState& state_;
  const SavedIslands* saved_;
  /// One for each saved island.
  Array<Step> steps_;
  Array<OwnedIsland> islands_;
};

}  // namespace

FallingSnapshot FallingAccess::adopt(const SavedIslands* saved) {
  FallingSnapshot snapshot;
  snapshot.saved_ = saved;
  return snapshot;
}

}  // namespace detail

FallingSnapshot::FallingSnapshot(const FallingSnapshot& other) noexcept
    : Fallible(other), saved_(detail::retain_shared(other.saved_)) {}
FallingSnapshot::FallingSnapshot(FallingSnapshot&& other) noexcept
    : Fallible(other), saved_(std::exchange(other.saved_, nullptr)) {}

FallingSnapshot& FallingSnapshot::operator=(FallingSnapshot other) noexcept {
  swap_status(other);
  std::swap(saved_, other.saved_);
  return *this;
}

FallingSnapshot::~FallingSnapshot() { detail::release_shared(saved_); }

Result<FallingSnapshot> FallingIslands::snapshot() const {
  KARST_TRY(status());
  if (!state_) return FallingSnapshot();
  auto* saved = detail::create<detail::SavedIslands>(state_->allocator, state_->allocator);
  FallingSnapshot snapshot = detail::FallingAccess::adopt(saved);
  if (!saved || !saved->islands.reserve(state_->islands.size())) return detail::out_of_memory;
  saved->last_serial = state_->last_serial;
  saved->search = state_->search;
  for (const detail::OwnedIsland& island : state_->islands) {
    Result<Snapshot> ground = island->terrain.snapshot();
    KARST_TRY(ground);
    saved->islands.push_reserved({island->record, std::move(*ground), island->edited()});
  }
  return snapshot;
}

Status FallingIslands::restore(const FallingSnapshot& snapshot) {
  KARST_TRY(detail::FallingAccess::state(*this));
  KARST_TRY(snapshot.status());
  detail::IslandRestore restore(*state_, detail::FallingAccess::saved(snapshot));
  KARST_TRY(restore.prepare());
  restore.commit();
  return {};
}

Result<EditReport> FallingIslands::restore(const FallingSnapshot& snapshot, Terrain& ground,
                                           const Snapshot& ground_snapshot) {
  KARST_TRY(detail::FallingAccess::state(*this));
  KARST_TRY(snapshot.status());
  detail::IslandRestore restore(*state_, detail::FallingAccess::saved(snapshot));
  KARST_TRY(restore.prepare());
  const Result<EditReport> report = ground.restore(ground_snapshot);
  if (report) restore.commit();
  return report;
}

}  // namespace karst
