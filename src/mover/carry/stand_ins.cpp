#include "mover/carry/stand_ins.hpp"

#include "karst/brush.hpp"
#include "mover/carry/own_collider.hpp"
#include "mover/tick.hpp"

namespace karst::detail {

bool StandIns::shape(const WorldState& world, std::span<const Character> characters) {
  const std::size_t count = std::max(characters.size(), colliders_.size());
  if (!hulls_.resize(count) || !proxies_.resize(count) || !colliders_.resize(count)) return false;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const Hull& hull = characters[i].hull;
    Collider& collider = colliders_[i];
    collider.id = id_of(i);
    collider.proxy = &proxies_[i];
    if (own_collider(world, characters[i]) || (hull == hulls_[i] && !collider.outline.empty())) continue;
    // A point is given a unit of room, or a crate and the floor would pinch it.
    Result<Shape> outline = hull.is_point() ? rect(hull.bounds().min - Point{1, 1}, Point{2, 2}, hulls_.allocator())
                                            : convex_hull(hull.corners(), hulls_.allocator());
    if (!outline) return false;
    collider.shape = collider.outline = collider.previous_outline = *std::move(outline);
    collider.previous_reach = collider.outline.bounds();
    hulls_[i] = hull;
  }
  return true;
}

std::span<const Collider> StandIns::place(const WorldState& world, std::span<const Character> characters,
                                          const Character& crate, Layers crate_layers) {
  const auto is_in_range = [](const Collider& collider, Point at) {
    return in_range(at) && holds(everywhere, moved(collider.previous_reach, at));
  };
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const Character& character = characters[i];
    Collider& collider = colliders_[i];
    const bool is_point = character.hull.is_point();
    collider.options.layers = 0;
    if (own_collider(world, character) || (character.options.mask & crate_layers) == 0 ||
        (is_point && crate.options.top_down) || !is_in_range(collider, character.position))
      continue;
    // The room round a point only holds a crate up, so that the point can still touch its side.
    collider.options = {.kind = is_point ? ColliderKind::one_way : ColliderKind::solid,
                        .layers = all_layers,
                        .facing = axis_of(crate.options.up)};
    const Collider* ground = world.find(character.ground);
    const Point carried = character.position + (ground ? motion_of(*ground, character.position) : Point{});
    const Point now = is_in_range(collider, carried) ? carried : character.position;
    proxies_[i] = {.bounds = moved(collider.previous_reach, now),
                   .position = now,
                   .previous_position = character.position,
                   .changed = true};
    collider.marks.mark(world.frame - 1, character.position);
  }
  return std::span<const Collider>(colliders_).first(characters.size());
}

}  // namespace karst::detail
