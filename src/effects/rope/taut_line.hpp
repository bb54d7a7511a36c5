// The geometry of a rope: a list of points from the anchor to the end, which is clear of the solid and bends only where
// it is held by a corner. All of it is exact.
#pragma once

#include "query/terrain_solid.hpp"

namespace karst::detail {

/// Whether a segment has no point inside the solid. It may touch it.
bool is_clear(const TerrainSolid& solid, Point from, Point to);

/// `to` if the way there is clear, and otherwise a point beside the first ground to which it is.
Point clear_stop(const TerrainSolid& solid, Point from, Point to);

/// Moves the end along a clear way, and wraps and unwraps the line. On failure the line is part-way.
/// Fails with `too_large` or `out_of_memory`.
Status drag_end(const TerrainSolid& solid, Array<Point>& line, Point to);

}  // namespace karst::detail
