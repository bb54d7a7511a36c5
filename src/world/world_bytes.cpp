#include "world/world_bytes.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "save/fields.hpp"

namespace karst::detail {
namespace {

enum class SlotKind : std::uint8_t { vacant, shape, terrain, marked_shape };

/// A collider that was removed in this frame keeps its slot until the step has ended its contacts.
bool is_leaving(const Collider& collider) { return !collider.alive && !collider.fresh && collider.proxy->changed; }

void write_collider_options(ByteWriter& out, const ColliderOptions& options) {
  out.varint(static_cast<std::uint64_t>(options.kind));
  out.varint(options.layers);
  out.varint(options.mask);
  write_point(out, options.facing);
  out.byte(options.material);
  out.flag(options.touching_counts);
  out.varint(options.user_data);
}

ColliderOptions read_collider_options(ByteReader& in) {
  return {in.choice(ColliderKind::hazard, "a collider's kind is unknown"),
          in.varint32(),
          in.varint32(),
          read_point(in),
          in.byte(),
          in.flag(),
          in.varint()};
}

void write_terrain_place(ByteWriter& out, const Collider& collider, ShownTerrains terrains) {
  if (out.summing()) return;
  const auto found = std::find(terrains.begin(), terrains.end(), collider.terrain);
  if (found == terrains.end()) {
    out.fail({ErrorCode::invalid_argument,
              "terrains: a collider shows a terrain that is not in the list, or not shared with the match"});
  }
  out.varint(static_cast<std::uint64_t>(found - terrains.begin()));
}

void write_slot(ByteWriter& out, const Collider& collider, std::uint64_t frame, ShownTerrains terrains) {
  const std::optional<Point> last_start = collider.marks.start_of(frame - 1);
  // A checksum leaves out this frame's mark, so that a trial step of a character, as for a preview, changes none.
  const bool is_marked_now = !out.summing() && collider.marks.start_of(frame);
  const SlotKind kind = collider.terrain              ? SlotKind::terrain
                        : last_start || is_marked_now ? SlotKind::marked_shape
                                                      : SlotKind::shape;
  out.varint(collider.id.generation);
  out.varint(static_cast<std::uint64_t>(collider.alive ? kind : SlotKind::vacant));
  out.flag(collider.fresh);
  if (!collider.alive) return out.varint(is_leaving(collider) ? collider.options.user_data : 0);
  write_collider_options(out, collider.options);
  write_pose(out, collider.pose());
  out.flag(collider.moved());
  if (collider.moved()) write_pose(out, collider.pose(When::before));
  if (collider.terrain) return write_terrain_place(out, collider, terrains);
  write_shape(out, collider.shape);
  out.flag(collider.reshaped);
  if (collider.reshaped) write_shape(out, collider.previous_outline);
  if (kind != SlotKind::marked_shape) return;
  out.flag(is_marked_now);
  out.flag(last_start.has_value());
  if (last_start) write_point(out, *last_start);
}

class WorldReader {
 public:
  WorldReader(ByteReader& in, WorldState& world, ShownTerrains terrains)
      : in_(in), world_(world), terrains_(terrains), allocator_(world.colliders.allocator()) {}

  Status read() {
    world_.frame = in_.varint();
    const std::size_t slots = in_.count(4);
    if (slots > max_colliders) in_.refuse("the world has more than max_colliders", in_.position());
    for (std::size_t i = 0; i < slots && in_.ok(); ++i) {
      const std::size_t at = in_.position();
      const Status status = read_slot();
      if (status.error().code == ErrorCode::out_of_memory) return status;
      if (!status) in_.refuse(status.error().message, at);
    }
    KARST_TRY(in_.status());
    read_changed();
    if (!read_free_slots() || !read_contacts()) return out_of_memory;
    return in_.finish();
  }

 private:
  /// Fails with the error that the world's own calls would have given.
  Status read_slot() {
    const Result<Collider*> slot = world_.claim_slot();
    KARST_TRY(slot);
    Collider& collider = **slot;
    collider.id.generation = world_.proxies[collider.id.index].generation = in_.varint32();
    const SlotKind kind = in_.choice(SlotKind::marked_shape, "a slot's kind is unknown");
    collider.fresh = in_.flag();
    if (!collider.id) return Error{ErrorCode::damaged_data, "a slot's generation is out of range"};
    if (kind == SlotKind::vacant) {
      collider.alive = false;
      collider.options.user_data = in_.varint();
      --world_.size;
      return {};
    }
    const ColliderOptions options = read_collider_options(in_);
    KARST_TRY(check_options(options));
    const Pose now = read_pose(in_);
    const Pose before = in_.flag() ? read_pose(in_) : now;
    KARST_TRY(in_.status());
    if (kind == SlotKind::terrain) return read_terrain_collider(collider, options, before, now);
    KARST_TRY(read_shape_collider(collider, options, before, now));
    if (kind != SlotKind::marked_shape) return {};
    if (in_.flag()) collider.marks.mark(world_.frame, before.position);
    if (in_.flag()) collider.marks.mark(world_.frame - 1, read_point(in_));
    return {};
  }

