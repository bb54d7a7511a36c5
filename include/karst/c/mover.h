// Moving hulls and platformer characters through a world. See mover.hpp, character.hpp and hull.hpp.
#ifndef KARST_C_MOVER_H
#define KARST_C_MOVER_H

#include "karst/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Holds only scratch memory, so one serves any number of characters and worlds. Use one on each thread.
typedef struct karst_mover karst_mover;

karst_status karst_mover_create(const karst_allocator* allocator, karst_mover** out);
void karst_mover_destroy(karst_mover* mover);

#define KARST_MAX_HULL_CORNERS 32

/// The least convex shape that holds the corners: a point, or something with area. It is a plain value, around an
/// origin that is the position of whatever has it. No corner may be further than 4,096 px from that in x or y.
typedef struct karst_hull {
  uint32_t corner_count;  ///< 1 to KARST_MAX_HULL_CORNERS.
  karst_point corners[KARST_MAX_HULL_CORNERS];
} karst_hull;

/// A box of no width and no height is a point.
karst_status karst_hull_box(const karst_box* box, karst_hull* out);
/// A box whose origin is the middle of its +y side: the feet, when y points down.
karst_status karst_hull_upright(int32_t width, int32_t height, karst_hull* out);
karst_status karst_hull_convex(const karst_shape* shape, karst_hull* out);

typedef struct karst_move_options {
  uint32_t mask;             ///< The layers of the colliders that it meets.
  karst_collider_id ignore;  ///< A collider that it never meets; usually its own.
  karst_bool slide;          ///< Whether the rest of a blocked move goes on along the surface.
  karst_bool drop;           ///< Whether it passes through one-way solids.
} karst_move_options;

void karst_move_options_init(karst_move_options* options);

/// A surface that stopped or turned a move.
typedef struct karst_move_contact {
  karst_collider_id collider;
  uint8_t material;
  karst_point position;  ///< Where the hull's origin was.
  karst_point normal;    ///< Out of the solid, in lowest terms.
} karst_move_contact;

/// The arrays are valid until the mover's next call.
typedef struct karst_move_result {
  const karst_move_contact* contacts;  ///< In the order in which they were met.
  size_t contact_count;
  const karst_point* path;  ///< The corners of the way taken, from the start to `position`.
  size_t path_count;
  karst_point position;
  karst_bool hazard;  ///< Whether it touched a hazardous material or a hazard collider on that way.
} karst_move_result;

/// Whether a hull there overlaps no solid.
karst_status karst_mover_fits(karst_mover* mover, const karst_world* world, const karst_hull* hull, int32_t x,
                              int32_t y, const karst_move_options* options, karst_bool* out);
/// Moves from (x, y) by (dx, dy). Fails with KARST_NO_ROOM if the hull does not fit at the start.
karst_status karst_mover_move(karst_mover* mover, const karst_world* world, const karst_hull* hull, int32_t x,
                              int32_t y, int32_t dx, int32_t dy, const karst_move_options* options,
                              karst_move_result* out);
/// The nearest position along the axes and diagonals where the hull fits. Fails with KARST_NO_ROOM if none is in reach.
karst_status karst_mover_push_out(karst_mover* mover, const karst_world* world, const karst_hull* hull, int32_t x,
                                  int32_t y, int32_t reach, const karst_move_options* options, karst_point* out);

/// A distance per tick, in 2^-16 of a unit; also a change of speed per tick.
typedef int64_t karst_speed;
#define KARST_SPEED_PER_UNIT INT64_C(65536)
/// The speed that covers a distance in so many ticks, which must be positive. For an acceleration, square the ticks.
#define KARST_SPEED(distance, ticks) \
  ((KARST_SPEED_PER_UNIT * (distance) + ((distance) < 0 ? -(ticks) : (ticks)) / 2) / (ticks))

typedef struct karst_velocity {
  karst_speed x, y;
} karst_velocity;

/// The direction against gravity. A positive run goes towards +x, or towards +y if up is along x.
typedef int32_t karst_up;
enum { KARST_UP_NEGATIVE_Y = 0, KARST_UP_POSITIVE_Y = 1, KARST_UP_NEGATIVE_X = 2, KARST_UP_POSITIVE_X = 3 };

#define KARST_MAX_SURFACES 8

