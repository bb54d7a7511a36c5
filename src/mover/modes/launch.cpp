#include "mover/modes/launch.hpp"

#include "mover/speeds.hpp"

namespace karst::detail {
namespace {

/// A flight is tried for no more ticks and no further than this, and at no higher speed.
constexpr int max_trial_ticks = 32;
constexpr std::int64_t max_trial_reach = 128 * units_per_pixel;
constexpr Speed max_trial_speed = px(64);
/// A ramp is judged over a run-up of this many times `climb`.
constexpr std::int64_t run_up_climbs = 8;

Point way_of(Point direction, std::int64_t length) { return portion(direction, {length, trig_one}); }

/// Whether a rounded hull has only sunk between the two corners of a gap, which it is to cross as a walker does.
bool is_in_gap(Space& space, Point place, Point heading) {
  if (space.hull().is_box()) return false;
  const std::optional<Blow> ahead = space.cast(place, way_of(heading, dot(space.size(), space.stance.right)));
  return ahead && ahead->face.at_corner;
}

bool clears(Tick& tick, const Takeoff& takeoff, Point heading) {
  Space& space = tick.space;
  // The corner is somewhere in the stride, so that is flown straight, and just clear of the ground.
  const Point raised = space.travel(takeoff.from, way_of(takeoff.normal, roughness)).position;
  const Stop off = space.travel(raised, way_of(takeoff.heading, takeoff.stride));
  if (off.face) return false;

  // On a wall or a ceiling gravity does not hold it to the surface, and its speed keeps it from falling.
  const bool is_held = dot(takeoff.normal, tick.upright.up) > 0;
  const Velocity gravity = directed(scaled(tick.upright.up, -trig_one), is_held ? tick.options.gravity.fine : 0);
  // What the stride has gained on this heading is no part of the flight.
  const Point normal = scaled(outward(heading), sign(dot(outward(heading), takeoff.normal)));
  const std::int64_t gain = std::max<std::int64_t>(dot(off.position - raised, normal) / trig_one, 0);
  const Point probe = way_of(-normal, tick.upright.climb + gain + 3 * roughness);
  Velocity velocity = directed(heading, std::min(std::abs(tick.state.ground_speed.fine), max_trial_speed.fine));
  Point place = off.position;
  for (int ticks = 0; ticks < max_trial_ticks; ++ticks) {
    velocity = plus(velocity, gravity);
    const Point way{units(limited(velocity.x.fine, max_trial_speed) / Speed::per_unit),
                    units(limited(velocity.y.fine, max_trial_speed) / Speed::per_unit)};
    if (space.cast(place, way)) return false;
    place += way;
    if (!space.cast(place, probe)) return !is_in_gap(space, place, takeoff.heading);
    if (dot(place - takeoff.from, takeoff.heading) > max_trial_reach * trig_one) break;
  }
  return false;
}

/// Where the hull rests a length back along the run-up, if there is ground.
std::optional<Point> seat_behind(Space& space, const Takeoff& takeoff, std::int64_t length) {
  const Point raised = space.travel(takeoff.from, way_of(takeoff.normal, length)).position;
  const Point behind = space.travel(raised, way_of(-takeoff.heading, length)).position;
  const Stop seat = space.travel(behind, takeoff.from - raised);
  return seat.face ? std::optional(seat.position) : std::nullopt;
}

/// The direction of the ground from a length back to a place that is nearer.
std::optional<Point> direction_between(Space& space, const Takeoff& takeoff, std::int64_t length, Point nearer) {
  const std::optional<Point> start = seat_behind(space, takeoff, length);
  if (!start || dot(nearer - *start, takeoff.heading) <= 0) return {};
  return unit(nearer - *start);
}

/// The mean direction of the run-up, which tells the front of a pebble from a ramp. What stands no more than `climb`
/// above the line of the ground before it is a pebble, and adds nothing to that.
std::optional<Point> direction_of_run_up(Tick& tick, const Takeoff& takeoff) {
  Space& space = tick.space;
  const std::int64_t length = std::min(run_up_climbs * tick.upright.climb, max_trial_reach);
  // A hull rests on a pebble for as long as any of it is over that.
  const std::int64_t width = std::min(dot(space.size(), space.stance.right), max_trial_reach);
  const std::optional<Point> foot = seat_behind(space, takeoff, width + length / 2);
  if (const std::optional<Point> before = foot ? direction_between(space, takeoff, width + length, *foot) : foot) {
    const std::int64_t height = cross(*before, takeoff.from - *foot) * sign(cross(*before, takeoff.normal));
    if (height > 0 && height <= (std::int64_t{tick.upright.climb} + roughness) * trig_one) return before;
  }
  return direction_between(space, takeoff, length, takeoff.from);
}

}  // namespace

bool flies_clear(Tick& tick, const Takeoff& takeoff) {
  if (!clears(tick, takeoff, takeoff.heading)) return false;
  const std::optional<Point> run_up = direction_of_run_up(tick, takeoff);
  return !run_up || clears(tick, takeoff, *run_up);
}

}  // namespace karst::detail
