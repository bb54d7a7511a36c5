#include "world/state.hpp"

#include "core/errors.hpp"
#include "core/reserved.hpp"

namespace karst::detail {
namespace {

/// A loose box reaches ahead by this many frames of the present motion, but no more than so many sizes.
constexpr std::int64_t frames_ahead = 64;
constexpr std::int64_t sizes_ahead = 4;
/// A loose box that is this many times the collider's size is left over from a jump or a larger outline.
constexpr std::int32_t too_loose = 8;

bool is_too_loose(const Proxy& proxy) {
  return proxy.bounds.empty() || extent(proxy.loose_bounds) / too_loose > extent(proxy.bounds);
}

/// How far the parts of a collider that has turned have strayed from the straight lines between their two places.
/// `reach` is around it, and an arc of radius r bulges by r (1 - cos(turn / 2)).
std::int32_t bulge_of(const Collider& collider, const Box& reach) {
  const std::int64_t turn = static_cast<std::int32_t>((collider.turn.angle - collider.previous_turn.angle).turn);
  if (turn == 0 || reach.empty()) return 0;
  const Point at = collider.pose().position;
  const std::int64_t radius =
      std::int64_t{std::max(reach.max.x - at.x, at.x - reach.min.x)} + std::max(reach.max.y - at.y, at.y - reach.min.y);
  const std::int64_t bulge = radius * (trig_one - cosine(Angle{static_cast<std::uint32_t>(turn / 2)})) / trig_one;
  return static_cast<std::int32_t>(std::min<std::int64_t>(bulge, coordinate_limit));
}

}  // namespace

bool WorldState::reserve_slots(std::size_t count) {
  if (count > proxies.capacity()) {
    if (!proxies.reserve(count)) return false;
    link_proxies();
  }
  return colliders.reserve(count) && convex.reserve(count) && changed.reserve(count) && free_slots.reserve(count) &&
         tree.reserve(count);
}

void WorldState::link_proxies() {
  for (Collider& collider : colliders) collider.proxy = &proxies[collider.id.index];
}

bool WorldState::copy_from(const WorldState& other) {
  if (!reserve_slots(other.colliders.size()) || !terrains.reserve(other.terrains.room()) ||
      !contacts.reserve(other.contacts.size()))
    return false;
  terrains.copy_from(other.terrains);  // First, while the colliders keep the old terrains alive.
  assign_reserved(colliders, other.colliders);
  assign_reserved(proxies, other.proxies);
  link_proxies();
  assign_reserved(convex, other.convex);
  assign_reserved(changed, other.changed);
  assign_reserved(free_slots, other.free_slots);
  assign_reserved(contacts, other.contacts);
  tree.copy_from(other.tree);
  size = other.size;
  frame = other.frame;
  return true;
}

Result<Collider*> WorldState::claim_slot() {
  if (free_slots.empty()) {
    if (colliders.size() == max_colliders) return Error{ErrorCode::too_large, "the world holds max_colliders already"};
    if (!reserve_slots(colliders.size() + 1)) return out_of_memory;
    const auto index = static_cast<std::uint32_t>(colliders.size());
    proxies.push_reserved({});
    convex.push_reserved({});
    colliders.push_reserved({.id = {index, 0}, .proxy = &proxies.back()});
    free_slots.push_reserved(index);
  }
  Collider& collider = colliders[free_slots.back()];
  free_slots.pop_back();
  collider.alive = true;
  collider.fresh = true;
  proxies[collider.id.index].generation = ++collider.id.generation;
  ++size;
  return &collider;
}

void WorldState::release_slot(Collider& collider) {
  if (collider.terrain) {
    colliders[terrains[terrains.size() - 1].index].entry = collider.entry;
    terrains.remove(collider.entry);
  } else if (!collider.proxy->loose_bounds.empty()) {
    tree.remove(collider.id.index);
  }
  // The id and the user data stay for the events of the next step.
  collider = {.id = collider.id, .fresh = collider.fresh, .proxy = collider.proxy, .options = collider.options};
  mark_changed(collider.id.index);
  proxies[collider.id.index] = {.generation = collider.id.generation, .changed = true, .altered = true};
  --size;
  if (collider.fresh) free_slot(collider);
}

void WorldState::free_slot(const Collider& collider) {
  if (collider.id.generation != last_generation) free_slots.push_reserved(collider.id.index);
}

void WorldState::set_options(Collider& collider, const ColliderOptions& options) {
  collider.options = options;
  Proxy& proxy = proxies[collider.id.index];
  proxy.filter = {options.layers, options.mask};
  proxy.touching_counts = options.touching_counts;
  if (collider.terrain) proxy.form = Form::terrain;
  mark_changed(collider.id.index);
}

void WorldState::set_outline(Collider& collider, Shape outline) {
  const std::uint32_t index = collider.id.index;
  if (!collider.terrain) proxies[index].form = convex[index].assign(outline) ? Form::small_convex : Form::shape;
  collider.outline = std::move(outline);
  collider.new_outline = true;
}

void WorldState::place(Collider& collider, Point position) {
  Proxy& proxy = proxies[collider.id.index];
  proxy.position = position;
  proxy.altered = true;
  mark_changed(collider.id.index);
  if (collider.terrain) {
    terrains.set_pose(collider.entry, collider.pose());
    return terrains.widen_past(collider.entry, bulge_of(collider, terrains[collider.entry].bounds));
  }
  proxy.bounds = ShapeSolid(collider.outline, position).bounds();
  if (proxy.bounds.empty()) return;
  Box swept = proxy.bounds;
  if (const std::int32_t bulge = bulge_of(collider, swept); bulge > 0 && !collider.previous_reach.empty()) {
    const Box before = moved(collider.previous_outline.bounds(), proxy.previous_position);
    swept = common(grown(joined(swept, before), bulge), world_box);
    collider.previous_reach = moved(swept, -proxy.previous_position);
  }
  if (proxy.loose_bounds.empty()) {
    set_loose_bounds(collider.id.index, proxy.bounds);
  } else if (!holds(proxy.loose_bounds, swept)) {
    loosen(collider.id.index);
  }
}

Status WorldState::set_position(ColliderId id, Point position) {
  if (id.index >= proxies.size() || proxies[id.index].generation != id.generation) return stale_id(id);
  tree.expect(id.index);
  Proxy& proxy = proxies[id.index];
  const bool is_shape = !proxy.bounds.empty();
  if (!is_shape && !colliders[id.index].alive) return stale_id(id);
  if (!in_range(position)) return first_cause_or(beyond_limit, position);
  if (position == proxy.position) return {};
  if (!is_shape) {  // A terrain, or the empty shape.
    place(colliders[id.index], position);
    return {};
  }
  const Box bounds = moved(proxy.bounds, position - proxy.position);
  if (!in_range(bounds.min) || !in_range(bounds.max)) return beyond_limit;
  proxy.bounds = bounds;
  proxy.position = position;
  mark_changed(id.index);
  if (!holds(proxy.loose_bounds, bounds)) loosen(id.index);
  return {};
}

void WorldState::loosen(std::uint32_t index) {
  Proxy& proxy = proxies[index];
  const Point motion = proxy.position - proxy.previous_position;
  const Box before = proxy.altered ? colliders[index].bounds(When::before) : moved(proxy.bounds, -motion);
  const std::int32_t span = extent(proxy.bounds);
  const Box around = grown(proxy.bounds, span / 2);
  const Box room =
      joined(lanes_of(around), lanes_of(moved(around, way_ahead(motion, frames_ahead, sizes_ahead * span))));
  set_loose_bounds(index, joined(common(room, world_box), before));
  if (is_too_loose(proxy)) proxy.altered = true;
}

void WorldState::set_loose_bounds(std::uint32_t index, const Box& box) {
  const Box old = std::exchange(proxies[index].loose_bounds, box);
  if (box.empty()) {
    tree.remove(index);
  } else if (old.empty()) {
    tree.insert(index, box);
  } else {
    tree.move(index, box);
  }
}

void WorldState::settle(Collider& collider) {
  Proxy& proxy = proxies[collider.id.index];
  proxy.previous_position = proxy.position;
  collider.previous_turn = collider.turn;
  if (collider.terrain) terrains.settle(collider.entry);
  if (std::exchange(collider.new_outline, false)) {
    collider.previous_outline = collider.outline;
    collider.previous_reach = collider.outline.bounds();
  }
  collider.reshaped = false;
  if (!proxy.loose_bounds.empty() && is_too_loose(proxy)) set_loose_bounds(collider.id.index, proxy.bounds);
}

void WorldState::end_frame() {
  terrains.forget_edits();
  Proxy* const slots = proxies.data();
  for (const std::uint32_t index : changed) {
    Proxy& proxy = slots[index];
    proxy.changed = false;
    proxy.previous_position = proxy.position;
    if (!proxy.altered) continue;
    proxy.altered = false;
    Collider& collider = colliders[index];
    const bool fresh = std::exchange(collider.fresh, false);
    if (collider.alive) {
      settle(collider);
    } else if (!fresh) {
      free_slot(collider);
    }
  }
  changed.clear();
  ++frame;
}

}  // namespace karst::detail
