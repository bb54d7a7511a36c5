// Finds which hot pixels each segment passes through, for inputs of any size.
#pragma once

#include <span>

#include "geometry/boolean/segment.hpp"
#include "geometry/boolean/snap_round.hpp"
#include "karst/memory.hpp"
#include "karst/result.hpp"

namespace karst::detail {

struct Passage {
  std::uint32_t segment = 0;
  HotPixel pixel;
};

/// Replaces `out` with every passage, in no particular order. Fails with `too_large` or `out_of_memory`.
Status find_passages(std::span<const Segment> segments, Array<Passage>& out);

}  // namespace karst::detail
