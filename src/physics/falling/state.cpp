#include "physics/falling/state.hpp"

#include <algorithm>

#include "core/rounding.hpp"

namespace karst::detail {

Point IslandRecord::velocity_at(Point point) const {
  const Point arm = to_world({{}, body.angle}, point - centre);
  // 710 / 113 is 2π to seven digits.
  const auto swing = [this](std::int64_t length) {
    return mul_div(length * body.spin, 710, std::int64_t{113} * spin_one);
  };
  return {units(body.velocity.x - swing(arm.y)), units(body.velocity.y + swing(arm.x))};
}

void LiveIsland::set_measured() {
  measured = true;
  measured_checksum = terrain.checksum();
  measured_bounds = terrain.bounds();
}

Box LiveIsland::bounds_at(const Pose& pose) const {
  const Box own = edited() ? terrain.bounds() : measured_bounds;
  Box reach;
  if (own.empty()) return reach;
  for (const Point corner : {own.min, own.max, Point{own.min.x, own.max.y}, Point{own.max.x, own.min.y}})
    reach.include(to_world(pose, corner));
  return reach;
}

FallingState::FallingState(const FallingOptions& settings, Allocator* source)
    : allocator(source),
      options(settings),
      islands(source),
      ids(source),
      removed(source),
      given_removed(source),
      given_changes(source) {
  densities.fill(density_one);
}

LiveIsland* FallingState::find(IslandId id) const {
  const IslandId* place = std::lower_bound(ids.begin(), ids.end(), id);
  return place != ids.end() && *place == id ? islands[place - ids.begin()].get() : nullptr;
}

bool FallingState::is_too_small(std::int64_t twice_area) const {
  return twice_area < std::max<std::int64_t>(2 * options.min_area, 1);
}

bool FallingState::is_too_large(const Box& bounds) const {
  const Point extent = bounds.max - bounds.min;
  return std::max(extent.x, extent.y) > options.max_extent.units();
}

OwnedIsland FallingState::new_island() const {
  OwnedIsland island(create<LiveIsland>(allocator, allocator));
  if (!island) return nullptr;
  Result<ColliderTracker> tracker = ColliderTracker::create(options.colliders, allocator);
  if (!tracker) return nullptr;
  island->tracker = std::move(*tracker);
  return island;
}

bool FallingState::make_room(std::size_t more) {
  const std::size_t count = islands.size() + more;
  return islands.reserve(count) && ids.reserve(count) && removed.reserve(removed.size() + count);
}

IslandId FallingState::insert(OwnedIsland island, Terrain&& terrain, const Pose& pose, const LiveIsland* parent) {
  IslandRecord& record = island->record;
  record.id = {++last_serial};
  record.pivot = moments(terrain).centroid;
  record.centre = centre_of(mass_of(terrain, densities, record.pivot), record.pivot);
  record.body = {.position = to_world(pose, record.pivot), .angle = pose.angle};
  if (parent) {
    const IslandRecord& from = parent->record;
    record.body = {.position = to_world(from.pose(), record.body.position),
                   .angle = from.body.angle + pose.angle,
                   .velocity = from.velocity_at(to_world(pose, record.centre)),
                   .spin = from.body.spin};
    island->parent = from.id;
  }
  island->terrain = std::move(terrain);
  island->set_measured();
  ids.push_reserved(record.id);
  islands.push_reserved(std::move(island));
  return ids.back();
}

void FallingState::erase(IslandId id) {
  const std::ptrdiff_t place = std::lower_bound(ids.begin(), ids.end(), id) - ids.begin();
  assert(ids[place] == id);
  if (!islands[place]->added) removed.push_reserved(id);
  std::rotate(ids.begin() + place, ids.begin() + place + 1, ids.end());
  std::rotate(islands.begin() + place, islands.begin() + place + 1, islands.end());
  ids.pop_back();
  islands.pop_back();
}

Result<EditReport> FallingState::detach_from(Terrain& source, std::span<const Island> loose, const LiveIsland* parent) {
  Array<OwnedIsland> fresh(allocator);
  for (const Island& island : loose) {
    if (is_too_small(island.twice_area)) continue;
    if (!fresh.push_back(new_island()) || !fresh.back()) return out_of_memory;
  }
  if (!make_room(fresh.size())) return out_of_memory;

  Result<Detached> detached = detach(source, loose);
  KARST_TRY(detached);
  std::size_t next = 0;
  for (std::size_t i = 0; i < loose.size(); ++i) {
    Fragment& fragment = detached->fragments[i];
    if (!is_too_small(loose[i].twice_area))
      insert(std::move(fresh[next++]), std::move(fragment.terrain), Pose{fragment.origin}, parent);
  }
  return detached->report;
}

Result<FallingState*> FallingAccess::state(FallingIslands& islands) {
  KARST_TRY(islands.status());
  if (!islands.state_) islands.state_ = create<FallingState>(nullptr, default_falling_options, nullptr);
  if (!islands.state_) return out_of_memory;
  return islands.state_;
}

}  // namespace karst::detail
