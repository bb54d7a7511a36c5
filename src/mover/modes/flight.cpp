#include "mover/modes/flight.hpp"

#include "mover/carry/fellows.hpp"
#include "mover/carry/keep_up.hpp"
#include "mover/carry/own_collider.hpp"
#include "mover/contacts.hpp"
#include "mover/modes/near_miss.hpp"
#include "mover/space/glance.hpp"

namespace karst::detail {
namespace {

void halt(Motion& state, Point axis) {
  set_component(state.velocity, axis, 0);
  set_component(state.remainder, axis, 0);
}

/// A move, less what has been covered of it already. It does not turn round.
std::int64_t rest_of(std::int64_t move, std::int64_t covered) {
  return std::clamp<std::int64_t>(move - covered, std::min<std::int64_t>(move, 0), std::max<std::int64_t>(move, 0));
}

std::int64_t take_units(Tick& tick, Point axis) {
  const std::int64_t total = component(tick.state.velocity, axis) + component(tick.state.remainder, axis);
  set_component(tick.state.remainder, axis, total % Speed::per_unit);
  return rest_of(total / Speed::per_unit, dot(tick.shove, axis));
}

/// Stops a run at a face, but for what the face gives way: by moving off, or by leaning away as the hull passes it.
void stop_at_wall(Tick& tick, const Face& wall, Point ahead) {
  const Point up = tick.upright.up;
  const Point normal = wall.normal();
  const std::int64_t rise = component(tick.state.velocity, up);
  std::int64_t yield = component(minus(velocity_of(tick, wall), per_tick(tick.carried)), ahead);
  if (const std::int64_t lean = dot(normal, up), facing = -dot(normal, ahead);
      rise != 0 && facing > 0 && is_within(lean, facing, tan_of_65_degrees))
    yield += portion(rise, lean, facing);
  const std::int64_t run = component(tick.state.velocity, ahead);
  halt(tick.state, ahead);
  set_component(tick.state.velocity, ahead, std::max<std::int64_t>(std::min(yield, run), 0));
  tick.state.memory.drift = {};
  tick.events.hit_wall = true;
  note_hit(tick, wall);
}

/// For a level flight that a face has stopped, with a distance to go. A low one skims over a step in the ground, and
/// loses no height by that. Gives the foot, if it ends on the ground.
std::optional<Foot> skim_or_stop(Tick& tick, const Face& face, Point ahead, std::int64_t distance) {
  const Point up = tick.upright.up;
  const Point from = tick.trail.position();
  // One that is back at its run speed in the next tick has nothing to lose, and is spared the walk.
  const bool recovers = tick.options.air_acceleration == max_speed && !tick.options.follow_surface && has_control(tick);
  const std::optional<Foot> foot = recovers ? std::nullopt : walk_below(tick.space, tick.trail, ahead, distance);
  if (!foot) stop_at_wall(tick, face, ahead);
  const std::int64_t lost = dot(from - tick.trail.position(), up);
  if (lost <= 0) return foot;
  tick.trail.travel(tick.space, scaled(up, lost));
  return {};
}

/// Turns the velocity along a steep slope or overhang that the hull has slid on. A run against that adds nothing, so
/// it never turns into height.
void turn_along(Tick& tick, const Face& slope) {
  const Point right = tick.upright.right;
  const int side = sign(dot(slope.normal(), right));
  Velocity velocity = tick.attempt;
  if (component(velocity, right) * side < 0) set_component(velocity, right, 0);
  if (side_of(slope, velocity) < 0) tick.state.velocity = velocity_along(slope, velocity);
  tick.state.memory.slide_side = side;
}

/// How much of a hull's width is taken by sides that are too steep to stand on. None of a box's is.
std::int64_t width_of_flanks(const Space& space) {
  std::int64_t width = dot(space.size(), space.stance.right);
  Point from = space.hull().corners().back();
  for (const Point to : space.hull().corners()) {
    if (space.stance.walkable(-outward(to - from))) width -= std::abs(dot(to - from, space.stance.right));
    from = to;
  }
  return width;
}

/// Moves a head aside from a corner that it would clip on its way up. Gives how far it has risen meanwhile.
std::int64_t correct_corner(Tick& tick, std::int64_t rise, std::int64_t across) {
  const Stance& stance = tick.upright;
  const Point from = tick.trail.position();
  const Length reach = tick.options.corner_correction;
  const Point leaning = scaled(stance.right, sign(across));
  const auto slip = [&](const Correction& correction) {
    if (tick.trail.position() == from) slip_past_corner(tick.space, tick.trail, stance.up, rise, correction);
  };
  const std::optional<Blow> blow = tick.space.cast(from, scaled(stance.up, rise));
  if (!blow) return 0;
  const Collider& above = *blow->face.collider;
  if (is_fellow(tick.space.near.world(), above) && may_be_rider(tick, above)) return 0;
  // A corner is something that the head gets right past.
  const Correction corner{.reach = reach, .leaning = leaning};
  if (blow->face.at_corner) slip(corner);
  // A steep overhang, such as leads up to a crater's lip, would turn the jump aside anyway. So the head moves by just
  // what this tick's rise needs, and that costs no speed. A tiny face is what rounding leaves in one.
  if (blow->face.is_tiny() || !stance.walkable(-blow->face.normal()))
    slip({.reach = reach, .clearance = {}, .leaning = leaning});
  slip(corner);
  return dot(tick.trail.position() - from, stance.up);
}

/// Spends the upward part of a way that was blocked.
Slide fly_up(Tick& tick, std::int64_t rise, std::int64_t across) {
  const Stance& stance = tick.upright;
  Slide slide{rise, across};
  if (tick.options.corner_correction > Length{}) slide.distance -= correct_corner(tick, rise, across);
  if (const std::optional<Face> ceiling = ascend(tick.space, tick.trail, slide)) {
    tick.events.hit_ceiling = true;
    note_hit(tick, *ceiling);
    halt(tick.state, stance.up);
    slide.slope.reset();
  }
  return slide;
}

/// Flies straight until something is in the way. The rest is spent first up or down and then across, so that a run
/// never turns into height on a steep slope, nor a fall into a run on a gentle one.
FlightEnd fly_by(Tick& tick, Point way) {
  const Stance& stance = tick.upright;
  const Point from = tick.trail.position();
  const Point goal = from + way;
  std::int64_t least_fall = 0;
  // A point that falls straight down may be held by a corner, which only `descend` looks for.
  if (cross(way, stance.up) != 0 || dot(way, stance.up) > 0) {
    const std::optional<Face> face = tick.trail.travel(tick.space, way);
    if (!face || finish_anyway(tick.space, tick.trail, *face, from, goal)) return {};
    // A shallow fall comes down on a steep slope as any other does, even if rounding has left none of it.
    if (dot(way, stance.up) < 0 && dot(face->normal(), stance.up) > 0 && !stance.walkable(*face))
      least_fall = std::min<std::int64_t>(2 - face->lift(tick.trail.position(), stance.up), 4 * roughness);
  }
  const Point blocked_at = tick.trail.position();
  const std::int64_t rise = dot(goal - blocked_at, stance.up);
  std::int64_t across = dot(goal - blocked_at, stance.right);

  FlightEnd flight;
  Slide slide{std::max(-rise, least_fall), across};
  const std::int64_t slid_to = tick.character.memory.slide_side;
  if (rise > 0) {
    slide = fly_up(tick, rise, across);
  } else if (descend(tick.space, tick.trail, slide)) {
    if (const std::optional<Face> ground = find_footing(tick.space, tick.trail).face) {
      flight.foot = Foot{*ground};
      note_landing(tick, *ground);
      halt(tick.state, stance.up);
      // A slide that ends in a notch is over. It does not go on as a walk up the other side.
      if (across * slid_to > 0 && !stance.walkable(*ground)) {
        across = 0;
        halt(tick.state, stance.right);
      }
    }
  }
  const bool slides_on = slide.slope && !flight.foot;
  const bool is_new_hit = slides_on && note_hit(tick, *slide.slope);

  const std::int64_t slid = dot(tick.trail.position() - blocked_at, stance.right);
  flight.foot = cross_ground(tick, flight.foot ? &*flight.foot : nullptr, rest_of(across, slid));
  if (slides_on && !flight.foot) {
    turn_along(tick, *slide.slope);
    if (rise <= 0) flight.slope = slide.slope;
    tick.events.hit_slope = rise <= 0 && is_new_hit;
  }
  return flight;
}

/// Says whether there is a wall to slide down on one side. If that leans, the hull is given the sideways speed that
/// follows it at the speed of the slide, which weak air control would take several ticks to reach.
bool keep_to_wall(Tick& tick, int side) {
  const Point toward = scaled(tick.upright.right, side);
  const std::optional<Face> wall = sheer_wall(tick, toward, foothold_width);
  if (!wall) return false;
  const std::int64_t along =
      portion(-tick.options.wall_slide_speed.fine, dot(wall->normal(), tick.upright.up), -dot(wall->normal(), toward));
  const std::int64_t run = component(tick.state.velocity, toward);
  // A speed away from it stays, unless the wall itself has turned a faster fall that way.
  if (run < along && (run >= 0 || tick.state.memory.slide_side == -side))
    set_component(tick.state.velocity, toward, along);
  return true;
}

}  // namespace

std::int64_t rise_along(const Stance& stance, Point normal, std::int64_t run) {
  const std::int64_t lean = dot(normal, stance.right);
  const std::int64_t level = dot(normal, stance.up);
  if (run == 0 || lean == 0 || !stance.walkable(normal) || std::abs(lean) > level * units_per_pixel) return 0;
  return limited(portion(run, -lean, level), max_speed);
}

std::optional<Face> sheer_wall(Tick& tick, Point side, std::int32_t reach) {
  const std::optional<Face> wall = wall_beside(tick, side, reach);
  if (!wall) return {};
  const Point normal = wall->normal();
  const std::int64_t facing = -dot(normal, side);
  if (facing <= 0 || !is_within(dot(normal, tick.upright.up), facing, tan_of_20_degrees)) return {};
  const Trail::Mark start = tick.trail.mark();
  const bool is_step = walk_below(tick.space, tick.trail, side, reach + foothold_width).has_value();
  tick.trail.rewind(start);
  return is_step ? std::nullopt : wall;
}

void steer_in_air(Tick& tick, std::int64_t run) {
  const std::int64_t change = run - component(tick.state.velocity, tick.upright.right);
  if (has_control(tick) && change * tick.state.memory.slide_side >= 0)
    set_component(tick.state.velocity, tick.upright.right, limited(run, max_speed));
}

void fall(Tick& tick) {
  const CharacterOptions& options = tick.options;
  const Point up = tick.upright.up;
  std::int64_t rise = component(tick.state.velocity, up) - options.gravity.fine;
  rise = std::max(rise, -options.max_fall_speed.fine);

  CharacterMemory& memory = tick.state.memory;
  memory.jumping = memory.jumping && !outruns_jump(tick);
  const bool is_released = memory.jumping && !tick.input.jump && !tick.input.hold_jump;
  if (is_released && options.release_speed > Speed{})
    rise = std::min(rise, rise_from_ground(tick) + options.release_speed.fine);
  memory.jumping = memory.jumping && rise > 0;

  const bool may_slide = options.wall_slide_speed > Speed{} && rise < -options.wall_slide_speed.fine;
  if (may_slide && has_control(tick) && tick.input.run != 0) {
    tick.events.wall_sliding = keep_to_wall(tick, sign(tick.input.run));
    if (tick.events.wall_sliding) rise = -options.wall_slide_speed.fine;
  }
  set_component(tick.state.velocity, up, rise);
}

Point take_way(Tick& tick) {
  tick.attempt = tick.state.velocity;
  const Point from = tick.trail.position();
  const std::int64_t x = from.x + take_units(tick, Point{1, 0});
  const std::int64_t y = from.y + take_units(tick, Point{0, 1});
  const Point to = tick.space.in_limits(x, y);
  if (to.x != x) halt(tick.state, Point{1, 0});
  if (to.y != y) halt(tick.state, Point{0, 1});
  tick.events.at_limit = to.x != x || to.y != y;
  return to - from;
}

std::optional<Foot> cross_ground(Tick& tick, const Foot* start, std::int64_t run) {
  Space& space = tick.space;
  Trail& trail = tick.trail;
  const Point ahead = scaled(space.stance.right, sign(run));
  const Point from = trail.position();
  const std::int64_t goal = dot(from, ahead) + std::abs(run);
  const auto left = [&] { return goal - dot(trail.position(), ahead); };

  std::optional<Foot> foot;
  if (start) foot = *start;
  std::optional<Face> wall;
  // Walks and level flights take turns, for as long as they get anywhere.
  for (std::int64_t before = INT64_MAX; left() > 0 && left() < before;) {
    const bool walks = foot.has_value();
    if (walks) {
      before = left();
      const Walk walked = walk(space, trail, *foot, ahead, left());
      foot = walked.foot;
      wall = walked.wall;
      if (walked.end != WalkEnd::airborne) break;
    }
    std::optional<Face> face = trail.travel(space, scaled(ahead, left()));
    if (face && !walks && graze_past(space, trail, *face, ahead)) face = trail.travel(space, scaled(ahead, left()));
    // The far side of a gap is a step like any other, but a flight takes only those that a walk below it would.
    if (face && !walks && !is_foothold(space, trail.position(), *face)) return skim_or_stop(tick, *face, ahead, left());
    foot = face ? std::optional(Foot{*face}) : std::nullopt;
  }
  if (left() <= 0) return foot;

  // A blocked walk ends within a unit or so of the corner. What play is left there is taken up, across and down.
  if (!wall) wall = trail.travel(space, scaled(ahead, left()));
  const Point stopped_at = trail.position();
  if (stopped_at != from || !start) {
    const Stop below = space.travel(stopped_at, scaled(-space.stance.up, foothold_width));
    if (below.face) trail.go(below.position);
  }
  if (!wall) return {};
  stop_at_wall(tick, *wall, ahead);
  const bool is_steep = !space.stance.walkable(*wall) && !space.stance.walkable(-wall->normal());
  if (is_steep && trail.position() == stopped_at && component(tick.state.velocity, space.stance.up) == 0)
    tick.wall = wall;
  return {};
}

std::optional<FlightEnd> leap_gap(Tick& tick) {
  if (!std::exchange(tick.state.memory.off_brink, false) || tick.events.jumped) return {};
  const Velocity velocity = tick.state.velocity;
  const Velocity remainder = tick.state.remainder;
  const Trail::Mark start = tick.trail.mark();
  const auto far_side = [&](Point way) {
    const std::optional<Foot> foot = cross_gap(tick.space, tick.trail, way);
    if (foot && !passes_by(tick, foot->face)) return foot;
    tick.trail.rewind(start);
    return std::optional<Foot>();
  };
  const Point way = take_way(tick);
  if (const std::optional<Foot> foot = far_side(way)) {
    note_landing(tick, foot->face);
    return FlightEnd{foot};
  }

  // A rounded hull loses its footing before all of it is over the gap. It is given that distance back, however many
  // ticks that takes, so that it crosses what a box of its width does.
  const Point right = tick.upright.right;
  const Point flanks = scaled(right, sign(dot(way, right)) * width_of_flanks(tick.space));
  if (flanks != Point{} && !tick.space.cast(start.position, way) && far_side(way + flanks)) {
    tick.trail.rewind(start);
    tick.trail.go(start.position + way);
    tick.state.memory.off_brink = true;
    return FlightEnd{};
  }
  tick.state.velocity = velocity;
  tick.state.remainder = remainder;
  return {};
}

FlightEnd fly(Tick& tick) {
  Motion& state = tick.state;
  const int slid_to = std::exchange(state.memory.slide_side, 0);
  const Point from = tick.trail.position();
  const Point way = take_way(tick);
  FlightEnd flight = fly_by(tick, way);
  if (!flight.foot && dot(way, tick.upright.up) < -roughness) close_last_gap(tick.space, tick.trail);

  const Footing footing = find_footing(tick.space, tick.trail);
  const bool holds = footing.stands || (footing.face && flight.foot && flight.foot->on_step);
  const bool came_down = flight.foot && component(state.velocity, tick.upright.up) <= 0;
  if (holds && (came_down || !passes_by(tick, *footing.face))) {
    if (!tick.events.landed) note_landing(tick, *footing.face);
    state.memory.slide_side = 0;
    return {Foot{*footing.face, !footing.stands}};
  }
  // A slide at the speed limit may run so nearly along its slope that a tick goes by without a blow. One that begins
  // beside the slope counts all the same, as it would with a blow, even if it ends beyond the lip.
  if (slid_to != 0 && state.memory.slide_side == 0 &&
      tick.space.cast(from, scaled(tick.upright.right, -slid_to * roughness)))
    state.memory.slide_side = slid_to;
  return {{}, flight.slope};
}

Velocity landing_velocity(const Tick& tick, const Face& ground, Velocity flight) {
  // What was placed on the ground has been carried already, and moves with it.
  if (!tick.options.keep_momentum || tick.carried != Point{}) return flight;
  const bool is_on_fellow = is_fellow(tick.space.near.world(), *ground.collider);
  return minus(flight, is_on_fellow ? per_tick(steady_motion(tick, *ground.collider)) : velocity_of(tick, ground));
}

}  // namespace karst::detail
