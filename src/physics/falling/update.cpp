// `FallingIslands::update`: first each island is brought in step with its ground, and then the engine is told.
#include <algorithm>
#include <utility>

#include "core/sort.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "physics/falling/state.hpp"

namespace karst {
namespace detail {
namespace {

/// Detaches all but the largest part.
Status split_island(FallingState& state, LiveIsland& island) {
  const Result<Array<Island>> parts = find_islands(island.terrain);
  KARST_TRY(parts);
  if (parts->size() > 1) KARST_TRY(state.detach_from(island.terrain, std::span(*parts).subspan(1), &island));
  return {};
}

/// Moves the body's origin to the centroid once digging has left it far away.
void recentre(LiveIsland& island) {
  IslandRecord& record = island.record;
  const Point pivot = record.body.pinned ? record.pivot : better_pivot(island.terrain, record.pivot);
  if (pivot == record.pivot) return;
  record.body.position = to_world(record.pose(), pivot);
  record.pivot = pivot;
  island.moved = true;
  island.replaces_all = true;
}

/// Says whether the island is still there.
Result<bool> follow_edits(FallingState& state, LiveIsland& island) {
  if (island.edited()) {
    KARST_TRY(split_island(state, island));
    if (state.is_too_small(island.terrain.twice_area())) return false;
    recentre(island);
    island.set_measured();
    island.record.body.asleep = false;
    island.changed = true;
  }
  return state.options.bounds.contains(island.record.body.position);
}

/// The colliders that changed, without those of chunks too far from the pivot for an engine's floats.
Result<std::span<const ChunkColliders>> changed_colliders(const FallingState& state, LiveIsland& island) {
  if (island.replaces_all) island.tracker.reset();
  const Result<std::span<const ChunkColliders>> all = island.tracker.update(island.terrain);
  KARST_TRY(all);
  const Point pivot = island.record.pivot;
  const Box reach = grown({pivot, pivot}, std::min(state.options.max_extent.units(), 2 * coordinate_limit));
  island.near_colliders.clear();
  for (const ChunkColliders& chunk : *all)
    if (island.terrain.chunk_bounds(chunk.chunk).meets(reach) && !island.near_colliders.push_back(chunk))
      return out_of_memory;
  return std::span<const ChunkColliders>(island.near_colliders);
}

Status list_change(FallingState& state, LiveIsland& island) {
  const Result<std::span<const ChunkColliders>> colliders = changed_colliders(state, island);
  // The tracker has moved on. If this update fails from here, the engine never hears of it, and must start afresh.
  const bool replaces_all = std::exchange(island.replaces_all, true);
  KARST_TRY(colliders);

  IslandRecord& record = island.record;
  const Mass mass = mass_of(island.terrain, state.densities, record.pivot);
  const Point centre = centre_of(mass, record.pivot);
  record.body.velocity = record.velocity_at(centre);
  record.centre = centre;
  state.given_changes.push_reserved(
      {record.view(), island.parent, island.added, island.moved, replaces_all, *colliders, mass});
  return {};
}

}  // namespace
}  // namespace detail

Result<IslandChanges> FallingIslands::update() {
  KARST_TRY(status());
  if (!state_) return IslandChanges{};
  detail::FallingState& state = *state_;
  for (std::size_t i = 0; i < state.islands.size();) {
    const Result<bool> stays = detail::follow_edits(state, *state.islands[i]);
    KARST_TRY(stays);
    *stays ? static_cast<void>(++i) : state.erase(state.ids[i]);
  }
  return pending();
}

Result<IslandChanges> FallingIslands::pending() {
  KARST_TRY(status());
  if (!state_) return IslandChanges{};
  detail::FallingState& state = *state_;
  state.given_changes.clear();
  if (!state.given_changes.reserve(state.islands.size()) || !state.given_removed.assign(state.removed))
    return detail::out_of_memory;
  for (const detail::OwnedIsland& island : state.islands)
    if (island->changed && !island->edited()) KARST_TRY(detail::list_change(state, *island));

  for (const IslandChange& change : state.given_changes) {
    detail::LiveIsland& island = *state.find(change.island.id);
    island.added = island.moved = island.replaces_all = island.changed = false;
    island.parent = {};
  }
  state.removed.clear();
  detail::sort_compactly(state.given_removed.begin(), state.given_removed.end());
  return IslandChanges{state.given_removed, state.given_changes};
}

}  // namespace karst
