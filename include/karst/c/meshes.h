// What a renderer and a physics engine take from a terrain, one chunk at a time. See mesh.hpp and
// ground_colliders.hpp.
#ifndef KARST_C_MESHES_H
#define KARST_C_MESHES_H

#include "karst/c/terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Builds meshes in memory that it reuses. Use one for each thread.
typedef struct karst_mesh_builder karst_mesh_builder;

/// The triangles of one material: a range of the indices.
typedef struct karst_mesh_part {
  uint8_t material;
  uint32_t first, count;
} karst_mesh_part;

/// A piece of outline. For the direction (dx, dy) the outward normal is (dy, -dx).
typedef struct karst_border_edge {
  karst_point from, to;
  uint8_t material;
  uint8_t outside;  ///< What lies beyond: KARST_NO_MATERIAL on the open surface.
} karst_border_edge;

/// One chunk's ground, in world units. Triangles have positive area and meet their neighbours without cracks.
typedef struct karst_mesh {
  const karst_point* vertices;
  size_t vertex_count;
  const uint32_t* indices;  ///< Three for each triangle.
  size_t index_count;
  const karst_mesh_part* parts;  ///< By ascending material.
  size_t part_count;
  const karst_border_edge* borders;
  size_t border_count;
} karst_mesh;

karst_status karst_mesh_builder_create(const karst_allocator* allocator, karst_mesh_builder** out);
void karst_mesh_builder_destroy(karst_mesh_builder* builder);

/// The arrays are valid until the builder's next call. An empty chunk has an empty mesh.
karst_status karst_mesh_builder_build(karst_mesh_builder* builder, const karst_view* view, const karst_chunk_id* chunk,
                                      karst_mesh* out);
/// Builds many meshes and calls `use` with each one's index in `chunks`, from any of the runner's threads and in any
/// order. A mesh is valid only during its call. If memory runs out, some chunks get no call.
karst_status karst_mesh_builder_build_each(karst_mesh_builder* builder, const karst_view* view,
                                           const karst_chunk_id* chunks, size_t count, const karst_task_runner* tasks,
                                           void (*use)(void* context, size_t index, const karst_mesh* mesh),
                                           void* context);

/// Follows a terrain through edits and restores, and gives the colliders that changed. It keeps a snapshot of what it
/// last saw, so the terrain's allocator must outlive it.
typedef struct karst_collider_tracker karst_collider_tracker;

typedef int32_t karst_ground_collider_kind;
enum {
  KARST_GROUND_CHAINS = 0,  ///< The open surface alone, with ghost vertices.
  KARST_GROUND_LOOPS = 1,   ///< Closed rings around each material of each chunk.
  KARST_GROUND_PIECES = 2   ///< Convex polygons.
};

/// How an engine's axes lie on the terrain's. A point is at x / metre and, unless flipped, y / metre.
typedef struct karst_physics_scale {
  int32_t metre;  ///< In units: 1 px to 1,024 px.
  karst_bool flip_y;
} karst_physics_scale;

typedef struct karst_ground_collider_options {
  int64_t min_area;  ///< In square units, up to (16 px)^2. Smaller specks and pinholes are left out.
  karst_ground_collider_kind kind;
  karst_physics_scale scale;
  karst_material_set only;  ///< The materials that are solid.
  int32_t min_edge;         ///< No edge is shorter: 0 to 32 px.
  int32_t min_width;        ///< No three corners in a row of a piece fit in a narrower strip: 0 to 32 px.
  int32_t max_corners;      ///< Of a piece: 3 to KARST_MAX_CONVEX_CORNERS.
  int32_t min_loop_points;  ///< Of a closed chain or a loop: 3 to 8.
} karst_ground_collider_options;

/// Unwelded chains.
void karst_ground_collider_options_init(karst_ground_collider_options* options);
/// The limits of Box2D 2.4 and of Box2D 3. `scale` is optional, for 32 px to the metre.
karst_status karst_box2d_v2_options(karst_ground_collider_kind kind, const karst_physics_scale* scale,
                                    karst_ground_collider_options* out);
karst_status karst_box2d_v3_options(karst_ground_collider_kind kind, const karst_physics_scale* scale,
                                    karst_ground_collider_options* out);

/// One chain, loop or piece, in the terrain's units and axes. In the engine's axes the ground is on its left.
typedef struct karst_ground_collider {
  const karst_point* points;
  size_t point_count;
  karst_point before, after;  ///< The ghost vertices.
  uint32_t material;
  karst_bool closed;  ///< Whether an edge leads from the last point back to the first.
} karst_ground_collider;

typedef struct karst_collider_update {
  /// How many chunks have colliders that differ from those last given. The first update gives all.
  size_t chunk_count;
  /// In order, the chunks whose ground changed.
  const karst_chunk_id* edited;
  size_t edited_count;
  /// The same, joined into few boxes: the places to wake bodies in.
  const karst_box* wake;
  size_t wake_count;
} karst_collider_update;

karst_status karst_collider_tracker_create(const karst_ground_collider_options* options,
                                           const karst_allocator* allocator, karst_collider_tracker** out);
void karst_collider_tracker_destroy(karst_collider_tracker* tracker);

/// Costs what changed. What it and the next two calls give is valid until the next update or reset.
/// After a failure there is nothing to read, and the next update makes up for it.
karst_status karst_collider_tracker_update(karst_collider_tracker* tracker, const karst_view* view,
                                           karst_collider_update* out);
/// One chunk of the last update, and how many colliders replace all that it had. There may be none.
karst_status karst_collider_tracker_chunk(const karst_collider_tracker* tracker, size_t chunk_index,
                                          karst_chunk_id* out, size_t* out_collider_count);
karst_status karst_collider_tracker_collider(const karst_collider_tracker* tracker, size_t chunk_index,
                                             size_t collider_index, karst_ground_collider* out);
/// The ground as it was before the last update, for `karst_find_lift`.
karst_status karst_collider_tracker_earlier(const karst_collider_tracker* tracker, karst_snapshot** out);
/// Forgets what it has given, so that the next update gives all.
karst_status karst_collider_tracker_reset(karst_collider_tracker* tracker);

#ifdef __cplusplus
}
#endif

#endif
