// Offsetting by winding numbers (Chen and McMains, 2005). Each edge moves along its normal. Where two part, a join
// closes the gap; where they overlap, the path returns through their corner. The rings then wind around the shape,
// plus (or minus) a band on each edge and a wedge in each gap, so the positive region is the result.
#include <bit>
#include <cstdlib>

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/thin_curves.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"

namespace karst {
namespace {

using namespace detail;

/// The normal on the right of an edge, of length `trig_one`.
Point unit_normal(Point edge) {
  // Lengthens the edge until its greater coordinate takes 30 bits, so that the integer root loses next to nothing. The
  // or of two numbers has the same top bit as the greater.
  const int spare_bits = std::countl_zero(static_cast<std::uint32_t>(std::abs(edge.x) | std::abs(edge.y))) - 2;
  const Point longer{edge.x * (1 << spare_bits), edge.y * (1 << spare_bits)};
  const std::int64_t length = isqrt(dot(longer, longer));
  return saturated(mul_div(longer.y, trig_one, length), mul_div(-longer.x, trig_one, length));
}

class Offsetter {
 public:
  Offsetter(Length distance, Join join, Array<Point>& out)
      : reach_(std::abs(distance.units())), side_(sign(distance.units())), join_(join), out_(out) {}

  bool add_ring(std::span<const Point> ring) {
    Point before = ring[ring.size() - 2];
    Point corner = ring.back();
    Point in = normal(corner - before);
    for (const Point after : ring) {
      const Point out = normal(after - corner);
      if (!add_corner(corner, in, out, sign(orient(before, corner, after)) == side_)) return false;
      before = std::exchange(corner, after);
      in = out;
    }
    return true;
  }

 private:
  /// Towards where the edge moves.
  [[nodiscard]] Point normal(Point edge) const { return unit_normal(side_ > 0 ? edge : -edge); }
  [[nodiscard]] Point reach_along(Point unit) const {
    return saturated(mul_div(unit.x, reach_, trig_one), mul_div(unit.y, reach_, trig_one));
  }
  bool add(Point corner, Point move) { return out_.push_back(saturated_sum(corner, move)); }

  bool add_corner(Point corner, Point in, Point out, bool parting) {
    const Point first = reach_along(in);
    const Point last = reach_along(out);
    if (first == last) return add(corner, first);
    // Rounding can make the bands overlap at a corner that is nearly straight.
    const bool reversed = dot(first, last) > 0 && sign(cross(first, last)) == -side_;
    if (!parting || reversed) return add(corner, first) && add(corner, {}) && add(corner, last);

    // The tip of a miter lies sqrt(2 / (1 + cos)) times the distance away.
    const std::int64_t one_plus_cos = trig_one + dot(in, out) / trig_one;
    if (join_ == Join::miter && one_plus_cos * miter_limit * miter_limit >= std::int64_t{2} * trig_one) {
      return add(corner, saturated(mul_div(std::int64_t{in.x} + out.x, reach_, one_plus_cos),
                                   mul_div(std::int64_t{in.y} + out.y, reach_, one_plus_cos)));
    }
    return add(corner, first) && (join_ != Join::round || add_arc(corner, in, out)) && add(corner, last);
  }

  /// The points between the two ends, in equal steps no wider than those of a smooth circle.
  bool add_arc(Point corner, Point in, Point out) {
    const Angle start = angle_of(in);
    const std::int64_t width = (side_ > 0 ? angle_of(out) - start : start - angle_of(out)).turn;
    constexpr std::int64_t full_turn = std::int64_t{1} << 32;
    if (width > full_turn / 4 * 3) return true;  // No width, and rounded to just below it.
    const std::int64_t steps = ceil_div(width * sides_, full_turn);
    for (std::int64_t step = 1; step < steps; ++step) {
      const Angle turned{static_cast<std::uint32_t>(side_ * (width * step / steps))};
      if (!add(corner, polar(reach_, start + turned))) return false;
    }
    return true;
  }

  std::int32_t reach_;
  int side_;
  int sides_ = smooth_sides(reach_);
  Join join_;
  Array<Point>& out_;
};

}  // namespace

Result<Shape> offset(ShapeArg shape, Length distance, Join join, Allocator* allocator) {
  KARST_TRY(shape.status());
  if (join > Join::bevel) return Error{ErrorCode::invalid_argument, "the join is not round, miter or bevel"};
  if (shape->empty() || distance == Length()) return *shape;
  const Point size = shape->bounds().max - shape->bounds().min;
  if (distance * -2 >= units(std::min(size.x, size.y))) return Shape();
  if (distance >= units(2 * coordinate_limit)) return corner_out_of_range;

  RingCollector rings(allocator);
  Offsetter offsetter(distance, join, rings.points());
  Array<Point> corners(allocator);
  for (const Ring& ring : shape->rings()) {
    if (!thin_curves(shape->points(ring), distance.units(), corners)) return out_of_memory;
    if (!offsetter.add_ring(corners) || !rings.close_ring()) return out_of_memory;
  }
  return rings.fill();
}

}  // namespace karst
