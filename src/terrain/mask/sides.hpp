// The rule for the width and the height of a mask or an image.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/errors.hpp"
#include "karst/mask.hpp"

namespace karst::detail {

/// A negative width may be that of a failed call's image or mask, and so hold a `failed_id`. That error comes first.
inline Status check_sides(std::int32_t width, std::int32_t height, const char* refusal) {
  if (std::min(width, height) >= 0 && std::max(width, height) <= max_mask_side) return {};
  const Error cause = stale(static_cast<std::uint32_t>(width), refusal);
  return cause.message == refusal ? Error{ErrorCode::invalid_argument, refusal} : cause;
}

}  // namespace karst::detail