/// How one kind of ground acts on a character that stands on it: ice, mud or a conveyor.
typedef struct karst_surface {
  karst_speed grip;            ///< The most by which the feet change its speed in a tick. Ice has little.
  karst_speed conveyor;        ///< The speed at which it is carried, in the direction of a positive run.
  karst_collider_id collider;  ///< The ground must match this and `material`, where set. With neither it is unused.
  uint32_t material;
  int32_t run_percent;   ///< Scales `run_speed`: 0 to 1000.
  int32_t jump_percent;  ///< Scales `jump_speed`.
  int32_t padding;       ///< Zero.
} karst_surface;

/// The defaults suit a character 24 px high at 60 ticks a second.
typedef struct karst_character_options {
  karst_speed gravity;
  karst_speed max_fall_speed;
  karst_speed run_speed;
  karst_speed jump_speed;
  karst_speed ground_acceleration;
  karst_speed air_acceleration;
  karst_speed stick_speed;  ///< When following: below this it falls off a surface steeper than `max_slope`.
  karst_speed friction;     ///< When following: the speed lost each tick with no run input.
  karst_speed slope_pull;   ///< When following: the speed that a vertical surface takes or gives each tick.
  karst_up up;
  uint32_t mask;              ///< The layers of the colliders that it meets.
  karst_collider_id ignore;   ///< A collider that it never meets; usually its own.
  int32_t climb;              ///< The highest step that it walks up, or down without falling.
  karst_angle max_slope;      ///< The steepest slope that it stands on: 0 to 90 degrees.
  int32_t push_out;           ///< New ground may push it by its own size, or by this if that is more.
  karst_bool follow_surface;  ///< Whether it keeps to the surface through loops, along walls and under ceilings.
  karst_angle max_turn;       ///< When following: the sharpest corner onto steep ground that it takes. 0 to 60 degrees.

  // All that follows is off at zero, which is the default. Ticks are from 0 to 10000.
  karst_speed release_speed;     ///< Once a jump is no longer held, it rises no faster than this.
  karst_speed wall_slide_speed;  ///< While it runs against a wall, it falls no faster than this.
  karst_speed wall_jump_speed;   ///< A jump in the air beside a wall goes up at this speed,
  karst_speed wall_jump_push;    ///< and away at this one.
  karst_speed push_speed;        ///< The speed at which it pushes crates.
  karst_speed braking;           ///< When following: the speed lost each tick to input against its motion.
  karst_speed roll_speed;        ///< When following: the least speed at which it can roll.
  karst_speed roll_friction;     ///< Stands for `friction` while it rolls.
  karst_speed roll_pull;         ///< Stands for `slope_pull` while it rolls downhill.
  int32_t coyote;                ///< The ticks after it has left the ground in which it may still jump.
  int32_t jump_buffer;           ///< The further ticks in which a jump that cannot be taken is tried again.
  int32_t corner_correction;     ///< A head that clips a corner is moved aside by up to this.
  int32_t wall_jump_lock;        ///< The ticks after a wall jump in which the run input is ignored.
  int32_t slip_lock;             ///< When following: the same after it has slipped off a steep surface.
  karst_bool keep_momentum;      ///< Whether it keeps the speed of the ground that it leaves.
  karst_bool top_down;           ///< Whether it is seen from above, with no gravity. Not with `follow_surface`.
  uint32_t loops;                ///< Colliders on these layers are rings that it runs into, round and out of.
  karst_surface surfaces[KARST_MAX_SURFACES];  ///< The first entry that matches the ground applies.
} karst_character_options;

/// A precise platformer: quick to start and stop, with forgiving jumps, wall jumps and pushing.
void karst_platformer_preset(karst_character_options* options);
/// A momentum runner: it follows the surface, brakes, rolls, and takes off from ramps.
void karst_runner_preset(karst_character_options* options);

/// What the mover remembers of a character between ticks. A game has no need to read or write it.
typedef struct karst_character_memory {
  karst_speed ground_rise, drift, buffered_jump;
  int32_t buffer_left, coyote_left, lock_left, slide_side;
  karst_point cling;
  karst_collider_id loop;
  int32_t loop_side;
  karst_bool jumping, on_step, off_brink;
  karst_point nudge, nudged_to;
} karst_character_memory;

