// Hit, hurt and push boxes for fighting games. A box is any shape. See hitbox.hpp.
#ifndef KARST_C_HITBOXES_H
#define KARST_C_HITBOXES_H

#include "karst/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The fighters and projectiles of a match. A frame is: set positions and boxes, then step.
/// Positions, walls and the corners of boxes must stay below 65,536 px in magnitude.
typedef struct karst_arena karst_arena;
typedef struct karst_arena_snapshot karst_arena_snapshot;

/// Names a fighter of one arena. It goes stale when that is removed. A generation of 0 names none.
typedef struct karst_fighter_id {
  uint32_t index, generation;
} karst_fighter_id;

/// Boxes are drawn facing right, towards +x. Facing left negates their x.
typedef int32_t karst_facing;
enum { KARST_FACING_RIGHT = 0, KARST_FACING_LEFT = 1 };

typedef int32_t karst_hitbox_kind;
enum { KARST_HITBOX_HIT = 0, KARST_HITBOX_HURT = 1, KARST_HITBOX_PUSH = 2 };

typedef struct karst_hitbox {
  const karst_shape* shape;  ///< Relative to the fighter's position.
  karst_hitbox_kind kind;
  uint32_t limb;     ///< It is swept from the box of the same kind and limb in the frame before.
  uint32_t layers;   ///< Two boxes act on each other only if they share a layer.
  int32_t priority;  ///< Decides which boxes a blow reports when several connect at once.
} karst_hitbox;

void karst_hitbox_init(karst_hitbox* box);

typedef struct karst_fighter_options {
  uint64_t user_data;    ///< Yours. The library only stores it, and repeats it in blows.
  uint32_t team;         ///< Fighters of one team do not strike each other. 0 is no team.
  uint32_t weight;       ///< Two that push give way in inverse proportion to it: 1 to 65,535.
  karst_bool immovable;  ///< Neither fighters nor walls move it.
} karst_fighter_options;

void karst_fighter_options_init(karst_fighter_options* options);

karst_status karst_arena_create(const karst_allocator* allocator, karst_arena** out);
void karst_arena_destroy(karst_arena* arena);

/// A fighter with no boxes, whose first attack has begun.
karst_status karst_arena_add(karst_arena* arena, int32_t x, int32_t y, const karst_fighter_options* options,
                             karst_fighter_id* out);
karst_status karst_arena_remove(karst_arena* arena, const karst_fighter_id* id);
karst_status karst_arena_set_options(karst_arena* arena, const karst_fighter_id* id,
                                     const karst_fighter_options* options);
/// The boxes stay until they are replaced. An error's index names the box at fault.
karst_status karst_arena_set_boxes(karst_arena* arena, const karst_fighter_id* id, const karst_hitbox* boxes,
                                   size_t count, karst_facing facing);
/// The next step sweeps its boxes along the way there. After a teleport it does not.
karst_status karst_arena_set_position(karst_arena* arena, const karst_fighter_id* id, int32_t x, int32_t y);
karst_status karst_arena_teleport(karst_arena* arena, const karst_fighter_id* id, int32_t x, int32_t y);
/// An attack strikes each target once. This starts a new one.
karst_status karst_arena_begin_attack(karst_arena* arena, const karst_fighter_id* id);
karst_status karst_arena_set_walls(karst_arena* arena, int32_t left, int32_t right);

karst_status karst_arena_contains(const karst_arena* arena, const karst_fighter_id* id, karst_bool* out);
karst_status karst_arena_position(const karst_arena* arena, const karst_fighter_id* id, karst_point* out);

/// An attack that reached a target.
typedef struct karst_blow {
  karst_fighter_id attacker, target;
  uint64_t attacker_data, target_data;
  uint32_t hit_box, hurt_box;  ///< Indices into the lists of boxes.
  karst_fraction time;         ///< How far through the frame the boxes met.
  karst_point point;           ///< A place for a spark.
  uint8_t trade;               ///< Whether the target struck the attacker in the same step.
} karst_blow;

/// A fighter that a step moved along x.
typedef struct karst_push {
  karst_fighter_id fighter;
  int32_t by;
  karst_point position;  ///< Where it is now.
} karst_push;

/// The arrays are valid until the next step or restore.
typedef struct karst_arena_events {
  const karst_blow* blows;  ///< By attacker, then target.
  size_t blow_count;
  const karst_push* pushes;  ///< By fighter.
  size_t push_count;
} karst_arena_events;

/// Pushes fighters apart along x, then finds the blows. `events` is optional.
karst_status karst_arena_step(karst_arena* arena, karst_arena_events* events);

karst_status karst_arena_snapshot_create(const karst_arena* arena, karst_arena_snapshot** out);
karst_status karst_arena_restore(karst_arena* arena, const karst_arena_snapshot* snapshot);
void karst_arena_snapshot_destroy(karst_arena_snapshot* snapshot);

#ifdef __cplusplus
}
#endif

#endif
