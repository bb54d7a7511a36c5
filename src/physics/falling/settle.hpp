// An engine holds a resting body a little off what carries it, and ground that is stamped there would join nothing.
#pragma once

#include "karst/falling_islands.hpp"

namespace karst::detail {

struct Settled {
  bool rests = false;
  /// Where to stamp it: just within the ground if it has come to rest or had a gap to cross, and otherwise where it is.
  Pose pose;
};

/// Fails as `transform` does.
Result<Settled> settle(const TerrainView& ground, const TerrainView& terrain, const FallingIsland& island,
                       Point gravity, const FallingOptions& options);

}  // namespace karst::detail
