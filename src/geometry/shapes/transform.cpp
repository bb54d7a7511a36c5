#include "karst/transform.hpp"

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "geometry/shapes/pose_frame.hpp"
#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/brush.hpp"

namespace karst {
namespace {

using namespace detail;

/// The shape under an affine map of points, which `reverses` the sense of the rings or keeps it.
template <class Map>
Result<Shape> map_shape(const Shape& shape, bool reverses, bool only_moves, Allocator* allocator, Map map) {
  if (shape.empty()) return Shape();
  PointBuffer buffer(allocator);
  Point* room = buffer.make_room(shape.points().size());
  if (!room) return out_of_memory;
  const std::span<Point> points(room, shape.points().size());
  std::transform(shape.points().begin(), shape.points().end(), points.begin(), map);
  if (!std::all_of(points.begin(), points.end(), in_range)) return corner_out_of_range;
  if (only_moves) return make_shape(points, shape.rings(), allocator);

  if (shape.is_convex()) {
    if (reverses) std::reverse(points.begin(), points.end());
    return strictly_convex(points) ? make_simple_shape(points, allocator) : convex_hull(points, allocator);
  }
  Array<Path> paths(allocator);
  if (!paths.reserve(shape.rings().size())) return out_of_memory;
  for (const Ring& ring : shape.rings()) paths.push_reserved(points.subspan(ring.first, ring.count));
  return polygons(paths, reverses ? FillRule::negative : FillRule::positive, allocator);
}

}  // namespace

Length length_of(Point displacement) {
  const std::int64_t x = units(displacement.x).units();  // Saturated, so that the sum of squares fits.
  const std::int64_t y = units(displacement.y).units();
  const std::int64_t square = x * x + y * y;
  const std::int64_t root = isqrt(square);
  return units(square - root * root > root ? root + 1 : root);
}

Point polar(Length length, Angle angle) {
  return length < Length() ? -polar(-length, angle) : detail::polar(length.units(), angle);
}

Point to_world(const Pose& pose, Point local) { return PoseFrame(pose).to_world(local); }
Point to_local(const Pose& pose, Point world) { return PoseFrame(pose).to_local(world); }

Result<Shape> transform(ShapeArg shape, const Pose& pose, Allocator* allocator) {
  KARST_TRY(shape.status());
  const bool only_moves = pose.angle == Angle() && !pose.mirrored;
  Result<Shape> placed = map_shape(*shape, pose.mirrored, only_moves, allocator,
                                   [frame = PoseFrame(pose)](Point p) { return frame.to_world(p); });
  if (!placed) placed = detail::first_cause_or(placed.error(), pose.position);
  return placed;
}

Result<Shape> scale(ShapeArg shape, Ratio x, Ratio y, Allocator* allocator) {
  KARST_TRY(shape.status());
  if (x.denominator <= 0 || y.denominator <= 0) {
    return Error{ErrorCode::invalid_argument, "the denominator of a scale is not positive"};
  }
  const bool reverses = (x.numerator < 0) != (y.numerator < 0);
  return map_shape(*shape, reverses, false, allocator, [x, y](Point p) {
    return saturated(mul_div(p.x, x.numerator, x.denominator), mul_div(p.y, y.numerator, y.denominator));
  });
}

}  // namespace karst
