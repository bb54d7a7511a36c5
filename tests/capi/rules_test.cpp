// Refusals of single fields, and lifetimes.
#include <gtest/gtest.h>

#include <thread>
#include <utility>

#include "capi/stage.hpp"

namespace karst::test {
namespace {

class CRules : public testing::Test, protected Stage {};

testing::AssertionResult refused(karst_status status, std::string_view words, std::int64_t index = -1,
                                 karst_status code = KARST_INVALID_ARGUMENT) {
  const karst_error& error = *karst_last_error();
  if (status == code && std::string_view(error.message).find(words) != std::string_view::npos && error.index == index)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ", index " << error.index << ": " << error.message;
}

TEST_F(CRules, RingEndsMustDescribeThePoints) {
  const karst_point points[] = {{0, 0}, {9, 0}, {0, 9}, {KARST_COORDINATE_LIMIT, 0}};
  const std::uint32_t good[] = {3}, falling[] = {3, 2}, far[] = {3, 4};
  const karst_paths subject{points, 3, good, 1};
  const auto clip_with = [&](karst_paths clip) {
    return karst_boolean_paths(KARST_BOOLEAN_UNITE, &subject, &clip, KARST_FILL_EVEN_ODD, &allocator, &out.shape);
  };
  EXPECT_TRUE(refused(clip_with({points, 3, falling, 2}), "paths.ends", 2));
  EXPECT_TRUE(refused(clip_with({points, 3, far, 2}), "paths.ends", 2));
  EXPECT_TRUE(refused(clip_with({points, 4, good, 1}), "paths.ends"));
  EXPECT_TRUE(refused(clip_with({points, 3, nullptr, 1}), "paths.ends"));
  EXPECT_TRUE(refused(clip_with({nullptr, 3, good, 1}), "paths.points"));
  EXPECT_TRUE(refused(clip_with({points, 4, far, 2}), "", 2, KARST_OUT_OF_RANGE));
  ok(clip_with({}));
}

TEST_F(CRules, ABadElementOfAListIsNamed) {
  const auto before = state();
  const auto apply_with = [&](karst_edit bad) {
    const karst_edit edits[] = {edit, bad};
    return karst_terrain_apply(own.terrain, edits, 2, nullptr, nullptr);
  };
  EXPECT_TRUE(refused(apply_with({.kind = KARST_EDIT_DIG}), "edit.shape", 1));
  EXPECT_TRUE(refused(apply_with({.shape = disc, .kind = 256}), "edit.kind", 1));
  EXPECT_TRUE(refused(apply_with({.shape = disc, .kind = KARST_EDIT_FILL, .material = 257}), "material", 1,
                      KARST_UNKNOWN_MATERIAL));

  const auto set_with = [&](karst_hitbox bad) {
    const karst_hitbox boxes[] = {hitbox, bad};
    return karst_arena_set_boxes(own.arena, &fighter, boxes, 2, KARST_FACING_LEFT);
  };
  EXPECT_TRUE(refused(set_with({}), "box.shape", 1));
  EXPECT_TRUE(refused(set_with({.shape = disc, .kind = 3}), "box.kind", 1));

  const karst_shape* anchors[] = {disc, nullptr};
  EXPECT_TRUE(refused(karst_find_islands(view, anchors, 2, &out.islands, &out.count), "anchors", 1));
  EXPECT_TRUE(state() == before);
}

TEST_F(CRules, FieldsThatWouldWrapAreRefused) {
  auto collider = made_by(karst_collider_options_init);
  collider.kind = 256;
  EXPECT_TRUE(refused(karst_world_set_options(own.world, &crate, &collider), "options.kind"));
  collider.kind = KARST_COLLIDER_SOLID;
  collider.material = 257;
  EXPECT_TRUE(refused(karst_world_set_options(own.world, &crate, &collider), "material", -1, KARST_UNKNOWN_MATERIAL));
  const karst_ground_collider_options ground{.kind = 256};
  EXPECT_TRUE(refused(karst_collider_tracker_create(&ground, &allocator, &out.tracker), "options.kind"));
  const karst_fighter_options heavy{.weight = 65537};
  EXPECT_TRUE(refused(karst_arena_set_options(own.arena, &fighter, &heavy), "options.weight"));

  const auto step = [&](karst_character hero) {
    return karst_mover_step(own.mover, own.world, &hero, nullptr, nullptr);
  };
  character.ground_material = 257;
  EXPECT_TRUE(refused(step(character), "material", -1, KARST_UNKNOWN_MATERIAL));
  character.options.up = 256;
  EXPECT_TRUE(refused(step(character), "options.up"));
}

TEST_F(CRules, NullFieldsAndUnknownMaterialsAreRefused) {
  mask.pixels = nullptr;
  EXPECT_TRUE(refused(karst_place_mask(own.terrain, &mask, nullptr, nullptr), "mask.pixels"));
  for (const karst_edit_report changes : {karst_edit_report{.changed_count = 1}, karst_edit_report{.area_count = 1}})
    EXPECT_TRUE(refused(karst_find_loose(view, &changes, nullptr, 0, nullptr, &out.loose), "changes."));
  const karst_material nameless{.name_length = KARST_ZERO_TERMINATED};
  EXPECT_TRUE(refused(karst_terrain_add_material(own.terrain, &nameless, &out.u32), "name"));
  for (const std::uint32_t id : {0U, 2U})
    EXPECT_TRUE(refused(karst_view_material(view, id, &out.material), "id", -1, KARST_UNKNOWN_MATERIAL));
}

TEST_F(CRules, AHullThatTheCallerWroteIsChecked) {
  const auto fits = [&](const karst_hull& hull) {
    return karst_mover_fits(own.mover, own.world, &hull, 0, KARST_PX(-30), nullptr, &out.i32);
  };
  EXPECT_TRUE(refused(fits({}), "corner_count"));
  EXPECT_TRUE(refused(fits({33}), "corner_count", -1, KARST_TOO_LARGE));
  EXPECT_TRUE(refused(fits({2, {{0, 0}, {9, 0}}}), "in a line"));
  EXPECT_TRUE(refused(fits({3, {{0, 0}, {9, 9}, {3, 3}}}), "in a line"));
  EXPECT_EQ(fits({3, {{0, 0}, {9, 0}, {0, KARST_PX(4097)}}}), KARST_TOO_LARGE);
  EXPECT_NE(fits({2, {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}}}), KARST_OK);

