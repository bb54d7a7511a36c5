// Blasts, sight, ropes, projectiles and sums on points.
// See blast.hpp, sight.hpp, rope.hpp, projectiles.hpp and point_maths.hpp for the rules and the limits.
#ifndef KARST_C_EFFECTS_H
#define KARST_C_EFFECTS_H

#include "karst/c/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_blast_options {
  uint32_t scorch;              ///< What the rim is painted with, or KARST_NO_MATERIAL for no rim.
  int32_t rim;                  ///< The rim is what this much more budget would reach.
  karst_material_set scorches;  ///< The materials that the rim may change.
} karst_blast_options;

void karst_blast_options_init(karst_blast_options* options);

/// Removes what the radius reaches when it is spent as a budget along each line from (x, y): a pixel of air costs 1, a
/// pixel of ground its hardness, and indestructible ground stops it. With the rim it is one edit.
karst_status karst_blast(karst_terrain* terrain, int32_t x, int32_t y, int32_t radius,
                         const karst_blast_options* options, karst_edit_report* report);
/// The brush that it would dig with.
karst_status karst_blast_shape(const karst_view* terrain, int32_t x, int32_t y, int32_t radius,
                               const karst_allocator* allocator, karst_shape** out);
/// How much of the budget is left at a point; zero where it does not reach.
karst_status karst_blast_strength(const karst_view* terrain, int32_t x, int32_t y, int32_t radius, int32_t point_x,
                                  int32_t point_y, int32_t* out);

typedef struct karst_sight_options {
  karst_angle direction;    ///< The middle of the cone.
  karst_angle half_angle;   ///< How far the cone opens to each side. Half a turn, or more, sees all round.
  karst_material_set only;  ///< The materials that block sight.
} karst_sight_options;

void karst_sight_options_init(karst_sight_options* options);

/// All that is seen from (x, y) within the radius and the cone. It is empty from inside the solid.
karst_status karst_sight(const karst_view* terrain, int32_t x, int32_t y, int32_t radius,
                         const karst_sight_options* options, const karst_allocator* allocator, karst_shape** out);
/// Triangles that cover that exactly, and all start at the eye (x, y), which is vertex 0.
karst_status karst_sight_fan(const karst_shape* seen, int32_t x, int32_t y, const karst_allocator* allocator,
                             karst_triangles* out);

/// A piece of the outline. Its solid lies towards +y if it runs towards +x.
typedef struct karst_occluder {
  karst_point from, to;
  uint32_t material;
} karst_occluder;

/// The edges between solid and empty space that share a point with the box.
karst_status karst_occluders(const karst_view* terrain, const karst_box* box, const karst_material_set* only,
                             const karst_allocator* allocator, karst_occluder** out, size_t* out_count);

/// A taut rope from an anchor to a free end. A call that takes the terrain first follows the edits that it has had.
typedef struct karst_rope karst_rope;

karst_status karst_rope_create(const karst_allocator* allocator, karst_rope** out);
void karst_rope_destroy(karst_rope* rope);

typedef struct karst_rope_events {
  karst_bool blocked;  ///< Ground was in the end's way, and it has stopped there.
  karst_bool caught;   ///< New ground lies across the rope, and is now its anchor.
  karst_bool let_go;   ///< The ground at the anchor is gone, or new ground covers the end.
} karst_rope_events;

/// An anchor in or on the ground is thrown from the end, and grips the first ground on the way. One in the air is a
/// fixed peg. Fails with KARST_NO_ROOM if both are inside the ground. `events` is optional, here and below.
karst_status karst_rope_attach(karst_rope* rope, const karst_view* terrain, int32_t anchor_x, int32_t anchor_y,
                               int32_t end_x, int32_t end_y, const karst_material_set* only, karst_rope_events* events);
karst_status karst_rope_release(karst_rope* rope);
/// Moves the end in a straight line, however much rope is paid out.
karst_status karst_rope_move_end(karst_rope* rope, const karst_view* terrain, int32_t x, int32_t y,
                                 karst_rope_events* events);
/// Only follows the edits.
karst_status karst_rope_update(karst_rope* rope, const karst_view* terrain, karst_rope_events* events);

typedef struct karst_rope_info {
  /// The anchor, the corners and the end; none unless it is attached. Valid until the rope changes.
  const karst_point* points;
  size_t point_count;
  int32_t taut_length;  ///< Of that line.
  int32_t length;       ///< How much is paid out.
} karst_rope_info;

karst_status karst_rope_get_info(const karst_rope* rope, karst_rope_info* out);
/// Pays out more, or with a negative amount reels in.
karst_status karst_rope_pay_out(karst_rope* rope, int32_t amount);
/// The velocity that the rope allows its end for the next tick.
karst_status karst_rope_restrain(const karst_rope* rope, const karst_velocity* velocity, karst_velocity* out);

/// Where a character holds a rope: the middle of its hull's bounds.
karst_status karst_grip_of(const karst_character* character, karst_point* out);

typedef struct karst_swing_events {
  karst_character_events character;
  karst_rope_events rope;
} karst_swing_events;

/// One tick of a character that holds the end, in place of `karst_mover_step`. The terrain is in the world, unmoved.
karst_status karst_rope_swing(karst_rope* rope, karst_mover* mover, const karst_world* world, const karst_view* terrain,
                              karst_character* character, const karst_character_input* input,
                              karst_swing_events* events);

/// Gives it the state of another rope: both taking a snapshot and restoring one.
karst_status karst_rope_restore(karst_rope* rope, const karst_rope* snapshot);
karst_status karst_rope_checksum(const karst_rope* rope, uint64_t* out);
karst_status karst_rope_save(const karst_rope* rope, uint8_t** out, size_t* out_size);
karst_status karst_rope_load(karst_rope* rope, const uint8_t* bytes, size_t size);

