#include "capi/calls.hpp"

#include <type_traits>

namespace karst::test {

namespace {

/// One argument, with room for a spoilt copy of what it points to.
template <class T>
class Argument {
 public:
  explicit Argument(T value) : value_(value) {}

  bool spoil(const Fault& fault) {
    if constexpr (std::is_pointer_v<T>) {
      if (fault.kind != Fault::Kind::null) return spoil_copy(fault.kind);
      value_ = nullptr;
    } else {
      if (fault.kind != Fault::Kind::number) return false;
      value_ = static_cast<T>(fault.number);
    }
    return true;
  }
  [[nodiscard]] T get() const { return value_; }

 private:
  using Pointee = std::remove_pointer_t<T>;
  static constexpr bool has_callback =
      std::is_same_v<T, const karst_allocator*> || std::is_same_v<T, const karst_task_runner*>;

  bool spoil_copy([[maybe_unused]] Fault::Kind kind) {
    if constexpr (has_callback) {
      if (kind != Fault::Kind::broken_callback) return false;
      value_ = &copy_;
    }
    return has_callback;
  }

  T value_;
  std::conditional_t<has_callback, std::remove_const_t<Pointee>, char> copy_{};
};

template <class... T>
std::optional<karst_status> call_spoilt(karst_status (*function)(T...), const Fault& fault, Argument<T>... arguments) {
  int place = 0;
  const bool spoilt = ((place++ == fault.argument && arguments.spoil(fault)) || ...);
  if (!spoilt && fault.kind != Fault::Kind::none) return std::nullopt;
  return function(arguments.get()...);
}

template <class... T>
std::optional<karst_status> call(karst_status (*function)(T...), const Fault& fault,
                                 std::type_identity_t<T>... values) {
  return call_spoilt(function, fault, Argument<T>(values)...);
}

constexpr karst_point corners[] = {{0, 0}, {900, 0}, {0, 900}};
constexpr std::uint32_t triangle[] = {0, 1, 2};
constexpr std::uint8_t sky_and_soil[] = {0, 0, 0, 0, 90, 60, 30, 255};
constexpr karst_image image{sky_and_soil, 8, 1, 2, 1, 0, {0, 0}, 256};
constexpr std::uint32_t ends[] = {3};
constexpr karst_paths paths{corners, 3, ends, 1};
constexpr karst_pose pose{{-900, -900}, KARST_DEGREES(30), 1};
constexpr karst_box box{{0, 0}, {900, 900}};
constexpr karst_chunk_id chunk{0, 0};
constexpr karst_velocity throw_velocity{KARST_SPEED(900, 1), KARST_SPEED(-900, 1)};
constexpr karst_edit_report changes{&chunk, 1};
constexpr karst_material_set soil{{2}};
constexpr karst_island_body island_body{{900, 900}};
constexpr std::int64_t density = KARST_DENSITY_ONE / 2;
constexpr karst_physics_scale scale{KARST_PX(50), 1};
constexpr karst_projectile projectile{.position = {0, -900}};
constexpr karst_rebound rebound{80, 10};
constexpr karst_velocity velocity{-900, 900};
const auto blast_options = made_by(karst_blast_options_init);
const auto sight_options = made_by(karst_sight_options_init);
const auto projectile_options = made_by(karst_projectile_options_init);
const auto material = made_by(karst_material_init);
const auto filter = made_by(karst_collider_filter_init);
const auto input = made_by(karst_character_input_init);
const auto collider_options = made_by(karst_collider_options_init);
const auto crumb_options = made_by(karst_crumb_options_init);
const auto fighter_options = made_by(karst_fighter_options_init);
const auto body_part = made_by(karst_body_part_init);
const auto falling_options = made_by(karst_falling_options_init);
const auto lift_options = made_by(karst_lift_options_init);
const auto ground_collider_options = made_by(karst_ground_collider_options_init);
const auto load_options = made_by(karst_load_options_init);
const auto loose_options = made_by(karst_loose_options_init);
const auto move_options = made_by(karst_move_options_init);
const auto shatter_options = made_by(karst_shatter_options_init);
constexpr std::uint64_t sums[] = {7, 0};
const auto strip_options = made_by(karst_strip_options_init);
const auto stroke_options = made_by(karst_stroke_options_init);
const auto terrain_options = made_by(karst_terrain_options_init);

void ignore_mesh(void* /*context*/, std::size_t /*index*/, const karst_mesh* /*mesh*/) {}

#define CALL(name, ...)                                                                                 \
  Call {                                                                                                \
    "karst_" #name, [](Stage& s, const Fault& fault) { return call(karst_##name, fault, __VA_ARGS__); } \
  }

const Call calls[] = {
    CALL(polar, 900, KARST_DEGREES(30), &s.out.point),
    CALL(to_world, &pose, 0, 0, &s.out.point),
    CALL(to_local, &pose, 0, 0, &s.out.point),

    CALL(shape_get_info, s.disc, &s.out.info),
    CALL(boolean, 0, s.disc, s.disc, &s.allocator, &s.out.shape),
    CALL(boolean_paths, 0, &paths, &paths, 0, &s.allocator, &s.out.shape),
    CALL(polygon, corners, 3, 0, &s.allocator, &s.out.shape),
    CALL(polygons, &paths, 0, &s.allocator, &s.out.shape),
    CALL(rect, 0, 0, 900, 900, &s.allocator, &s.out.shape),
    CALL(circle, 0, 0, 900, 8, &s.allocator, &s.out.shape),
    CALL(capsule, -9000, -9000, 9000, 9000, 900, 8, &s.allocator, &s.out.shape),
    CALL(convex_hull, corners, 3, &s.allocator, &s.out.shape),
    CALL(sweep, s.disc, -9000, -9000, 9000, 9000, &s.allocator, &s.out.shape),
    CALL(offset, s.disc, 300, 0, &s.allocator, &s.out.shape),
    CALL(transform, s.disc, &pose, &s.allocator, &s.out.shape),
    CALL(scale, s.disc, 2, 2, 2, 2, &s.allocator, &s.out.shape),
    CALL(triangulate, s.disc, &s.allocator, &s.out.triangles),
    CALL(convex_pieces, s.disc, 8, &s.allocator, &s.out.pieces),
    CALL(convex_pieces_from_triangles, corners, 3, triangle, 3, 8, &s.allocator, &s.out.pieces),

    CALL(material_set_insert, &s.out.set, 1),
    CALL(material_set_erase, &s.out.set, 1),
    CALL(terrain_create, &terrain_options, &s.allocator, &s.out.terrain),
    CALL(terrain_create_from, s.own.snapshot, &s.out.terrain),
    CALL(terrain_add_material, s.own.terrain, &material, &s.out.u32),
    CALL(terrain_set_material, s.own.terrain, 1, &material),
    CALL(terrain_dig, s.own.terrain, s.disc, &soil, &s.out.report),
    CALL(terrain_fill, s.own.terrain, s.disc, 1, &s.out.report),
    CALL(terrain_paint, s.own.terrain, s.disc, 1, &soil, &s.out.report),
    CALL(terrain_place, s.own.terrain, s.disc, 1, &soil, &s.out.report),
    CALL(terrain_erase, s.own.terrain, s.disc, &soil, &s.out.report),
    CALL(terrain_apply, s.own.terrain, &s.edit, 1, &backwards, &s.out.report),
    CALL(apply_unsnapped, s.own.terrain, &s.edit, 1, &backwards, &s.out.report),
    CALL(snapshot_create, s.own.terrain, &s.out.snapshot),
    CALL(terrain_restore, s.own.terrain, s.own.snapshot, &s.out.report),
    CALL(view_options, s.view, &s.out.terrain_options),
    CALL(view_material_count, s.view, &s.out.u32),
    CALL(view_material, s.view, 1, &s.out.material),
    CALL(view_find_material, s.view, "soil", 4, &s.out.u32),
    CALL(view_twice_area, s.view, &s.out.i64),
    CALL(view_material_twice_area, s.view, 1, &s.out.i64),
    CALL(view_checksum, s.view, &s.out.u64),
    CALL(view_bounds, s.view, &s.out.box),
    CALL(view_chunk_at, s.view, 0, 0, &s.out.chunk),
    CALL(view_chunk_bounds, s.view, &chunk, &s.out.box),
    CALL(view_revision, s.view, &chunk, &s.out.u64),
    CALL(view_chunks, s.view, &box, &s.out.chunks, &s.out.count),
    CALL(view_outline, s.view, &s.out.shape),
    CALL(view_material_outline, s.view, 1, &s.out.shape),

    CALL(stroke_create, &stroke_options, &s.allocator, &s.out.stroke),
    CALL(stroke_copy, s.own.stroke, &s.out.stroke),
    CALL(stroke_move_to, s.own.stroke, 0, 0, &s.out.shape),
    CALL(stroke_finish, s.own.stroke, &s.out.shape),
    CALL(stroke_active, s.own.stroke, &s.out.i32),
    CALL(edit_work, s.view, s.disc, &s.out.i64),
    CALL(edit_queue_create, &s.allocator, &s.out.queue),
    CALL(edit_queue_push, s.own.queue, &s.edit, &s.out.u64),
    CALL(edit_queue_run, s.own.queue, s.own.terrain, 1000, &backwards, &s.out.queue_report),
    CALL(edit_queue_size, s.own.queue, &s.out.count),
    CALL(edit_queue_first_number, s.own.queue, &s.out.u64),
    CALL(edit_queue_clear, s.own.queue),
    CALL(edit_queue_snapshot_create, s.own.queue, &s.out.queue_snapshot),
    CALL(edit_queue_restore, s.own.queue, s.own.queue_snapshot),
    CALL(trace_mask, &s.mask, &s.allocator, &s.out.shape),
    CALL(mask_from_image, &image, &s.allocator, s.out.image_pixels, 2, &s.out.image_mask),
    CALL(place_mask, s.own.terrain, &s.mask, &backwards, &s.out.report),

    CALL(world_checksum, s.own.world, &s.out.u64),
    CALL(world_save, s.own.world, &s.view, 1, &s.out.bytes, &s.out.count),
    CALL(world_load, s.own.world, s.saved_world.data(), s.saved_world.size(), &s.view, 1),
    CALL(arena_checksum, s.own.arena, &s.out.u64),
    CALL(arena_save, s.own.arena, &s.out.bytes, &s.out.count),
    CALL(arena_load, s.own.arena, s.saved_arena.data(), s.saved_arena.size()),
    CALL(edit_queue_checksum, s.own.queue, &s.out.u64),
    CALL(edit_queue_save, s.own.queue, &s.out.bytes, &s.out.count),
    CALL(edit_queue_load, s.own.queue, s.saved_queue.data(), s.saved_queue.size()),
    CALL(characters_checksum, &s.character, 1, &s.allocator, &s.out.u64),
    CALL(save_characters, &s.character, 1, &s.allocator, &s.out.bytes, &s.out.count),
    CALL(load_characters, s.saved_characters.data(), s.saved_characters.size(), &s.allocator, &s.out.loaded_characters,
         &s.out.count),
    CALL(match_create, &s.allocator, &s.out.match),
    CALL(match_add_terrain, s.own.match, "new", s.own.terrain),
    CALL(match_add_world, s.own.match, "new", s.own.world),
    CALL(match_add_arena, s.own.match, "new", s.own.arena),
    CALL(match_add_edit_queue, s.own.match, "new", s.own.queue),
    CALL(match_add_rope, s.own.match, "new", s.own.rope),
    CALL(match_add_projectiles, s.own.match, "new", s.own.projectiles),
    CALL(match_add_falling_islands, s.own.match, "new", s.own.falling),
    CALL(match_add_characters, s.own.match, "new", &s.character, 1),
    CALL(match_set_state, s.own.match, "new", s.digest.data(), 2, sums),
    CALL(match_state, s.own.match, "score", &s.out.lent_bytes, &s.out.count),
    CALL(match_snapshot_create, s.own.match, &s.out.match_snapshot),
    CALL(match_restore, s.own.match, s.own.match_snapshot),
    CALL(match_checksum, s.own.match, &s.out.u64),
    CALL(match_checksums, s.own.match, &s.out.checksums, &s.out.count),
    CALL(match_first_difference, s.own.match, sums, 2, &s.out.part_name, &s.out.count),
    CALL(match_save, s.own.match, &s.out.bytes, &s.out.count),
    CALL(match_load, s.own.match, s.saved_match.data(), s.saved_match.size(), &load_options),

    CALL(drawing_builder_create, &s.allocator, &s.out.drawing),
    CALL(drawing_builder_ground, s.own.drawing, s.view, &chunk, &s.out.textured),
    CALL(drawing_builder_back_wall, s.own.drawing, s.view, &chunk, &s.out.textured),
    CALL(drawing_builder_strip, s.own.drawing, s.view, &chunk, &strip_options, &s.out.textured),
    CALL(drawing_builder_edges, s.own.drawing, s.view, &chunk, &s.out.drawn_edges, &s.out.count),
    CALL(drawn_chunks, s.view, &box, &s.out.chunks, &s.out.count),
    CALL(chunks_to_redraw, s.old_view, s.view, &s.out.chunks, &s.out.count),
    CALL(drawing_revision, s.view, &chunk, &s.out.u64),
    CALL(make_original, s.own.terrain, KARST_BACK_WALL_KEEP),

    CALL(mesh_builder_create, &s.allocator, &s.out.builder),
    CALL(mesh_builder_build, s.own.builder, s.view, &chunk, &s.out.mesh),
    CALL(mesh_builder_build_each, s.own.builder, s.view, &chunk, 1, &backwards, ignore_mesh, nullptr),
    CALL(box2d_v2_options, 0, &scale, &s.out.ground_options),
    CALL(box2d_v3_options, 0, &scale, &s.out.ground_options),
    CALL(collider_tracker_create, &ground_collider_options, &s.allocator, &s.out.tracker),
    CALL(collider_tracker_update, s.own.tracker, s.view, &s.out.update),
    CALL(collider_tracker_chunk, s.own.tracker, 0, &s.out.chunk, &s.out.count),
    CALL(collider_tracker_collider, s.own.tracker, 0, 0, &s.out.ground),
    CALL(collider_tracker_reset, s.own.tracker),
    CALL(collider_tracker_earlier, s.own.tracker, &s.out.snapshot),
    CALL(edge_tracker_create, &ground_collider_options, &s.allocator, &s.out.edges),
    CALL(edge_tracker_update, s.own.edges, s.view, &s.out.edge_changes),
    CALL(edge_tracker_earlier, s.own.edges, &s.out.snapshot),
    CALL(edge_tracker_reset, s.own.edges),
    CALL(is_buried, s.view, &body_part, 1, &s.out.i32),
    CALL(find_lift, s.view, s.old_view, &body_part, 1, &box, &lift_options, &s.out.lift),
    CALL(box2d_falling_options, &scale, &s.out.falling_options),
    CALL(falling_islands_create, &falling_options, &s.allocator, &s.out.falling),
    CALL(falling_islands_set_density, s.own.falling, 1, &density),
    CALL(falling_islands_drop_loose, s.own.falling, s.own.terrain, &changes, &s.disc, 1, &loose_options, &s.out.report),
    CALL(falling_islands_drop, s.own.falling, s.own.terrain, s.own.islands + 1, 1, &s.out.report),
    CALL(falling_islands_add, s.own.falling, s.view, &s.own.pose, &s.own.island_id, &s.out.island_id),
    CALL(falling_islands_move, s.own.falling, &s.own.island_id, &island_body),
    CALL(falling_islands_move_against, s.own.falling, s.view, &s.own.island_id, &island_body, &soil),
    CALL(falling_islands_dig, s.own.falling, s.disc, &soil),
    CALL(falling_islands_find_settled, s.own.falling, s.view, 0, 1, &s.out.island_id),
    CALL(falling_islands_stamp, s.own.falling, s.own.terrain, &s.own.island_id, 0, 1, &s.out.report),
    CALL(falling_islands_remove, s.own.falling, &s.own.island_id),
    CALL(falling_islands_ids, s.own.falling, &s.out.island_ids, &s.out.count),
    CALL(falling_islands_island, s.own.falling, &s.own.island_id, &s.out.falling_island),
    CALL(falling_islands_ground, s.own.falling, &s.own.island_id, &s.out.snapshot),
    CALL(falling_islands_set_ground, s.own.falling, &s.own.island_id, s.own.snapshot),
    CALL(falling_islands_update, s.own.falling, &s.out.island_changes),
    CALL(falling_islands_pending, s.own.falling, &s.out.island_changes),
    CALL(falling_islands_change, s.own.falling, 0, &s.out.island_change),
    CALL(falling_islands_chunk, s.own.falling, 0, 0, &s.out.chunk, &s.out.count),
    CALL(falling_islands_collider, s.own.falling, 0, 0, 0, &s.out.ground),
    CALL(falling_snapshot_create, s.own.falling, &s.out.falling_snapshot),
    CALL(falling_islands_restore, s.own.falling, s.own.falling_snapshot),
    CALL(falling_islands_restore_with_ground, s.own.falling, s.own.falling_snapshot, s.own.terrain, s.own.snapshot,
         &s.out.report),
    CALL(falling_islands_checksum, s.own.falling, &s.out.u64),
    CALL(falling_islands_save, s.own.falling, &s.out.bytes, &s.out.count),
    CALL(falling_islands_load, s.own.falling, s.saved_islands.data(), s.saved_islands.size(), &load_options),

    CALL(shape_locate, s.disc, corners, 1, &s.out.u8),
    CALL(view_locate, s.view, corners, 1, &soil, &s.out.location),
    CALL(shape_contains, s.disc, 0, 0, 0, &s.out.i32),
    CALL(view_contains, s.view, 0, 0, 0, &soil, &s.out.i32),
    CALL(shape_relate, s.disc, s.disc, 0, 0, &s.out.i32),
    CALL(view_relate, s.view, s.disc, 0, 0, &soil, &s.out.i32),
    CALL(shape_penetration, s.disc, s.disc, 0, 0, &s.out.penetration),
    CALL(shape_cast_ray, s.disc, -9000, -9000, 9000, 9000, 0, &s.out.hit),
    CALL(view_cast_ray, s.view, -9000, -9000, 9000, 9000, 0, &soil, &s.out.hit),
    CALL(shape_line_of_sight, s.disc, -9000, -9000, 9000, 9000, 0, &s.out.i32),
    CALL(view_line_of_sight, s.view, -9000, -9000, 9000, 9000, 0, &soil, &s.out.i32),
    CALL(shape_cast_shape, s.disc, s.disc, -9000, -9000, 9000, 9000, &s.out.hit),
    CALL(view_cast_shape, s.view, s.disc, -9000, -9000, 9000, 9000, &soil, &s.out.hit),
    CALL(shape_nearest, s.disc, 0, 0, 9000, &s.out.nearest),
    CALL(view_nearest, s.view, 0, 0, 9000, &soil, &s.out.nearest),

    CALL(world_create, &s.allocator, &s.out.world),
    CALL(world_add_shape, s.own.world, s.disc, &pose, &collider_options, &s.out.collider),
    CALL(world_add_terrain, s.own.world, s.view, &pose, &collider_options, &s.out.collider),
    CALL(world_remove, s.own.world, &s.crate),
    CALL(world_set_position, s.own.world, &s.crate, 0, 0),
    CALL(world_set_pose, s.own.world, &s.crate, &pose),
    CALL(world_teleport, s.own.world, &s.crate, &pose),
    CALL(world_set_shape, s.own.world, &s.crate, s.disc),
    CALL(world_set_options, s.own.world, &s.crate, &collider_options),
    CALL(world_contains, s.own.world, &s.crate, &s.out.i32),
    CALL(world_size, s.own.world, &s.out.count),
    CALL(world_colliders, s.own.world, &s.out.colliders, &s.out.count),
    CALL(world_pose, s.own.world, &s.crate, &s.out.pose),
    CALL(world_options, s.own.world, &s.crate, &s.out.collider_options),
    CALL(world_shape, s.own.world, &s.crate, &s.out.shape),
    CALL(world_step, s.own.world, &s.out.contact_events),
    CALL(world_frame, s.own.world, &s.out.u64),
    CALL(world_contacts, s.own.world, &s.out.lent_contacts, &s.out.count),
    CALL(world_find_contacts, s.own.world, &s.out.contacts, &s.out.count),
    CALL(world_locate, s.own.world, 0, 0, &filter, &s.out.locations, &s.out.count),
    CALL(world_relate, s.own.world, s.disc, 0, 0, &filter, &s.out.relations, &s.out.count),
    CALL(world_cast_ray, s.own.world, -9000, -9000, 9000, 9000, 0, &filter, &s.out.hit),
    CALL(world_cast_shape, s.own.world, s.disc, -9000, -9000, 9000, 9000, &filter, &s.out.hit),
    CALL(world_line_of_sight, s.own.world, -9000, -9000, 9000, 9000, 0, &filter, &s.out.i32),
    CALL(world_nearest, s.own.world, 0, 0, 9000, &filter, &s.out.nearest),
    CALL(world_snapshot_create, s.own.world, &s.out.world_snapshot),
    CALL(world_restore, s.own.world, s.own.world_snapshot),

    CALL(mover_create, &s.allocator, &s.out.mover),
    CALL(hull_box, &box, &s.out.hull),
    CALL(hull_upright, 900, 900, &s.out.hull),
    CALL(hull_convex, s.disc, &s.out.hull),
    CALL(mover_fits, s.own.mover, s.own.world, &s.character.hull, 20000, -4000, &move_options, &s.out.i32),
    CALL(mover_move, s.own.mover, s.own.world, &s.character.hull, 20000, -4000, 0, 9000, &move_options, &s.out.move),
    CALL(mover_push_out, s.own.mover, s.own.world, &s.character.hull, 20000, -4000, 9000, &move_options, &s.out.point),
    CALL(mover_step, s.own.mover, s.own.world, &s.character, &input, &s.out.character_events),
    CALL(mover_set_hull, s.own.mover, s.own.world, &s.character, &s.character.hull),
    CALL(mover_path, s.own.mover, &s.out.path, &s.out.count),
    CALL(mover_contacts, s.own.mover, &s.out.character_contacts, &s.out.count),
    CALL(mover_step_crates, s.own.mover, s.own.world, &s.pushed_crate, 1, &s.character, 1, &s.out.character_events),
    CALL(world_add_crate, s.own.world, &s.character.hull, 900, 900, &collider_options, &s.out.character),
    CALL(character_throw, &s.character, &throw_velocity),

    CALL(arena_create, &s.allocator, &s.out.arena),
    CALL(arena_add, s.own.arena, 0, 0, &fighter_options, &s.out.fighter),
    CALL(arena_remove, s.own.arena, &s.fighter),
    CALL(arena_set_options, s.own.arena, &s.fighter, &fighter_options),
    CALL(arena_set_boxes, s.own.arena, &s.fighter, &s.hitbox, 1, 0),
    CALL(arena_set_position, s.own.arena, &s.fighter, 0, 0),
    CALL(arena_teleport, s.own.arena, &s.fighter, 0, 0),
    CALL(arena_begin_attack, s.own.arena, &s.fighter),
    CALL(arena_set_walls, s.own.arena, -9000, 9000),
    CALL(arena_contains, s.own.arena, &s.fighter, &s.out.i32),
    CALL(arena_position, s.own.arena, &s.fighter, &s.out.point),
    CALL(arena_step, s.own.arena, &s.out.arena_events),
    CALL(arena_snapshot_create, s.own.arena, &s.out.arena_snapshot),
    CALL(arena_restore, s.own.arena, s.own.arena_snapshot),

    CALL(blast, s.own.terrain, 0, 0, 900, &blast_options, &s.out.report),
    CALL(blast_shape, s.view, 0, 0, 900, &s.allocator, &s.out.shape),
    CALL(blast_strength, s.view, 0, 0, 900, 90, 90, &s.out.i32),
    CALL(sight, s.view, 0, -90, 900, &sight_options, &s.allocator, &s.out.shape),
    CALL(sight_fan, s.disc, 0, 0, &s.allocator, &s.out.triangles),
    CALL(occluders, s.view, &box, &soil, &s.allocator, &s.out.occluders, &s.out.count),
    CALL(rope_create, &s.allocator, &s.out.rope),
    CALL(rope_attach, s.own.rope, s.view, 0, 0, -900, 0, &soil, &s.out.rope_events),
    CALL(rope_release, s.own.rope),
    CALL(rope_move_end, s.own.rope, s.view, -900, 900, &s.out.rope_events),
    CALL(rope_update, s.own.rope, s.view, &s.out.rope_events),
    CALL(rope_get_info, s.own.rope, &s.out.rope_info),
    CALL(rope_pay_out, s.own.rope, 90),
    CALL(rope_restrain, s.own.rope, &velocity, &s.out.velocity),
    CALL(grip_of, &s.character, &s.out.point),
    CALL(rope_swing, s.own.rope, s.own.mover, s.own.world, s.view, &s.character, &input, &s.out.swing_events),
    CALL(rope_restore, s.own.rope, s.own.rope),
    CALL(rope_checksum, s.own.rope, &s.out.u64),
    CALL(rope_save, s.own.rope, &s.out.bytes, &s.out.count),
    CALL(rope_load, s.own.rope, s.saved_rope.data(), s.saved_rope.size()),
    CALL(projectiles_create, &s.allocator, &s.out.projectiles),
    CALL(projectiles_options, s.own.projectiles, &s.out.projectile_options),
    CALL(projectiles_set_options, s.own.projectiles, &projectile_options),
    CALL(projectiles_set_rebound, s.own.projectiles, 1, &rebound),
    CALL(projectiles_add, s.own.projectiles, &projectile, 1),
    CALL(projectiles_set, s.own.projectiles, 0, &projectile, 1),
    CALL(projectiles_remove, s.own.projectiles, 0),
    CALL(projectiles_clear, s.own.projectiles),
    CALL(projectiles_list, s.own.projectiles, &s.out.projectile_list, &s.out.count),
    CALL(projectiles_step, s.own.projectiles, s.view, &s.out.projectile_hits, &s.out.count),
    CALL(projectiles_preview, s.own.projectiles, s.view, &projectile, &s.out.point, 1, &s.out.count),
    CALL(projectiles_restore, s.own.projectiles, s.own.projectiles),
    CALL(projectiles_checksum, s.own.projectiles, &s.out.u64),
    CALL(projectiles_save, s.own.projectiles, &s.out.bytes, &s.out.count),
    CALL(projectiles_load, s.own.projectiles, s.saved_projectiles.data(), s.saved_projectiles.size()),
    CALL(launch_velocity, &velocity.x, KARST_DEGREES(30), &s.out.velocity),
    CALL(scaled_by, 900, 90, 2, 3, &s.out.point),
    CALL(with_length, 900, 90, 9, &s.out.point),
    CALL(reflected, 900, 90, 2, 3, &s.out.point),
    CALL(interpolated, 0, 0, 900, 90, 2, 3, &s.out.point),
    CALL(random_between, &s.out.u64, 1, 6, &s.out.i32),

    CALL(find_islands, s.view, &s.disc, 1, &s.out.islands, &s.out.count),
    CALL(find_loose, s.view, &changes, &s.disc, 1, &loose_options, &s.out.loose),
    CALL(remove_crumbs, s.own.terrain, &chunk, 1, &crumb_options, &s.out.report),
    CALL(remove_crumbs_anchored, s.own.terrain, &chunk, 1, &crumb_options, &s.disc, 1, &s.out.report),
    CALL(remove_crumbs_near, s.own.terrain, &changes, &crumb_options, &s.disc, 1, &s.out.report),
    CALL(loose_search_create, &s.allocator, &s.out.loose_search),
    CALL(loose_search_add, s.own.loose_search, s.view, &changes),
    CALL(loose_search_run, s.own.loose_search, s.view, &s.disc, 1, &loose_options, &s.out.loose),
    CALL(loose_search_finished, s.own.loose_search, &s.out.i32),
    CALL(loose_search_checksum, s.own.loose_search, &s.out.u64),
    CALL(loose_search_save, s.own.loose_search, &s.out.bytes, &s.out.count),
    CALL(loose_search_load, s.own.loose_search, s.saved_search.data(), s.saved_search.size(), &load_options),
    CALL(match_add_loose_search, s.own.match, "new", s.own.loose_search),
    CALL(falling_islands_run_search, s.own.falling, s.own.terrain, s.own.loose_search, &s.disc, 1, &loose_options,
         &s.out.report),
    CALL(loose_search_assign, s.own.loose_search, s.own.loose_search),
    CALL(stamp_within, s.own.terrain, s.old_view, &pose, 300, &s.out.report),
    CALL(fragments_count, s.own.fragments, &s.out.count),
    CALL(fragments_take, s.own.fragments, 0, &s.out.terrain, &s.out.point),
    CALL(detach, s.own.terrain, s.own.islands, 1, &s.out.fragments, &s.out.report),
    CALL(split, s.own.terrain, &s.out.fragments, &s.out.report),
    CALL(slice, s.own.terrain, -9000, -9000, 9000, 9000, &s.out.fragments, &s.out.report),
    CALL(shatter, s.own.terrain, s.disc, &shatter_options, &s.out.fragments, &s.out.report),
    CALL(stamp, s.own.terrain, s.old_view, &pose, &s.out.report),
    CALL(view_moments, s.view, &soil, &s.out.moments),

    CALL(save_kind, s.saved.data(), s.saved.size(), &s.out.i32),
    CALL(save, s.view, &s.out.bytes, &s.out.count),
    CALL(load, s.saved.data(), s.saved.size(), &load_options, &s.allocator, &s.out.terrain),
    CALL(save_delta, s.old_view, s.view, &s.out.bytes, &s.out.count),
    CALL(apply_delta, s.own.terrain, s.delta.data(), s.delta.size(), &load_options, &s.out.report),
    CALL(save_digest, s.view, &s.out.bytes, &s.out.count),
    CALL(first_difference, s.view, s.old_view, &s.out.difference),
    CALL(first_difference_from_digest, s.view, s.digest.data(), s.digest.size(), &s.out.difference),
};

}  // namespace

std::span<const Call> all_calls() { return calls; }

}  // namespace karst::test
