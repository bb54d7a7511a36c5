#include "mover/tick.hpp"

#include <cassert>

#include "mover/carry/fellows.hpp"
#include "mover/carry/keep_up.hpp"
#include "mover/carry/own_collider.hpp"
#include "mover/contacts.hpp"
#include "mover/ground/support.hpp"
#include "mover/modes/controls.hpp"
#include "mover/modes/crate_side.hpp"
#include "mover/modes/modes.hpp"
#include "mover/straight/nudge.hpp"

namespace karst::detail {
namespace {

/// Gathers in one go the edges that an ordinary tick will need.
void look_around(Tick& tick) {
  const Stance& stance = tick.space.stance;
  const auto whole = [](std::int64_t fine) { return std::clamp<std::int64_t>(fine / Speed::per_unit, -4096, 4096); };
  const bool walks = tick.character.grounded() && !tick.options.follow_surface;
  const std::int64_t run = whole(tick.options.follow_surface ? component(tick.state.velocity, stance.right)
                                                             : tick.options.run_speed.fine / 100 * tick.input.run);
  const std::int64_t rise = whole(tick.input.jump ? tick.options.jump_speed.fine
                                  : walks         ? 0
                                                  : component(tick.state.velocity, stance.up));
  const bool is_against_wall = walks && (run > 0 ? tick.character.wall_right : run < 0 && tick.character.wall_left);
  const std::int64_t sway =
      tick.character.grounded() && run != 0 ? std::max<std::int64_t>(stance.climb, std::abs(run)) : 0;
  const Point from = tick.trail.position() + scaled(stance.up, std::min(rise, -sway));
  const Point to = tick.trail.position() + scaled(stance.right, run) + scaled(stance.up, std::max(rise, sway));
  Box box = tick.space.swept(from, to - from);
  // A walk against a hillside does not get far, but reads that further ahead and further up.
  if (is_against_wall)
    box =
        tick.space.swept(tick.trail.position(), scaled(scaled(stance.right, sign(run)) + stance.up, 2 * stance.climb));
  tick.space.near.edges(box);
}

/// Ends a tick in which the character could not move: it is back at a mark, at rest and in the air.
void abandon(Tick& tick, const Trail::Mark& mark) {
  tick.trail.rewind(mark);
  tick.state = {};
  tick.events = {};
  tick.contacts.clear();
}

void report_crush(Tick& tick) {
  const Point at = tick.trail.position();
  tick.events.crushed = true;
  // A point that was standing is between the ground and what has buried it.
  tick.events.hazard = tick.space.grazes_hazard(at, {}) || tick.space.within_hazard(at) ||
                       (tick.character.hull.is_point() && tick.space.within_hazard(at + tick.space.stance.up));
}

/// What pushes a character faster than it goes gives it that speed.
void take_speed_of_shove(Tick& tick) {
  for (const Point axis : {tick.upright.right, tick.upright.up}) {
    const std::int64_t shove = dot(tick.shove, axis) * Speed::per_unit;
    const bool is_faster = shove != 0 && component(tick.state.velocity, axis) * sign(shove) < std::abs(shove);
    if (is_faster && (axis == tick.upright.right || !tick.state.ground))
      set_component(tick.state.velocity, axis, limited(shove, max_speed));
  }
}

/// Says what the character stands on, and how that moves.
void describe_ground(Tick& tick, Face& ground) {
  Motion& state = tick.state;
  note_contact(tick, ground);
  ground = support_of(tick.space, tick.trail.position(), ground);
  state.ground_velocity = velocity_of(tick, ground);
  if (const Speed belt = surface_of(tick, ground.collider->id, ground.material).conveyor; belt != Speed{})
    state.ground_velocity = plus(state.ground_velocity, belt_velocity(tick, state.normal, belt));
  state.memory.ground_rise = Speed(component(state.velocity, tick.upright.up));
  state.memory.drift = {};
  state.memory.jumping = false;
  state.memory.coyote_left = tick.options.coyote;
}

/// Adds the speed of the ground that the character has just left. A sinking lift does not spoil a jump.
void keep_momentum(Tick& tick, const Face& footing) {
  const WorldState& world = tick.space.near.world();
  const Collider* last_ground = world.find(tick.character.ground);
  const Collider& ground = last_ground ? *last_ground : *footing.collider;
  Velocity kept = tick.character.grounded() ? tick.character.ground_velocity : Velocity{};
  if (is_fellow(world, ground)) {
    kept = plus(belt_under(tick), per_tick(steady_motion(tick, ground)));
  } else if (tick.carried != Point{}) {
    kept = plus(belt_under(tick), per_tick(tick.carried));
  }
  if (component(kept, tick.upright.up) < 0) set_component(kept, tick.upright.up, 0);
  tick.state.velocity = plus(tick.state.velocity, kept);
  tick.state.memory.ground_rise = Speed(limited(rise_from_ground(tick) + component(kept, tick.upright.up), max_speed));
  tick.state.memory.drift = Speed(component(kept, tick.upright.right));
}

/// Remembers the loop that the hull is in, and which of its lower quarters is solid.
void note_loop(Tick& tick, const Loops& loops) {
  CharacterMemory& memory = tick.state.memory;
  memory.loop = {};
  memory.loop_side = 0;
  const Box box = tick.space.swept(tick.trail.position(), {});
  tick.space.near.edges(box);
  for (const Collider* collider : tick.space.near.colliders()) {
    if (!loops.includes(*collider)) continue;
    const Loops::Ring ring = loops.ring_of(*collider, When::now);
    if (!ring.bounds.meets(box)) continue;
    memory.loop = collider->id;
    memory.loop_side = loops.solid_side_at(ring, tick.trail.position() + tick.space.middle());
    if (collider->id == tick.character.memory.loop) return;
  }
}

/// Lets the character move itself, and brings its state up to date.
void move_by_itself(Tick& tick) {
  const Footing footing = regain_footing(tick);
  tick.attempt = tick.state.velocity;
  const bool stood = footing.stands || (footing.face && tick.character.grounded());
  if (footing.stands && !tick.character.grounded()) note_landing(tick, *footing.face);

  const Trail::Mark start = tick.trail.mark();
  if (tick.options.top_down) {
    move_top_down(tick);
  } else if (tick.options.follow_surface) {
    follow_surface(tick, footing);
  } else {
    run_and_jump(tick, footing);
  }

  Motion& state = tick.state;
  const bool is_pushing_point = tick.options.push_speed > Speed{} && tick.space.hull().is_point();
  if (is_pushing_point && footing.stands && !tick.events.jumped && state.memory.cling == Point{} &&
      !clings(tick.character))
    stop_at_crate_side(tick, start, *footing.face);
  if (tick.is_in_fellow_above || tick.is_in_fellow_below) stay_out_of_fellows(tick, start);
  if (tick.shove != Point{}) take_speed_of_shove(tick);
  if (state.ground) {
    describe_ground(tick, *state.ground);
  } else {
    tick.events.landed = false;
    tick.events.landing_speed = {};
    if (stood && tick.options.keep_momentum) keep_momentum(tick, *footing.face);
  }
  state.memory.lock_left = std::max(state.memory.lock_left - 1, 0);
  feel_walls(tick);
  if (const Loops* loops = tick.space.near.selection().loops) note_loop(tick, *loops);
}

/// The rest of a tick, for a hull that has kept up with the world since a mark.
void move_on(Tick& tick, const Trail::Mark& start, bool moving_world) {
  const Trail::Mark carried = tick.trail.mark();
  const bool hazard_on_ride = tick.events.hazard;
  move_by_itself(tick);
  if (!tick.space.within_limits(tick.trail.position())) {
    abandon(tick, carried);
    tick.events.at_limit = true;
  }
  tick.events.hazard = hazard_on_ride || tick.trail.met_hazard(tick.space, moving_world ? carried : start);
  tick.state.memory.nudge = tick.state.memory.nudged_to = {};
}

}  // namespace

bool try_straight_tick(Tick& tick, Array<Point>& spare) {
  Space& space = tick.space;
  look_around(tick);
  // What moves must push the real hull, or it could pass through that.
  const bool moving_world = has_motion_to_follow(tick);
  if (moving_world) {
    const Selected selected(space, space.near.selection().real());
    if (!keep_up(tick)) return false;
  }
  // A push leaves the hull against the pusher, and taking the nudge off might put it beyond that.
  const bool was_pushed = tick.trail.position() != tick.character.position + tick.carried;
  StraightWay way{tick.trail.mark(), tick.trail.position() - (was_pushed ? Point{} : nudge_of(tick.character))};
  if (!space.within_limits(way.start)) return false;
  tick.trail.go(way.start);
  const Trail::Mark start = tick.trail.mark();
  if (!space.fits(way.start) && !(moving_world ? make_room(tick) : keep_up(tick))) return false;
  way.free = tick.trail.mark();
  move_on(tick, start, moving_world);
  return retrace(tick, way, spare);
}

void run_real_tick(Tick& tick) {
  look_around(tick);
  const Trail::Mark start = tick.trail.mark();
  const bool moving_world = has_motion_to_follow(tick);
  if (!keep_up(tick)) {
    abandon(tick, start);
    return report_crush(tick);
  }
  assert(tick.space.fits(tick.trail.position()) || tick.space.near.out_of_memory());
  move_on(tick, start, moving_world);
  assert(tick.space.fits(tick.trail.position()) || tick.space.near.out_of_memory());
}

}  // namespace karst::detail