/// A list of points and discs that fly, bounce off a terrain and come to rest, and the rules that they fly by.
typedef struct karst_projectiles karst_projectiles;

karst_status karst_projectiles_create(const karst_allocator* allocator, karst_projectiles** out);
void karst_projectiles_destroy(karst_projectiles* projectiles);

/// The values of a projectile's `state`.
enum {
  KARST_PROJECTILE_FLYING = 0,
  KARST_PROJECTILE_RESTING = 1,
  KARST_PROJECTILE_STUCK = 2,
  KARST_PROJECTILE_BURIED = 3,
  KARST_PROJECTILE_LOST = 4
};

/// Its defaults are all zero.
typedef struct karst_projectile {
  karst_point position;
  karst_velocity velocity;  ///< For each tick.
  int32_t radius;           ///< Zero for a point.
  uint8_t sticky;           ///< Whether it stops at the first ground that it meets.
  uint8_t state;
  uint8_t touching;          ///< The last material that it met in the last tick, or that holds it.
  uint32_t user_data;        ///< Yours. It comes back in its hits.
  karst_velocity remainder;  ///< The part of a unit that it has yet to travel.
} karst_projectile;

/// How ground throws a projectile back, in percent.
typedef struct karst_rebound {
  int32_t bounce;    ///< 0 to 100.
  int32_t friction;  ///< 0 to 10,000.
} karst_rebound;

typedef struct karst_projectile_options {
  karst_velocity gravity;  ///< A change of velocity for each tick, as is the wind.
  karst_velocity wind;
  karst_speed rest_speed;   ///< A bounce that is no faster than this, plus one tick of gravity, becomes a slide.
  karst_rebound rebound;    ///< Of the materials that have none of their own.
  karst_material_set only;  ///< The materials that projectiles meet.
} karst_projectile_options;

void karst_projectile_options_init(karst_projectile_options* options);

typedef struct karst_projectile_hit {
  karst_speed speed;  ///< How fast it came towards the surface.
  uint32_t index;
  uint32_t user_data;
  karst_point position;  ///< Where its centre was.
  karst_point normal;    ///< With length KARST_TRIG_ONE, or (0, 0) if it is buried.
  uint8_t material;
} karst_projectile_hit;

karst_status karst_projectiles_options(const karst_projectiles* projectiles, karst_projectile_options* out);
karst_status karst_projectiles_set_options(karst_projectiles* projectiles, const karst_projectile_options* options);
karst_status karst_projectiles_set_rebound(karst_projectiles* projectiles, uint32_t material,
                                           const karst_rebound* rebound);

karst_status karst_projectiles_add(karst_projectiles* projectiles, const karst_projectile* added, size_t count);
/// Replaces `count` of them, from the index `first` on.
karst_status karst_projectiles_set(karst_projectiles* projectiles, size_t first, const karst_projectile* values,
                                   size_t count);
/// The last one takes its index.
karst_status karst_projectiles_remove(karst_projectiles* projectiles, size_t index);
karst_status karst_projectiles_clear(karst_projectiles* projectiles);
/// Valid until one is added or removed, or another state is taken on.
karst_status karst_projectiles_list(const karst_projectiles* projectiles, const karst_projectile** out,
                                    size_t* out_count);

/// One tick for all of them. The hits are valid until the next step.
karst_status karst_projectiles_step(karst_projectiles* projectiles, const karst_view* terrain,
                                    const karst_projectile_hit** out_hits, size_t* out_count);
/// Writes where steps would take one projectile, for `ticks` or until it no longer flies, and how many points that is.
karst_status karst_projectiles_preview(const karst_projectiles* projectiles, const karst_view* terrain,
                                       const karst_projectile* projectile, karst_point* out_path, size_t ticks,
                                       size_t* out_count);

/// Gives it the state of another batch: both taking a snapshot and restoring one.
karst_status karst_projectiles_restore(karst_projectiles* projectiles, const karst_projectiles* snapshot);
karst_status karst_projectiles_checksum(const karst_projectiles* projectiles, uint64_t* out);
karst_status karst_projectiles_save(const karst_projectiles* projectiles, uint8_t** out, size_t* out_size);
karst_status karst_projectiles_load(karst_projectiles* projectiles, const uint8_t* bytes, size_t size);

/// The velocity of a speed in a direction.
karst_status karst_launch_velocity(const karst_speed* speed, karst_angle direction, karst_velocity* out);

// These round to the nearest unit, with halves away from zero, and saturate.

int32_t karst_distance_between(int32_t a_x, int32_t a_y, int32_t b_x, int32_t b_y);
karst_status karst_scaled_by(int32_t x, int32_t y, int32_t numerator, int32_t denominator, karst_point* out);
/// The displacement of a length in the direction of (x, y); (0, 0) if there is none.
karst_status karst_with_length(int32_t x, int32_t y, int32_t length, karst_point* out);
/// The displacement after a bounce off a surface with that normal, of any length.
karst_status karst_reflected(int32_t x, int32_t y, int32_t normal_x, int32_t normal_y, karst_point* out);
karst_status karst_interpolated(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, int32_t numerator,
                                int32_t denominator, karst_point* out);
/// A number by chance from `low` to `high`, both included. It advances the state, which starts as any seed.
karst_status karst_random_between(uint64_t* state, int32_t low, int32_t high, int32_t* out);

#ifdef __cplusplus
}
#endif

#endif
