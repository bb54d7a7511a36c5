// The Minkowski sum with a segment, by convolution (Guibas, Ramshaw and Stolfi, 1983). The convolved rings wind once
// around the shape at its start, and once more around each parallelogram that a leading edge sweeps.
#include "core/errors.hpp"
#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/brush.hpp"

namespace karst {

Result<Shape> sweep(ShapeArg shape, Point from, Point to, Allocator* allocator) {
  KARST_TRY(shape.status());
  if (shape->empty()) return Shape();
  const Box bounds = shape->bounds();
  if (shape->is_convex() && detail::strictly_convex(shape->points())) {
    return detail::extrude_convex(shape->points(), bounds, from, to, allocator);
  }
  if (!detail::in_range_at(bounds, from) || !detail::in_range_at(bounds, to))
    return detail::first_cause_or(detail::corner_out_of_range, from, to);

  detail::RingCollector rings(allocator);
  Array<Point>& points = rings.points();
  for (const Ring& ring : shape->rings()) {
    const std::size_t first = points.size();
    if (!points.resize_for_overwrite(first + 2 * std::size_t{ring.count})) return detail::out_of_memory;
    points.truncate(first + detail::extrude_ring(shape->points(ring), from, to, points.data() + first));
    if (!rings.close_ring()) return detail::out_of_memory;
  }
  return rings.fill();
}

}  // namespace karst
