// An island's mass from the exact moments of its materials.
#pragma once

#include <array>

#include "karst/falling_islands.hpp"

namespace karst::detail {

/// By material id.
using Densities = std::array<std::int64_t, max_materials + 1>;

inline constexpr std::int64_t least_density = density_one / 1000;
inline constexpr std::int64_t most_density = 100000 * density_one;

/// For a body whose origin is the terrain's point `pivot`. The terrain has ground.
Mass mass_of(const TerrainView& terrain, const Densities& densities, Point pivot);

/// The centre of mass as a point of the terrain.
Point centre_of(const Mass& mass, Point pivot);

/// The centroid, if it lies so far from the pivot, for the island's size, that floats would lose its inertia.
/// Otherwise the pivot.
Point better_pivot(const TerrainView& terrain, Point pivot);

}  // namespace karst::detail
