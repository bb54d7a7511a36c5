// The nearest wall in each direction from an eye. All coordinates are relative to the eye.
//
// Chunks are taken from front to back, so whatever a wall covers is settled once its chunk is done. What is not yet
// covered is a short list of open ranges of directions, and a chunk or a wall that lies in none of them is skipped.
#pragma once

#include "effects/bearings.hpp"
#include "karst/terrain.hpp"

namespace karst::detail {

struct BearingRange {
  Bearing from;
  Bearing to;
};

/// A wall, and a range in which it is seen.
struct SeenWall {
  BearingRange range;
  Wall wall;
};

/// Where an eye looks.
struct Outlook {
  Point eye;
  std::int32_t radius;
  Compass compass;
  Point zero;  ///< The compass's first direction.
  /// In order. No solid touches the eye in any of them.
  std::span<const BearingRange> wedges;
};

/// Appends the walls that are seen in the wedges, in no order. Some that lie beyond the radius are among them.
/// `solid` does not hold `no_material`.
[[nodiscard]] bool find_horizon(const TerrainView& terrain, const MaterialSet& solid, const Outlook& outlook,
                                Array<SeenWall>& seen);

}  // namespace karst::detail
