// Summing segments that overlap along a line.
#pragma once

#include "geometry/boolean/segment.hpp"
#include "karst/memory.hpp"

namespace karst::detail {

/// Replaces the segments with ones that do not overlap and give the same windings. Left to the overlay, n rectangles
/// on one floor would cut each other into n² subsegments. Wear and error are not kept.
[[nodiscard]] bool sum_along_lines(Array<Segment>& segments);

}  // namespace karst::detail
