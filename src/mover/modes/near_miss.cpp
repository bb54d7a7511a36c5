#include "mover/modes/near_miss.hpp"

namespace karst::detail {

bool finish_anyway(Space& space, Trail& trail, const Face& face, Point from, Point goal) {
  const Point at = trail.position();
  // A flight that is no longer than rounding must still be able to hit something.
  if (are_near(at, goal, roughness)) return !are_near(from, goal, roughness);

  // A shallow flight that is a unit off meets the face several units from its end.
  for (const Point end : {face.from, face.to}) {
    if (!are_near(at, end, 3 * roughness)) continue;
    const Point along = end + end - face.from - face.to;
    const Point round = end + nearest_axis(face.normal()) + nearest_axis(along);
    if (dot(along, goal - end) <= 0 || space.cast(at, round - at) || space.cast(round, goal - round)) continue;
    trail.go(round);
    trail.go(goal);
    return true;
  }
  return false;
}

bool graze_past(Space& space, Trail& trail, const Face& wall, Point ahead) {
  const Point from = trail.position();
  for (const Point side : {space.stance.up, -space.stance.up}) {
    const std::int64_t clipped = wall.extent(side) - dot(from, side);
    if (clipped <= 0 || clipped > roughness) continue;
    const Point aside = scaled(side, clipped);
    if (space.cast(from, aside) || space.cast(from + aside, scaled(ahead, foothold_width))) continue;
    trail.go(from + aside);
    return true;
  }
  return false;
}

void close_last_gap(Space& space, Trail& trail) {
  const Trail::Mark start = trail.mark();
  const bool is_near = trail.travel(space, scaled(-space.stance.up, roughness + 1)).has_value();
  if (!is_near || !find_footing(space, trail).stands) trail.rewind(start);
}

}  // namespace karst::detail
