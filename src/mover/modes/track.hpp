// Taking a runner along its surface: over hills, through loops, up walls and under ceilings.
//
// The hull does not turn. It goes in short strides, each of which is a walk. On walkable ground that is the plain
// mode's upright walk, so a runner gets wherever a walker does. Where the ground gets steeper, a fast runner *clings*:
// it walks with up along the axis that is nearest to the surface's normal.
#pragma once

#include "mover/tick.hpp"

namespace karst::detail {

/// How a run along the surface ended.
enum class RunEnd : std::uint8_t {
  arrived,
  blocked,
  /// The ground ends, or turns away too sharply.
  brink,
  /// The ground goes on, but falls away faster than the runner would.
  launch
};

struct TrackRun {
  RunEnd end = RunEnd::arrived;
  Foot foot;
  /// The distance that it did not go.
  std::int64_t left = 0;
};

/// Goes a signed distance from a foot, and keeps the tick's `normal`, `cling` and `ground_speed` up to date.
/// Only if it is `fast` does it begin to cling.
TrackRun run_along(Tick& tick, const Foot& foot, std::int64_t distance, bool fast);

}  // namespace karst::detail
