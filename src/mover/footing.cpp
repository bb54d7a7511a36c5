#include "mover/footing.hpp"

#include "mover/space/junction.hpp"

namespace karst::detail {
namespace {

/// How many faces in a row may turn a slide without letting it advance.
constexpr int max_slide_stalls = 4;

/// A little more than the steepest walkable slope rises over the width of a foothold.
std::int64_t steep_rise(const Stance& stance) {
  const std::int64_t rise = foothold_width * stance.sin + std::int64_t{roughness} * trig_one;
  return std::min<std::int64_t>(rise / std::max<std::int64_t>(stance.cos, 1) + 1, max_hull_reach.units());
}

/// If the ground falls away steeply to one side, the raised position from which the hull gets over the brink.
std::optional<Point> brink(Space& space, Point position, Point side) {
  const Point up = space.stance.up;
  const Point raised = space.travel(position, scaled(up, roughness)).position;
  const Point across = scaled(side, foothold_width);
  if (space.sweep(raised, across)) return {};
  if (space.sweep(raised + across, scaled(-up, dot(raised - position, up) + steep_rise(space.stance)))) return {};
  return raised;
}

bool rises_steeply(Space& space, Point position, Point side) {
  const Point raised = space.travel(position, scaled(space.stance.up, steep_rise(space.stance))).position;
  return space.sweep(raised, scaled(side, foothold_width)).has_value();
}

/// The downhill side, if a walkable face is only a ledge in a steep slope.
std::optional<Point> ledge_side(Space& space, Point position, const Face& face) {
  for (const Point side : {space.stance.right, -space.stance.right}) {
    if (face.extent(side) - dot(position, side) > foothold_width) continue;
    // A face of the hull's own width may show only a little of itself, but an edge that goes on behind is real ground.
    if (!face.at_corner &&
        face.extent(-side) + dot(position, side) >
            foothold_width + dot(space.hull().bounds().max - space.hull().bounds().min, space.stance.right))
      continue;
    if (rises_steeply(space, position, -side) && brink(space, position, side)) return side;
  }
  return {};
}

/// Takes the hull over a brink, and down a little so that it never gains height.
bool tumble(Space& space, Trail& trail, Point side) {
  const Point start = trail.position();
  const std::optional<Point> raised = brink(space, start, side);
  if (!raised) return false;
  trail.go(*raised);
  trail.go(*raised + scaled(side, foothold_width));
  trail.travel(space, start - *raised - space.stance.up);
  return true;
}

/// Whether a face that stops a move up or down is steep enough to turn it aside.
bool deflects(const Stance& stance, const Face& face, Point toward) {
  return dot(face.normal(), toward) < 0 && !stance.walkable(toward == stance.up ? -face.normal() : face.normal());
}

Point downhill(const Stance& stance, const Face& face) {
  return scaled(stance.right, sign(dot(face.normal(), stance.right)));
}

/// Spends a distance up or down on sliding along a steep face, and along those that continue it.
/// Returns what is left of the distance.
std::int64_t slide(Space& space, Trail& trail, Face face, Point toward, std::int64_t distance) {
  const Point side = downhill(space.stance, face);
  for (int stalls = 0; stalls < max_slide_stalls && distance > 0;) {
    // Only the part of the move along the face is kept, so sin² of it remains.
    const Point normal = face.normal();
    const std::int64_t rise = dot(normal, side);
    const std::int64_t kept = std::max<std::int64_t>(mul_div(distance, rise * rise, dot(normal, normal)), 1);
    const Point start = trail.position();
    const Point ahead = scaled(toward, kept);
    const std::int64_t aside = std::clamp<std::int64_t>(face.lift(start + ahead, side), 0, coordinate_limit);
    const Point way = ahead + scaled(side, aside);
    if (!space.within_limits(start + way)) break;
    const std::optional<Face> next = trail.travel(space, way);
    if (!next) return 0;
    const std::int64_t gained = dot(trail.position() - start, toward);
    distance -= gained;
    stalls = gained > 0 ? 0 : stalls + 1;
    if (!deflects(space.stance, *next, toward) || downhill(space.stance, *next) != side) break;
    face = *next;
  }
  return distance;
}

/// Gets off a face that the hull rests on, if that cannot hold it. Returns what is left of the distance.
std::optional<std::int64_t> slip(Space& space, Trail& trail, const Face& face, std::int64_t distance) {
  Point side = downhill(space.stance, face);
  if (space.stance.walkable(face.normal())) {
    const std::optional<Point> ledge = ledge_side(space, trail.position(), face);
    if (!ledge) return {};
    side = *ledge;
  } else if (const std::int64_t left = slide(space, trail, face, -space.stance.up, distance); left < distance) {
    return left;
  } else if (distance > 1 && slide(space, trail, face, -space.stance.up, 1) < 1) {
    return distance - 1;  // The last unit into a notch, which `find_footing` sees and a long slide can miss.
  }
  if (!tumble(space, trail, side)) return {};
  return std::max<std::int64_t>(distance - foothold_width, 0);
}

/// The foothold that ends exactly where a point is. It holds the point, though nothing would stop it sliding down the
/// side of the corner.
std::optional<Face> corner_under(Space& space, Point position) {
  if (!space.hull().is_point()) return {};
  const Point offset = space.hull().corners()[0];
  const std::optional<Sector> sector =
      Junction(space.near.edges(space.swept(position, {})), position + offset).openings().sector;
  if (!sector) return {};
  for (Face face : {face_of(*sector->first_edge), face_of(*sector->last_edge)}) {
    face.from = face.from - offset;
    face.to = face.to - offset;
    if (is_foothold(space, position, face)) return face;
  }
  return {};
}

/// How far a point falls to the first corner that holds it, if that is within a distance.
std::optional<std::int64_t> drop_to_corner(Space& space, Point position, std::int64_t distance) {
  if (!space.hull().is_point()) return {};
  const Point down = -space.stance.up;
  const Point place = position + space.hull().corners()[0];
  for (std::int64_t least = 0;;) {
    std::int64_t next = distance + 1;
    for (const NearEdge& edge : space.near.edges(space.swept(position, scaled(down, distance)))) {
      for (const Point end : {edge.from, edge.to})
        if (cross(end - place, down) == 0 && dot(end - place, down) >= least)
          next = std::min(next, dot(end - place, down));
    }
    if (next > distance) return {};
    if (corner_under(space, position + scaled(down, next))) return next;
    least = next + 1;
  }
}

}  // namespace

bool is_foothold(Space& space, Point position, const Face& face) {
  return space.stance.walkable(face.normal()) && !ledge_side(space, position, face);
}

Footing find_footing(Space& space, Trail& trail) {
  const std::optional<Blow> below = space.sweep(trail.position(), -space.stance.up);
  if (!below) {
    const std::optional<Face> corner = corner_under(space, trail.position());
    return {corner, corner.has_value()};
  }
  const Trail::Mark start = trail.mark();
  const bool slips = slip(space, trail, below->face, 1).has_value();
  trail.rewind(start);
  return {below->face, !slips};
}

bool descend(Space& space, Trail& trail, std::int64_t distance) {
  const Point down = -space.stance.up;
  while (distance > 0) {
    const Point start = trail.position();
    const std::optional<std::int64_t> corner = drop_to_corner(space, start, distance);
    const std::optional<Face> face = trail.travel(space, scaled(down, corner.value_or(distance)));
    if (!face) return corner.has_value();
    const std::optional<std::int64_t> left = slip(space, trail, *face, distance - dot(trail.position() - start, down));
    if (!left) return true;
    distance = *left;
  }
  return false;
}

bool ascend(Space& space, Trail& trail, std::int64_t distance) {
  const Point up = space.stance.up;
  while (distance > 0) {
    const Point start = trail.position();
    const std::optional<Face> face = trail.travel(space, scaled(up, distance));
    if (!face) return false;
    distance -= dot(trail.position() - start, up);
    const std::int64_t left = deflects(space.stance, *face, up) ? slide(space, trail, *face, up, distance) : distance;
    if (left == distance) return true;
    distance = left;
  }
  return false;
}

}  // namespace karst::detail
