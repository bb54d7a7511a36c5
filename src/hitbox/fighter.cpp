#include "hitbox/fighter.hpp"

namespace karst::detail {

Box Fighter::bounds(HitboxKind kind) const {
  Box all;
  for (const Hitbox& box : boxes)
    if (box.kind == kind) all = joined(all, box.shape.bounds());
  return all;
}

const Shape& Fighter::shape_before(std::size_t box) const {
  const Hitbox& now = boxes[box];
  // A turn would sweep the limb through the body, and a new attack owes nothing to the last one's boxes.
  if (!plain.boxes_replaced || plain.teleported || plain.facing != plain.previous_facing ||
      (plain.attack_begun && now.kind == HitboxKind::hit))
    return now.shape;
  const auto same_limb = [&now](const Hitbox& other) { return other.kind == now.kind && other.limb == now.limb; };
  auto earlier = std::count_if(boxes.begin(), boxes.begin() + box, same_limb);
  for (const Hitbox& before : previous_boxes)
    if (same_limb(before) && earlier-- == 0) return before.shape.empty() ? now.shape : before.shape;
  return now.shape;
}

bool ArenaState::copy_from(const ArenaState& other) {
  Array<Fighter> copies(fighters.allocator());
  if (!copies.reserve(other.fighters.size())) return false;
  for (const Fighter& fighter : other.fighters) {
    Fighter copy(fighters.allocator());
    copy.plain = fighter.plain;
    if (!copy.boxes.assign(fighter.boxes) || !copy.previous_boxes.assign(fighter.previous_boxes) ||
        !copy.struck.assign(fighter.struck))
      return false;
    copies.push_reserved(std::move(copy));
  }
  fighters.swap(copies);
  left_wall = other.left_wall;
  right_wall = other.right_wall;
  return true;
}

}  // namespace karst::detail
