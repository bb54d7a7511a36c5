// The convex brushes. None of them needs a boolean.
#include "karst/brush.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/sort.hpp"
#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/transform.hpp"

namespace karst {
namespace detail {

Point polar(std::int32_t length, Angle angle) {
  const auto times = [length](std::int32_t factor) {
    return static_cast<std::int32_t>((std::int64_t{length} * factor + (factor < 0 ? -trig_one : trig_one) / 2) /
                                     trig_one);
  };
  return Point{times(cosine(angle)), times(sine(angle))};
}

std::size_t extrude_ring(std::span<const Point> ring, Point from, Point to, Point* out) {
  if (from == to) {
    for (const Point p : ring) *out++ = p + from;
    return ring.size();
  }
  const Point move = to - from;
  std::size_t count = 0;
  Point corner = ring.back();
  int before = sign(cross(move, corner - ring[ring.size() - 2]));
  for (const Point next : ring) {
    const int after = sign(cross(move, next - corner));
    if (before != 0) out[count++] = corner + (before > 0 ? to : from);
    if (after != 0 && after != before) out[count++] = corner + (after > 0 ? to : from);
    before = after;
    corner = next;
  }
  return count;
}

Result<Shape> extrude_convex(std::span<const Point> ring, const Box& bounds, Point from, Point to,
                             Allocator* allocator) {
  if (!in_range_at(bounds, from) || !in_range_at(bounds, to)) return first_cause_or(corner_out_of_range, from, to);
  PointBuffer buffer(allocator);
  Point* corners = buffer.make_room(ring.size() + 2);
  if (!corners) return out_of_memory;
  const std::span<const Point> swept(corners, extrude_ring(ring, from, to, corners));
  assert(swept.size() <= ring.size() + 2 && (swept.size() < 3 || strictly_convex(swept)));
  return make_simple_shape(swept, allocator);
}

}  // namespace detail

namespace {

/// Writes the corners of a regular polygon about the origin. Most are reflections of earlier ones.
void regular_corners(std::int32_t radius, int sides, Point* corners) {
  const int worked_out = sides % 4 == 0 ? sides / 8 : sides % 2 == 0 ? sides / 4 : sides / 2;
  int k = 0;
  for (; k <= worked_out; ++k) corners[k] = detail::polar(radius, turns(k, sides));
  // Each loop runs only if the polygon has its symmetry: about the diagonal, the y axis and the x axis.
  for (; 4 * k <= sides; ++k) corners[k] = Point{corners[sides / 4 - k].y, corners[sides / 4 - k].x};
  for (; 2 * k <= sides; ++k) corners[k] = Point{-corners[sides / 2 - k].x, corners[sides / 2 - k].y};
  for (; k < sides; ++k) corners[k] = Point{corners[sides - k].x, -corners[sides - k].y};
}

/// Drops the corners that rounding has left repeated, straight or reflex. The first has the greatest x, so it lies
/// on the hull, and one scan does. There is room for one more corner.
std::span<const Point> hull_of_round(Point* corners, std::size_t sides) {
  std::size_t count = 1;
  corners[sides] = corners[0];
  for (std::size_t k = 1; k <= sides; ++k) count = detail::extend_hull(corners, count, corners[k]);
  const std::span<const Point> hull(corners, count - 1);
  return detail::orient(hull.back(), hull[0], hull[1]) == 0 ? hull.subspan(1) : hull;
}

}  // namespace

Result<Shape> rect(Point corner, Point size, Allocator* allocator) {
  if (size.x < 0 || size.y < 0) return Error{ErrorCode::invalid_argument, "the width or the height is negative"};
  const Point far = detail::saturated_sum(corner, size);
  if (!in_range(corner) || !in_range(far)) return detail::first_cause_or(detail::corner_out_of_range, corner, size);
  if (size.x == 0 || size.y == 0) return Shape();
  const std::array ring{corner, Point{far.x, corner.y}, far, Point{corner.x, far.y}};
  return detail::make_simple_shape(ring, allocator);
}

Result<Shape> circle(Point centre, Length radius, int sides, Allocator* allocator) {
  return capsule(centre, centre, radius, sides, allocator);
}

Result<Shape> capsule(Point from, Point to, Length radius, int sides, Allocator* allocator) {
  if (radius < Length()) return Error{ErrorCode::invalid_argument, "the radius is negative"};
  if (sides != smooth && (sides < 3 || sides > max_sides)) {
    return Error{ErrorCode::invalid_argument, "the number of sides is not from 3 to 65536"};
  }
  if (!in_range(from) || !in_range(to) || radius >= units(2 * coordinate_limit))
    return detail::first_cause_or(detail::corner_out_of_range, from, to);
  if (radius == Length()) return Shape();
  if (sides == smooth) sides = detail::smooth_sides(radius.units());

  detail::PointBuffer buffer(allocator);
  Point* corners = buffer.make_room(sides + 1);
  if (!corners) return detail::out_of_memory;
  // A corner stands out from its neighbours' chord by radius * (1 - cos(2π / sides)). At a radius of sides² that is 13
  // units or more, which rounding cannot undo.
  const bool stays_convex = radius.units() >= std::int64_t{sides} * sides;
  Box bounds{Point{-radius, -radius}, Point{radius, radius}};
  if (from == to && sides % 4 == 0 && stays_convex && detail::in_range_at(bounds, from))
    return detail::symmetric_circle(from, radius.units(), sides, corners, allocator);

  regular_corners(radius.units(), sides, corners);
  const std::span<const Point> ring =
      stays_convex ? std::span<const Point>(corners, sides) : hull_of_round(corners, sides);
  if (sides % 4 != 0) {  // No corner need lie on each axis.
    bounds = {};
    for (const Point p : ring) bounds.include(p);
  }
  return detail::extrude_convex(ring, bounds, from, to, allocator);
}

// Andrew's monotone chain.
Result<Shape> convex_hull(ListView<Point> points, Allocator* allocator) {
  KARST_TRY(points.status());
  if (const auto bad = std::find_if_not(points.begin(), points.end(), in_range); bad != points.end()) {
    return detail::at_index(detail::out_of_range(*bad, "a point is out of range"), bad - points.begin());
  }
  if (points.size() < 3) return Shape();
  detail::PointBuffer buffer(allocator);
  Point* sorted = buffer.make_room(2 * points.size() + 2);
  if (!sorted) return detail::out_of_memory;
  Point* hull = std::copy(points.begin(), points.end(), sorted);
  detail::sort_compactly(sorted, hull);

  std::size_t count = 0;
  for (std::size_t i = 0; i < points.size(); ++i) count = detail::extend_hull(hull, count, sorted[i]);
  const std::size_t lower = count;
  const Point least = sorted[0];
  const Point greatest = hull[lower - 1];
  for (std::size_t i = points.size(); i-- > 0;) {
    // With only the points beyond the chord, no point is in both chains, and the room suffices.
    if (i == 0 || detail::orient(least, greatest, sorted[i]) > 0) {
      count = detail::extend_hull(hull, count, sorted[i], lower);
    }
  }
  assert(count - 1 < 3 || detail::strictly_convex({hull, count - 1}));
  return detail::make_simple_shape({hull, count - 1}, allocator);
}

}  // namespace karst
