#include "capi/stage.hpp"

#include <gtest/gtest.h>

#include <cstring>

namespace karst::test {

namespace {

void release(const Outputs& all) {
  karst_shape_destroy(all.shape);
  karst_terrain_destroy(all.terrain);
  karst_snapshot_destroy(all.snapshot);
  karst_stroke_destroy(all.stroke);
  karst_loose_search_destroy(all.loose_search);
  karst_edit_queue_destroy(all.queue);
  karst_edit_queue_snapshot_destroy(all.queue_snapshot);
  karst_mesh_builder_destroy(all.builder);
  karst_drawing_builder_destroy(all.drawing);
  karst_match_destroy(all.match);
  karst_match_snapshot_destroy(all.match_snapshot);
  karst_free(all.loaded_characters);
  karst_free(all.checksums);
  karst_collider_tracker_destroy(all.tracker);
  karst_edge_tracker_destroy(all.edges);
  karst_falling_islands_destroy(all.falling);
  karst_falling_snapshot_destroy(all.falling_snapshot);
  karst_world_destroy(all.world);
  karst_world_snapshot_destroy(all.world_snapshot);
  karst_mover_destroy(all.mover);
  karst_arena_destroy(all.arena);
  karst_arena_snapshot_destroy(all.arena_snapshot);
  karst_fragments_destroy(all.fragments);
  karst_rope_destroy(all.rope);
  karst_projectiles_destroy(all.projectiles);
  karst_free(all.occluders);
  for (void* array : std::initializer_list<void*>{all.triangles.vertices, all.triangles.indices, all.pieces.points,
                                                  all.pieces.ends, all.loose.islands, all.chunks, all.colliders,
                                                  all.contacts, all.locations, all.relations, all.islands, all.bytes})
    karst_free(array);
}

template <class Save>
std::vector<std::uint8_t> bytes_of(Save save) {
  std::uint8_t* bytes = nullptr;
  std::size_t size = 0;
  ok(save(&bytes, &size));
  std::vector<std::uint8_t> copy(bytes, bytes + size);
  karst_free(bytes);
  return copy;
}

void fill_rect(Stage& stage, int x, int y, int width, int height) {
  karst_shape* shape = nullptr;
  ok(karst_rect(KARST_PX(x), KARST_PX(y), KARST_PX(width), KARST_PX(height), &stage.allocator, &shape));
  ok(karst_terrain_fill(stage.own.terrain, shape, KARST_DEFAULT_MATERIAL, nullptr));
  karst_shape_destroy(shape);
}

void make_ground(Stage& s) {
  ok(karst_terrain_create(nullptr, &s.allocator, &s.own.terrain));
  fill_rect(s, 0, 0, 200, 100);
  ok(karst_snapshot_create(s.own.terrain, &s.own.snapshot));
  fill_rect(s, 150, -50, 30, 30);
  s.view = karst_terrain_view(s.own.terrain);
  s.old_view = karst_snapshot_view(s.own.snapshot);
  s.saved = bytes_of([&](auto... out) { return karst_save(s.view, out...); });
  s.digest = bytes_of([&](auto... out) { return karst_save_digest(s.old_view, out...); });
  s.delta = bytes_of([&](auto... out) { return karst_save_delta(s.view, s.old_view, out...); });

  ok(karst_find_islands(s.view, nullptr, 0, &s.own.islands, &s.own.count));
  karst_terrain* spare = nullptr;
  ok(karst_terrain_create_from(s.own.snapshot, &spare));
  ok(karst_shatter(spare, s.disc, nullptr, &s.own.fragments, nullptr));
  karst_terrain_destroy(spare);

  ok(karst_mesh_builder_create(&s.allocator, &s.own.builder));
  ok(karst_drawing_builder_create(&s.allocator, &s.own.drawing));
  ok(karst_collider_tracker_create(nullptr, &s.allocator, &s.own.tracker));
  ok(karst_collider_tracker_update(s.own.tracker, s.old_view, &s.own.update));
}

void make_physics(Stage& s) {
  ok(karst_edge_tracker_create(nullptr, &s.allocator, &s.own.edges));
  ok(karst_falling_islands_create(nullptr, &s.allocator, &s.own.falling));
  ok(karst_falling_snapshot_create(s.own.falling, &s.own.falling_snapshot));
  ok(karst_falling_islands_add(s.own.falling, s.old_view, nullptr, &s.own.island_id, &s.own.island_id));
  ok(karst_falling_islands_update(s.own.falling, &s.own.island_changes));
  s.saved_islands = bytes_of([&](auto... out) { return karst_falling_islands_save(s.own.falling, out...); });
}

void make_effects(Stage& s) {
  ok(karst_rope_create(&s.allocator, &s.own.rope));
  ok(karst_rope_attach(s.own.rope, s.view, 900, 0, -900, -900, nullptr, nullptr));
  s.saved_rope = bytes_of([&](auto... outputs) { return karst_rope_save(s.own.rope, outputs...); });
  const karst_projectile grenade{.position = {900, -900}, .radius = 300};
  ok(karst_projectiles_create(&s.allocator, &s.own.projectiles));
  ok(karst_projectiles_add(s.own.projectiles, &grenade, 1));
  s.saved_projectiles =
      bytes_of([&](auto... outputs) { return karst_projectiles_save(s.own.projectiles, outputs...); });
}

void make_tools(Stage& s) {
  ok(karst_stroke_create(nullptr, &s.allocator, &s.own.stroke));
  karst_edit_init(&s.edit);
  s.edit.shape = s.disc;
  const karst_chunk_id corner_chunk{};
  const karst_edit_report at_corner{&corner_chunk, 1};
  ok(karst_loose_search_create(&s.allocator, &s.own.loose_search));
  ok(karst_loose_search_add(s.own.loose_search, karst_terrain_view(s.own.terrain), &at_corner));
  ok(karst_edit_queue_create(&s.allocator, &s.own.queue));
  ok(karst_edit_queue_push(s.own.queue, &s.edit, nullptr));
  ok(karst_edit_queue_snapshot_create(s.own.queue, &s.own.queue_snapshot));

  static constexpr std::uint8_t pixels[] = {1, 0, 1, 1};
  karst_mask_init(&s.mask);
  s.mask.pixels = pixels;
  s.mask.pixel_count = 4;
  s.mask.width = s.mask.height = 2;
  s.mask.position = {KARST_PX(-20), 0};
}

void make_actors(Stage& s) {
  ok(karst_world_create(&s.allocator, &s.own.world));
  ok(karst_world_add_terrain(s.own.world, s.view, nullptr, nullptr, &s.own.collider));
  ok(karst_world_add_shape(s.own.world, s.disc, nullptr, nullptr, &s.crate));
  ok(karst_world_snapshot_create(s.own.world, &s.own.world_snapshot));
  ok(karst_mover_create(&s.allocator, &s.own.mover));
  karst_character_init(&s.character);
  ok(karst_hull_convex(s.disc, &s.character.hull));
  s.character.position = {KARST_PX(80), KARST_PX(-10)};
  ok(karst_world_add_crate(s.own.world, &s.character.hull, KARST_PX(400), KARST_PX(-400), nullptr, &s.pushed_crate));

  karst_hitbox_init(&s.hitbox);
  s.hitbox.shape = s.disc;
  s.hitbox.kind = KARST_HITBOX_PUSH;
  ok(karst_arena_create(&s.allocator, &s.own.arena));
  for (const int x : {0, 100}) {
    ok(karst_arena_add(s.own.arena, x, 0, nullptr, &s.fighter));
    ok(karst_arena_set_boxes(s.own.arena, &s.fighter, &s.hitbox, 1, KARST_FACING_RIGHT));
  }
  ok(karst_arena_snapshot_create(s.own.arena, &s.own.arena_snapshot));
}

void make_match(Stage& s) {
  s.saved_world = bytes_of([&](auto... out) { return karst_world_save(s.own.world, &s.view, 1, out...); });
  s.saved_arena = bytes_of([&](auto... out) { return karst_arena_save(s.own.arena, out...); });
  s.saved_queue = bytes_of([&](auto... out) { return karst_edit_queue_save(s.own.queue, out...); });
  s.saved_search = bytes_of([&](auto... out) { return karst_loose_search_save(s.own.loose_search, out...); });
  s.saved_characters = bytes_of([&](auto... out) { return karst_save_characters(&s.character, 1, nullptr, out...); });
  const std::uint64_t checksum = 7;
  ok(karst_match_create(&s.allocator, &s.own.match));
  ok(karst_match_set_state(s.own.match, "score", s.digest.data(), 3, &checksum));
  ok(karst_match_add_characters(s.own.match, "hero", &s.character, 1));
  ok(karst_match_snapshot_create(s.own.match, &s.own.match_snapshot));
  s.saved_match = bytes_of([&](auto... out) { return karst_match_save(s.own.match, out...); });
}

template <class T>
void append(std::vector<std::uint8_t>& bytes, const T& value) {
  bytes.resize(bytes.size() + sizeof value);
  std::memcpy(bytes.data() + bytes.size() - sizeof value, &value, sizeof value);
}

template <class T, class... Parameters, class... Arguments>
void append_answer(std::vector<std::uint8_t>& bytes, karst_status (*ask)(Parameters...), Arguments... arguments) {
  T answer{};
  ok(ask(arguments..., &answer));
  append(bytes, answer);
}

}  // namespace

const karst_task_runner backwards{[](void* /*context*/, int count, void (*task)(void*, int), void* argument) {
                                    while (count > 0) task(argument, --count);
                                  },
                                  nullptr, 2};

void ok(karst_status status) { EXPECT_EQ(status, KARST_OK) << karst_last_error()->message; }

Stage::Stage() : allocator{memory.get()->allocate, memory.get()->deallocate, memory.get()->context} {
  ok(karst_circle(0, 0, KARST_PX(10), 12, &allocator, &own.shape));
  disc = own.shape;
  make_ground(*this);
  make_physics(*this);
  make_effects(*this);
  make_tools(*this);
  make_actors(*this);
  make_match(*this);
}

Stage::~Stage() {
  release(own);
  release(out);
}

std::vector<std::uint8_t> Stage::state() const {
  std::vector<std::uint8_t> bytes = bytes_of([&](auto... outputs) { return karst_save(view, outputs...); });
  append(bytes, out);
  append(bytes, character);
  append_answer<std::uint64_t>(bytes, karst_rope_checksum, own.rope);
  append_answer<std::uint64_t>(bytes, karst_projectiles_checksum, own.projectiles);
  append(bytes, pushed_crate);
  append_answer<karst_bool>(bytes, karst_stroke_active, own.stroke);
  append_answer<std::uint64_t>(bytes, karst_loose_search_checksum, own.loose_search);
  append_answer<std::size_t>(bytes, karst_edit_queue_size, own.queue);
  append_answer<std::uint64_t>(bytes, karst_falling_islands_checksum, own.falling);
  append_answer<std::size_t>(bytes, karst_world_size, own.world);
  append_answer<std::uint64_t>(bytes, karst_world_frame, own.world);
  append_answer<karst_pose>(bytes, karst_world_pose, own.world, &crate);
  append_answer<karst_point>(bytes, karst_arena_position, own.arena, &fighter);
  return bytes;
}

}  // namespace karst::test