/// A plain value with no pointer and no padding, so a snapshot is a copy and its bytes can be hashed.
/// The game may write any of it between ticks. Change the hull through `karst_mover_set_hull`, which checks for room.
typedef struct karst_character {
  karst_character_options options;
  karst_velocity velocity;   ///< Its real motion, relative to the ground that carries it.
  karst_velocity remainder;  ///< The part of a unit that it has yet to travel.
  karst_speed ground_speed;  ///< When following the surface: its speed along it.
  karst_point position;
  karst_collider_id ground;   ///< What was under most of its foot after the last tick. None in the air.
  karst_point ground_normal;  ///< Of any length. (0, 0) in the air.
  uint32_t ground_material;
  karst_hull hull;
  karst_velocity ground_velocity;  ///< How fast its ground carries it, by moving or as a conveyor.
  karst_velocity push;             ///< How fast it would move `pushing`.
  karst_collider_id pushing;       ///< The collider that it runs against, if it has a `push_speed`.
  karst_bool wall_left;            ///< Whether it touches a wall on the side of a negative run.
  karst_bool wall_right;
  karst_bool rolling;
  karst_bool thrown;  ///< Whether it is still out of control after `karst_character_throw`.
  karst_character_memory memory;
} karst_character;

/// A point at the origin, at rest, with the default options.
void karst_character_init(karst_character* character);

/// Throws a character, as a blast does, whatever its mode and options. It has no control until it has landed.
karst_status karst_character_throw(karst_character* character, const karst_velocity* velocity);

/// All zero is no input.
typedef struct karst_character_input {
  int32_t run;           ///< In percent of `run_speed`: -100 to 100.
  karst_bool jump;       ///< A press.
  karst_bool drop;       ///< Lets it fall through one-way solids in this tick.
  karst_bool hold_jump;  ///< Whether the jump button is still down.
  karst_bool roll;       ///< Starts a roll.
  int32_t run_y;         ///< When top-down: the run towards +y.
} karst_character_input;

void karst_character_input_init(karst_character_input* input);

typedef struct karst_character_events {
  karst_bool jumped, landed, hit_wall, hit_ceiling;
  karst_bool hazard;     ///< It touched a hazardous material or a hazard collider.
  karst_bool crushed;    ///< It was squeezed or buried, and has not moved.
  karst_bool at_limit;   ///< It was held back at the coordinate limit.
  karst_bool hit_slope;  ///< It came down on a slope that is too steep to stand on.
  karst_bool wall_jumped, wall_sliding;
  karst_bool launched;        ///< When following: its speed took it off a ramp, a crest or a brink.
  karst_bool slipped;         ///< When following: it was too slow for a steep surface.
  karst_bool braking;         ///< When following: the input is against its motion.
  int32_t padding;            ///< Zero.
  karst_speed landing_speed;  ///< Along the normal of the ground, and relative to that.
  karst_speed impact_speed;   ///< The same for the hardest new hit on a wall, a ceiling or a steep slope.
} karst_character_events;

/// Something that a character touched.
typedef struct karst_character_contact {
  karst_collider_id collider;
  uint8_t material;
  karst_point point;
  karst_point normal;  ///< Out of the solid, of any length.
} karst_character_contact;

/// One tick. Call it after moving the colliders and before `karst_world_step`. `input` and `events` are optional.
karst_status karst_mover_step(karst_mover* mover, const karst_world* world, karst_character* character,
                              const karst_character_input* input, karst_character_events* events);
/// Gives a character another hull. Fails with KARST_NO_ROOM if that does not fit.
karst_status karst_mover_set_hull(karst_mover* mover, const karst_world* world, karst_character* character,
                                  const karst_hull* hull);
/// The corners of the way that the last successful step took. They are borrowed until the mover's next call.
karst_status karst_mover_path(const karst_mover* mover, const karst_point** out, size_t* out_count);
/// What that step ran into, and then the ground and the walls that it ended against. They are borrowed for as long.
karst_status karst_mover_contacts(const karst_mover* mover, const karst_character_contact** out, size_t* out_count);

/// Makes a crate: a character whose `options.ignore` is a new collider in the shape of its hull. `options` is optional.
karst_status karst_world_add_crate(karst_world* world, const karst_hull* hull, int32_t x, int32_t y,
                                   const karst_collider_options* options, karst_character* out);
/// One tick of crates, which go where `pushers` pushed them in the tick before. It moves their colliders, so call it
/// after moving the others and before stepping the characters. `events` is optional, with an entry for each crate.
karst_status karst_mover_step_crates(karst_mover* mover, karst_world* world, karst_character* crates,
                                     size_t crate_count, const karst_character* pushers, size_t pusher_count,
                                     karst_character_events* events);

#ifdef __cplusplus
}
#endif

#endif
