// What an adapter for a physics engine needs: the ground's edges, burial, and falling islands. See ground_edges.hpp,
// burial.hpp and falling_islands.hpp.
#ifndef KARST_C_PHYSICS_H
#define KARST_C_PHYSICS_H

#include "karst/c/islands.h"
#include "karst/c/meshes.h"
#include "karst/c/saves.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Follows a terrain through edits and restores, and gives the edges that changed. It keeps snapshots of what it last
/// saw, so the terrain's allocator must outlive it.
typedef struct karst_edge_tracker karst_edge_tracker;

/// A one-sided edge, in the terrain's units and axes. In the engine's axes the ground is on its left.
typedef struct karst_ground_edge {
  uint32_t id;  ///< Names it until it is removed. Ids count up from 0, and stay near the number of edges.
  karst_chunk_id chunk;
  karst_point before, from, to, after;  ///< The first and the last are the ghost vertices.
  uint8_t material;
} karst_ground_edge;

/// What to do in the engine, in this order.
typedef struct karst_edge_changes {
  const karst_box* wake;  ///< The places to wake bodies in.
  size_t wake_count;
  const uint32_t* removed;
  size_t removed_count;
  const karst_ground_edge* rejoined;  ///< Only their ghosts changed.
  size_t rejoined_count;
  const karst_ground_edge* added;
  size_t added_count;
} karst_edge_changes;

/// The options' kind must be KARST_GROUND_CHAINS.
karst_status karst_edge_tracker_create(const karst_ground_collider_options* options, const karst_allocator* allocator,
                                       karst_edge_tracker** out);
void karst_edge_tracker_destroy(karst_edge_tracker* tracker);
/// The first call adds all. The arrays are valid until the next update. After a failure the next one makes up for it.
karst_status karst_edge_tracker_update(karst_edge_tracker* tracker, const karst_view* view, karst_edge_changes* out);
/// Forgets what it has given, so that the next update adds all and removes none.
karst_status karst_edge_tracker_reset(karst_edge_tracker* tracker);
/// The ground as it was before the last update, for `karst_find_lift`.
karst_status karst_edge_tracker_earlier(const karst_edge_tracker* tracker, karst_snapshot** out);

/// One solid shape of a body, in the ground's frame.
typedef struct karst_body_part {
  int64_t area;  ///< In any unit that the body's parts share: 0 to 2^40.
  karst_point centre;
  karst_material_set solid;  ///< The materials that it collides with.
} karst_body_part;

/// Of area 1, and colliding with all.
void karst_body_part_init(karst_body_part* part);

/// Whether at least half of a body, by area, is in parts whose centres lie in ground that they collide with.
karst_status karst_is_buried(const karst_view* view, const karst_body_part* parts, size_t count, karst_bool* out);

typedef struct karst_lift_options {
  karst_point gravity;  ///< Only its direction counts. With (0, 0) no direction is down.
  int32_t max_lift;     ///< 0 to 4,096 px.
} karst_lift_options;

void karst_lift_options_init(karst_lift_options* options);

typedef struct karst_lift {
  karst_bool found;  ///< If not, freeze the body until it is buried no more.
  karst_point move;  ///< Apply it in either case: it also takes a body out of bedrock that it was pressed into.
} karst_lift;

/// The shortest move found that takes a buried body's bounds clear of the ground. `earlier` is the ground before the
/// edits that buried it, or the same view if that is not known.
karst_status karst_find_lift(const karst_view* view, const karst_view* earlier, const karst_body_part* parts,
                             size_t count, const karst_box* bounds, const karst_lift_options* options, karst_lift* out);

/// Islands that fall as bodies in an engine. A call that takes an id can fail with KARST_STALE_HANDLE.
typedef struct karst_falling_islands karst_falling_islands;
/// All of them at one moment.
typedef struct karst_falling_snapshot karst_falling_snapshot;

/// The `spin` of one turn a second, the density of 1 kg/m^2, and the parts of a unit in a `karst_mass`.
#define KARST_SPIN_ONE 1048576
#define KARST_DENSITY_ONE 1000000000
#define KARST_MASS_FINE 65536

/// Ids ascend from 1, and 0 names none.
typedef struct karst_island_id {
  uint64_t serial;
} karst_island_id;

