// Many moving colliders and terrains: their contacts, and queries over all of them. See world.hpp and collider.hpp.
#ifndef KARST_C_WORLD_H
#define KARST_C_WORLD_H

#include "karst/c/queries.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A frame is: change colliders, move characters, step. Queries see every change at once.
/// One thread at a time may change it. Any number may query it while neither it nor its terrains change.
typedef struct karst_world karst_world;
/// A world at one moment. It records which terrain a collider shows, not its ground.
typedef struct karst_world_snapshot karst_world_snapshot;

#define KARST_ALL_LAYERS UINT32_C(0xffffffff)

typedef int32_t karst_collider_kind;
enum {
  KARST_COLLIDER_SOLID = 0,    ///< Stops everything.
  KARST_COLLIDER_ONE_WAY = 1,  ///< Stops only what arrives from outside, against its `facing`.
  KARST_COLLIDER_SENSOR = 2,   ///< Stops nothing. Queries leave it out unless their filter asks for it.
  KARST_COLLIDER_HAZARD = 3    ///< Does not stop characters, which report touching it.
};

typedef struct karst_collider_options {
  uint64_t user_data;  ///< Yours. The library only stores it, and repeats it in events.
  karst_collider_kind kind;
  uint32_t layers;             ///< The layers that it is on, one a bit.
  uint32_t mask;               ///< Two colliders make contact only if each is on a layer in the other's mask.
  karst_point facing;          ///< Where the firm side of a one-way solid points, in its own frame.
  uint32_t material;           ///< What queries report for a shape.
  karst_bool touching_counts;  ///< If either collider says no, the two must share some area.
} karst_collider_options;

void karst_collider_options_init(karst_collider_options* options);

/// The colliders that a query sees.
typedef struct karst_collider_filter {
  uint32_t mask;  ///< A collider must be on one of these layers.
  karst_bool solids, one_ways, sensors, hazards;
  karst_collider_id ignore;
} karst_collider_filter;

void karst_collider_filter_init(karst_collider_filter* filter);

karst_status karst_world_create(const karst_allocator* allocator, karst_world** out);
void karst_world_destroy(karst_world* world);

/// The shape is in the collider's own frame.
karst_status karst_world_add_shape(karst_world* world, const karst_shape* shape, const karst_pose* pose,
                                   const karst_collider_options* options, karst_collider_id* out);
/// Edits to the terrain are seen at once. The world and its snapshots share the ownership: if you destroy the terrain
/// or snapshot first, its ground stays until they let go.
karst_status karst_world_add_terrain(karst_world* world, const karst_view* view, const karst_pose* pose,
                                     const karst_collider_options* options, karst_collider_id* out);
/// The next step reports the end of its contacts.
karst_status karst_world_remove(karst_world* world, const karst_collider_id* id);

/// These two also move the characters that ride it or are in its way. A teleport does not.
karst_status karst_world_set_position(karst_world* world, const karst_collider_id* id, int32_t x, int32_t y);
karst_status karst_world_set_pose(karst_world* world, const karst_collider_id* id, const karst_pose* pose);
karst_status karst_world_teleport(karst_world* world, const karst_collider_id* id, const karst_pose* pose);
karst_status karst_world_set_shape(karst_world* world, const karst_collider_id* id, const karst_shape* shape);
karst_status karst_world_set_options(karst_world* world, const karst_collider_id* id,
                                     const karst_collider_options* options);

karst_status karst_world_contains(const karst_world* world, const karst_collider_id* id, karst_bool* out);
karst_status karst_world_size(const karst_world* world, size_t* out);
/// All ids, in order.
karst_status karst_world_colliders(const karst_world* world, karst_collider_id** out, size_t* out_count);
karst_status karst_world_pose(const karst_world* world, const karst_collider_id* id, karst_pose* out);
karst_status karst_world_options(const karst_world* world, const karst_collider_id* id, karst_collider_options* out);
/// In the collider's own frame. Empty for a terrain collider.
karst_status karst_world_shape(const karst_world* world, const karst_collider_id* id, karst_shape** out);

/// Two colliders that touch or overlap, the lower index first.
typedef struct karst_contact {
  karst_collider_id a, b;
} karst_contact;

typedef struct karst_contact_event {
  karst_collider_id a, b;
  uint64_t user_data_a, user_data_b;
} karst_contact_event;

/// How the contacts differ from those of the step before. The arrays are valid until the next step or restore.
typedef struct karst_contact_events {
  const karst_contact_event* ended;
  size_t ended_count;
  const karst_contact_event* begun;
  size_t begun_count;
} karst_contact_events;

/// Ends the frame and finds the contacts. `events` is optional.
karst_status karst_world_step(karst_world* world, karst_contact_events* events);
/// How many steps there have been.
karst_status karst_world_frame(const karst_world* world, uint64_t* out);
/// The contacts that the last step found, in order. They are borrowed until the next step or restore.
karst_status karst_world_contacts(const karst_world* world, const karst_contact** out, size_t* out_count);
/// The contacts that a step would find now.
karst_status karst_world_find_contacts(const karst_world* world, karst_contact** out, size_t* out_count);

typedef struct karst_collider_location {
  karst_collider_id collider;
  int32_t where;
  uint32_t material;
} karst_collider_location;

typedef struct karst_collider_relation {
  karst_collider_id collider;
  karst_relation relation;
  uint32_t material;
} karst_collider_relation;

/// The colliders that hold a point or have it on their boundary, in order.
karst_status karst_world_locate(const karst_world* world, int32_t x, int32_t y, const karst_collider_filter* filter,
                                karst_collider_location** out, size_t* out_count);
/// The colliders that `shape`, moved by (x, y), touches or overlaps, in order.
karst_status karst_world_relate(const karst_world* world, const karst_shape* shape, int32_t x, int32_t y,
                                const karst_collider_filter* filter, karst_collider_relation** out, size_t* out_count);

/// As in queries.h. Colliders that lie side by side act as one.
karst_status karst_world_cast_ray(const karst_world* world, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y,
                                  karst_boundary boundary, const karst_collider_filter* filter, karst_hit* out);
karst_status karst_world_cast_shape(const karst_world* world, const karst_shape* shape, int32_t from_x, int32_t from_y,
                                    int32_t to_x, int32_t to_y, const karst_collider_filter* filter, karst_hit* out);
karst_status karst_world_line_of_sight(const karst_world* world, int32_t from_x, int32_t from_y, int32_t to_x,
                                       int32_t to_y, karst_boundary boundary, const karst_collider_filter* filter,
                                       karst_bool* out);
karst_status karst_world_nearest(const karst_world* world, int32_t x, int32_t y, int32_t reach,
                                 const karst_collider_filter* filter, karst_nearest* out);

/// Snapshot and restore each terrain beside the world. After a restore, the ids made since are handed out again.
karst_status karst_world_snapshot_create(const karst_world* world, karst_world_snapshot** out);
karst_status karst_world_restore(karst_world* world, const karst_world_snapshot* snapshot);
void karst_world_snapshot_destroy(karst_world_snapshot* snapshot);

#ifdef __cplusplus
}
#endif

#endif
