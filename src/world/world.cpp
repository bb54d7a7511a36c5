#include "karst/world.hpp"

#include "core/errors.hpp"
#include "core/shared.hpp"
#include "save/fields.hpp"
#include "world/contacts.hpp"
#include "world/world_bytes.hpp"

namespace karst {
namespace detail {

struct WorldData {
  explicit WorldData(Allocator* allocator)
      : state(allocator),
        finder(allocator),
        next_contacts(allocator),
        differences(allocator),
        ended(allocator),
        begun(allocator) {
    state.terrains.watch_terrains();
  }

  WorldState state;
  ContactFinder finder;
  Array<Contact> next_contacts;
  Array<IndexPair> differences;
  Array<ContactEvent> ended;
  Array<ContactEvent> begun;
};

struct SharedWorld : Shared<WorldState> {
  using Shared::Shared;
};

namespace {

const WorldState& empty_world() {
  static const WorldState empty(nullptr);
  return empty;
}

Collider* find(WorldData* data, ColliderId id) {
  return data && data->state.find(id) ? &data->state.colliders[id.index] : nullptr;
}

ColliderId set_up(WorldState& state, Collider& collider, const Pose& pose, const ColliderOptions& options) {
  collider.turn = {pose.angle, pose.mirrored};
  state.set_options(collider, options);
  state.place(collider, pose.position);
  state.settle(collider);
  return collider.id;
}

template <class T>
Result<T> read(const World& world, ColliderId id, T Collider::*member) {
  KARST_TRY(world.status());
  const Collider* collider = WorldAccess::state(world).find(id);
  if (!collider) return stale_id(id);
  return collider->*member;
}

}  // namespace

Status check_options(const ColliderOptions& options) {
  constexpr ErrorCode code = ErrorCode::invalid_argument;
  if (options.kind > ColliderKind::hazard) return Error{code, "options.kind: is not a ColliderKind"};
  if (options.material == no_material) return Error{code, material_is_none};
  if (options.facing == Point{} || !in_range(options.facing))
    return first_cause_or({code, "options.facing: must not be zero or reach the coordinate limit"}, options.facing);
  return {};
}

Result<Shape> outline_of(const Shape& shape, const Pose& pose, Allocator* allocator) {
  const Pose turn{{}, pose.angle, pose.mirrored};
  Result<Shape> outline = turn == Pose{} || shape.empty() ? Result<Shape>(shape) : transform(shape, turn, allocator);
  if (outline && !fits(outline->bounds(), pose.position)) return first_cause_or(beyond_limit, pose.position);
  return outline;
}

const WorldState& WorldAccess::state(const World& world) { return world.data_ ? world.data_->state : empty_world(); }

}  // namespace detail

using detail::Collider;
using detail::WorldAccess;
using detail::WorldState;

WorldSnapshot::WorldSnapshot(const WorldSnapshot& other) noexcept
    : Fallible(other), shared_(detail::retain_shared(other.shared_)) {}

WorldSnapshot& WorldSnapshot::operator=(WorldSnapshot other) noexcept {
  swap_status(other);
  std::swap(shared_, other.shared_);
  return *this;
}

WorldSnapshot::~WorldSnapshot() { detail::release_shared(shared_); }

World::World(World&& other) noexcept
    : Fallible(other), allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

World& World::operator=(World&& other) noexcept {
  World taken(std::move(other));
  swap_status(taken);
  std::swap(allocator_, taken.allocator_);
  std::swap(data_, taken.data_);
  return *this;
}

World::~World() { detail::destroy(allocator_, data_); }

Result<ColliderId> World::add(ShapeArg shape, const Pose& pose, const ColliderOptions& options) {
  KARST_TRY(status());
  KARST_TRY(shape.status());
  KARST_TRY(detail::check_options(options));
  Result<Shape> outline = detail::outline_of(*shape, pose, allocator_);
  KARST_TRY(outline);
  if (!detail::make_on_first_use(data_, allocator_)) return detail::out_of_memory;
  const Result<Collider*> slot = data_->state.claim_slot();
  KARST_TRY(slot);

  Collider& collider = **slot;
  collider.shape = *shape;
  collider.reshaped = true;
  data_->state.set_outline(collider, *std::move(outline));
  return detail::set_up(data_->state, collider, pose, options);
}

Result<ColliderId> World::add(std::shared_ptr<const TerrainView> terrain, const Pose& pose,
                              const ColliderOptions& options) {
  KARST_TRY(status());
  if (!terrain) return Error{ErrorCode::invalid_argument, "terrain: is null"};
  KARST_TRY(terrain->status());
  KARST_TRY(detail::check_options(options));
  if (!in_range(pose.position)) return detail::first_cause_or(detail::beyond_limit, pose.position);
  if (!detail::make_on_first_use(data_, allocator_)) return detail::out_of_memory;
  WorldState& state = data_->state;
  Result<detail::TerrainMeasure> measure = detail::measure_terrain(*terrain, {}, allocator_);
  KARST_TRY(measure);
  if (!state.terrains.reserve(state.terrains.size() + 1)) return detail::out_of_memory;
  const Result<Collider*> slot = state.claim_slot();
  KARST_TRY(slot);

  Collider& collider = **slot;
  collider.entry = static_cast<std::uint32_t>(state.terrains.size());
  state.terrains.add(collider.id.index, *terrain, *std::move(measure));
  collider.terrain = std::move(terrain);
  return detail::set_up(state, collider, pose, options);
}

Status World::remove(ColliderId id) {
  KARST_TRY(status());
  Collider* collider = detail::find(data_, id);
  if (!collider) return detail::stale_id(id);
  data_->state.release_slot(*collider);
  return {};
}

Status World::set_position(ColliderId id, Point position) {
  if (!data_) return status() ? detail::stale_id(id) : status();
  if (data_->state.nudge(id, position)) return {};
  return data_->state.set_position(id, position);
}

Status World::set_pose(ColliderId id, const Pose& pose) {
  KARST_TRY(status());
  Collider* collider = detail::find(data_, id);
  if (!collider) return detail::stale_id(id);
  const detail::Turn turn{pose.angle, pose.mirrored};
  if (turn == collider->turn) return set_position(id, pose.position);
  Result<Shape> outline = detail::outline_of(collider->shape, pose, allocator_);
  KARST_TRY(outline);

  collider->turn = turn;
  data_->state.set_outline(*collider, *std::move(outline));
  data_->state.place(*collider, pose.position);
  return {};
}

Status World::teleport(ColliderId id, const Pose& pose) {
  KARST_TRY(set_pose(id, pose));
  Collider& collider = *detail::find(data_, id);
  data_->state.settle(collider);
  collider.marks.forget_motion(pose.position);
  return {};
}

Status World::set_shape(ColliderId id, ShapeArg shape) {
  KARST_TRY(status());
  Collider* collider = detail::find(data_, id);
  if (!collider) return detail::stale_id(id);
  if (collider->terrain) return Error{ErrorCode::invalid_argument, "id: names a terrain collider, which has no shape"};
  KARST_TRY(shape.status());
  if (*shape == collider->shape) return {};
  Result<Shape> outline = detail::outline_of(*shape, collider->pose(), allocator_);
  KARST_TRY(outline);

  collider->shape = *shape;
  collider->reshaped = true;
  data_->state.set_outline(*collider, *std::move(outline));
  data_->state.place(*collider, collider->pose().position);
  return {};
}

Status World::set_options(ColliderId id, const ColliderOptions& options) {
  KARST_TRY(status());
  Collider* collider = detail::find(data_, id);
  if (!collider) return detail::stale_id(id);
  KARST_TRY(detail::check_options(options));
  data_->state.set_options(*collider, options);
  return {};
}

bool World::contains(ColliderId id) const { return WorldAccess::state(*this).find(id) != nullptr; }
std::size_t World::size() const { return WorldAccess::state(*this).size; }

Result<Array<ColliderId>> World::colliders() const {
  KARST_TRY(status());
  Array<ColliderId> ids(allocator_);
  if (!ids.reserve(size())) return detail::out_of_memory;
  for (const Collider& collider : WorldAccess::state(*this).colliders)
    if (collider.alive) ids.push_reserved(collider.id);
  return ids;
}

Result<Pose> World::pose(ColliderId id) const {
  KARST_TRY(status());
  const Collider* collider = WorldAccess::state(*this).find(id);
  if (!collider) return detail::stale_id(id);
  return collider->pose();
}
Result<ColliderOptions> World::options(ColliderId id) const { return detail::read(*this, id, &Collider::options); }
Result<Shape> World::shape(ColliderId id) const { return detail::read(*this, id, &Collider::shape); }
Result<std::shared_ptr<const TerrainView>> World::terrain(ColliderId id) const {
  return detail::read(*this, id, &Collider::terrain);
}

Result<ContactEvents> World::step() {
  KARST_TRY(status());
  if (!detail::make_on_first_use(data_, allocator_)) return detail::out_of_memory;
  WorldState& state = data_->state;
  if (!data_->finder.find(state, data_->next_contacts) ||
      !detail::diff_contacts(state, data_->next_contacts, data_->differences, data_->ended, data_->begun))
    return detail::out_of_memory;
  state.contacts.swap(data_->next_contacts);
  data_->finder.hand_over_measures(state);
  state.end_frame();
  return ContactEvents{data_->ended, data_->begun};
}

std::uint64_t World::frame() const { return WorldAccess::state(*this).frame; }
std::span<const Contact> World::contacts() const { return WorldAccess::state(*this).contacts; }

Result<Array<Contact>> World::find_contacts() const {
  KARST_TRY(status());
  Array<Contact> found(allocator_);
  if (!detail::ContactFinder(allocator_).find(WorldAccess::state(*this), found)) return detail::out_of_memory;
  return found;
}

Result<WorldSnapshot> World::snapshot() const {
  KARST_TRY(status());
  WorldSnapshot snapshot;
  snapshot.shared_ = detail::share<detail::SharedWorld>(WorldAccess::state(*this), allocator_);
  if (!snapshot.shared_) return detail::out_of_memory;
  return snapshot;
}

Status World::restore(const WorldSnapshot& snapshot) {
  KARST_TRY(status());
  KARST_TRY(snapshot.status());
  const WorldState& saved = snapshot.shared_ ? snapshot.shared_->state : detail::empty_world();
  if (!detail::make_on_first_use(data_, allocator_) || !data_->state.copy_from(saved)) return detail::out_of_memory;
  return {};
}

std::uint64_t World::checksum() const {
  return detail::sum_part(SaveKind::world,
                          [this](detail::ByteWriter& out) { write_world(out, WorldAccess::state(*this), {}); });
}

Result<Array<std::uint8_t>> World::save(detail::ShownTerrains terrains) const {
  KARST_TRY(status());
  return detail::save_part(SaveKind::world, allocator_,
                           [&](detail::ByteWriter& out) { write_world(out, WorldAccess::state(*this), terrains); });
}

Status World::load(ListView<std::uint8_t> bytes, detail::ShownTerrains terrains) {
  KARST_TRY(status());
  KARST_TRY(bytes.status());
  for (const std::shared_ptr<const TerrainView>& terrain : terrains) {
    if (!terrain) return Error{ErrorCode::invalid_argument, "terrains: an element is null"};
    KARST_TRY(terrain->status());
  }
  World loaded(allocator_);
  if (!detail::make_on_first_use(loaded.data_, allocator_)) return detail::out_of_memory;
  detail::ByteReader in(SaveKind::world, bytes);
  KARST_TRY(read_world(in, loaded.data_->state, terrains));
  std::swap(data_, loaded.data_);
  return {};
}

}  // namespace karst
