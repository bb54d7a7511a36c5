#include "world/terrain_list.hpp"

#include "core/errors.hpp"
#include "core/reserved.hpp"

namespace karst::detail {
namespace {

/// A loose box that is this many times the terrain's size is left over from a jump or from other ground.
constexpr std::int32_t too_loose_for_terrain = 4;

/// Whether the ground's chunks reach each side of a box of whole chunks, and none lies beyond it.
bool spans_exactly(const State& state, const Box& box) {
  const auto any_in = [&](const ChunkRange& range) {
    return !state.tree.for_each(range, [](ChunkId, const Slot&) { return false; });
  };
  const ChunkId low = state.chunk_at(box.min);
  const ChunkId high = state.chunk_at(box.max - Point{1, 1});
  const ChunkRange all;
  return state.origin(low) == box.min && state.origin({high.x + 1, high.y + 1}) == box.max &&
         any_in({low, {low.x, high.y}}) && any_in({low, {high.x, low.y}}) && any_in({{high.x, low.y}, high}) &&
         any_in({{low.x, high.y}, high}) && !any_in({all.min, {low.x - 1, all.max.y}}) &&
         !any_in({all.min, {all.max.x, low.y - 1}}) && !any_in({{high.x + 1, all.min.y}, all.max}) &&
         !any_in({{all.min.x, high.y + 1}, all.max});
}

Box bounds_of_chunks(const State& state) {
  Box box;
  state.tree.for_each({}, [&](ChunkId id, const Slot&) {
    box.include(state.origin(id));
    box.include(state.origin({id.x + 1, id.y + 1}));
    return true;
  });
  return box;
}

}  // namespace

Box TerrainMeasure::turned_bounds(Turn turn) const {
  const Pose pose{{}, turn.angle, turn.mirrored};
  return outline.get() ? posed_bounds(*outline.get(), pose) : posed_bounds(chunk_bounds, pose);
}

Result<TerrainMeasure> measure_terrain(const TerrainView& terrain, const Box& likely_bounds, Allocator* allocator) {
  const State& state = TerrainAccess::state(terrain);
  const bool as_before = !likely_bounds.empty() && spans_exactly(state, likely_bounds);
  const Box bounds = as_before ? likely_bounds : bounds_of_chunks(state);
  Result<SmallOutlineRef> outline = trace_small_outline(terrain, bounds, allocator);
  KARST_TRY(outline);
  return TerrainMeasure{TerrainMeasure::ground_of(terrain), bounds, *std::move(outline)};
}

Box placed_in_world(const Box& box, Point position) {
  return box.empty() ? box : common(moved(box, position), world_box);
}

bool TerrainList::reserve(std::size_t count) {
  if (!entries_.reserve(count) || !tree_.reserve(count)) return false;
  room_ = std::max(room_, count);
  if (!watching_ || count <= watches_.size()) return true;
  // A watch cannot move while it is linked, so all start again.
  Array<TerrainWatch> larger(watches_.allocator());
  if (!larger.resize(entries_.capacity())) return false;
  stop_watching_from(0);
  forget_edits();
  watches_.swap(larger);
  for (std::uint32_t place = 0; place < size(); ++place) watch(place);
  return true;
}

void TerrainList::copy_from(const TerrainList& other) {
  stop_watching_from(other.size());
  assign_reserved(entries_, other.entries_);
  tree_.copy_from(other.tree_);
  for (std::uint32_t place = 0; place < size(); ++place) watch(place);
}

void TerrainList::add(std::uint32_t index, const TerrainView& terrain, TerrainMeasure measure) {
  const auto place = static_cast<std::uint32_t>(size());
  entries_.push_reserved({index, &terrain});
  set_measure(place, std::move(measure));
  watch(place);
}

void TerrainList::remove(std::uint32_t place) {
  const auto last = static_cast<std::uint32_t>(size() - 1);
  const Box loose_bounds = entries_[last].loose_bounds;
  set_loose_bounds(place, {});
  set_loose_bounds(last, {});
  stop_watching_from(last);
  if (place != last) {
    entries_[place] = std::move(entries_[last]);
    set_loose_bounds(place, loose_bounds);
    watch(place);
  }
  entries_.pop_back();
}

void TerrainList::set_measure(std::uint32_t place, TerrainMeasure measure) {
  TerrainEntry& entry = entries_[place];
  entry.measure = std::move(measure);
  entry.turned_bounds = entry.measure.turned_bounds(entry.turn);
}

void TerrainList::set_pose(std::uint32_t place, const Pose& pose) {
  TerrainEntry& entry = entries_[place];
  if (const Turn turn{pose.angle, pose.mirrored}; turn != entry.turn) {
    entry.turn = turn;
    entry.turned_bounds = entry.measure.turned_bounds(turn);
  }
  entry.bounds = placed_in_world(entry.turned_bounds, pose.position);
  if (entry.bounds.empty() || holds(entry.loose_bounds, entry.bounds)) return;
  const Box room = common(grown(entry.bounds, extent(entry.bounds) / 4), world_box);
  set_loose_bounds(place, joined(room, entry.previous_bounds));
}

void TerrainList::widen_past(std::uint32_t place, std::int32_t bulge) {
  TerrainEntry& entry = entries_[place];
  if (bulge == 0) return;
  entry.previous_bounds = common(grown(joined(entry.bounds, entry.previous_bounds), bulge), world_box);
  if (!holds(entry.loose_bounds, entry.previous_bounds))
    set_loose_bounds(place, joined(entry.loose_bounds, entry.previous_bounds));
}

void TerrainList::settle(std::uint32_t place) {
  TerrainEntry& entry = entries_[place];
  entry.previous_bounds = entry.bounds;
  if (entry.bounds.empty() || extent(entry.loose_bounds) / too_loose_for_terrain > extent(entry.bounds))
    set_loose_bounds(place, entry.bounds);
}

void TerrainList::forget_edits() {
  if (!raised_.load(std::memory_order_relaxed)) return;
  for (TerrainWatch* watch = raised_.exchange(nullptr, std::memory_order_acquire); watch; watch = watch->next_raised)
    watch->raised = false;
}

/// Points the watch of a place at its entry's terrain, and raises it if that has been edited.
void TerrainList::watch(std::uint32_t place) {
  if (!watching_) return;
  TerrainWatch& watch = watches_[place];
  const TerrainEntry& entry = entries_[place];
  if (watch.list != &TerrainAccess::watchers(*entry.terrain)) {
    stop_watching(watch);
    watch.inbox = &raised_;
    watch.index = place;
    start_watching(watch, *entry.terrain);
  }
  if (entry.edited()) raise_watch(watch);
}

void TerrainList::stop_watching_from(std::size_t place) {
  for (; watching_ && place < size(); ++place) stop_watching(watches_[place]);
}

void TerrainList::set_loose_bounds(std::uint32_t place, const Box& box) {
  const Box old = std::exchange(entries_[place].loose_bounds, box);
  if (old.empty()) {
    if (!box.empty()) tree_.insert(place, box);
  } else if (box.empty()) {
    tree_.remove(place);
  } else {
    tree_.move(place, box);
  }
}

}  // namespace karst::detail