/// The state of an island's body, in the ground's frame and axes.
typedef struct karst_island_body {
  karst_point position;  ///< Of the body's origin.
  karst_angle angle;
  karst_point velocity;  ///< Of its centre of mass, in units per second.
  int32_t spin;
  karst_bool asleep;
  karst_bool pinned;  ///< Whether its origin must stay where it lies in the island, as for a joint.
} karst_island_body;

typedef struct karst_falling_island {
  karst_island_id id;
  karst_pose pose;    ///< Where its terrain lies in the ground's frame.
  karst_point pivot;  ///< The point of its terrain that is the body's origin.
  karst_island_body body;
} karst_falling_island;

typedef struct karst_mass {
  int64_t twice_area;          ///< In square units.
  int64_t density;             ///< The mean.
  int64_t centre_x, centre_y;  ///< The centre of mass, from the body's origin, in parts of a unit.
  int64_t gyration;            ///< The inertia about the centre is the mass times its square. In parts of a unit.
} karst_mass;

typedef struct karst_falling_options {
  karst_ground_collider_options colliders;
  int64_t min_area;     ///< An island with less vanishes. In square units, up to (16 px)^2.
  int32_t max_extent;   ///< An island that is wider or higher stays in the ground.
  karst_box bounds;     ///< An island vanishes when its body's origin leaves this.
  int32_t rest_gap;     ///< An island rests on ground that is within this: 0 to 256 px.
  int32_t stamp_depth;  ///< How far a resting island is pressed into the ground: 0 to 16 px.
} karst_falling_options;

void karst_falling_options_init(karst_falling_options* options);
/// The limits and gaps of Box2D 2.4 and 3. `scale` is optional, for 32 px to the metre.
karst_status karst_box2d_falling_options(const karst_physics_scale* scale, karst_falling_options* out);

karst_status karst_falling_islands_create(const karst_falling_options* options, const karst_allocator* allocator,
                                          karst_falling_islands** out);
void karst_falling_islands_destroy(karst_falling_islands* falling);
/// From 0.001 to 100,000 times KARST_DENSITY_ONE, which each material starts at.
karst_status karst_falling_islands_set_density(karst_falling_islands* falling, uint32_t material,
                                               const int64_t* density);

/// Detaches what an edit cut loose, and lets each island fall from rest. What the budget leaves of the search is kept
/// for the next call. So call it in every frame, with null for `changes` if there was no edit.
karst_status karst_falling_islands_drop_loose(karst_falling_islands* falling, karst_terrain* terrain,
                                              const karst_edit_report* changes, const karst_shape* const* anchors,
                                              size_t anchor_count, const karst_loose_options* options,
                                              karst_edit_report* report);
/// The same for a search of your own, which shares one budget among all the reports that you add to it.
karst_status karst_falling_islands_run_search(karst_falling_islands* falling, karst_terrain* terrain,
                                              karst_loose_search* search, const karst_shape* const* anchors,
                                              size_t anchor_count, const karst_loose_options* options,
                                              karst_edit_report* report);
/// The same for islands that you have found.
karst_status karst_falling_islands_drop(karst_falling_islands* falling, karst_terrain* terrain,
                                        const karst_island* islands, size_t count, karst_edit_report* report);
/// Makes a copy of some ground an island. If `parent` names one, the pose is in its frame, and the new one moves with
/// it.
karst_status karst_falling_islands_add(karst_falling_islands* falling, const karst_view* view, const karst_pose* pose,
                                       const karst_island_id* parent, karst_island_id* out);
/// Takes what the engine made of a body.
karst_status karst_falling_islands_move(karst_falling_islands* falling, const karst_island_id* island,
                                        const karst_island_body* body);
/// The same, but the island stops short of going deeper than `rest_gap` into indestructible ground among `only`. The
/// next update then moves its body there.
karst_status karst_falling_islands_move_against(karst_falling_islands* falling, const karst_view* view,
                                                const karst_island_id* island, const karst_island_body* body,
                                                const karst_material_set* only);
/// Digs a shape, given in the ground's frame, out of every island that it meets.
karst_status karst_falling_islands_dig(karst_falling_islands* falling, const karst_shape* shape,
                                       const karst_material_set* only);