  Status read_terrain_collider(Collider& collider, const ColliderOptions& options, const Pose& before,
                               const Pose& now) {
    const std::uint64_t place = in_.varint();
    if (place >= terrains_.size()) {
      in_.fail(
          {ErrorCode::invalid_argument, "terrains: the list is shorter than the one that the world was saved with"});
      return {};
    }
    const std::shared_ptr<const TerrainView>& terrain = terrains_[static_cast<std::size_t>(place)];
    Result<TerrainMeasure> measure = measure_terrain(*terrain, {}, allocator_);
    if (!measure || !world_.terrains.reserve(world_.terrains.size() + 1)) return out_of_memory;
    // The ground may have been edited since the contacts were found. A measure that matches no ground makes the next
    // step test them again.
    ++measure->ground;
    collider.entry = static_cast<std::uint32_t>(world_.terrains.size());
    world_.terrains.add(collider.id.index, *terrain, *std::move(measure));
    collider.terrain = terrain;
    world_.set_options(collider, options);
    move_to(collider, before);
    world_.settle(collider);
    move_to(collider, now);
    return {};
  }

  Status read_shape_collider(Collider& collider, const ColliderOptions& options, const Pose& before, const Pose& now) {
    collider.shape = read_shape(in_, allocator_);
    const bool reshaped = in_.flag();
    Result<Shape> outline = outline_of(collider.shape, now, allocator_);
    Result<Shape> earlier = outline;
    if (reshaped) {
      earlier = outline_of(read_shape(in_, allocator_), {before.position}, allocator_);
    } else if (before != now) {
      earlier = outline_of(collider.shape, before, allocator_);
    }
    KARST_TRY(outline);
    KARST_TRY(earlier);
    world_.set_options(collider, options);
    world_.set_outline(collider, *std::move(earlier));
    move_to(collider, before);
    world_.settle(collider);
    if (!reshaped && before == now) return {};
    world_.set_outline(collider, *std::move(outline));
    collider.reshaped = reshaped;
    move_to(collider, now);
    return {};
  }

  void move_to(Collider& collider, const Pose& pose) {
    collider.turn = {pose.angle, pose.mirrored};
    world_.place(collider, pose.position);
  }

  /// Null after a failure.
  const Collider* read_index() {
    const std::size_t at = in_.position();
    const std::uint64_t index = in_.varint();
    if (index >= world_.colliders.size()) in_.refuse("an index names no slot of the world", at);
    return in_.ok() ? &world_.colliders[static_cast<std::size_t>(index)] : nullptr;
  }

  /// Their order matters, since the next step frees the slots of removed colliders in it.
  void read_changed() {
    const std::size_t at = in_.position();
    world_.changed.clear();
    for (Proxy& proxy : world_.proxies) proxy.changed = proxy.altered = false;
    for (std::size_t count = in_.count(1); count > 0; --count) {
      const Collider* const collider = read_index();
      if (!collider) return;
      if (collider->proxy->changed) return in_.refuse("a slot is listed twice as changed", at);
      world_.mark_changed(collider->id.index);
      world_.proxies[collider->id.index].altered = true;
    }
    for (const Collider& collider : world_.colliders) {
      const bool has_changed = collider.fresh || collider.reshaped || collider.pose() != collider.pose(When::before);
      if (has_changed && !collider.proxy->changed) in_.refuse("a collider that changed is not listed so", at);
    }
  }

  bool read_free_slots() {
    constexpr const char* complaint = "the list of free slots is not that of the vacant ones";
    const auto is_free = [](const Collider& slot) {
      return !slot.alive && !is_leaving(slot) && slot.id.generation != last_generation;
    };
    const std::size_t at = in_.position();
    Array<std::uint8_t> listed(allocator_);
    if (!listed.resize(world_.colliders.size())) return false;
    const std::size_t count = in_.count(1);
    if (count != static_cast<std::size_t>(std::count_if(world_.colliders.begin(), world_.colliders.end(), is_free)))
      in_.refuse(complaint, at);
    for (std::size_t i = 0; i < count && in_.ok(); ++i) {
      const Collider* const slot = read_index();
      if (slot && (!is_free(*slot) || listed[slot->id.index]++ != 0)) in_.refuse(complaint, at);
      if (slot) world_.free_slots.push_reserved(slot->id.index);
    }
    return true;
  }

  bool read_contacts() {
    const auto was_there = [](const Collider& slot) { return slot.alive ? !slot.fresh : is_leaving(slot); };
    const std::size_t count = in_.count(2);
    if (!world_.contacts.reserve(count)) return false;
    for (std::size_t i = 0; i < count && in_.ok(); ++i) {
      const std::size_t at = in_.position();
      const Collider* const a = read_index();
      const Collider* const b = read_index();
      if (!a || !b) break;
      const Contact contact{a->id, b->id};
      if (!was_there(*a) || !was_there(*b)) in_.refuse("a contact names a collider that the last step did not see", at);
      if (contact.a >= contact.b || (i > 0 && contact <= world_.contacts.back()))
        in_.refuse("contacts are repeated or out of order", at);
      world_.contacts.push_reserved(contact);
    }
    return true;
  }

  ByteReader& in_;
  WorldState& world_;
  ShownTerrains terrains_;
  Allocator* allocator_;
};

}  // namespace

void write_world(ByteWriter& out, const WorldState& world, ShownTerrains terrains) {
  out.varint(world.frame);
  out.varint(world.colliders.size());
  for (const Collider& collider : world.colliders) write_slot(out, collider, world.frame, terrains);
  for (const Array<std::uint32_t>* slots : {&world.changed, &world.free_slots}) {
    out.varint(slots->size());
    for (const std::uint32_t index : *slots) out.varint(index);
  }
  out.varint(world.contacts.size());
  for (const Contact& contact : world.contacts) {
    out.varint(contact.a.index);
    out.varint(contact.b.index);
  }
}

Status read_world(ByteReader& in, WorldState& world, ShownTerrains terrains) {
  return WorldReader(in, world, terrains).read();
}

}  // namespace karst::detail
