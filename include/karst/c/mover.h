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
  karst_angle max_turn;       ///< When following: a sharper corner stops or launches it. 0 to 60 degrees.
} karst_character_options;

/// A plain value with no pointer and no padding, so a snapshot is a copy and its bytes can be hashed.
/// The game may write any of it between ticks. Change the hull through `karst_mover_set_hull`, which checks for room.
typedef struct karst_character {
  karst_character_options options;
  karst_velocity velocity;   ///< Its own, without that of the ground that carries it.
  karst_velocity remainder;  ///< The part of a unit that it has yet to travel.
  karst_speed ground_speed;  ///< When following the surface: its speed along it.
  karst_point position;
  karst_collider_id ground;   ///< What it stood on at the end of the last tick. None in the air.
  karst_point ground_normal;  ///< Of any length. (0, 0) in the air.
  uint32_t ground_material;
  karst_hull hull;
} karst_character;

/// A point at the origin, at rest, with the default options.
void karst_character_init(karst_character* character);

/// All zero is no input.
typedef struct karst_character_input {
  int32_t run;      ///< In percent of `run_speed`: -100 to 100.
  karst_bool jump;  ///< Taken only if it stands.
  karst_bool drop;  ///< Lets it fall through one-way solids in this tick.
} karst_character_input;

void karst_character_input_init(karst_character_input* input);

typedef struct karst_character_events {
  karst_bool jumped, landed, hit_wall, hit_ceiling;
  karst_bool hazard;    ///< It touched a hazardous material or a hazard collider.
  karst_bool crushed;   ///< It was squeezed or buried, and has not moved.
  karst_bool at_limit;  ///< It was held back at the coordinate limit.
} karst_character_events;

/// One tick. Call it after moving the colliders and before `karst_world_step`. `input` and `events` are optional.
karst_status karst_mover_step(karst_mover* mover, const karst_world* world, karst_character* character,
                              const karst_character_input* input, karst_character_events* events);
/// Gives a character another hull. Fails with KARST_NO_ROOM if that does not fit.
karst_status karst_mover_set_hull(karst_mover* mover, const karst_world* world, karst_character* character,
                                  const karst_hull* hull);
/// The corners of the way that the last successful step took. They are borrowed until the mover's next call.
karst_status karst_mover_path(const karst_mover* mover, const karst_point** out, size_t* out_count);

#ifdef __cplusplus
}
#endif

#endif
