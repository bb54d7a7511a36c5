// The colliders of a world, their contacts, and snapshots.
#include "karst/c/world.h"
#include "capi/characters.hpp"
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "capi/hulls.hpp"
#include "karst/mover.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_world_snapshot : Handle<WorldSnapshot> {};

namespace {

karst_collider_options options_to_c(const ColliderOptions& options) {
  return {.user_data = options.user_data,
          .kind = static_cast<karst_collider_kind>(options.kind),
          .layers = options.layers,
          .mask = options.mask,
          .facing = to_c(options.facing),
          .material = options.material,
          .touching_counts = options.touching_counts};
}

Result<ColliderOptions> read_options(const karst_collider_options* options) {
  if (!options) return ColliderOptions{};
  if (!is_constant(options->kind, KARST_COLLIDER_HAZARD)) return invalid("options.kind: not one of its constants");
  const auto material = read_material_id(options->material);
  KARST_TRY(material);
  return ColliderOptions{.kind = static_cast<ColliderKind>(options->kind),
                         .layers = options->layers,
                         .mask = options->mask,
                         .facing = from_c(options->facing),
                         .material = *material,
                         .touching_counts = options->touching_counts != 0,
                         .user_data = options->user_data};
}

}  // namespace

void karst_collider_options_init(karst_collider_options* options) {
  if (options) *options = options_to_c(ColliderOptions());
}

karst_status karst_world_create(const karst_allocator* allocator, karst_world** out) {
  return create_handle(allocator, out);
}

void karst_world_destroy(karst_world* world) { Destroy{}(world); }

karst_status karst_world_add_shape(karst_world* world, const karst_shape* shape, const karst_pose* pose,
                                   const karst_collider_options* options, karst_collider_id* out) {
  KARST_NEED(world);
  KARST_NEED(shape);
  KARST_NEED(out);
  KARST_GET(settings, read_options(options));
  return give(world->value.add(shape->value, from_c(pose), *settings), out);
}

karst_status karst_world_add_crate(karst_world* world, const karst_hull* hull, int32_t x, int32_t y,
                                   const karst_collider_options* options, karst_character* out) {
  KARST_NEED(world);
  KARST_NEED(hull);
  KARST_NEED(out);
  KARST_GET(outline, read_hull(*hull));
  KARST_GET(settings, read_options(options));
  KARST_GET(crate, add_crate(world->value, *outline, Point{x, y}, *settings));
  *out = to_c(*crate);
  return KARST_OK;
}

karst_status karst_world_add_terrain(karst_world* world, const karst_view* view, const karst_pose* pose,
                                     const karst_collider_options* options, karst_collider_id* out) {
  KARST_NEED(world);
  KARST_NEED(view);
  KARST_NEED(out);
  KARST_GET(settings, read_options(options));
  return give(world->value.add(view->ground, from_c(pose), *settings), out);
}

karst_status karst_world_remove(karst_world* world, const karst_collider_id* id) {
  KARST_NEED(world);
  KARST_NEED(id);
  return finish(world->value.remove(from_c(*id)));
}

karst_status karst_world_set_position(karst_world* world, const karst_collider_id* id, int32_t x, int32_t y) {
  KARST_NEED(world);
  KARST_NEED(id);
  return finish(world->value.set_position(from_c(*id), Point{x, y}));
}

karst_status karst_world_set_pose(karst_world* world, const karst_collider_id* id, const karst_pose* pose) {
  KARST_NEED(world);
  KARST_NEED(id);
  return finish(world->value.set_pose(from_c(*id), from_c(pose)));
}

karst_status karst_world_teleport(karst_world* world, const karst_collider_id* id, const karst_pose* pose) {
  KARST_NEED(world);
  KARST_NEED(id);
  return finish(world->value.teleport(from_c(*id), from_c(pose)));
}

karst_status karst_world_set_shape(karst_world* world, const karst_collider_id* id, const karst_shape* shape) {
  KARST_NEED(world);
  KARST_NEED(id);
  KARST_NEED(shape);
  return finish(world->value.set_shape(from_c(*id), shape->value));
}

