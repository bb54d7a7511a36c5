// The calls that begin, change and end an island's life. update.cpp tells the engine of them.
#include "karst/falling_islands.hpp"

#include <algorithm>
#include <utility>

#include "core/errors.hpp"
#include "physics/colliders/options.hpp"
#include "physics/falling/bedrock.hpp"
#include "physics/falling/settle.hpp"
#include "physics/falling/state.hpp"
#include "terrain/state.hpp"

namespace karst {
namespace detail {
namespace {

/// The error for an id that `islands` does not have.
Error no_such_island(const FallingIslands& islands, IslandId id,
                     const char* message = "island: it is gone, or never was") {
  return islands.status() ? stale(static_cast<std::uint32_t>(id.serial >> 32U), message) : islands.status().error();
}

Status check_falling_options(const FallingOptions& options) {
  const auto refuse = [](const char* message) { return Error{ErrorCode::invalid_argument, message}; };
  KARST_TRY(check_collider_options(options.colliders));
  if (options.min_area < 0 || options.min_area > most_min_area) return refuse("min_area: not 0 to 256 square pixels");
  if (options.max_extent <= 0_px) return refuse("max_extent: not positive");
  if (options.bounds.empty() || !in_range(options.bounds.min) || !in_range(options.bounds.max))
    return refuse("bounds: they are empty, or reach the coordinate limit");
  if (options.rest_gap < 0_px || options.rest_gap > 256_px) return refuse("rest_gap: not 0 to 256 px");
  if (options.stamp_depth < 0_px || options.stamp_depth > 16_px) return refuse("stamp_depth: not 0 to 16 px");
  return {};
}

/// A copy of an island's terrain, with a shape of the ground's frame dug out of it.
Result<Terrain> dug_copy(const LiveIsland& island, const Shape& shape, const MaterialSet& only) {
  const Result<Snapshot> snapshot = island.terrain.snapshot();
  KARST_TRY(snapshot);
  Result<Terrain> copy = Terrain::create(*snapshot);
  KARST_TRY(copy);
  const Pose pose = island.record.pose();
  KARST_TRY(copy->dig(transform(shape, {to_local(pose, {}), -pose.angle}, island.allocator), only));
  return copy;
}

}  // namespace
}  // namespace detail

using detail::FallingAccess;
using detail::FallingState;
using detail::LiveIsland;

FallingOptions box2d_falling_options(const PhysicsScale& scale) {
  // Box2D 2.4 keeps up to 20 mm between a polygon and the ground. A slope of 60 degrees doubles that, and so does
  // resting on an island that has itself just been stamped. Welding may have lifted the ground's chain besides.
  const Length gap = scale.metre * 80 / 1000 + box2d_v2_options(GroundColliderKind::chains, scale).min_edge;
  // A side that rests on the ground is level with it to about 1.25 mm, and must go in along all its length. Three
  // units are more than the pose and the outline are rounded by.
  const Length depth = std::max(scale.metre / 800, units(3));
  return {.colliders = box2d_v2_options(GroundColliderKind::pieces, scale),
          .max_extent = scale.metre * 2048,  // Farther out, floats would blur the corners of its polygons.
          .rest_gap = gap,
          .stamp_depth = depth};
}

Result<FallingIslands> FallingIslands::create(const FallingOptions& options, Allocator* allocator) {
  KARST_TRY(detail::check_falling_options(options));
  FallingIslands islands;
  islands.state_ = detail::create<FallingState>(allocator, options, allocator);
  if (!islands.state_) return detail::out_of_memory;
  return islands;
}

FallingIslands::FallingIslands(FallingIslands&& other) noexcept
    : Fallible(other), state_(std::exchange(other.state_, nullptr)) {}

FallingIslands& FallingIslands::operator=(FallingIslands&& other) noexcept {
  FallingIslands taken(std::move(other));
  swap_status(taken);
  std::swap(state_, taken.state_);
  return *this;
}

FallingIslands::~FallingIslands() {
  if (state_) detail::destroy(state_->allocator, state_);
}

const FallingOptions& FallingIslands::options() const {
  return state_ ? state_->options : detail::default_falling_options;
}

Status FallingIslands::set_density(MaterialId material, std::int64_t density) {
  if (material == no_material) return Error{ErrorCode::unknown_material, detail::material_is_none};
  if (density < detail::least_density || density > detail::most_density)
    return Error{ErrorCode::invalid_argument, "density: not 0.001 to 100000 kg per square metre"};
  KARST_TRY(FallingAccess::state(*this));
  if (std::exchange(state_->densities[material], density) == density) return {};
  for (const detail::OwnedIsland& island : state_->islands) island->changed |= island->terrain.twice_area(material) > 0;
  return {};
}

Result<EditReport> FallingIslands::drop_loose(Terrain& ground, const EditReport& report, std::span<const Shape> anchors,
                                              const LooseOptions& options) {
  KARST_TRY(FallingAccess::state(*this));
  // As a rule nothing is left over, and `find_loose` then needs no memory for most craters.
  LooseSearch search = state_->search;
  const bool goes_on = !search.finished();
  if (goes_on) KARST_TRY(search.add(report));
  const Result<LooseIslands> loose =
      goes_on ? search.run(ground, anchors, options) : find_loose(ground, report, anchors, options);
  KARST_TRY(loose);
  const Result<EditReport> dropped = drop(ground, loose->islands);
  if (dropped) state_->search = loose->rest;
  return dropped;
}

Result<EditReport> FallingIslands::run_search(Terrain& ground, LooseSearch& search, std::span<const Shape> anchors,
                                              const LooseOptions& options) {
  KARST_TRY(status());
  LooseSearch next = search;
  const Result<LooseIslands> loose = next.run(ground, anchors, options);
  KARST_TRY(loose);
  const Result<EditReport> report = drop(ground, loose->islands);
  if (report) search = std::move(next);
  return report;
}

Result<EditReport> FallingIslands::drop(Terrain& ground, ListView<Island> islands) {
  KARST_TRY(FallingAccess::state(*this));
  KARST_TRY(ground.status());
  KARST_TRY(islands.status());
  Array<Island> falling(state_->allocator);
  for (const Island& island : islands)
    if (!state_->is_too_large(island.bounds) && !falling.push_back(island)) return detail::out_of_memory;
  return falling.empty() ? EditReport{} : state_->detach_from(ground, falling, nullptr);
}

Result<IslandId> FallingIslands::add(Terrain&& terrain, const Pose& pose, IslandId parent) {
  KARST_TRY(FallingAccess::state(*this));
  KARST_TRY(terrain.status());
  const LiveIsland* from = state_->find(parent);
  if (parent != IslandId{} && !from) return detail::no_such_island(*this, parent, "parent: it is gone, or never was");
  if (pose.mirrored) return Error{ErrorCode::invalid_argument, "pose: a body cannot be mirrored"};
  if (state_->is_too_small(terrain.twice_area()))
    return Error{ErrorCode::invalid_argument, "terrain: it has no ground, or less than min_area"};
  if (state_->is_too_large(terrain.bounds()))
    return Error{ErrorCode::too_large, "terrain: it is wider or higher than an island may be"};
  const Point centroid = to_world(pose, moments(terrain).centroid);
  if (!in_range(centroid) ||
      !state_->options.bounds.contains(from ? to_world(from->record.pose(), centroid) : centroid))
    return detail::out_of_range(pose.position, "pose: it puts the island out of bounds");

  detail::OwnedIsland island = state_->new_island();
  if (!island || !state_->make_room(1)) return detail::out_of_memory;
  return state_->insert(std::move(island), std::move(terrain), pose, from);
}

Status FallingIslands::move(IslandId island, const IslandBody& body) { return move_against(Snapshot(), island, body); }

Status FallingIslands::move_against(const TerrainView& ground, IslandId island, const IslandBody& body,
                                    const MaterialSet& only) {
  KARST_TRY(detail::check_view(ground, only));
  LiveIsland* found = state_ ? state_->find(island) : nullptr;
  if (!found) return detail::no_such_island(*this, island);
  if (!in_range(body.position))
    return detail::out_of_range(body.position, "body: its position reaches the coordinate limit");
  // Until `update` has told the engine where a restore or bedrock put the body, the engine's state is out of date.
  if (found->moved && !found->added) return {};
  const std::optional<IslandBody> stopped =
      detail::stop_at_bedrock(ground, only, *found, body, state_->options.rest_gap);
  found->record.body = stopped.value_or(body);
  if (stopped) found->moved = found->changed = true;
  return {};
}

Status FallingIslands::dig(ShapeArg shape, const MaterialSet& only) {
  KARST_TRY(status());
  KARST_TRY(shape.status());
  if (!state_ || shape->empty()) return {};
  Array<std::pair<LiveIsland*, Terrain>> dug(state_->allocator);
  for (const detail::OwnedIsland& island : state_->islands) {
    if (!island->bounds_at(island->record.pose()).meets(shape->bounds())) continue;
    Result<Terrain> copy = detail::dug_copy(*island, *shape, only);
    KARST_TRY(copy);
    if (copy->checksum() == island->terrain.checksum()) continue;
    if (!dug.push_back({island.get(), std::move(*copy)})) return detail::out_of_memory;
  }
  for (auto& [island, terrain] : dug) island->terrain = std::move(terrain);
  return {};
}

Result<IslandId> FallingIslands::find_settled(const TerrainView& ground, Point gravity) const {
  KARST_TRY(status());
  KARST_TRY(ground.status());
  if (!state_) return IslandId{};
  for (const detail::OwnedIsland& island : state_->islands) {
    if (!island->record.body.asleep) continue;
    const Result<detail::Settled> settled =
        detail::settle(ground, island->terrain, island->record.view(), gravity, state_->options);
    KARST_TRY(settled);
    if (settled->rests) return island->record.id;
  }
  return IslandId{};
}

Result<EditReport> FallingIslands::stamp(Terrain& ground, IslandId island, Point gravity) {
  KARST_TRY(ground.status());
  const LiveIsland* found = state_ ? state_->find(island) : nullptr;
  if (!found) return detail::no_such_island(*this, island);
  if (&ground == &found->terrain) return Error{ErrorCode::invalid_argument, "ground: it is the island itself"};
  const Result<detail::Settled> settled =
      detail::settle(ground, found->terrain, found->record.view(), gravity, state_->options);
  KARST_TRY(settled);
  const Result<EditReport> report = karst::stamp(ground, found->terrain, settled->pose);
  if (report) state_->erase(island);
  return report;
}

Status FallingIslands::remove(IslandId island) {
  if (!state_ || !state_->find(island)) return detail::no_such_island(*this, island);
  state_->erase(island);
  return {};
}

std::span<const IslandId> FallingIslands::ids() const { return state_ ? state_->ids : std::span<const IslandId>(); }

Result<FallingIsland> FallingIslands::island(IslandId island) const {
  const LiveIsland* found = state_ ? state_->find(island) : nullptr;
  if (!found) return detail::no_such_island(*this, island);
  return found->record.view();
}

Terrain* FallingIslands::terrain(IslandId island) {
  LiveIsland* found = state_ ? state_->find(island) : nullptr;
  return found ? &found->terrain : nullptr;
}

const Terrain* FallingIslands::terrain(IslandId island) const {
  const LiveIsland* found = state_ ? state_->find(island) : nullptr;
  return found ? &found->terrain : nullptr;
}

}  // namespace karst
