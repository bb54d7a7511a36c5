// A point moving into any solid with the members of `ShapeSolid`.
#pragma once

#include "query/exact.hpp"
#include "query/spokes.hpp"

namespace karst::detail {

constexpr Impact start_inside(Point point, MaterialId material) {
  return {at_start, Point{}, point, {point, point, material}};
}

/// Whether a way through an end of an edge that faces it goes on into the solid behind that edge. It does unless
/// another edge leaves that corner between the two, or along the way, and so ends that wedge of solid first.
template <class Target>
bool enters_at_corner(const Target& target, const SurfaceEdge& edge, Point corner, Point way) {
  const Point along = corner == edge.from ? edge.direction() : -edge.direction();
  const int turn = sign(cross(along, way));
  return for_each_spoke(target, corner, [&](Point spoke, bool) {
    return sign(cross(along, spoke)) != turn || sign(cross(spoke, way)) == -turn;
  });
}

/// Tests each edge that faces the way, and shortens the search to the best hit so far.
template <class Target>
std::optional<Impact> find_ray_impact(const Target& target, Point from, Point way, Boundary boundary) {
  const Location start = target.locate(from);
  if (counts(start.where, boundary)) return start_inside(from, start.material);

  std::optional<Impact> first;
  Region region({from, from}, way);
  target.for_each_edge(region, [&](const SurfaceEdge& edge) {
    const Fraction time{cross(edge.direction(), edge.from - from), cross(edge.direction(), way)};
    if (time.denominator <= 0 || time.numerator < 0 || compare(time, first ? first->time : at_end) > 0) return true;
    const std::int64_t from_side = cross(way, edge.from - from);
    const std::int64_t to_side = cross(way, edge.to - from);
    if (from_side < 0 || to_side > 0) return true;
    if (boundary == Boundary::excluded && (from_side == 0 || to_side == 0) &&
        !enters_at_corner(target, edge, from_side == 0 ? edge.from : edge.to, way))
      return true;

    const Impact impact{time, edge.outward(), point_at(from, way, time), edge};
    if (!first || precedes(impact, *first, way)) first = impact;
    region.box = box_of(from, impact.point);
    return true;
  });
  return first;
}

}  // namespace karst::detail