karst_status karst_world_set_options(karst_world* world, const karst_collider_id* id,
                                     const karst_collider_options* options) {
  KARST_NEED(world);
  KARST_NEED(id);
  KARST_GET(settings, read_options(options));
  return finish(world->value.set_options(from_c(*id), *settings));
}

karst_status karst_world_contains(const karst_world* world, const karst_collider_id* id, karst_bool* out) {
  KARST_NEED(world);
  KARST_NEED(id);
  KARST_NEED(out);
  *out = world->value.contains(from_c(*id));
  return KARST_OK;
}

karst_status karst_world_size(const karst_world* world, size_t* out) {
  KARST_NEED(world);
  KARST_NEED(out);
  *out = world->value.size();
  return KARST_OK;
}

karst_status karst_world_colliders(const karst_world* world, karst_collider_id** out, size_t* out_count) {
  KARST_NEED(world);
  KARST_NEED(out);
  KARST_NEED(out_count);
  return give_array(world->value.colliders(), world->allocator, out, out_count, [](ColliderId id) { return to_c(id); });
}

karst_status karst_world_pose(const karst_world* world, const karst_collider_id* id, karst_pose* out) {
  KARST_NEED(world);
  KARST_NEED(id);
  KARST_NEED(out);
  return give(world->value.pose(from_c(*id)), out);
}

karst_status karst_world_options(const karst_world* world, const karst_collider_id* id, karst_collider_options* out) {
  KARST_NEED(world);
  KARST_NEED(id);
  KARST_NEED(out);
  KARST_GET(options, world->value.options(from_c(*id)));
  *out = options_to_c(*options);
  return KARST_OK;
}

karst_status karst_world_shape(const karst_world* world, const karst_collider_id* id, karst_shape** out) {
  KARST_NEED(world);
  KARST_NEED(id);
  KARST_NEED(out);
  return give_shape(world->value.shape(from_c(*id)), world->allocator, out);
}

karst_status karst_world_step(karst_world* world, karst_contact_events* events) {
  KARST_NEED(world);
  KARST_GET(step, world->value.step());
  if (events) {
    *events = {.ended = mirror<karst_contact_event>(step->ended.data()),
               .ended_count = step->ended.size(),
               .begun = mirror<karst_contact_event>(step->begun.data()),
               .begun_count = step->begun.size()};
  }
  return KARST_OK;
}

karst_status karst_world_frame(const karst_world* world, uint64_t* out) {
  KARST_NEED(world);
  KARST_NEED(out);
  *out = world->value.frame();
  return KARST_OK;
}

karst_status karst_world_contacts(const karst_world* world, const karst_contact** out, size_t* out_count) {
  KARST_NEED(world);
  KARST_NEED(out);
  KARST_NEED(out_count);
  *out = mirror<karst_contact>(world->value.contacts().data());
  *out_count = world->value.contacts().size();
  return KARST_OK;
}

karst_status karst_world_find_contacts(const karst_world* world, karst_contact** out, size_t* out_count) {
  KARST_NEED(world);
  KARST_NEED(out);
  KARST_NEED(out_count);
  return give_array(world->value.find_contacts(), world->allocator, out, out_count, [](const Contact& contact) {
    return karst_contact{to_c(contact.a), to_c(contact.b)};
  });
}

karst_status karst_world_snapshot_create(const karst_world* world, karst_world_snapshot** out) {
  KARST_NEED(world);
  KARST_NEED(out);
  KARST_GET(snapshot, world->value.snapshot());
  return give_handle(std::move(*snapshot), world->allocator, out);
}

karst_status karst_world_restore(karst_world* world, const karst_world_snapshot* snapshot) {
  KARST_NEED(world);
  KARST_NEED(snapshot);
  return finish(world->value.restore(snapshot->value));
}

void karst_world_snapshot_destroy(karst_world_snapshot* snapshot) { Destroy{}(snapshot); }
