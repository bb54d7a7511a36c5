// The ground as shapes for a physics engine.
#include "karst/ground_colliders.hpp"
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/c/meshes.h"

using namespace karst;
using namespace karst::capi;

struct karst_collider_tracker : Handle<ColliderTracker> {
  /// What the last update gave.
  std::span<const ChunkColliders> chunks;
};

namespace {

PhysicsScale scale_from_c(const karst_physics_scale& scale) { return {units(scale.metre), scale.flip_y != 0}; }

karst_ground_collider_options options_to_c(const GroundColliderOptions& options) {
  return {.min_area = options.min_area,
          .kind = static_cast<karst_ground_collider_kind>(options.kind),
          .scale = {options.scale.metre.units(), options.scale.flip_y},
          .only = to_c(options.only),
          .min_edge = options.min_edge.units(),
          .min_width = options.min_width.units(),
          .max_corners = options.max_corners,
          .min_loop_points = options.min_loop_points};
}

Result<GroundColliderOptions> read_options(const karst_ground_collider_options* options) {
  if (!options) return GroundColliderOptions{};
  if (!is_constant(options->kind, KARST_GROUND_PIECES)) return invalid("options.kind: not one of its constants");
  return GroundColliderOptions{.kind = static_cast<GroundColliderKind>(options->kind),
                               .scale = scale_from_c(options->scale),
                               .only = from_c(&options->only),
                               .min_edge = units(options->min_edge),
                               .min_width = units(options->min_width),
                               .min_area = options->min_area,
                               .max_corners = options->max_corners,
                               .min_loop_points = options->min_loop_points};
}

karst_status give_preset(decltype(box2d_v2_options) preset, karst_ground_collider_kind kind,
                         const karst_physics_scale* scale, karst_ground_collider_options* out) {
  KARST_NEED_CONSTANT(kind, KARST_GROUND_PIECES);
  KARST_NEED(out);
  *out = options_to_c(preset(static_cast<GroundColliderKind>(kind), scale ? scale_from_c(*scale) : PhysicsScale{}));
  return KARST_OK;
}

Result<ChunkColliders> updated_chunk(const karst_collider_tracker& tracker, std::size_t index) {
  if (index >= tracker.chunks.size()) return invalid("chunk_index: the last update has no such chunk");
  return tracker.chunks[index];
}

}  // namespace

void karst_ground_collider_options_init(karst_ground_collider_options* options) {
  if (options) *options = options_to_c(GroundColliderOptions());
}

karst_status karst_box2d_v2_options(karst_ground_collider_kind kind, const karst_physics_scale* scale,
                                    karst_ground_collider_options* out) {
  return give_preset(box2d_v2_options, kind, scale, out);
}

karst_status karst_box2d_v3_options(karst_ground_collider_kind kind, const karst_physics_scale* scale,
                                    karst_ground_collider_options* out) {
  return give_preset(box2d_v3_options, kind, scale, out);
}

karst_status karst_collider_tracker_create(const karst_ground_collider_options* options,
                                           const karst_allocator* allocator, karst_collider_tracker** out) {
  KARST_NEED(out);
  KARST_GET(settings, read_options(options));
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(tracker, ColliderTracker::create(*settings, *memory));
  return give_handle(std::move(*tracker), *memory, out);
}

void karst_collider_tracker_destroy(karst_collider_tracker* tracker) { Destroy{}(tracker); }

karst_status karst_collider_tracker_update(karst_collider_tracker* tracker, const karst_view* view,
                                           karst_collider_update* out) {
  KARST_NEED(tracker);
  KARST_NEED(view);
  KARST_NEED(out);
  const auto chunks = view->is_snapshot ? tracker->value.update(static_cast<const karst_snapshot*>(view)->value)
                                        : tracker->value.update(static_cast<const karst_terrain*>(view)->value);
  tracker->chunks = *chunks;  // Empty after a failure.
  KARST_CHECK(chunks);
  const std::span<const ChunkId> edited = tracker->value.edited();
  *out = {
      .chunk_count = chunks->size(), .edited = mirror<karst_chunk_id>(edited.data()), .edited_count = edited.size()};
  return KARST_OK;
}

karst_status karst_collider_tracker_chunk(const karst_collider_tracker* tracker, size_t chunk_index,
                                          karst_chunk_id* out, size_t* out_collider_count) {
  KARST_NEED(tracker);
  KARST_NEED(out);
  KARST_NEED(out_collider_count);
  KARST_GET(chunk, updated_chunk(*tracker, chunk_index));
  *out = to_c(chunk->chunk);
  *out_collider_count = chunk->colliders.size();
  return KARST_OK;
}

karst_status karst_collider_tracker_collider(const karst_collider_tracker* tracker, size_t chunk_index,
                                             size_t collider_index, karst_ground_collider* out) {
  KARST_NEED(tracker);
  KARST_NEED(out);
  KARST_GET(chunk, updated_chunk(*tracker, chunk_index));
  KARST_REFUSE_UNLESS(collider_index < chunk->colliders.size(), "collider_index: the chunk has no such collider");
  const GroundCollider& collider = chunk->colliders[collider_index];
  *out = {.points = mirror<karst_point>(collider.points.data()),
          .point_count = collider.points.size(),
          .before = to_c(collider.before),
          .after = to_c(collider.after),
          .material = collider.material,
          .closed = collider.closed};
  return KARST_OK;
}

karst_status karst_collider_tracker_reset(karst_collider_tracker* tracker) {
  KARST_NEED(tracker);
  tracker->value.reset();
  tracker->chunks = {};
  return KARST_OK;
}
