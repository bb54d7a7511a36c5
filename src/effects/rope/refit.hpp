// Fitting a rope to ground that has been edited.
//
// The old line is first made clear again: an edit nearby may have moved the outline over it by a hair, and then it is
// led round. A new rope is then dragged along that route, which pulls it taut over the corners that there are now.
#pragma once

#include "karst/rope.hpp"
#include "query/terrain_solid.hpp"

namespace karst::detail {

/// `drift` is the terrain's `outline_drift`, and `route` is scratch memory. Sets `caught` or `let_go`.
/// Fails as `drag_end` does.
Result<RopeEvents> refit_line(const TerrainSolid& solid, std::int32_t drift, Array<Point>& line, Array<Point>& route);

}  // namespace karst::detail
