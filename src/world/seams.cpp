#include "world/seams.hpp"

namespace karst::detail {
namespace {

bool same_direction(Point a, Point b) { return cross(a, b) == 0 && dot(a, b) > 0; }

/// Calls visit(collider, edge) for the edges that lie on the line of `along` and run against it.
template <class Visit>
void for_each_opposite_edge(const Selection& selection, const SurfaceEdge& along, const Region& region, Visit&& visit) {
  selection.for_each_edge(region, [&](const Collider& collider, const SurfaceEdge& edge) {
    if (collider.options.kind != ColliderKind::one_way && orient(along.from, along.to, edge.from) == 0 &&
        same_direction(edge.direction(), -along.direction()))
      visit(collider, edge);
  });
}

/// Whether every stretch of an edge that leads from a point on it has another collider's edge against it.
bool hidden_at(const Selection& selection, const SurfaceEdge& edge, Point point) {
  bool ahead = point == edge.to;
  bool behind = point == edge.from;
  for_each_opposite_edge(selection, edge, Region(point), [&](const Collider&, const SurfaceEdge& other) {
    if (!on_segment(other.from, other.to, point)) return;
    ahead = ahead || point != other.from;
    behind = behind || point != other.to;
  });
  return ahead && behind;
}

}  // namespace

void offer_seams(const Selection& selection, Point from, Point way, FirstImpact& first) {
  if (way == Point{}) return;
  Region region({from, from}, way);
  if (first.impact) region.box = box_of(from, first.impact->point);
  const auto along = [&](Point p) { return dot(p - from, way); };
  const std::int64_t whole = dot(way, way);

  for_each_opposite_edge(selection, {from, from + way}, region, [&](const Collider& right, const SurfaceEdge& back) {
    Region shared({back.from, back.from}, back.direction());
    shared.box = common(shared.box, region.box);
    for_each_opposite_edge(selection, back, shared, [&](const Collider& left, const SurfaceEdge& forth) {
      const Point mouth = along(forth.from) > along(back.to) ? forth.from : back.to;
      const std::int64_t enters = along(mouth);
      const std::int64_t leaves = std::min(along(forth.to), along(back.from));
      if (leaves <= std::max<std::int64_t>(enters, 0) || enters > whole) return;
      const auto seam = [&](const SurfaceEdge& edge) {
        return enters < 0 ? Impact{at_start, Point{}, from, {from, from, edge.material}}
                          : Impact{{enters, whole}, -way, mouth, {mouth, mouth, edge.material}};
      };
      first.offer(seam(forth), left.id, way);
      first.offer(seam(back), right.id, way);
      region.box = box_of(from, first.impact->point);
    });
  });
}

void expose_normal(const Selection& selection, Point way, FirstImpact& first) {
  if (!first.impact || first.impact->normal == Point{}) return;
  const Impact found = *first.impact;
  const bool at_once = found.time.numerator == 0;
  if (!at_once && found.point != found.edge.from && found.point != found.edge.to) return;

  // The mouth of a seam has no edge of its own. Otherwise a normal that belongs to no edge here is the moving shape's.
  bool hidden = found.edge.from == found.edge.to;
  bool stands = false;
  FirstImpact exposed;
  selection.for_each_edge(Region(found.point), [&](const Collider& collider, const SurfaceEdge& edge) {
    if (collider.options.kind == ColliderKind::one_way || dot(edge.outward(), way) >= 0 ||
        !on_segment(edge.from, edge.to, found.point))
      return;
    const bool gave_normal = same_direction(edge.outward(), found.normal);
    if (hidden_at(selection, edge, found.point)) {
      hidden = hidden || gave_normal;
    } else {
      stands = stands || gave_normal;
      exposed.offer({found.time, edge.outward(), found.point, edge}, collider.id, way);
    }
  });
  if (!hidden || stands) return;
  if (exposed.impact) {
    first = exposed;
  } else if (at_once) {
    first.impact->normal = Point{};
  }
}

}  // namespace karst::detail
