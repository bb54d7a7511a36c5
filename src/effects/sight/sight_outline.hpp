// From the walls that an eye sees to the outline of what it sees: clipping to the circle, arcs, and rounding.
#pragma once

#include "effects/sight/horizon.hpp"

namespace karst::detail {

/// `seen` is what `find_horizon` gave. Fails only with `out_of_memory`.
Result<Shape> outline_sight(const Outlook& outlook, std::span<const SeenWall> seen, Allocator* allocator);

}  // namespace karst::detail
