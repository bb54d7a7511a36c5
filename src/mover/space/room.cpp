#include "mover/space/obstacle.hpp"
#include "mover/space/space.hpp"

namespace karst::detail {

// The hull can only come to fit where it leaves an edge behind.
std::optional<Point> room_along(Space& space, Point position, Point stride, std::int64_t most) {
  for (std::int64_t count = 1; count <= most;) {
    const Point way = scaled(stride, count);
    if (!space.within_limits(position + way) || !space.only_leaves(position, way)) return {};
    if (space.fits(position + way)) return way;
    std::int64_t next = most + 1;
    for (const NearEdge& edge : space.near.edges(space.swept(position, scaled(stride, most)))) {
      const std::int64_t past = strides_past(edge, space.hull(), position, stride);
      if (past > count && edge.kind == ColliderKind::solid) next = std::min(next, past);
    }
    count = next;
  }
  return {};
}

std::optional<Point> nearest_room(Space& space, Point position, Point reach) {
  const Point up = space.stance.up;
  const Point ahead = scaled(space.stance.right, dot(space.stance.right, space.bias));
  std::optional<Point> best;
  for (const Point stride : {up, up + ahead, up - ahead, ahead, -ahead, ahead - up, -ahead - up, -up}) {
    std::int64_t most = std::min(stride.x != 0 ? reach.x : INT32_MAX, stride.y != 0 ? reach.y : INT32_MAX);
    if (best) most = std::min(most, isqrt((dot(*best, *best) - 1) / dot(stride, stride)));
    if (const std::optional<Point> way = room_along(space, position, stride, most)) best = way;
  }
  if (!best) return {};
  return position + *best;
}

}  // namespace karst::detail
