#include "mover/space/loops.hpp"

#include "mover/space/junction.hpp"

namespace karst::detail {
namespace {

/// A ramp runs this many times as far as it drops, if it is then still within its ring.
constexpr std::int64_t ramp_run = 8;

/// A terrain is measured as it is now, so a loop that is dug into stays one. A loop that is all gone is a point.
Box bounds_of_loop(const Collider& loop) {
  const Box bounds =
      loop.terrain ? common(posed_bounds(loop.terrain->bounds(), loop.pose()), world_box) : loop.bounds();
  return bounds.empty() ? Box{loop.pose().position, loop.pose().position} : bounds;
}

/// Both the place and the result are doubled, so that nothing is rounded.
Point from_centre(const Box& bounds, Point doubled_place) { return doubled_place - bounds.min - bounds.max; }

Point within_world(Point p) {
  return Point{std::clamp(p.x, world_box.min.x, world_box.max.x), std::clamp(p.y, world_box.min.y, world_box.max.y)};
}

Point stepped(Point from, Point unit_direction, std::int64_t distance) {
  return within_world(from + portion(unit_direction, {distance, trig_one}));
}

}  // namespace

Loops::Loops(const WorldState& world, const Character& character, const Stance& upright)
    : world_(world),
      layers_(character.options.loops),
      ground_layers_(character.options.mask),
      up_(upright.up),
      right_(upright.right),
      middle_(character.position + portion(character.hull.bounds().min + character.hull.bounds().max, {1, 2})),
      in_(character.memory.loop),
      side_(character.memory.loop_side) {}

Point Loops::right_of(const Ring& ring) const { return scaled(outward(ring.up), dot(outward(up_), right_)); }

int Loops::side_of(const Ring& ring, Point place) const {
  return sign(dot(from_centre(ring.bounds, place + place), right_of(ring)));
}

/// Where a ray first enters the ground, which no loop and no character is.
std::optional<Point> Loops::ground_along(Point from, Point way) const {
  const Box box = box_of(from, from + way);
  std::optional<Fraction> first;
  world_.for_each_near(box, ground_layers_, [&](const Collider& collider) {
    const bool is_firm = collider.options.kind == ColliderKind::solid || collider.options.kind == ColliderKind::one_way;
    if (!is_firm || includes(collider) || collider.marks.start_of(world_.frame - 1)) return;
    collider.for_each_edge(When::now, box, [&](Point a, Point b, MaterialId) {
      const std::optional<Fraction> time = dot(outward(b - a), way) < 0 ? crossing({a, b}, from, way) : std::nullopt;
      if (time && (!first || compare(*time, *first) < 0)) first = time;
    });
  });
  return first ? std::optional(from + portion(way, *first)) : std::nullopt;
}

/// Taken over the middle third of the ring's width, so that a pebble does not tilt it.
Point Loops::normal_under(const Box& bounds) const {
  const Point size = bounds.max - bounds.min;
  const auto ground_at = [&](int side) {
    const Point from = middle(bounds) + scaled(right_, side * dot(size, right_) / 6);
    return ground_along(from, within_world(from - scaled(up_, std::abs(dot(size, up_)))) - from);
  };
  const std::optional<Point> left = ground_at(-1);
  const std::optional<Point> right = ground_at(1);
  const Point along = left && right ? *right - *left : Point{};
  const bool is_slope = dot(along, up_) != 0 && std::abs(dot(along, up_)) < dot(along, right_);
  return is_slope ? unit(scaled(outward(along), sign(dot(outward(along), up_)))) : scaled(up_, trig_one);
}

std::optional<NearEdge> Loops::ramp_of(const Collider& loop, const Ring& ring) const {
  // The track begins with the edge that comes nearest to the middle, and of those that get there, the innermost.
  const Point ahead = scaled(right_of(ring), ring.solid_side);
  const auto lip_of = [&](const NearEdge& edge) { return dot(edge.to - edge.from, ahead) > 0 ? edge.from : edge.to; };
  const auto rank = [&](const NearEdge& edge) {
    const Point lip = from_centre(ring.bounds, lip_of(edge) + lip_of(edge));
    return std::tuple(std::max<std::int64_t>(dot(lip, ahead), 0), -dot(lip, ring.up), lip);
  };
  std::optional<NearEdge> first;
  loop.for_each_edge(When::now, ring.bounds, [&](Point from, Point to, MaterialId material) {
    const NearEdge edge{from, to, {}, &loop, material};
    const bool is_track = dot(outward(to - from), ring.up) > 0 && dot(from_centre(ring.bounds, from + to), ring.up) < 0;
    if (is_track && holds(ring, from, to) && (!first || rank(edge) < rank(*first))) first = edge;
  });
  if (!first) return {};

  const Point lip = lip_of(*first);
  const std::optional<Point> ground = ground_along(lip, stepped(lip, -ring.up, extent(ring.bounds) / 8) - lip);
  if (!ground || *ground == lip) return {};
  // It goes on a little deeper, in case the ground falls away.
  const std::int64_t drop = dot(lip - *ground, ring.up) / trig_one + 2 * std::int64_t{units_per_pixel};
  const std::int64_t run = std::min<std::int64_t>(ramp_run * drop, extent(ring.bounds) * 2 / 5);
  const Point foot = stepped(stepped(lip, -ring.up, drop), -ahead, run);
  if (foot == lip) return {};
  const bool leads_in = lip == first->from;
  return NearEdge{leads_in ? foot : lip, leads_in ? lip : foot, box_of(foot, lip), &loop,
                  first->material,       ColliderKind::one_way};
}

Loops::Ring Loops::measure(const Collider& loop) const {
  Ring ring{bounds_of_loop(loop)};
  ring.up = normal_under(ring.bounds);
  const Point motion = loop.pose().position - loop.pose(When::before).position;
  ring.solid_side = loop.id == in_ && side_ != 0 ? side_ : side_of(ring, within_world(middle_ + motion)) < 0 ? 1 : -1;
  ring.ramp = ramp_of(loop, ring);
  return ring;
}

Loops::Ring Loops::ring_of(const Collider& loop, When when) const {
  if (std::exchange(measured_, &loop) != &loop) ring_ = measure(loop);
  Ring ring = ring_;
  const Point back = loop.pose(when).position - loop.pose().position;
  ring.bounds = {within_world(ring.bounds.min + back), within_world(ring.bounds.max + back)};
  if (ring.ramp) {
    ring.ramp->from = within_world(ring.ramp->from + back);
    ring.ramp->to = within_world(ring.ramp->to + back);
    ring.ramp->bounds = box_of(ring.ramp->from, ring.ramp->to);
  }
  return ring;
}

bool Loops::holds(const Ring& ring, Point from, Point to) const {
  const Point offset = from_centre(ring.bounds, from + to);
  if (dot(offset, ring.up) >= 0) return true;
  return dot(outward(to - from), offset) < 0 &&
         (side_of(ring, from) == ring.solid_side || side_of(ring, to) == ring.solid_side);
}

int Loops::solid_side_at(const Ring& ring, Point middle) const {
  const Point offset = from_centre(ring.bounds, middle + middle);
  const int side = side_of(ring, middle);
  if (side == 0 || dot(offset, ring.up) <= 0) return ring.solid_side;
  // On the outside of the upper half it has not been round, and will come in from that side.
  const Point size = ring.bounds.max - ring.bounds.min;
  constexpr std::int64_t one = 1 << 12;
  const std::int64_t x = std::min(std::abs(offset.x) * one / std::max(size.x, 1), 2 * one);
  const std::int64_t y = std::min(std::abs(offset.y) * one / std::max(size.y, 1), 2 * one);
  return x * x + y * y > one * one ? -side : side;
}

}  // namespace karst::detail
