#include "mover/space/glance.hpp"

namespace karst::detail {
namespace {

/// The least move to one side, up to `reach`, after which a way is free.
std::optional<std::int64_t> sidestep(Space& space, Point from, Point way, Point side, std::int64_t reach) {
  const std::int64_t room = dot(space.travel(from, scaled(side, reach)).position - from, side);
  for (std::int64_t aside = 0; aside <= room;) {
    const std::optional<Blow> blow = space.cast(from + scaled(side, aside), way);
    if (!blow) return aside;
    // It clears a face by passing its end, or once the whole way is in front of it. Only the second gives the same for
    // a slope that a seam has cut in two.
    const Face& face = blow->face;
    std::int64_t clear = face.extent(side) - dot(from, side);
    if (dot(face.normal(), side) > 0) clear = std::min(clear, face.lift(from + way, side));
    aside = std::max(aside + 1, clear);
  }
  return {};
}

}  // namespace

Point way_along(const Face& face, Point way) {
  const Point along = face.to - face.from;
  const Point normal = face.normal();
  const Point kept = portion(along, {dot(way, along), dot(along, along)});
  return dot(kept, normal) >= 0 ? kept : kept + nearest_axis(normal);
}

void slip_past_corner(Space& space, Trail& trail, Point axis, std::int64_t distance, const Correction& correction) {
  const Stop stop = space.travel(trail.position(), scaled(axis, distance));
  if (!stop.face) return;
  const std::int64_t left = distance - dot(stop.position - trail.position(), axis);
  const Point way = scaled(axis, std::max<std::int64_t>(left, correction.clearance.units()));
  const Point leaning = cross(axis, correction.leaning) != 0 ? correction.leaning : space.bias;
  const Point first = scaled(outward(axis), sign(dot(outward(axis), leaning)));
  std::optional<Point> best;
  std::int64_t most = correction.reach.units();
  for (const Point side : {first, -first}) {
    if (const std::optional<std::int64_t> aside = sidestep(space, stop.position, way, side, most)) {
      best = scaled(side, *aside);
      most = std::max<std::int64_t>(*aside - 1, 0);
    }
  }
  if (!best || !space.within_limits(stop.position + *best)) return;
  trail.go(stop.position);
  trail.go(stop.position + *best);
}

}  // namespace karst::detail
