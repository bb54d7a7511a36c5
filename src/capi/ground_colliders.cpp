// The ground as shapes for a physics engine: by chunks, and by edges.
#include "capi/ground_colliders.hpp"

#include "capi/handles.hpp"
#include "karst/c/physics.h"
#include "karst/ground_edges.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_collider_tracker : Handle<ColliderTracker> {
  /// What the last update gave.
  std::span<const ChunkColliders> chunks;
};

struct karst_edge_tracker : Handle<EdgeTracker> {};

PhysicsScale capi::read_physics_scale(const karst_physics_scale* scale) {
  return scale ? PhysicsScale{units(scale->metre), scale->flip_y != 0} : PhysicsScale{};
}

karst_ground_collider_options capi::ground_options_to_c(const GroundColliderOptions& options) {
  return {.min_area = options.min_area,
          .kind = static_cast<karst_ground_collider_kind>(options.kind),
          .scale = {options.scale.metre.units(), options.scale.flip_y},
          .only = to_c(options.only),
          .min_edge = options.min_edge.units(),
          .min_width = options.min_width.units(),
          .max_corners = options.max_corners,
          .min_loop_points = options.min_loop_points};
}

Result<GroundColliderOptions> capi::read_ground_options(const karst_ground_collider_options* options) {
  if (!options) return GroundColliderOptions{};
  if (!is_constant(options->kind, KARST_GROUND_PIECES)) return invalid("options.kind: not one of its constants");
  return GroundColliderOptions{.kind = static_cast<GroundColliderKind>(options->kind),
                               .scale = read_physics_scale(&options->scale),
                               .only = from_c(&options->only),
                               .min_edge = units(options->min_edge),
                               .min_width = units(options->min_width),
                               .min_area = options->min_area,
                               .max_corners = options->max_corners,
                               .min_loop_points = options->min_loop_points};
}

karst_status capi::give_chunk(std::span<const ChunkColliders> chunks, std::size_t chunk_index, karst_chunk_id* out,
                              std::size_t* out_collider_count) {
  KARST_NEED(out);
  KARST_NEED(out_collider_count);
  KARST_REFUSE_UNLESS(chunk_index < chunks.size(), "chunk_index: the last update has no such chunk");
  *out = to_c(chunks[chunk_index].chunk);
  *out_collider_count = chunks[chunk_index].colliders.size();
  return KARST_OK;
}

karst_status capi::give_collider(std::span<const ChunkColliders> chunks, std::size_t chunk_index,
                                 std::size_t collider_index, karst_ground_collider* out) {
  KARST_NEED(out);
  KARST_REFUSE_UNLESS(chunk_index < chunks.size(), "chunk_index: the last update has no such chunk");
  const std::span<const GroundCollider> colliders = chunks[chunk_index].colliders;
  KARST_REFUSE_UNLESS(collider_index < colliders.size(), "collider_index: the chunk has no such collider");
  const GroundCollider& collider = colliders[collider_index];
  *out = {.points = mirror<karst_point>(collider.points.data()),
          .point_count = collider.points.size(),
          .before = to_c(collider.before),
          .after = to_c(collider.after),
          .material = collider.material,
          .closed = collider.closed};
  return KARST_OK;
}

namespace {

karst_status give_preset(decltype(box2d_v2_options) preset, karst_ground_collider_kind kind,
                         const karst_physics_scale* scale, karst_ground_collider_options* out) {
  KARST_NEED_CONSTANT(kind, KARST_GROUND_PIECES);
  KARST_NEED(out);
  *out = ground_options_to_c(preset(static_cast<GroundColliderKind>(kind), read_physics_scale(scale)));
  return KARST_OK;
}

template <class H>
karst_status create_tracker(const karst_ground_collider_options* options, const karst_allocator* allocator, H** out) {
  KARST_NEED(out);
  KARST_GET(settings, read_ground_options(options));
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(tracker, decltype(H::value)::create(*settings, *memory));
  return give_handle(std::move(*tracker), *memory, out);
}

template <class Tracker>
auto update_tracker(Tracker& tracker, const karst_view* view) {
  return view->is_snapshot ? tracker.update(static_cast<const karst_snapshot*>(view)->value)
                           : tracker.update(static_cast<const karst_terrain*>(view)->value);
}

template <class H>
karst_status give_earlier(const H* tracker, karst_snapshot** out) {
  KARST_NEED(tracker);
  KARST_NEED(out);
  return give_snapshot(tracker->value.earlier(), tracker->allocator, out);
}

}  // namespace

