#include "mover/space/junction.hpp"

namespace karst::detail {
namespace {

constexpr int leftwards = 1;
constexpr int rightwards = -1;

/// Whether a turn to one side, starting at `start` itself, comes to a before b.
bool sooner(Point start, int side, Point a, Point b) {
  const auto half = [&](Point v) {
    const int turn = side * sign(cross(start, v));
    return turn > 0 || (turn == 0 && dot(start, v) > 0) ? 0 : 1;
  };
  return half(a) != half(b) ? half(a) < half(b) : side * sign(cross(a, b)) > 0;
}

bool same_direction(Point a, Point b) { return cross(a, b) == 0 && dot(a, b) > 0; }

}  // namespace

std::optional<Fraction> crossing(const NearEdge& edge, Point from, Point way) {
  const Point along = edge.to - edge.from;
  const std::int64_t rate = cross(way, along);
  if (rate == 0 || sign(cross(way, edge.from - from)) * sign(cross(way, edge.to - from)) > 0) return {};
  const Fraction time{sign(rate) * cross(edge.from - from, along), std::abs(rate)};
  if (time.numerator < 0 || time.numerator > time.denominator) return {};
  return time;
}

bool Sector::contains(Point direction) const { return !sooner(first, leftwards, last, direction); }

/// Calls visit(edge, direction, solid_on_left) for each piece of an edge that leaves the place.
template <class Visit>
void Junction::for_each_ray(Visit&& visit) const {
  const Lanes place = outward(Box{place_, place_});
  for (const NearEdge& edge : edges_) {
    if (meets(inward(lanes_of(edge.bounds)), place) == 0) continue;
    if (edge.kind != ColliderKind::solid || orient(edge.from, edge.to, place_) != 0) continue;
    if (edge.to != place_) visit(edge, edge.to - place_, true);
    if (edge.from != place_) visit(edge, edge.from - place_, false);
  }
}

std::optional<bool> Junction::solid_beside(const Collider* collider, Point direction) const {
  std::optional<bool> solid;
  Point nearest;
  for_each_ray([&](const NearEdge& edge, Point ray, bool solid_on_left) {
    if (edge.collider != collider) return;
    if (solid && same_direction(ray, nearest)) {
      solid = *solid || solid_on_left;  // Rounding has closed a sliver of a turned terrain.
    } else if (!solid || sooner(direction, rightwards, ray, nearest)) {
      solid = solid_on_left;
      nearest = ray;
    }
  });
  return solid;
}

bool Junction::free_beside(Point direction) const {
  bool free = true;
  const Collider* asked = nullptr;
  for_each_ray([&](const NearEdge& edge, Point, bool) {
    if (free && std::exchange(asked, edge.collider) != edge.collider)
      free = !solid_beside(edge.collider, direction).value_or(false);
  });
  return free;
}

std::optional<Sector> Junction::sector_around(Point direction) const {
  Sector sector;
  for_each_ray([&](const NearEdge& edge, Point ray, bool solid_on_left) {
    const NearEdge*& bound = solid_on_left ? sector.last_edge : sector.first_edge;
    Point& nearest = solid_on_left ? sector.last : sector.first;
    // Of two edges that overlap, the longer counts, whichever was found first.
    const bool is_longer = same_direction(ray, nearest) && dot(ray, ray) > dot(nearest, nearest);
    if (bound && !is_longer && !sooner(direction, solid_on_left ? leftwards : rightwards, ray, nearest)) return;
    bound = &edge;
    nearest = ray;
  });
  if (!sector.first_edge || !sector.last_edge) return {};
  return sector;
}

Junction::Openings Junction::openings() const {
  Openings found{0, {}};
  bool any = false;
  for_each_ray([&](const NearEdge&, Point ray, bool solid_on_left) {
    any = true;
    if (solid_on_left || (found.sector && same_direction(ray, found.sector->first)) || !free_beside(ray)) return;
    ++found.count;
    found.sector = sector_around(ray);
  });
  return any ? found : Openings{};
}

}  // namespace karst::detail
