// Islands that fall as bodies in an engine.
#include "capi/falling_islands.hpp"

#include "capi/bytes.hpp"
#include "capi/ground_colliders.hpp"
#include "capi/islands.hpp"
#include "capi/reports.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

karst_falling_options falling_options_to_c(const FallingOptions& options) {
  return {.colliders = ground_options_to_c(options.colliders),
          .min_area = options.min_area,
          .max_extent = options.max_extent.units(),
          .bounds = to_c(options.bounds),
          .rest_gap = options.rest_gap.units(),
          .stamp_depth = options.stamp_depth.units()};
}

Result<FallingOptions> read_falling_options(const karst_falling_options* options) {
  if (!options) return FallingOptions{};
  const Result<GroundColliderOptions> colliders = read_ground_options(&options->colliders);
  KARST_TRY(colliders);
  return FallingOptions{.colliders = *colliders,
                        .min_area = options->min_area,
                        .max_extent = units(options->max_extent),
                        .bounds = from_c(options->bounds),
                        .rest_gap = units(options->rest_gap),
                        .stamp_depth = units(options->stamp_depth)};
}

karst_falling_island falling_island_to_c(const FallingIsland& island) {
  const IslandBody& body = island.body;
  return {.id = {island.id.serial},
          .pose = to_c(island.pose),
          .pivot = to_c(island.pivot),
          .body = {to_c(body.position), body.angle.turn, to_c(body.velocity), body.spin, body.asleep, body.pinned}};
}

karst_status give_island_id(const Result<IslandId>& id, karst_island_id* out) {
  KARST_CHECK(id);
  *out = {id->serial};
  return KARST_OK;
}

karst_status give_island_changes(karst_falling_islands* falling, Result<IslandChanges> (FallingIslands::*call)(),
                                 karst_island_changes* out) {
  KARST_NEED(falling);
  KARST_NEED(out);
  const Result<IslandChanges> changes = (falling->value.*call)();
  falling->changed = changes->changed;  // Empty after a failure.
  KARST_CHECK(changes);
  *out = {mirror<karst_island_id>(changes->removed.data()), changes->removed.size(), changes->changed.size()};
  return KARST_OK;
}

Result<IslandChange> island_change(const karst_falling_islands& falling, std::size_t index) {
  if (index >= falling.changed.size()) return invalid("change_index: the last update has no such change");
  return falling.changed[index];
}

/// Passes on the result of a call that may have removed islands.
template <class T>
Result<T> after_removal(karst_falling_islands* falling, Result<T> result) {
  if (result) falling->changed = {};
  return result;
}

IslandBody island_body_from_c(const karst_island_body& body) {
  return {from_c(body.position), Angle{body.angle}, from_c(body.velocity), body.spin,
          body.asleep != 0,      body.pinned != 0};
}

}  // namespace

void karst_falling_options_init(karst_falling_options* options) {
  if (options) *options = falling_options_to_c({});
}

karst_status karst_box2d_falling_options(const karst_physics_scale* scale, karst_falling_options* out) {
  KARST_NEED(out);
  *out = falling_options_to_c(box2d_falling_options(read_physics_scale(scale)));
  return KARST_OK;
}

karst_status karst_falling_islands_create(const karst_falling_options* options, const karst_allocator* allocator,
                                          karst_falling_islands** out) {
  KARST_NEED(out);
  KARST_GET(settings, read_falling_options(options));
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(falling, FallingIslands::create(*settings, *memory));
  return give_handle(std::move(*falling), *memory, out);
}

void karst_falling_islands_destroy(karst_falling_islands* falling) { Destroy{}(falling); }

karst_status karst_falling_islands_set_density(karst_falling_islands* falling, uint32_t material,
                                               const int64_t* density) {
  KARST_NEED(falling);
  KARST_NEED(density);
  KARST_GET(id, read_material_id(material));
  return finish(falling->value.set_density(*id, *density));
}

karst_status karst_falling_islands_drop_loose(karst_falling_islands* falling, karst_terrain* terrain,
                                              const karst_edit_report* changes, const karst_shape* const* anchors,
                                              size_t anchor_count, const karst_loose_options* options,
                                              karst_edit_report* report) {
  KARST_NEED(falling);
  KARST_NEED(terrain);
  KARST_NEED_ARRAY(anchors, anchor_count);
  KARST_GET(shapes, read_anchors(anchors, anchor_count, terrain->allocator));
  KARST_GET(edit, changes ? read_report(*terrain, *changes) : EditReport{});
  return give_report(terrain, falling->value.drop_loose(terrain->value, *edit, *shapes, read_loose_options(options)),
                     report);
}