/// The oldest island that is asleep and rests on the ground, or none.
karst_status karst_falling_islands_find_settled(const karst_falling_islands* falling, const karst_view* view,
                                                int32_t gravity_x, int32_t gravity_y, karst_island_id* out);
/// Fills an island into the ground, which it joins if it rests on it, and removes it.
karst_status karst_falling_islands_stamp(karst_falling_islands* falling, karst_terrain* terrain,
                                         const karst_island_id* island, int32_t gravity_x, int32_t gravity_y,
                                         karst_edit_report* report);
karst_status karst_falling_islands_remove(karst_falling_islands* falling, const karst_island_id* island);

/// Oldest first, and valid until the next call that changes the islands.
karst_status karst_falling_islands_ids(const karst_falling_islands* falling, const karst_island_id** out,
                                       size_t* out_count);
karst_status karst_falling_islands_island(const karst_falling_islands* falling, const karst_island_id* island,
                                          karst_falling_island* out);
/// An island's ground, in its own frame. To edit it, go on from that in a terrain, and set a snapshot of the result.
karst_status karst_falling_islands_ground(const karst_falling_islands* falling, const karst_island_id* island,
                                          karst_snapshot** out);
karst_status karst_falling_islands_set_ground(karst_falling_islands* falling, const karst_island_id* island,
                                              const karst_snapshot* snapshot);

/// What to do in the engine: destroy the bodies of `removed`, and then read each change in turn.
typedef struct karst_island_changes {
  const karst_island_id* removed;
  size_t removed_count;
  size_t changed_count;
} karst_island_changes;

/// What to do to one body. Then give it the mass, and the velocity and spin in `island.body`.
typedef struct karst_island_change {
  karst_falling_island island;
  karst_island_id parent;  ///< The island that a new one came off, if any. That may be gone by now.
  karst_mass mass;
  size_t chunk_count;       ///< How many of its chunks have new colliders.
  karst_bool added;         ///< Make its body.
  karst_bool moved;         ///< Put the body where `island.body` says.
  karst_bool replaces_all;  ///< Remove all of its colliders first.
} karst_island_change;

/// Splits the islands that have fallen apart, removes those that vanish, and says what has changed for the engine. The
/// changes can be read until the next update, stamp, removal, restore or load. After a failure there is nothing to
/// read, and the next update makes up for it.
karst_status karst_falling_islands_update(karst_falling_islands* falling, karst_island_changes* out);
/// The same, but it leaves islands whose ground was edited as they are, so a parent is still there for its next part.
karst_status karst_falling_islands_pending(karst_falling_islands* falling, karst_island_changes* out);
karst_status karst_falling_islands_change(const karst_falling_islands* falling, size_t change_index,
                                          karst_island_change* out);
/// One chunk of a change, and how many colliders replace all that it had. There may be none.
karst_status karst_falling_islands_chunk(const karst_falling_islands* falling, size_t change_index, size_t chunk_index,
                                         karst_chunk_id* out, size_t* out_collider_count);
/// In the island's own frame: subtract its pivot.
karst_status karst_falling_islands_collider(const karst_falling_islands* falling, size_t change_index,
                                            size_t chunk_index, size_t collider_index, karst_ground_collider* out);

karst_status karst_falling_snapshot_create(const karst_falling_islands* falling, karst_falling_snapshot** out);
void karst_falling_snapshot_destroy(karst_falling_snapshot* snapshot);
karst_status karst_falling_islands_restore(karst_falling_islands* falling, const karst_falling_snapshot* snapshot);
/// Restores the ground with them, both or neither.
karst_status karst_falling_islands_restore_with_ground(karst_falling_islands* falling,
                                                       const karst_falling_snapshot* snapshot, karst_terrain* terrain,
                                                       const karst_snapshot* ground, karst_edit_report* report);

/// Over their ground, ids and bodies.
karst_status karst_falling_islands_checksum(const karst_falling_islands* falling, uint64_t* out);
karst_status karst_falling_islands_save(const karst_falling_islands* falling, uint8_t** out, size_t* out_size);
karst_status karst_falling_islands_load(karst_falling_islands* falling, const uint8_t* bytes, size_t size,
                                        const karst_load_options* options);

#ifdef __cplusplus
}
#endif

#endif
