// What happens to an edit before it meets the ground.
#include <algorithm>

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "terrain/edit/brush_core.hpp"
#include "terrain/edit/editor.hpp"

namespace karst::detail {
namespace {

bool puts_down(EditKind kind) { return kind != EditKind::dig && kind != EditKind::erase; }

Result<Shape> snap(const Shape& shape, std::int32_t grid, Allocator* allocator) {
  Array<Point> points(allocator);
  Array<Path> rings(allocator);
  if (!points.assign(shape.points()) || !rings.reserve(shape.rings().size())) return out_of_memory;
  for (Point& p : points) {
    p = Point{round_div(p.x, grid) * grid, round_div(p.y, grid) * grid};
    if (!in_range(p)) return Error{ErrorCode::out_of_range, "a corner of the shape snaps to the coordinate limit"};
  }
  if (shape.is_convex()) return convex_hull(points, allocator);
  for (const Ring& ring : shape.rings()) rings.push_reserved({points.data() + ring.first, ring.count});
  return polygons(rings, FillRule::positive, allocator);
}

/// The hull of a convex shape with a box put at each corner.
Result<Shape> grow_by(const Shape& shape, const Box& box, Allocator* allocator) {
  Array<Point> points(allocator);
  if (!points.reserve(4 * shape.points().size())) return out_of_memory;
  const auto clamp = [](std::int32_t v) { return std::clamp(v, 1 - coordinate_limit, coordinate_limit - 1); };
  for (const Point p : shape.points()) {
    for (const std::int32_t dx : {box.min.x, box.max.x}) {
      for (const std::int32_t dy : {box.min.y, box.max.y})
        points.push_reserved(Point{clamp(p.x + dx), clamp(p.y + dy)});
    }
  }
  return convex_hull(points, allocator);
}

/// Grows a hairline away from its axis-aligned edges, so that they stay exact, or all round if that gives no core.
Result<Shape> grow(const Shape& hairline, Allocator* allocator) {
  constexpr Point reach{hairline_growth, hairline_growth};
  Box lopsided{Point{} - reach - reach, reach + reach};
  for_each_edge(hairline, [&](Point from, Point to) {
    if (from.y == to.y) (from.x < to.x ? lopsided.min.y : lopsided.max.y) = 0;
    if (from.x == to.x) (from.y < to.y ? lopsided.max.x : lopsided.min.x) = 0;
  });
  const auto narrow = [](std::int32_t& low, std::int32_t& high) {
    if (low == 0 || high == 0) return;
    low = -hairline_growth;
    high = hairline_growth;
  };
  narrow(lopsided.min.x, lopsided.max.x);
  narrow(lopsided.min.y, lopsided.max.y);
  Result<Shape> grown = grow_by(hairline, lopsided, allocator);
  return grown && is_hairline(*grown) ? grow_by(hairline, {Point{} - reach, reach}, allocator) : grown;
}

}  // namespace

Result<const Shape*> prepare_brush(const State& state, const CheckedEdit& work, Shape& made) {
  KARST_TRY(work.shape.status());
  if (work.kind > EditKind::erase) return Error{ErrorCode::invalid_argument, "kind is not an EditKind"};
  if (puts_down(work.kind) && (work.material == no_material || work.material > state.material_count)) {
    return not_a_material(state, work.material, "the edit's material is not one of the terrain's");
  }
  KARST_TRY(check_set(state, work.only));
  const std::int32_t grid = state.options.snap.units();
  const Shape* brush = &work.shape;
  const auto replace_with = [&](Result<Shape> shape) {
    made = *std::move(shape);
    brush = &made;
    return made.status();
  };
  if (grid > 1) KARST_TRY(replace_with(snap(*brush, grid, state.allocator)));
  if (!work.verbatim && brush->is_convex() && is_hairline(*brush))
    KARST_TRY(replace_with(grow(*brush, state.allocator)));
  return brush;
}

void note_use(State& state, const CheckedEdit& work) {
  if (puts_down(work.kind)) state.used.insert(work.material);
}

}  // namespace karst::detail