karst_status karst_falling_islands_run_search(karst_falling_islands* falling, karst_terrain* terrain,
                                              karst_loose_search* search, const karst_shape* const* anchors,
                                              size_t anchor_count, const karst_loose_options* options,
                                              karst_edit_report* report) {
  KARST_NEED(falling);
  KARST_NEED(terrain);
  KARST_NEED(search);
  KARST_NEED_ARRAY(anchors, anchor_count);
  KARST_GET(shapes, read_anchors(anchors, anchor_count, terrain->allocator));
  return give_report(
      terrain, falling->value.run_search(terrain->value, search->value, *shapes, read_loose_options(options)), report);
}

karst_status karst_falling_islands_drop(karst_falling_islands* falling, karst_terrain* terrain,
                                        const karst_island* islands, size_t count, karst_edit_report* report) {
  KARST_NEED(falling);
  KARST_NEED(terrain);
  KARST_NEED_ARRAY(islands, count);
  KARST_GET(list, read_list<Island>(islands, count, terrain->allocator, read_island));
  return give_report(terrain, falling->value.drop(terrain->value, *list), report);
}

karst_status karst_falling_islands_add(karst_falling_islands* falling, const karst_view* view, const karst_pose* pose,
                                       const karst_island_id* parent, karst_island_id* out) {
  KARST_NEED(falling);
  KARST_NEED(view);
  KARST_NEED(parent);
  KARST_NEED(out);
  KARST_GET(snapshot, view->is_snapshot ? static_cast<const karst_snapshot*>(view)->value
                                        : static_cast<const karst_terrain*>(view)->value.snapshot());
  KARST_GET(copy, Terrain::create(*snapshot));
  return give_island_id(falling->value.add(std::move(*copy), from_c(pose), {parent->serial}), out);
}

karst_status karst_falling_islands_move(karst_falling_islands* falling, const karst_island_id* island,
                                        const karst_island_body* body) {
  KARST_NEED(falling);
  KARST_NEED(island);
  KARST_NEED(body);
  return finish(falling->value.move({island->serial}, island_body_from_c(*body)));
}

karst_status karst_falling_islands_move_against(karst_falling_islands* falling, const karst_view* view,
                                                const karst_island_id* island, const karst_island_body* body,
                                                const karst_material_set* only) {
  KARST_NEED(falling);
  KARST_NEED(view);
  KARST_NEED(island);
  KARST_NEED(body);
  return finish(falling->value.move_against(*view->ground, {island->serial}, island_body_from_c(*body), from_c(only)));
}

karst_status karst_falling_islands_dig(karst_falling_islands* falling, const karst_shape* shape,
                                       const karst_material_set* only) {
  KARST_NEED(falling);
  KARST_NEED(shape);
  return finish(falling->value.dig(shape->value, from_c(only)));
}

karst_status karst_falling_islands_find_settled(const karst_falling_islands* falling, const karst_view* view,
                                                int32_t gravity_x, int32_t gravity_y, karst_island_id* out) {
  KARST_NEED(falling);
  KARST_NEED(view);
  KARST_NEED(out);
  return give_island_id(falling->value.find_settled(*view->ground, Point{gravity_x, gravity_y}), out);
}

karst_status karst_falling_islands_stamp(karst_falling_islands* falling, karst_terrain* terrain,
                                         const karst_island_id* island, int32_t gravity_x, int32_t gravity_y,
                                         karst_edit_report* report) {
  KARST_NEED(falling);
  KARST_NEED(terrain);
  KARST_NEED(island);
  const Point gravity{gravity_x, gravity_y};
  return give_report(terrain, after_removal(falling, falling->value.stamp(terrain->value, {island->serial}, gravity)),
                     report);
}

karst_status karst_falling_islands_remove(karst_falling_islands* falling, const karst_island_id* island) {
  KARST_NEED(falling);
  KARST_NEED(island);
  return finish(after_removal(falling, falling->value.remove({island->serial})));
}

karst_status karst_falling_islands_ids(const karst_falling_islands* falling, const karst_island_id** out,
                                       size_t* out_count) {
  KARST_NEED(falling);
  KARST_NEED(out);
  KARST_NEED(out_count);
  *out = mirror<karst_island_id>(falling->value.ids().data());
  *out_count = falling->value.ids().size();
  return KARST_OK;
}

karst_status karst_falling_islands_island(const karst_falling_islands* falling, const karst_island_id* island,
                                          karst_falling_island* out) {
  KARST_NEED(falling);
  KARST_NEED(island);
  KARST_NEED(out);
  KARST_GET(found, falling->value.island({island->serial}));
  *out = falling_island_to_c(*found);
  return KARST_OK;
}

