// What lies on the surface stays there, although an edit nearby may round or simplify that surface.
#pragma once

#include <optional>

#include "query/terrain_solid.hpp"

namespace karst::detail {

/// How many units an outline may move in all without being dug: the terrain's tolerance, and some for rounding.
inline std::int32_t outline_drift(const TerrainView& terrain) { return terrain.options().tolerance.units() + 8; }

/// Whether a point is in the solid, or within a reach of it.
bool is_near_ground(const TerrainSolid& solid, Point point, std::int32_t reach);

/// For a point inside the solid: one in the open beside the nearest surface, if that is within reach.
std::optional<Point> way_out(const TerrainSolid& solid, Point point, std::int32_t reach);

}  // namespace karst::detail
