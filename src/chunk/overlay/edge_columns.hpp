// Edges laid out for vector lanes, and the tests that snap rounding makes on all of them at once.
#pragma once

#include <array>
#include <cstdlib>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

/// (|dx| + |dy|) / 2: how far from 0 `orient` can be for an edge and the centre of a pixel that it passes through.
/// A *pixel* here is the unit square round a grid point; see snap_round.hpp.
inline std::int32_t reach_of(Point run) { return (std::abs(run.x) + std::abs(run.y)) >> 1; }

/// Whether a point is in the box of the segment between two others, or no more than `margin` outside it.
inline bool box_holds(Point from, Point to, Point p, std::int32_t margin = 0) {
  return std::min(from.x, to.x) - margin <= p.x && p.x <= std::max(from.x, to.x) + margin &&
         std::min(from.y, to.y) - margin <= p.y && p.y <= std::max(from.y, to.y) + margin;
}

/// Tells which points have a product with a direction in some range.
template <class L>
class ProductRange {
 public:
  /// The points near the whole line through an edge: where `orient` is from -reach to reach.
  static ProductRange beside(const L& a, const L& normal, const L& reach) {
    return {normal, sub32(dot16(a, normal), add32(reach, splat<L>(1))), add32(dot16(a, normal), reach)};
  }
  /// The points strictly between an edge's ends, as measured along it.
  static ProductRange between(const L& a, const L& b) {
    const L run = sub16(b, a);
    return {run, dot16(a, run), sub32(dot16(b, run), splat<L>(1))};
  }

  [[nodiscard]] L holds(const L& points) const { return greater32(add32(dot16(points, direction_), shift_), floor_); }

 private:
  // The range is moved to the top of the signed numbers. What is above it then wraps round to the bottom, so one
  // comparison tests both its ends.
  ProductRange(const L& direction, const L& above, const L& up_to)
      : direction_(direction), shift_(sub32(splat<L>(INT32_MAX), up_to)), floor_(add32(above, shift_)) {}

  L direction_;
  L shift_;
  L floor_;
};

/// Up to `Most` edges with a < b, in columns that are padded to whole vectors as `load_edges` pads them.
template <class L, std::size_t Most>
struct EdgeColumns {
  using Column = std::array<std::uint32_t, Most + most_lanes>;

  /// Leaves the columns for the caller to fill.
  explicit EdgeColumns(std::size_t edges) : count(edges) { assert(count <= Most); }

  /// Whether snap rounding would lead edge `self` straight from its ends to `pixel`, and leave the others alone. That
  /// holds if it has no *pin*, which is a vertex within half a unit of it, and no other edge passes through the pixel.
  [[nodiscard]] bool bends_alone(std::size_t self, Local pixel) const {
    const L start = splat<L>(a[self]);
    const L end = splat<L>(b[self]);
    const L normal = normals_of(start, end);
    const auto beside = ProductRange<L>::beside(start, normal, shift_right32(taxicab_lengths(normal, 1), 1));
    const auto between = ProductRange<L>::between(start, end);
    const auto passes = [&](std::size_t i) { return greater32(line_misses(i, pixel), splat<L>(~0U)); };
    L pins = splat<L>(0);
    L lines_through = splat<L>(0);
    for (std::size_t i = 0; i < count; i += width_of<L>) {
      const L starts = load<L>(&a[i]);
      const L ends = load<L>(&b[i]);
      pins = pins | (beside.holds(starts) & between.holds(starts)) | (beside.holds(ends) & between.holds(ends));
      lines_through = sub32(lines_through, passes(i));  // All ones is -1.
    }
    if (sign_bits(pins) != 0) return false;
    if (sum_of(lines_through) == 1) return true;

    bool alone = true;
    for_each_lane(count, passes, [&](std::size_t i) { alone &= i == self || !is_disturbed(i, self, pixel); });
    return alone;
  }

  std::size_t count;
  alignas(sizeof(L)) Column a;
  alignas(sizeof(L)) Column b;

 private:
  /// Negative for each edge from `first` on whose whole line misses the pixel.
  [[nodiscard]] L line_misses(std::size_t first, Local pixel) const {
    const L starts = load<L>(&a[first]);
    const L normals = normals_of(starts, load<L>(&b[first]));
    const L side = dot16(sub16(splat<L>(pixel), starts), normals);
    const L reach = shift_right32(taxicab_lengths(normals, 1), 1);
    return sub32(reach, side) | add32(reach, side);
  }

  /// For an edge whose line passes through the pixel to which edge `self` is led. That matters if the edge itself
  /// passes through it, or if the bend brings the two into one line, so that they would have to be joined.
  [[nodiscard]] bool is_disturbed(std::size_t i, std::size_t self, Local pixel) const {
    const Point p = to_point(pixel);
    const auto is_on_line = [&](std::size_t k) { return orient(to_point(a[k]), to_point(b[k]), p) == 0; };
    const bool shares_end = a[i] == a[self] || a[i] == b[self] || b[i] == a[self] || b[i] == b[self];
    return box_holds(to_point(a[i]), to_point(b[i]), p) || (shares_end && is_on_line(i) && !is_on_line(self));
  }
};

}  // namespace karst::detail