void karst_ground_collider_options_init(karst_ground_collider_options* options) {
  if (options) *options = ground_options_to_c(GroundColliderOptions());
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
  return create_tracker(options, allocator, out);
}

void karst_collider_tracker_destroy(karst_collider_tracker* tracker) { Destroy{}(tracker); }

karst_status karst_collider_tracker_update(karst_collider_tracker* tracker, const karst_view* view,
                                           karst_collider_update* out) {
  KARST_NEED(tracker);
  KARST_NEED(view);
  KARST_NEED(out);
  const auto chunks = update_tracker(tracker->value, view);
  tracker->chunks = *chunks;  // Empty after a failure.
  KARST_CHECK(chunks);
  const std::span<const ChunkId> edited = tracker->value.edited();
  const std::span<const Box> wake = tracker->value.wake();
  *out = {.chunk_count = chunks->size(),
          .edited = mirror<karst_chunk_id>(edited.data()),
          .edited_count = edited.size(),
          .wake = mirror<karst_box>(wake.data()),
          .wake_count = wake.size()};
  return KARST_OK;
}

karst_status karst_collider_tracker_chunk(const karst_collider_tracker* tracker, size_t chunk_index,
                                          karst_chunk_id* out, size_t* out_collider_count) {
  KARST_NEED(tracker);
  return give_chunk(tracker->chunks, chunk_index, out, out_collider_count);
}

karst_status karst_collider_tracker_collider(const karst_collider_tracker* tracker, size_t chunk_index,
                                             size_t collider_index, karst_ground_collider* out) {
  KARST_NEED(tracker);
  return give_collider(tracker->chunks, chunk_index, collider_index, out);
}

karst_status karst_collider_tracker_earlier(const karst_collider_tracker* tracker, karst_snapshot** out) {
  return give_earlier(tracker, out);
}

karst_status karst_collider_tracker_reset(karst_collider_tracker* tracker) {
  KARST_NEED(tracker);
  tracker->value.reset();
  tracker->chunks = {};
  return KARST_OK;
}

karst_status karst_edge_tracker_create(const karst_ground_collider_options* options, const karst_allocator* allocator,
                                       karst_edge_tracker** out) {
  return create_tracker(options, allocator, out);
}

void karst_edge_tracker_destroy(karst_edge_tracker* tracker) { Destroy{}(tracker); }

karst_status karst_edge_tracker_update(karst_edge_tracker* tracker, const karst_view* view, karst_edge_changes* out) {
  KARST_NEED(tracker);
  KARST_NEED(view);
  KARST_NEED(out);
  KARST_GET(changes, update_tracker(tracker->value, view));
  *out = {.wake = mirror<karst_box>(changes->wake.data()),
          .wake_count = changes->wake.size(),
          .removed = changes->removed.data(),
          .removed_count = changes->removed.size(),
          .rejoined = mirror<karst_ground_edge>(changes->rejoined.data()),
          .rejoined_count = changes->rejoined.size(),
          .added = mirror<karst_ground_edge>(changes->added.data()),
          .added_count = changes->added.size()};
  return KARST_OK;
}

karst_status karst_edge_tracker_earlier(const karst_edge_tracker* tracker, karst_snapshot** out) {
  return give_earlier(tracker, out);
}

karst_status karst_edge_tracker_reset(karst_edge_tracker* tracker) {
  KARST_NEED(tracker);
  tracker->value.reset();
  return KARST_OK;
}
