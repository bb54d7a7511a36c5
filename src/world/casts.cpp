// Rays and shapes moving through a world.
#include "core/errors.hpp"
#include "query/ray_cast.hpp"
#include "query/shape_cast.hpp"
#include "world/seams.hpp"

namespace karst {
namespace detail {
namespace {

/// Offers impact_on(edge) for each side of a one-way solid that can stop something on this way.
template <class ImpactOn>
void offer_one_way(const Collider& collider, const Region& region, Point way, FirstImpact& first, ImpactOn impact_on) {
  const Point facing = collider.facing();
  if (dot(facing, way) >= 0) return;
  collider.for_each_edge(When::now, region, [&](Point from, Point to, MaterialId material) {
    const SurfaceEdge edge{from, to, material};
    if (dot(edge.outward(), facing) <= 0 || dot(edge.outward(), way) >= 0) return;
    const std::optional<Impact> impact = impact_on(edge);
    if (impact && dot(impact->normal, facing) > 0) first.offer(*impact, collider.id, way);
  });
}

void offer(const Collider& collider, std::optional<Impact> impact, Point way, FirstImpact& first) {
  if (!impact) return;
  impact->edge.material = collider.material(impact->edge.material);
  first.offer(*impact, collider.id, way);
}

/// Where a ray meets an edge that faces it, ends included.
std::optional<Impact> ray_on_edge(const SurfaceEdge& edge, Point from, Point way) {
  const Fraction time{cross(edge.direction(), edge.from - from), cross(edge.direction(), way)};
  if (time.numerator < 0 || time.numerator > time.denominator) return std::nullopt;
  if (cross(way, edge.from - from) < 0 || cross(way, edge.to - from) > 0) return std::nullopt;
  return Impact{time, edge.outward(), point_at(from, way, time), edge};
}

/// Whether some of an edge lies within a shape, which then is already on its way through.
bool cuts(const SurfaceEdge& edge, const ShapeSolid& shape) {
  const std::optional<Impact> entry = cast(shape, edge.from, edge.direction());
  return entry && compare(entry->time, at_end) < 0;
}

FirstImpact first_of_ray(const Selection& selection, Point from, Point way, Boundary boundary) {
  FirstImpact first;
  Region region({from, from}, way);
  selection.for_each(region, [&](const Collider& collider) {
    if (collider.options.kind == ColliderKind::one_way) {
      offer_one_way(collider, region, way, first,
                    [&](const SurfaceEdge& edge) { return ray_on_edge(edge, from, way); });
    } else {
      const auto ray = [&](const auto& solid) { return find_ray_impact(solid, from, way, boundary); };
      offer(collider, collider.with_solid(When::now, ray), way, first);
    }
    if (first.impact) region.box = box_of(from, first.impact->point);
  });
  if (boundary == Boundary::excluded) offer_seams(selection, from, way, first);
  return first;
}

FirstImpact first_of_shape(const Selection& selection, const ShapeSolid& shape, Point way) {
  FirstImpact first;
  Region region(shape.bounds(), way);
  selection.for_each(region, [&](const Collider& collider) {
    if (collider.options.kind == ColliderKind::one_way) {
      offer_one_way(collider, region, way, first, [&](const SurfaceEdge& edge) {
        return cuts(edge, shape) ? std::nullopt : sweep_clear(edge, shape, way);
      });
    } else if (const Overlap start = collider.overlap(shape); start.relation == Relation::overlapping) {
      offer(collider, start_inside(shape.offset(), start.material), way, first);
    } else {
      const auto sweep = [&](const auto& solid) { return find_sweep_impact(solid, shape, way); };
      offer(collider, collider.with_solid(When::now, sweep), way, first);
    }
    if (first.impact) region.box = swept(shape.bounds(), point_at(Point{}, way, first.impact->time));
  });
  return first;
}

bool way_is_free(const FirstImpact& first) { return !first.impact || compare(first.impact->time, at_end) == 0; }

}  // namespace
}  // namespace detail

// Each cast is first made on the empty shape, which refuses the same arguments in the same words.

Result<ColliderHit> World::cast_ray(Point from, Point to, const ColliderFilter& filter, Boundary boundary) const {
  KARST_TRY(status());
  KARST_TRY(detail::status_of_id(filter.ignore.generation));
  KARST_TRY(karst::cast_ray(Shape(), from, to));
  const detail::Selection selection(*this, filter);
  detail::FirstImpact first = detail::first_of_ray(selection, from, to - from, boundary);
  detail::expose_normal(selection, to - from, first);
  return ColliderHit{detail::to_hit(first.impact), first.collider};
}

bool World::line_of_sight(Point from, Point to, const ColliderFilter& filter, Boundary boundary) const {
  if (!in_range(from) || !in_range(to)) return false;
  const detail::FirstImpact first = detail::first_of_ray({*this, filter}, from, to - from, boundary);
  return boundary == Boundary::excluded ? detail::way_is_free(first) : !first.impact;
}

Result<ColliderShapeHit> World::cast_shape(ShapeArg shape, Point from, Point to, const ColliderFilter& filter) const {
  KARST_TRY(status());
  KARST_TRY(detail::status_of_id(filter.ignore.generation));
  KARST_TRY(karst::cast_shape(Shape(), shape, from, to));
  const ColliderShapeHit miss{{{}, to}, {}};
  if (shape->empty()) return miss;
  const detail::Selection selection(*this, filter);
  const detail::ShapeSolid moving(*shape, from);
  const Point way = to - from;
  detail::FirstImpact first = detail::first_of_shape(selection, moving, way);
  if (!first.impact) return miss;

  detail::expose_normal(selection, way, first);
  const Point free = detail::free_part(way, first.impact->time, [&](Point part) {
    return detail::cross(part, way) == 0 || detail::way_is_free(detail::first_of_shape(selection, moving, part));
  });
  return ColliderShapeHit{{detail::to_hit(first.impact), from + free}, first.collider};
}

}  // namespace karst
