// Fighters, their boxes and their blows.
#include "capi/convert.hpp"
#include "capi/match_parts.hpp"
#include "karst/c/hitboxes.h"
#include "karst/hitbox.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_arena_snapshot : Handle<ArenaSnapshot> {};

namespace {

FighterId fighter(const karst_fighter_id* id) { return {id->index, id->generation}; }

Result<FighterOptions> read_options(const karst_fighter_options* options) {
  if (!options) return FighterOptions{};
  if (options->weight > UINT16_MAX) return invalid("options.weight: more than 65,535");
  return FighterOptions{.team = options->team,
                        .weight = static_cast<std::uint16_t>(options->weight),
                        .immovable = options->immovable != 0,
                        .user_data = options->user_data};
}

Result<Hitbox> read_box(const karst_hitbox& box) {
  if (!box.shape) return invalid("box.shape: must not be null");
  if (!is_constant(box.kind, KARST_HITBOX_PUSH)) return invalid("box.kind: not one of its constants");
  return Hitbox{.kind = static_cast<HitboxKind>(box.kind),
                .shape = box.shape->value,
                .limb = box.limb,
                .layers = box.layers,
                .priority = box.priority};
}

}  // namespace

void karst_hitbox_init(karst_hitbox* box) {
  if (box) *box = {.kind = KARST_HITBOX_HURT, .layers = all_layers};
}

void karst_fighter_options_init(karst_fighter_options* options) {
  if (options) *options = {.weight = FighterOptions{}.weight};
}

karst_status karst_arena_create(const karst_allocator* allocator, karst_arena** out) {
  return create_handle(allocator, out);
}

void karst_arena_destroy(karst_arena* arena) { Destroy{}(arena); }

karst_status karst_arena_add(karst_arena* arena, int32_t x, int32_t y, const karst_fighter_options* options,
                             karst_fighter_id* out) {
  KARST_NEED(arena);
  KARST_NEED(out);
  KARST_GET(settings, read_options(options));
  KARST_GET(id, arena->value.add(Point{x, y}, *settings));
  *out = {id->index, id->generation};
  return KARST_OK;
}

karst_status karst_arena_remove(karst_arena* arena, const karst_fighter_id* id) {
  KARST_NEED(arena);
  KARST_NEED(id);
  return finish(arena->value.remove(fighter(id)));
}

karst_status karst_arena_set_options(karst_arena* arena, const karst_fighter_id* id,
                                     const karst_fighter_options* options) {
  KARST_NEED(arena);
  KARST_NEED(id);
  KARST_GET(settings, read_options(options));
  return finish(arena->value.set_options(fighter(id), *settings));
}

karst_status karst_arena_set_boxes(karst_arena* arena, const karst_fighter_id* id, const karst_hitbox* boxes,
                                   size_t count, karst_facing facing) {
  KARST_NEED(arena);
  KARST_NEED(id);
  KARST_NEED_ARRAY(boxes, count);
  KARST_NEED_CONSTANT(facing, KARST_FACING_LEFT);
  KARST_GET(frame, read_list<Hitbox>(boxes, count, arena->allocator, read_box));
  return finish(arena->value.set_boxes(fighter(id), *frame, static_cast<Facing>(facing)));
}

karst_status karst_arena_set_position(karst_arena* arena, const karst_fighter_id* id, int32_t x, int32_t y) {
  KARST_NEED(arena);
  KARST_NEED(id);
  return finish(arena->value.set_position(fighter(id), Point{x, y}));
}

karst_status karst_arena_teleport(karst_arena* arena, const karst_fighter_id* id, int32_t x, int32_t y) {
  KARST_NEED(arena);
  KARST_NEED(id);
  return finish(arena->value.teleport(fighter(id), Point{x, y}));
}

karst_status karst_arena_begin_attack(karst_arena* arena, const karst_fighter_id* id) {
  KARST_NEED(arena);
  KARST_NEED(id);
  return finish(arena->value.begin_attack(fighter(id)));
}

karst_status karst_arena_set_walls(karst_arena* arena, int32_t left, int32_t right) {
  KARST_NEED(arena);
  return finish(arena->value.set_walls(units(left), units(right)));
}

karst_status karst_arena_contains(const karst_arena* arena, const karst_fighter_id* id, karst_bool* out) {
  KARST_NEED(arena);
  KARST_NEED(id);
  KARST_NEED(out);
  *out = arena->value.contains(fighter(id));
  return KARST_OK;
}

karst_status karst_arena_position(const karst_arena* arena, const karst_fighter_id* id, karst_point* out) {
  KARST_NEED(arena);
  KARST_NEED(id);
  KARST_NEED(out);
  return give(arena->value.position(fighter(id)), out);
}

karst_status karst_arena_step(karst_arena* arena, karst_arena_events* events) {
  KARST_NEED(arena);
  KARST_GET(step, arena->value.step());
  if (events) {
    *events = {.blows = mirror<karst_blow>(step->blows.data()),
               .blow_count = step->blows.size(),
               .pushes = mirror<karst_push>(step->pushes.data()),
               .push_count = step->pushes.size()};
  }
  return KARST_OK;
}

karst_status karst_arena_snapshot_create(const karst_arena* arena, karst_arena_snapshot** out) {
  KARST_NEED(arena);
  KARST_NEED(out);
  KARST_GET(snapshot, arena->value.snapshot());
  return give_handle(std::move(*snapshot), arena->allocator, out);
}

karst_status karst_arena_restore(karst_arena* arena, const karst_arena_snapshot* snapshot) {
  KARST_NEED(arena);
  KARST_NEED(snapshot);
  return finish(arena->value.restore(snapshot->value));
}

void karst_arena_snapshot_destroy(karst_arena_snapshot* snapshot) { Destroy{}(snapshot); }
