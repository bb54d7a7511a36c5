// A quick proof that a ring is a valid shape as it stands, which spares it the overlay.
#pragma once

#include <span>

#include "karst/units.hpp"

namespace karst::detail {

/// The ring without a last point that repeats its first.
constexpr std::span<const Point> without_closing_point(std::span<const Point> ring) {
  return ring.size() > 1 && ring.front() == ring.back() ? ring.first(ring.size() - 1) : ring;
}

/// The sign of a ring's area, if it is in range, neither crosses nor touches itself, and has no repeated or straight
/// vertex. Otherwise 0, which a long ring may also get for want of a quick proof.
int simple_winding(std::span<const Point> ring);

}  // namespace karst::detail
