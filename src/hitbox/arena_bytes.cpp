#include "hitbox/arena_bytes.hpp"

#include "core/errors.hpp"
#include "save/fields.hpp"

namespace karst::detail {
namespace {

void write_boxes(ByteWriter& out, std::span<const Hitbox> boxes) {
  out.varint(boxes.size());
  for (const Hitbox& box : boxes) {
    out.varint(static_cast<std::uint64_t>(box.kind));
    write_shape(out, box.shape);
    out.varint(box.limb);
    out.varint(box.layers);
    out.signed_varint(box.priority);
  }
}

void read_boxes(ByteReader& in, Array<Hitbox>& boxes) {
  if (!boxes.resize(in.count(5))) return in.fail(out_of_memory);
  for (Hitbox& box : boxes) {
    const std::size_t at = in.position();
    box.kind = in.choice(HitboxKind::push, "a box's kind is unknown");
    box.shape = read_shape(in, boxes.allocator());
    box.limb = in.varint32();
    box.layers = in.varint32();
    box.priority =
        static_cast<std::int32_t>(in.signed_varint(INT32_MIN, INT32_MAX, "a box's priority is out of range"));
    if (!box.shape.empty() && !holds(arena_box, box.shape.bounds())) in.refuse("a box reaches arena_limit", at);
  }
}

void write_fighter(ByteWriter& out, const Fighter& fighter) {
  const Fighter::Plain& plain = fighter.plain;
  out.varint(plain.id.generation);
  out.flag(plain.alive);
  if (!plain.alive) return;
  out.varint(plain.options.team);
  out.varint(plain.options.weight);
  out.flag(plain.options.immovable);
  out.varint(plain.options.user_data);
  write_point(out, plain.position);
  write_point(out, plain.previous_position);
  for (const bool flag : {plain.facing == Facing::left, plain.previous_facing == Facing::left, plain.boxes_replaced,
                          plain.attack_begun, plain.teleported})
    out.flag(flag);
  write_boxes(out, fighter.boxes);
  if (plain.boxes_replaced) write_boxes(out, fighter.previous_boxes);
  out.varint(fighter.struck.size());
  for (const FighterId id : fighter.struck) write_id(out, id);
}

void read_fighter(ByteReader& in, std::uint32_t index, Fighter& fighter) {
  const std::size_t at = in.position();
  Fighter::Plain& plain = fighter.plain;
  plain.id = {index, in.varint32()};
  if (!plain.id) in.refuse("a fighter's generation is out of range", at);
  plain.alive = in.flag();
  if (!plain.alive) return;
  plain.options = {in.varint32(), static_cast<std::uint16_t>(in.varint(UINT16_MAX, "a fighter's weight is too great")),
                   in.flag(), in.varint()};
  if (plain.options.weight == 0) in.refuse("a fighter's weight is 0", at);
  plain.position = read_point(in, arena_limit);
  plain.previous_position = read_point(in, arena_limit);
  for (Facing* facing : {&plain.facing, &plain.previous_facing}) *facing = in.flag() ? Facing::left : Facing::right;
  for (bool* flag : {&plain.boxes_replaced, &plain.attack_begun, &plain.teleported}) *flag = in.flag();
  read_boxes(in, fighter.boxes);
  if (plain.boxes_replaced) read_boxes(in, fighter.previous_boxes);
  if (!fighter.struck.resize(in.count(2))) return in.fail(out_of_memory);
  for (FighterId& id : fighter.struck) id = read_id<FighterId>(in);
}

}  // namespace

void write_arena(ByteWriter& out, const ArenaState& arena) {
  write_point(out, Point{arena.left_wall, arena.right_wall});
  out.varint(arena.fighters.size());
  for (const Fighter& fighter : arena.fighters) write_fighter(out, fighter);
}

Status read_arena(ByteReader& in, ArenaState& arena) {
  const std::size_t at = in.position();
  const Point walls = read_point(in, arena_limit);
  arena.left_wall = walls.x;
  arena.right_wall = walls.y;
  if (arena.left_wall > arena.right_wall) in.refuse("the left wall lies past the right one", at);
  for (std::size_t i = 0, count = in.count(2); i < count && in.ok(); ++i) {
    if (!arena.fighters.push_back(Fighter(arena.fighters.allocator()))) return out_of_memory;
    read_fighter(in, static_cast<std::uint32_t>(i), arena.fighters.back());
  }
  return in.finish();
}

}  // namespace karst::detail
