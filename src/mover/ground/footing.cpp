#include "mover/ground/footing.hpp"

#include <cassert>
#include <utility>

#include "mover/space/junction.hpp"
#include "mover/space/obstacle.hpp"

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
  if (space.cast(raised, across)) return {};
  if (space.cast(raised + across, scaled(-up, dot(raised - position, up) + steep_rise(space.stance)))) return {};
  return raised;
}

/// Whether the ground falls steeply on one side, and rises steeply on the other.
bool is_ledge(Space& space, Point position, Point downhill) {
  const Point raised = space.travel(position, scaled(space.stance.up, steep_rise(space.stance))).position;
  return space.cast(raised, scaled(-downhill, foothold_width)) && brink(space, position, downhill);
}

/// A brink needs a steep edge that reaches below the foot. Most ticks have none, and are spared the casts.
bool may_be_near_brink(Space& space, Point position) {
  const Stance& stance = space.stance;
  // A rounded foot touches the ground higher up than its lowest point.
  const std::int64_t height = space.hull().is_box() ? std::abs(dot(space.size(), stance.up)) : 0;
  constexpr std::int32_t reach = foothold_width + 1;  // A point falls past a wall that is exactly that width away.
  const Box around = grown(space.swept(position, {}), reach);
  const Point drop = scaled(-stance.up, height + reach + roughness);
  const Box below = common(lanes_of(around), add32(lanes_of(around), load_pairs(&drop, &drop)));
  return !below.empty() && space.near.sieve(around).any(below, below, [&](const NearEdge& edge) {
    return stance.excess(outward(edge.to - edge.from)) > 0;
  });
}

/// The downhill side, if a walkable face is only a ledge: within the width of a foothold, the ground rises steeply on
/// one side and falls steeply on the other. Otherwise (0, 0).
Point ledge_side(Space& space, Point position, const Face& face) {
  const Point right = space.stance.right;
  const std::int64_t from = dot(face.from - position, right);
  const std::int64_t to = dot(face.to - position, right);
  const auto may_end = [&](std::int64_t ahead, std::int64_t behind) {
    // A face of the hull's own width may show only a little of itself, but an edge that goes on behind is real ground.
    return ahead <= foothold_width && (face.at_corner || behind <= foothold_width + dot(space.size(), right));
  };
  const bool to_right = may_end(std::max(from, to), -std::min(from, to));
  const bool to_left = may_end(-std::min(from, to), std::max(from, to));
  if (!(to_right || to_left) || !may_be_near_brink(space, position)) return {};
  if (to_right && is_ledge(space, position, right)) return right;
  if (to_left && is_ledge(space, position, -right)) return -right;
  return {};
}

/// Takes the hull a distance aside, over a brink, and down a little so that it never gains height.
bool tumble(Space& space, Trail& trail, Point side, std::int64_t aside) {
  const Point start = trail.position();
  const std::optional<Point> raised = brink(space, start, side);
  if (!raised) return false;
  trail.go(*raised);
  trail.travel(space, scaled(side, aside));
  trail.travel(space, start - *raised - space.stance.up);
  return true;
}

/// Whether a face that stops a move up or down is steep enough to turn it aside.
bool deflects(const Stance& stance, const Face& face, Point toward) {
  return dot(face.normal(), toward) < 0 &&
         !(toward == stance.up ? stance.walkable(-face.normal()) : stance.walkable(face));
}

Point downhill(const Stance& stance, const Face& face) {
  return scaled(stance.right, sign(dot(face.normal(), stance.right)));
}

/// Spends a move up or down on sliding along a steep face, and along those that continue it. Says whether it got on.
bool slide(Space& space, Trail& trail, Face face, Point toward, Slide& move) {
  const Point side = downhill(space.stance, face);
  const Point origin = trail.position();
  for (int stalls = 0; stalls < max_slide_stalls && move.distance > 0;) {
    const Point normal = face.normal();
    const std::int64_t rise = dot(normal, side);
    const std::int64_t run = -dot(normal, toward);
    if (!face.is_tiny() && dot(side, space.stance.right) * move.across > 0) {
      // A move across in the same direction drives the slide too, as a move down of cot(slope) times its length would.
      const std::int64_t used = std::min(std::abs(move.across), mul_div(move.distance, run, rise));
      move.distance = std::min<std::int64_t>(move.distance + mul_div(used, run, rise), coordinate_limit);
      move.across -= sign(move.across) * used;
    }
    // Only the part of the move along the face is kept, so sin²(slope) of it remains.
    const std::int64_t whole = std::max<std::int64_t>(mul_div(move.distance, rise * rise, dot(normal, normal)), 1);
    const Point start = trail.position();
    const std::int64_t to_end = std::max<std::int64_t>(face.extent(toward) - dot(start, toward), 1);
    const Point ahead = scaled(toward, face.is_tiny() ? std::min(whole, to_end) : whole);
    const std::int64_t aside = std::clamp<std::int64_t>(face.lift(start + ahead, side), 0, coordinate_limit);
    const Point way = ahead + scaled(side, aside);
    if (!space.within_limits(start + way)) break;

    const std::optional<Face> next = trail.travel(space, way);
    const std::int64_t gained = dot(trail.position() - start, toward);
    move.distance -= std::clamp<std::int64_t>(portion(move.distance, gained, whole), 0, move.distance);
    if (!face.is_tiny() && gained > 0) move.slope = face;
    stalls = gained > 0 ? 0 : stalls + 1;
    if (!next || !deflects(space.stance, *next, toward) || downhill(space.stance, *next) != side) break;
    face = *next;
  }
  return dot(trail.position() - origin, toward) > 0;
}

