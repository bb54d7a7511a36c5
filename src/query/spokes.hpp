// The edges of a solid around one point, which settle every degenerate contact.
#pragma once

#include "karst/query.hpp"
#include "query/spatial/region.hpp"

namespace karst::detail {

/// Calls visit(direction, solid_on_left) for each way along the surface that leads from a point, until it returns
/// false. Says whether it never did.
template <class Solid, class Visit>
bool for_each_spoke(const Solid& solid, Point hub, Visit&& visit) {
  return solid.for_each_edge(Region(hub), [&](const SurfaceEdge& edge) {
    if (!on_segment(edge.from, edge.to, hub)) return true;
    return (hub == edge.to || visit(edge.direction(), true)) && (hub == edge.from || visit(-edge.direction(), false));
  });
}

/// Whether there is solid just to the left of a way that leaves a point. The first spoke to its right decides.
template <class Solid>
bool solid_left_of(const Solid& solid, Point hub, Point way) {
  const auto past_half_turn = [way](Point v) { return cross(way, v) != 0 ? cross(way, v) > 0 : dot(way, v) < 0; };
  Point first;
  bool answer = false;
  for_each_spoke(solid, hub, [&](Point spoke, bool solid_on_left) {
    const bool past = past_half_turn(spoke);
    if (first == Point{} || (past == past_half_turn(first) ? cross(spoke, first) < 0 : !past)) {
      first = spoke;
      answer = solid_on_left;
    }
    return true;
  });
  return first != Point{} ? answer : solid.locate(hub).where == Where::inside;
}

}  // namespace karst::detail
