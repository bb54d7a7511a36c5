// Whether the outlines of two short rings cross, with no branch that depends on their coordinates.
#pragma once

#include <optional>
#include <span>

#include "core/avx2.hpp"
#include "karst/query.hpp"

#if defined(KARST_AVX2)
namespace karst::detail::wide {

inline constexpr std::size_t most_ring_points = 16;

struct ShortRing {
  std::span<const Point> points;
  Box bounds;
};

/// How two rings lie to each other, when the second is moved by an offset at which their boxes meet. It answers
/// `touching` for all that takes a closer look: if they span 2^15 units, if a corner of one is in line with an edge of
/// the other, or if one may lie within the other.
KARST_AVX2 Relation relate_rings(const ShortRing& first, const ShortRing& second, Point offset);

}  // namespace karst::detail::wide
#endif
