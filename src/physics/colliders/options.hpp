// What both trackers demand of their options.
#pragma once

#include "karst/ground_colliders.hpp"

namespace karst::detail {

inline constexpr GroundColliderOptions default_collider_options;
/// The most that a `min_area` may be, in square units.
inline constexpr std::int64_t most_min_area = std::int64_t{(16_px).units()} * (16_px).units();

Status check_collider_options(const GroundColliderOptions& options);

}  // namespace karst::detail
