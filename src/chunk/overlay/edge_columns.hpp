// Edges laid out for vector lanes, and the tests that snap rounding makes on all of them at once.
#pragma once

#include <array>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

/// Tells which of four points lie near the whole line through an edge: where `orient` is from -reach to reach.
class LineBand {
 public:
  // The range is moved to the top of the signed numbers. What is above it then wraps round to the bottom, so one
  // comparison tests both its ends.
  LineBand(Local a, std::uint32_t normal, std::uint32_t reach)
      : normal_(splat(normal)),
        shift_(sub32(splat(INT32_MAX - reach), dot16(splat(a), normal_))),
        floor_(splat(INT32_MAX - 2 * reach - 1)) {}

  Lanes holds(Lanes points) const { return greater32(add32(dot16(points, normal_), shift_), floor_); }

 private:
  Lanes normal_;
  Lanes shift_;
  Lanes floor_;
};

/// Tells which of four points lie strictly between an edge's ends, as measured along it. It tests a range as
/// `LineBand` does.
class BetweenEnds {
 public:
  BetweenEnds(Local a, Local b)
      : run_(sub16(splat(b), splat(a))),
        shift_(sub32(splat(0x80000000U), dot16(splat(b), run_))),
        floor_(add32(dot16(splat(a), run_), shift_)) {}

  Lanes holds(Lanes points) const { return greater32(add32(dot16(points, run_), shift_), floor_); }

 private:
  Lanes run_;
  Lanes shift_;
  Lanes floor_;
};

/// Up to `Most` edges with a < b, in columns that are padded to whole vectors. Nothing is initialised.
template <std::size_t Most>
struct EdgeColumns {
  using Column = std::array<std::uint32_t, Most + lane_count>;

  /// Writes the edges from `first` on, which is a multiple of four.
  void store_four(std::size_t first, Lanes starts, Lanes ends) {
    const Lanes normals = normals_of(starts, ends);
    store(&a[first], starts);
    store(&b[first], ends);
    store(&normal[first], normals);
    const Lanes sizes = max16(normals, sub16(splat(0), normals));
    store(&reach[first], shift_right32(dot16(sizes, splat(0x10001)), 1));  // Half the sum of each lane's halves.
  }

  /// Whether snap rounding would lead edge `self` straight from its ends to `pixel`, and leave the others alone. That
  /// holds if no vertex lies within half a unit of that edge, and no other edge passes through the pixel. A *pixel*
  /// here is the unit square round a grid point, and a *pin* is such a vertex; see snap_round.hpp.
  [[nodiscard]] bool bends_alone(std::size_t count, std::size_t self, Local pixel) const {
    const LineBand beside(a[self], normal[self], reach[self]);
    const BetweenEnds between(a[self], b[self]);
    const Lanes point = splat(pixel);
    // All ones for each edge whose line misses the pixel.
    const auto misses = [&](std::size_t i) {
      const Lanes side = dot16(sub16(point, load(&a[i])), load(&normal[i]));
      return greater32(side, load(&reach[i])) | greater32(sub32(splat(0), load(&reach[i])), side);
    };
    Lanes pins = splat(0);
    Lanes lines_through = splat(0);
    for (std::size_t i = 0; i < count; i += lane_count) {
      const Lanes starts = load(&a[i]);
      const Lanes ends = load(&b[i]);
      pins = pins | (beside.holds(starts) & between.holds(starts)) | (beside.holds(ends) & between.holds(ends));
      lines_through = add32(lines_through, add32(misses(i), splat(1)));  // All ones is -1.
    }
    if (sign_bits(pins) != 0) return false;
    if (sum_of(lines_through) == 1) return true;

    // Another edge's line passes through the pixel. That matters if the edge itself does, or if it shares an end
    // with `self`: the two may then be in one line, and would have to be joined.
    bool alone = true;
    const auto check = [&](std::size_t i) {
      const bool shares_end = a[i] == a[self] || a[i] == b[self] || b[i] == a[self] || b[i] == b[self];
      alone &= i == self || !(shares_end || box_holds(i, pixel));
    };
    for_each_lane(
        count, [&](std::size_t i) { return misses(i) ^ splat(~0U); }, check);
    return alone;
  }

  [[nodiscard]] bool box_holds(std::size_t i, Local point) const {
    const Point p = to_point(point);
    const Point start = to_point(a[i]);
    const Point end = to_point(b[i]);
    return start.x <= p.x && p.x <= end.x && std::min(start.y, end.y) <= p.y && p.y <= std::max(start.y, end.y);
  }

  alignas(16) Column a;
  alignas(16) Column b;
  alignas(16) Column normal;  ///< `normal_of(a, b)`.
  /// (|dx| + |dy|) / 2: how far from 0 `orient` can be for the edge and the centre of a pixel that it passes through.
  alignas(16) Column reach;
};

}  // namespace karst::detail
