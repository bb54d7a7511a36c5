// Shelled maps with veins of rock and plates of steel, for the tests against oracles.
#pragma once

#include <string>
#include <vector>

#include "karst/terrain.hpp"
#include "support/must.hpp"
#include "support/random.hpp"

namespace karst::test {

inline constexpr MaterialId loam = 1;
inline constexpr MaterialId rock = 2;   ///< Hardness 4.
inline constexpr MaterialId steel = 3;  ///< Indestructible.
inline constexpr MaterialId snow = 4;   ///< Hardness 1/2.
inline constexpr MaterialId ash = 5;

/// An empty terrain with those materials.
Terrain quarry(const TerrainOptions& options = {}, int chunk_shift = 14, Allocator* allocator = nullptr);

/// A rectangle by its corners, in pixels.
Shape slab(int left, int top, int right, int bottom);

struct ShelledMap {
  std::string name;
  Snapshot ground;
  Box bounds;
};

/// Rough hills, and painted maps of Debian's hedgewars-data where that is installed: two of them, or all if
/// KARST_EFFECTS_ROUNDS is set.
const std::vector<ShelledMap>& shelled_maps();

/// A number of rounds, times KARST_EFFECTS_ROUNDS.
int rounds(int usual);

/// A point in the air, near the surface as a rule. One in four is a corner of the outline.
Point open_spot(const TerrainView& terrain, const Box& bounds, Random& random);

/// Ground of all the materials within 40 units of the origin, in tiny chunks. Every degenerate case is common there.
Terrain tiny_ground(Random& random);

}  // namespace karst::test
