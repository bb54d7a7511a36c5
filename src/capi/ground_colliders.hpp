// Colliders and their options, as the trackers and the falling islands pass them to C.
#pragma once

#include "capi/convert.hpp"
#include "karst/c/meshes.h"
#include "karst/ground_colliders.hpp"

namespace karst::capi {

/// Null gives the default.
PhysicsScale read_physics_scale(const karst_physics_scale* scale);
Result<GroundColliderOptions> read_ground_options(const karst_ground_collider_options* options);
karst_ground_collider_options ground_options_to_c(const GroundColliderOptions& options);

/// These end a C function with one chunk of a list, and with one collider of that.
karst_status give_chunk(std::span<const ChunkColliders> chunks, std::size_t chunk_index, karst_chunk_id* out,
                        std::size_t* out_collider_count);
karst_status give_collider(std::span<const ChunkColliders> chunks, std::size_t chunk_index, std::size_t collider_index,
                           karst_ground_collider* out);

}  // namespace karst::capi