  const karst_hull dented{5, {{900, 0}, {0, 0}, {450, 10}, {0, 900}, {900, 900}}};
  ok(karst_mover_set_hull(own.mover, own.world, &character, &dented));
  EXPECT_EQ(character.hull.corner_count, 4U);
}

TEST_F(CRules, IndicesPastTheEndAreRefused) {
  ok(karst_collider_tracker_chunk(own.tracker, 0, &out.chunk, &out.count));
  EXPECT_TRUE(refused(karst_collider_tracker_collider(own.tracker, 0, out.count, &out.ground), "collider_index"));
  EXPECT_TRUE(refused(karst_collider_tracker_chunk(own.tracker, own.update.chunk_count, &out.chunk, &out.count),
                      "chunk_index"));
  ok(karst_collider_tracker_reset(own.tracker));
  EXPECT_TRUE(refused(karst_collider_tracker_collider(own.tracker, 0, 0, &out.ground), "chunk_index"));

  ok(karst_fragments_count(own.fragments, &out.count));
  EXPECT_TRUE(refused(karst_fragments_take(own.fragments, out.count, &out.terrain, &out.point), "no such"));
  ok(karst_fragments_take(own.fragments, 0, &out.terrain, &out.point));
  EXPECT_TRUE(refused(karst_fragments_take(own.fragments, 0, &out.terrain, &out.point), "has been taken"));
}

// In a report that the caller puts together, only the areas tell the search that the last side of the cut has lost its
// anchor.
TEST_F(CRules, ErasingTheOnlyAnchorLoosensTheGround) {
  const karst_material rock{.indestructible = 1};
  ok(karst_terrain_add_material(own.terrain, &rock, &out.u32));
  ok(karst_terrain_place(own.terrain, disc, out.u32, nullptr, nullptr));
  ok(karst_terrain_erase(own.terrain, disc, nullptr, &out.report));
  ok(karst_find_loose(view, &out.report, nullptr, 0, nullptr, &out.loose));
  ASSERT_EQ(out.loose.island_count, 1U);
  EXPECT_EQ(out.loose.islands[0].bounds.max.x, KARST_PX(200));

  const karst_edit_report own_copy{out.report.changed, out.report.changed_count, out.report.areas,
                                   out.report.area_count};
  karst_loose_islands again{};
  ok(karst_find_loose(view, &own_copy, nullptr, 0, nullptr, &again));
  EXPECT_EQ(again.island_count, 1U);
  karst_free(again.islands);
}

TEST_F(CRules, EmptyArraysMayBeNull) {
  ok(karst_terrain_apply(own.terrain, nullptr, 0, nullptr, &out.report));
  ok(karst_view_locate(view, nullptr, 0, nullptr, nullptr));
  ok(karst_arena_set_boxes(own.arena, &fighter, nullptr, 0, KARST_FACING_RIGHT));
  ok(karst_polygon(nullptr, 0, KARST_FILL_EVEN_ODD, &allocator, &out.shape));
  EXPECT_EQ(karst_load(nullptr, 0, nullptr, &allocator, &out.terrain), KARST_DAMAGED_DATA);
  EXPECT_EQ(karst_terrain_view(nullptr), nullptr);
  EXPECT_EQ(karst_snapshot_view(nullptr), nullptr);
}

TEST_F(CRules, AWorldAndItsSnapshotsKeepADestroyedTerrain) {
  const auto ground_at = [&](int y) {
    ok(karst_world_cast_ray(own.world, KARST_PX(90), KARST_PX(-900), KARST_PX(90), 0, KARST_BOUNDARY_EXCLUDED, nullptr,
                            &out.hit));
    return out.hit.found && out.hit.point.y == KARST_PX(y);
  };
  const karst_pose above{{0, KARST_PX(-500)}, 0, 0};
  ok(karst_world_add_terrain(own.world, old_view, &above, nullptr, &out.collider));
  karst_snapshot_destroy(std::exchange(own.snapshot, nullptr));
  karst_terrain_destroy(std::exchange(own.terrain, nullptr));
  EXPECT_TRUE(ground_at(-500));

  karst_world_destroy(own.world);
  ok(karst_world_create(&allocator, &own.world));
  ok(karst_world_restore(own.world, own.world_snapshot));
  EXPECT_TRUE(ground_at(0));
}

TEST_F(CRules, EachThreadHasItsOwnLastErrorAndSuccessKeepsIt) {
  EXPECT_TRUE(refused(karst_view_checksum(nullptr, &out.u64), "view"));
  std::thread([] {
    EXPECT_EQ(karst_last_error()->code, KARST_OK);
    EXPECT_STREQ(karst_last_error()->message, "");
    EXPECT_TRUE(refused(karst_world_step(nullptr, nullptr), "world"));
  }).join();
  ok(karst_view_checksum(view, &out.u64));
  EXPECT_STREQ(karst_last_error()->message, "view: must not be null");
}

}  // namespace
}  // namespace karst::test
