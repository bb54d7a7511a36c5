// Stable snap rounding (Hershberger, "Stable snap rounding", 2013), for one segment at a time.
//
// Every vertex and crossing makes the unit square around its nearest grid point a hot pixel. A pixel that holds a
// crossing off the grid is a magnet: each segment through it is led through its centre. The other hot pixels are pins:
// a segment keeps to its side of them and is pulled taut. Segments so led never cross, and one that meets no magnet
// does not move, so rounding a rounded result again changes nothing.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {

struct HotPixel {
  Point centre;
  bool magnet = false;
};

/// The pixel where a→b crosses a line, given how far a and b lie to its sides, as `orient` measures it.
inline HotPixel crossing_pixel(Point a, Point b, std::int64_t a_side, std::int64_t b_side) {
  const std::int64_t part = std::abs(a_side);
  const std::int64_t whole = part + std::abs(b_side);
  const Point run = b - a;
  const Point step{static_cast<std::int32_t>(mul_div(run.x, part, whole)),
                   static_cast<std::int32_t>(mul_div(run.y, part, whole))};
  const bool on_grid = wide_product(step.x, whole) == wide_product(run.x, part) &&
                       wide_product(step.y, whole) == wide_product(run.y, part);
  return {a + step, !on_grid};
}

/// Whether a segment with a < b meets the pixel [-1/2, 1/2)² around a point that is not one of its ends.
inline bool passes_through(Point a, Point b, Point centre) {
  const Point run = b - a;
  const std::int64_t side = 2 * orient(a, b, centre);
  const bool on_closed_corner = side == std::int64_t{run.x} - run.y;
  if (std::abs(side) >= std::int64_t{run.x} + std::abs(run.y) && !on_closed_corner) return false;
  return a.x <= centre.x && centre.x <= b.x && std::min(a.y, b.y) <= centre.y && centre.y <= std::max(a.y, b.y) &&
         centre != a && centre != b;
}

/// Sorts the pixels that a→b passes through, merges repeats, and returns what is left.
inline std::span<HotPixel> order_along(Point a, Point b, std::span<HotPixel> pixels) {
  if (pixels.size() < 2) return pixels;
  sort_compactly(pixels.begin(), pixels.end(),
                 [run = b - a](const HotPixel& p, const HotPixel& q) { return dot(q.centre - p.centre, run) > 0; });
  std::size_t last = 0;
  for (const HotPixel& pixel : pixels.subspan(1)) {
    if (pixel.centre == pixels[last].centre) {
      pixels[last].magnet |= pixel.magnet;
    } else {
      pixels[++last] = pixel;
    }
  }
  return pixels.first(last + 1);
}

/// Leads a→b through the pixels that it passes, given in any order and used up. Calls emit(from, to, bent) for each
/// subsegment, where `bent` tells whether any of them leaves the segment's line.
template <class Emit>
void route(Point a, Point b, std::span<HotPixel> passed, Emit&& emit) {
  const std::span<HotPixel> stops = order_along(a, b, passed);
  // From here on, `magnet` marks the stops that the path is known to visit.
  bool bent = false;
  for (HotPixel& stop : stops) {
    const bool on_line = orient(a, b, stop.centre) == 0;
    bent |= stop.magnet && !on_line;
    stop.magnet |= on_line;
  }

  Point from = a;
  for (std::size_t first = 0; first <= stops.size();) {
    std::size_t next = first;
    while (next < stops.size() && !stops[next].magnet) ++next;
    const Point to = next < stops.size() ? stops[next].centre : b;

    // Of the pins that a straight path would touch or pass on the wrong side, the farthest is on the taut path.
    HotPixel* caught = nullptr;
    std::int64_t farthest = -1;
    for (HotPixel& pin : stops.subspan(first, next - first)) {
      const std::int64_t beyond = -sign(orient(a, b, pin.centre)) * orient(from, to, pin.centre);
      if (beyond > farthest) {
        farthest = beyond;
        caught = &pin;
      }
    }
    if (caught) {
      caught->magnet = true;
    } else {
      emit(std::exchange(from, to), to, bent);
      first = next + 1;
    }
  }
}

/// A subsegment's wear, which counts how often rounding has bent its edge.
constexpr std::uint8_t worn(std::uint8_t wear, bool bent) {
  return static_cast<std::uint8_t>(wear + (bent && wear < UINT8_MAX ? 1 : 0));
}

}  // namespace karst::detail