/// Gets off a face that the hull rests on, if that cannot hold it, and says so. It costs some of a move down.
bool slip(Space& space, Trail& trail, const Face& face, Slide& move) {
  const Point down = -space.stance.up;
  const Point start = trail.position();
  Point side = downhill(space.stance, face);
  std::int64_t aside = foothold_width;
  if (space.stance.walkable(face)) {
    side = ledge_side(space, start, face);
    if (side == Point{}) return false;
    aside = std::clamp<std::int64_t>(face.extent(side) - dot(start, side) + roughness, roughness, foothold_width);
  } else {
    if (slide(space, trail, face, down, move)) return true;
    // A long slide may miss the last unit into a notch.
    if (Slide last{1}; slide(space, trail, face, down, last)) {
      move.distance = std::max<std::int64_t>(move.distance - 1, 0);
      return true;
    }
  }
  if (!tumble(space, trail, side, aside)) return false;
  move.distance = std::max<std::int64_t>(move.distance - aside, 0);
  return true;
}

/// The foothold that ends exactly where a point is. It holds the point, though nothing would stop it sliding down the
/// side of the corner.
std::optional<Face> corner_under(Space& space, Point position) {
  if (!space.hull().is_point()) return {};
  const Point offset = space.hull().corners()[0];
  const std::optional<Sector> sector =
      Junction(space.near.edges(space.swept(position, {})), position + offset).openings().sector;
  if (!sector) return {};
  Face first = face_of(*sector->first_edge);
  Face second = face_of(*sector->last_edge);
  if (space.stance.precedes(second, first, position + offset, space.bias)) std::swap(first, second);
  for (Face face : {first, second}) {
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

/// A foothold that is within rounding below the hull, though a steep face is nearer still. Where two faces cross at a
/// small angle, that is so for quite some way.
std::optional<Face> foothold_beneath(Space& space, Point position) {
  const Point way = scaled(-space.stance.up, roughness);
  const Point offset = space.hull().corners()[0];
  std::optional<Face> best;
  const Box box = grown(space.swept(position, way), 1);
  space.near.sieve(box).for_each(box, box, [&](const NearEdge& edge) {
    if (edge.kind != ColliderKind::solid) return;
    std::optional<Face> face;
    if (!space.hull().is_point()) {
      if (const std::optional<Blow> blow = strike(edge, space.hull(), position, way)) face = blow->face;
    } else if (crossing(edge, position + offset, way)) {
      face = {edge.from - offset, edge.to - offset, edge.material, false, edge.collider};
    }
    if (face && space.stance.walkable(*face) && (!best || space.stance.precedes(*face, *best, position, space.bias)))
      best = face;
  });
  return best && is_foothold(space, position, *best) ? best : std::nullopt;
}

/// What the hull comes to rest on if it slips off a face, provided that is within rounding of where it is.
std::optional<Face> rest_nearby(Space& space, Trail& trail, Face face) {
  const Point down = -space.stance.up;
  for (int slipped = 0; slipped <= roughness; ++slipped) {
    if (Slide move{1}; !slip(space, trail, face, move)) return face;
    if (const std::optional<Face> corner = corner_under(space, trail.position())) return corner;
    // Sliding rounds away from the face, so it may now be a unit below.
    const std::optional<Face> below = trail.travel(space, scaled(down, 2));
    if (!below) break;
    face = *below;
  }
  return {};
}

}  // namespace

bool is_foothold(Space& space, Point position, const Face& face) {
  return space.stance.walkable(face) && ledge_side(space, position, face) == Point{};
}

Footing find_footing(Space& space, Trail& trail) {
  const std::optional<Blow> below = space.cast(trail.position(), -space.stance.up);
  if (!below) {
    const std::optional<Face> corner = corner_under(space, trail.position());
    return {corner, corner.has_value()};
  }
  if (is_foothold(space, trail.position(), below->face)) return {below->face, true};
  if (const std::optional<Face> foothold = foothold_beneath(space, trail.position())) return {foothold, true};

  const Trail::Mark start = trail.mark();
  const std::optional<Face> rest = rest_nearby(space, trail, below->face);
  const bool stays = rest && dot(start.position - trail.position(), space.stance.up) <= 2 * roughness;
  trail.rewind(start);
  return {stays ? *rest : below->face, stays};
}

Footing step_down(Space& space, Trail& trail) {
  const Trail::Mark start = trail.mark();
  trail.travel(space, scaled(-space.stance.up, space.stance.climb));
  const Footing footing = find_footing(space, trail);
  if (footing.stands) return footing;
  trail.rewind(start);
  return {};
}

bool descend(Space& space, Trail& trail, Slide& move) {
  const Point down = -space.stance.up;
  while (move.distance > 0) {
    const Point start = trail.position();
    const std::optional<std::int64_t> corner = drop_to_corner(space, start, move.distance);
    const std::optional<Face> face = trail.travel(space, scaled(down, corner.value_or(move.distance)));
    if (!face) return corner.has_value();
    move.distance -= dot(trail.position() - start, down);
    if (!slip(space, trail, *face, move)) return true;
    assert(move.distance >= 0);
  }
  return false;
}

std::optional<Face> ascend(Space& space, Trail& trail, Slide& move) {
  const Point up = space.stance.up;
  while (move.distance > 0) {
    const Point start = trail.position();
    const std::optional<Face> face = trail.travel(space, scaled(up, move.distance));
    if (!face) break;
    move.distance -= dot(trail.position() - start, up);
    if (!deflects(space.stance, *face, up) || !slide(space, trail, *face, up, move)) return face;
  }
  return {};
}

}  // namespace karst::detail
