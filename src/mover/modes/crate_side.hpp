// A crate stays upright, so on a slope there is a wedge of air under it. A point would walk into that, and get stuck or
// slip through under the far corner. One that pushes is stopped at the crate's side instead, as any other hull is.
#pragma once

#include "mover/tick.hpp"

namespace karst::detail {

/// For a point that has gone along the ground from a mark, where it stood on a face. If it has gone in under a box that
/// rests on the ground, takes it back to the side of that, which becomes the tick's `wall`.
void stop_at_crate_side(Tick& tick, const Trail::Mark& start, const Face& footing);

}  // namespace karst::detail