karst_status karst_falling_islands_ground(const karst_falling_islands* falling, const karst_island_id* island,
                                          karst_snapshot** out) {
  KARST_NEED(falling);
  KARST_NEED(island);
  KARST_NEED(out);
  KARST_CHECK(falling->value.island({island->serial}));
  return give_snapshot(falling->value.terrain({island->serial})->snapshot(), falling->allocator, out);
}

karst_status karst_falling_islands_set_ground(karst_falling_islands* falling, const karst_island_id* island,
                                              const karst_snapshot* snapshot) {
  KARST_NEED(falling);
  KARST_NEED(island);
  KARST_NEED(snapshot);
  KARST_CHECK(falling->value.island({island->serial}));
  KARST_CHECK(falling->value.terrain({island->serial})->restore(snapshot->value));
  return KARST_OK;
}

karst_status karst_falling_islands_update(karst_falling_islands* falling, karst_island_changes* out) {
  return give_island_changes(falling, &FallingIslands::update, out);
}

karst_status karst_falling_islands_pending(karst_falling_islands* falling, karst_island_changes* out) {
  return give_island_changes(falling, &FallingIslands::pending, out);
}

karst_status karst_falling_islands_change(const karst_falling_islands* falling, size_t change_index,
                                          karst_island_change* out) {
  KARST_NEED(falling);
  KARST_NEED(out);
  KARST_GET(change, island_change(*falling, change_index));
  const Mass& mass = change->mass;
  *out = {.island = falling_island_to_c(change->island),
          .parent = {change->parent.serial},
          .mass = {mass.twice_area, mass.density, mass.centre_x, mass.centre_y, mass.gyration},
          .chunk_count = change->colliders.size(),
          .added = change->added,
          .moved = change->moved,
          .replaces_all = change->replaces_all};
  return KARST_OK;
}

karst_status karst_falling_islands_chunk(const karst_falling_islands* falling, size_t change_index, size_t chunk_index,
                                         karst_chunk_id* out, size_t* out_collider_count) {
  KARST_NEED(falling);
  KARST_GET(change, island_change(*falling, change_index));
  return give_chunk(change->colliders, chunk_index, out, out_collider_count);
}

karst_status karst_falling_islands_collider(const karst_falling_islands* falling, size_t change_index,
                                            size_t chunk_index, size_t collider_index, karst_ground_collider* out) {
  KARST_NEED(falling);
  KARST_GET(change, island_change(*falling, change_index));
  return give_collider(change->colliders, chunk_index, collider_index, out);
}

karst_status karst_falling_snapshot_create(const karst_falling_islands* falling, karst_falling_snapshot** out) {
  KARST_NEED(falling);
  KARST_NEED(out);
  KARST_GET(snapshot, falling->value.snapshot());
  return give_handle(std::move(*snapshot), falling->allocator, out);
}

void karst_falling_snapshot_destroy(karst_falling_snapshot* snapshot) { Destroy{}(snapshot); }

karst_status karst_falling_islands_restore(karst_falling_islands* falling, const karst_falling_snapshot* snapshot) {
  KARST_NEED(falling);
  KARST_NEED(snapshot);
  return finish(after_removal(falling, falling->value.restore(snapshot->value)));
}

karst_status karst_falling_islands_restore_with_ground(karst_falling_islands* falling,
                                                       const karst_falling_snapshot* snapshot, karst_terrain* terrain,
                                                       const karst_snapshot* ground, karst_edit_report* report) {
  KARST_NEED(falling);
  KARST_NEED(snapshot);
  KARST_NEED(terrain);
  KARST_NEED(ground);
  return give_report(
      terrain, after_removal(falling, falling->value.restore(snapshot->value, terrain->value, ground->value)), report);
}

karst_status karst_falling_islands_checksum(const karst_falling_islands* falling, uint64_t* out) {
  KARST_NEED(falling);
  KARST_NEED(out);
  *out = falling->value.checksum();
  return KARST_OK;
}

karst_status karst_falling_islands_save(const karst_falling_islands* falling, uint8_t** out, size_t* out_size) {
  KARST_NEED(falling);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(falling->value.save(), falling->allocator, out, out_size);
}

karst_status karst_falling_islands_load(karst_falling_islands* falling, const uint8_t* bytes, size_t size,
                                        const karst_load_options* options) {
  KARST_NEED(falling);
  KARST_NEED_ARRAY(bytes, size);
  return finish(after_removal(falling, falling->value.load(std::span(bytes, size), read_load_options(options))));
}
