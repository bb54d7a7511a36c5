#include "mover/space/space.hpp"

#include <array>

#include "mover/space/box_strike.hpp"
#include "mover/space/junction.hpp"
#include "mover/space/obstacle.hpp"

namespace karst::detail {
namespace {

/// Whether a blow on a corner of a one-way solid comes from within it: an edge goes on from there into the hull.
bool from_within(std::span<const NearEdge> edges, const NearEdge& struck, const Face& face) {
  const Point normal = face.normal();
  const Point corner = dot(struck.to - struck.from, normal) > 0 ? struck.to : struck.from;
  return std::any_of(edges.begin(), edges.end(), [&](const NearEdge& edge) {
    if (edge.collider != struck.collider || (edge.from != corner && edge.to != corner)) return false;
    return dot((edge.from == corner ? edge.to : edge.from) - corner, normal) > 0;
  });
}

/// Whether a point only brushes an end of an edge, if it keeps a little to one side of its way.
bool passes_over(const NearEdge& edge, Point from, Point way, Point lean) {
  const int side = sign(cross(way, lean));
  return side != 0 && sign(cross(way, edge.from - from)) != side && sign(cross(way, edge.to - from)) != side;
}

std::int64_t longer_side(Point way) { return std::max(std::abs(way.x), std::abs(way.y)); }

}  // namespace

Point Space::held_to_limits(std::int64_t x, std::int64_t y) const {
  Box reach = hull_->bounds();
  reach.include({});
  const Point low = everywhere.min - reach.min;
  const Point high = everywhere.max - reach.max;
  return {units(std::clamp<std::int64_t>(x, low.x, high.x)), units(std::clamp<std::int64_t>(y, low.y, high.y))};
}

/// For a box that is larger than any bend. If no edge cuts it, its middle speaks for all of it.
bool Space::box_fits(const Box& box) {
  const Box around = grown(box, 2);
  const Point centre = detail::middle(box);
  // A box inside a solid would be behind the first edge in any direction. So if it is in front of all that are close,
  // it is outside their solid, and one that stands or leans need not be located there.
  const Collider* touched = nullptr;
  bool is_behind_any = false;
  const auto cuts_box = [&](const NearEdge& edge) {
    if (edge.kind != ColliderKind::solid || !parts(edge, around)) return false;
    touched = edge.collider;
    is_behind_any |= orient(edge.from, edge.to, centre) >= 0;
    return parts(edge, box) && reaches_into(inward(lanes_of(edge.bounds)), outward(box));
  };
  if (near.sieve(around).any(around, around, cuts_box)) return false;
  return std::none_of(near.colliders().begin(), near.colliders().end(), [&](const Collider* collider) {
    return (collider != touched || is_behind_any) && near.selection().kind_of(*collider) == ColliderKind::solid &&
           near.is_deep_inside(*collider, centre);
  });
}

bool Space::fits(Point position) {
  const Box box = swept(position, {});
  if (hull_->is_box() && std::min(size().x, size().y) > 2 * most_bend + 1) return box_fits(box);

  const EdgeSieve& sieve = near.sieve(box);
  const std::span<const Point> corners = hull_->corners();
  const Point sample = position + corners[0];
  const Junction junction(near.edges(box), sample);
  const auto cuts_hull = [&](const NearEdge& edge) {
    return edge.kind == ColliderKind::solid && cuts(edge, *hull_, position);
  };
  if (hull_->is_point() ? junction.openings().count != 1 : sieve.any(box, box, cuts_hull)) return false;

  // No edge cuts the hull, so all of it is on the same side of each outline as the inside of its first corner.
  for (const Collider* collider : near.colliders()) {
    if (near.selection().kind_of(*collider) != ColliderKind::solid) continue;
    const std::optional<bool> beside =
        junction.solid_beside(collider, hull_->is_point() ? Point{1, 0} : corners[1] - corners[0]);
    if (beside ? *beside && !hull_->is_point() : near.is_inside(*collider, sample)) return false;
  }
  return true;
}

/// A gentle ramp also holds what runs into it; a steep side only what comes down on it.
bool Space::holds_one_way(const Face& face, Point way) const {
  if (near.selection().is_loop(*face.collider)) return true;
  if (near.selection().drop) return false;
  const Point facing = face.collider->facing(near.selection().when);
  return dot(face.normal(), facing) > 0 && (dot(way, facing) < 0 || stance.walkable(face));
}

/// For blows at the same time on a way `from` a place. An edge's own face goes before a corner's.
bool Space::goes_first(const Blow& blow, const Blow& other, Point from) const {
  if (blow.excluded != other.excluded) return blow.excluded;
  if (blow.face.at_corner != other.face.at_corner) return other.face.at_corner;
  return stance.precedes(blow.face, other.face, from, bias);
}

void Space::keep_first(std::optional<Blow>& first, const Blow& blow, Point from) const {
  const int order = first ? compare(blow.time, first->time) : -1;
  if (order < 0 || (order == 0 && goes_first(blow, *first, from))) first = blow;
}

std::optional<Blow> Space::cast_area(Point from, Point way) {
  const Box box = swept(from, way);
  const Box start = swept(from, {});
  const bool is_usual = hull_->is_box() && is_short(box);
  std::optional<Blow> first;
  near.sieve(box).for_each(box, swept(from + way, {}), [&](const NearEdge& edge) {
    if (!is_usual || edge.kind != ColliderKind::solid || !is_short(edge.bounds)) [[unlikely]]
      return meet(edge, from, way, first);
    BoxEntry entry;
    if (!find_entry(edge, start, way, entry)) return;
    const int order = first ? compare(entry.time, first->time) : -1;
    if (order > 0) return;
    if (order < 0 || goes_first({entry.time, entry.face(edge, hull_->bounds())}, *first, from))
      first.emplace(Blow{entry.time, entry.face(edge, hull_->bounds())});
  });
  return first;
}

void Space::meet(const NearEdge& edge, Point from, Point way, std::optional<Blow>& first) {
  const std::optional<Blow> blow = strike(edge, *hull_, from, way);
  if (blow && holds(edge, *blow, from, way)) keep_first(first, *blow, from);
}

bool Space::holds(const NearEdge& edge, const Blow& blow, Point from, Point way) {
  if (edge.kind != ColliderKind::one_way) return edge.kind == ColliderKind::solid;
  return holds_one_way(blow.face, way) &&
         !(blow.face.at_corner && from_within(near.edges(swept(from, way)), edge, blow.face));
}

/// What stops a point at a grid position on its way, where any number of edges may meet.
std::optional<Blow> Space::blow_at(std::span<const NearEdge> edges, Point place, Point from, Point way) const {
  const Junction junction(edges, place);
  const std::optional<Sector> sector = place == from ? junction.openings().sector : junction.sector_around(-way);
  if (!sector) return {};
  const bool arrives = place == from + way;
  if (!arrives && sector->contains(way)) return {};
  const bool pinched = place != from && junction.openings().count != 1;
  if (arrives && !pinched) return {};

  const Face first = face_of(*sector->first_edge);
  const Face last = face_of(*sector->last_edge);
  // Best is a side that opposes the way, and next one that goes on ahead.
  const auto rank = [way](const Face& face, Point ray) {
    return std::pair(dot(face.normal(), way) < 0, dot(ray, way) > 0);
  };
  const auto first_rank = rank(first, sector->first);
  const auto last_rank = rank(last, sector->last);
  // Where a seam or a change of material divides a wall, the piece above is the one that is left to climb.
  const bool first_rises = dot(sector->first, stance.up) > 0;
  const bool last_rises = dot(sector->last, stance.up) > 0;
  bool take_first = first_rank > last_rank;
  if (first_rank == last_rank) {
    const bool is_divided = first_rises != last_rises && cross(sector->first, sector->last) == 0;
    take_first = is_divided ? first_rises : stance.precedes(first, last, place, bias);
  }
  return Blow{{dot(place - from, way), dot(way, way)}, take_first ? first : last, pinched};
}

std::optional<Blow> Space::cast_point(Point from, Point way) {
  const Box box = box_of(from, from + way);
  const std::span<const NearEdge> edges = near.edges(box);
  std::optional<Blow> first = blow_at(edges, from, from, way);
  for (const NearEdge& edge : edges) {
    if (!edge.bounds.meets(box) || edge.kind == ColliderKind::hazard) continue;
    const std::optional<Fraction> time = crossing(edge, from, way);
    if (!time) continue;
    const Face face = face_of(edge);
    const bool enters = dot(face.normal(), way) < 0 && time->numerator < time->denominator;
    if (edge.kind == ColliderKind::one_way) {
      const bool brushes = !near.selection().is_loop(*edge.collider) &&
                           passes_over(edge, from, way, edge.collider->facing(near.selection().when));
      if (enters && !brushes && holds_one_way(face, way)) keep_first(first, {*time, face}, from);
    } else if (enters && cross(way, lean) != 0 && !passes_over(edge, from, way, lean)) {
      keep_first(first, {*time, face}, from);
    } else if (time->numerator > 0) {
      const bool at_from = cross(way, edge.from - from) == 0;
      if (at_from || cross(way, edge.to - from) == 0) {
        if (const std::optional<Blow> blow = blow_at(edges, at_from ? edge.from : edge.to, from, way))
          keep_first(first, *blow, from);
      } else if (enters) {
        keep_first(first, {*time, face}, from);
      }
    }
  }
  if (first) {
    first->face.from = first->face.from - hull_->corners()[0];
    first->face.to = first->face.to - hull_->corners()[0];
  }
  return first;
}

Stop Space::travel(Point from, Point way) {
  const std::optional<Blow> blow = cast(from, way);
  if (!blow) return {from + way, {}};
  return {blow->time.numerator == 0 ? from : approach(from, way, *blow), blow->face};
}

/// The place of a blow is rarely on the grid. Tries the positions around it, nearest first, and then around places
/// ever further back, until a cast confirms one.
Point Space::approach(Point from, Point way, const Blow& blow) {
  const Fraction time = blow.time;
  const std::int64_t length = longer_side(way);
  if (way.x == 0 || way.y == 0) {
    std::int64_t free = mul_div(length, time.numerator, time.denominator);
    if (compare({free, length}, time) >= (blow.excluded ? 0 : 1)) --free;
    const Point way_there = scaled(Point{sign(way.x), sign(way.y)}, free);
    return hull_->is_point() && !blow.excluded ? travel(from, way_there).position : from + way_there;
  }

  constexpr std::int64_t fine = 256;  // Parts of a unit, to rank the positions by.
  const std::int64_t x = portion(way.x * fine, time.numerator, time.denominator);
  const std::int64_t y = portion(way.y * fine, time.numerator, time.denominator);
  const std::int64_t reached = std::max(std::abs(x), std::abs(y));
  const Point normal = blow.face.normal();
  for (std::int64_t back = 0; back < reached; back = 2 * back + fine) {
    const std::int64_t aim_x = x - portion(way.x, back, length);
    const std::int64_t aim_y = y - portion(way.y, back, length);
    const Point nearest{units((aim_x + sign(aim_x) * fine / 2) / fine), units((aim_y + sign(aim_y) * fine / 2) / fine)};
    const Point across{sign(aim_x - nearest.x * fine), 0};
    const Point along{0, sign(aim_y - nearest.y * fine)};
    const std::array<Point, 4> around{nearest, nearest + across, nearest + along, nearest + across + along};
    for (auto option = around.begin(); option != around.end(); ++option) {
      if (dot(normal, from + *option - blow.face.from) < 0 || std::find(around.begin(), option, *option) != option)
        continue;
      if (!cast(from, *option)) return from + *option;
    }
  }
  return from;
}

Point Space::free_side(Point position) {
  if (!hull_->is_point()) return {};
  const std::optional<Sector> sector =
      Junction(near.edges(swept(position, {})), position + hull_->corners()[0]).openings().sector;
  if (!sector) return {};
  const auto direction = [](const NearEdge* edge) { return portion(unit(face_of(*edge).normal()), {1, 4}); };
  return direction(sector->first_edge) + direction(sector->last_edge);
}

bool Space::only_leaves(Point from, Point way) {
  const std::span<const NearEdge> edges = near.edges(swept(from, way));
  return std::none_of(edges.begin(), edges.end(), [&](const NearEdge& edge) {
    if (edge.kind != ColliderKind::solid) return false;
    if (!hull_->is_point()) return strike(edge, *hull_, from, way).has_value();
    const Point place = from + hull_->corners()[0];
    const std::optional<Fraction> time = crossing(edge, place, way);
    if (!time || time->numerator == time->denominator || cross(edge.to - edge.from, way) <= 0) return false;
    // From a corner, a way may lead behind one of its edges and still be outside.
    return (edge.from != place && edge.to != place) ||
           Junction(edges, place).solid_beside(edge.collider, way).value_or(true);
  });
}

bool Space::grazes_hazard(Point from, Point way) {
  const Box box = swept(from, way);
  const std::span<const NearEdge> edges = near.edges(box);
  return std::any_of(edges.begin(), edges.end(), [&](const NearEdge& edge) {
    return edge.hazard && edge.bounds.meets(box) && grazes(edge, *hull_, from, way);
  });
}

bool Space::within_hazard(Point position) {
  near.edges(swept(position, {}));
  return std::any_of(near.colliders().begin(), near.colliders().end(), [&](const Collider* collider) {
    const MaterialId material = near.material_at(*collider, position + hull_->corners()[0]);
    return material != no_material && collider->is_hazard(material);
  });
}

}  // namespace karst::detail
