// Thinning the dense curves of a ring before it is offset.
//
// Where a curve is moved as far as its centre, all of its edges cross each other, and hardly any shows in the result.
// With only the corners that the curve's shape needs, the cost follows its size and not its density.
#pragma once

#include <cstdint>
#include <span>

#include "karst/memory.hpp"
#include "karst/units.hpp"

namespace karst::detail {

/// Replaces `out` with the ring, less the corners that such curves can spare within 1/16 px. All else stays as it is.
/// The distance is positive towards the right of the ring's edges.
[[nodiscard]] bool thin_curves(std::span<const Point> ring, std::int32_t distance, Array<Point>& out);

}  // namespace karst::detail
