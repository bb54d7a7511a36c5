// One of every handle, all from an allocator that can fail, and room for every kind of output.
#pragma once

#include <cstdint>
#include <vector>

#include "karst/karst.h"
#include "support/failing_allocator.hpp"

namespace karst::test {

/// Fails the test, with the last error's message, unless the status is KARST_OK.
void ok(karst_status status);

/// Runs the tasks on this thread, the last one first.
extern const karst_task_runner backwards;

/// The stage releases the handles and arrays that are left here.
struct Outputs {
  karst_shape* shape;
  karst_terrain* terrain;
  karst_snapshot* snapshot;
  karst_stroke* stroke;
  karst_edit_queue* queue;
  karst_edit_queue_snapshot* queue_snapshot;
  karst_mesh_builder* builder;
  karst_drawing_builder* drawing;
  karst_match* match;
  karst_match_snapshot* match_snapshot;
  karst_collider_tracker* tracker;
  karst_edge_tracker* edges;
  karst_falling_islands* falling;
  karst_falling_snapshot* falling_snapshot;
  karst_world* world;
  karst_world_snapshot* world_snapshot;
  karst_mover* mover;
  karst_arena* arena;
  karst_arena_snapshot* arena_snapshot;
  karst_fragments* fragments;
  karst_rope* rope;
  karst_projectiles* projectiles;
  karst_loose_search* loose_search;

  karst_triangles triangles;
  karst_pieces pieces;
  karst_loose_islands loose;
  karst_chunk_id* chunks;
  karst_collider_id* colliders;
  karst_contact* contacts;
  karst_collider_location* locations;
  karst_collider_relation* relations;
  karst_island* islands;
  karst_occluder* occluders;
  std::uint8_t* bytes;
  karst_character* loaded_characters;
  std::uint64_t* checksums;
  const std::uint8_t* lent_bytes;
  const char* part_name;

  const karst_contact* lent_contacts;
  const karst_point* path;
  const karst_character_contact* character_contacts;
  std::size_t count;
  std::uint8_t u8;
  std::int32_t i32;
  std::uint32_t u32;
  std::int64_t i64;
  std::uint64_t u64;
  karst_point point;
  karst_box box;
  karst_pose pose;
  karst_chunk_id chunk;
  karst_shape_info info;
  karst_material material;
  karst_material_set set;
  karst_terrain_options terrain_options;
  karst_edit_report report;
  karst_queue_report queue_report;
  karst_mesh mesh;
  karst_textured_mesh textured;
  const karst_drawn_edge* drawn_edges;
  karst_ground_collider_options ground_options;
  karst_collider_update update;
  karst_ground_collider ground;
  karst_edge_changes edge_changes;
  karst_lift lift;
  karst_falling_options falling_options;
  karst_island_id island_id;
  const karst_island_id* island_ids;
  karst_falling_island falling_island;
  karst_island_changes island_changes;
  karst_island_change island_change;
  karst_location location;
  karst_penetration penetration;
  karst_hit hit;
  karst_nearest nearest;
  karst_collider_id collider;
  karst_collider_options collider_options;
  karst_contact_events contact_events;
  karst_rope_events rope_events;
  karst_swing_events swing_events;
  karst_rope_info rope_info;
  karst_velocity velocity;
  karst_projectile_options projectile_options;
  const karst_projectile* projectile_list;
  const karst_projectile_hit* projectile_hits;
  karst_hull hull;
  karst_move_result move;
  karst_character_events character_events;
  karst_character character;
  karst_fighter_id fighter;
  karst_arena_events arena_events;
  karst_moments moments;
  karst_image_mask image_mask;
  std::uint8_t image_pixels[2];
  karst_difference difference;
};

/// The defaults that an `_init` function writes.
template <class T>
T made_by(void (*init)(T*)) {
  T value;
  init(&value);
  return value;
}

/// The ground is a slab from (0, 0) to (200, 100) px and a block that floats above it. `snapshot` has the slab alone.
struct Stage {
  Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  /// All that a call could change, outputs included.
  [[nodiscard]] std::vector<std::uint8_t> state() const;

  FailingAllocator memory;
  karst_allocator allocator{};
  Outputs own{};  ///< Holds the stage's handles.
  Outputs out{};

  karst_shape* disc = nullptr;  ///< Around the origin, so it crosses a corner of the slab.
  const karst_view* view = nullptr;
  const karst_view* old_view = nullptr;
  std::vector<std::uint8_t> saved, digest;
  std::vector<std::uint8_t> delta;  ///< From the terrain back to the snapshot.
  std::vector<std::uint8_t> saved_islands;
  std::vector<std::uint8_t> saved_rope, saved_projectiles;
  std::vector<std::uint8_t> saved_world, saved_arena, saved_queue, saved_search, saved_characters, saved_match;
  karst_collider_id crate{};
  karst_fighter_id fighter{};
  karst_character character{};
  karst_character pushed_crate{};
  karst_edit edit{};
  karst_hitbox hitbox{};
  karst_mask mask{};
};

}  // namespace karst::test
