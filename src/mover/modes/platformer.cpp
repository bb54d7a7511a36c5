// The plain mode: running, jumping and falling, with up fixed.
#include "mover/contacts.hpp"
#include "mover/modes/flight.hpp"
#include "mover/modes/modes.hpp"

namespace karst::detail {
namespace {

/// Sets the run from the input, on the ground.
void steer_on_ground(Tick& tick, const Surface& surface) {
  Motion& state = tick.state;
  const Speed change = state.thrown ? skid_loss(tick.options) : tick.options.ground_acceleration;
  state.memory.lock_left = 0;
  const std::int64_t run = toward(component(state.velocity, tick.upright.right),
                                  wanted_speed(tick, surface.run_percent), std::min(change, surface.grip));
  set_component(state.velocity, tick.upright.right, run);
  state.thrown = state.thrown && run != 0;
}

/// Ends the tick on the ground, with the upward speed that its run has there.
void stand_on(Tick& tick, const Foot& foot) {
  Motion& state = tick.state;
  state.ground = foot.face;
  state.normal = foot.face.normal();
  state.memory.on_step = foot.on_step;
  const std::int64_t run = component(state.velocity, tick.upright.right);
  set_component(state.velocity, tick.upright.up, rise_along(tick.upright, state.normal, run));
  set_component(state.remainder, tick.upright.up, 0);
}

void walk_on(Tick& tick, const Foot& start, Speed belt) {
  const Stance& stance = tick.upright;
  Motion& state = tick.state;
  const Point from = tick.trail.position();
  const std::int64_t run = component(state.velocity, stance.right);

  // A conveyor adds to the walk, but not to the character's own velocity.
  set_component(state.velocity, stance.right, limited(run + belt.fine, max_speed));
  const std::optional<Foot> foot = cross_ground(tick, &start, dot(take_way(tick), stance.right));
  const bool went_freely = !tick.events.hit_wall && !tick.events.at_limit;
  if (belt != Speed{}) set_component(state.velocity, stance.right, went_freely ? run : 0);

  const bool has_stayed = tick.trail.position() == from && !start.on_step;
  Footing footing = has_stayed ? Footing{start.face, true} : find_footing(tick.space, tick.trail);
  if (foot && !footing.face) footing = step_down(tick.space, tick.trail);
  if (!footing.face || !(footing.stands || foot)) {
    state.memory.off_brink = went_freely;
    return;
  }
  stand_on(tick, {*footing.face, !footing.stands});
  if (went_freely && belt == Speed{})
    set_component(state.velocity, stance.up, component(per_tick(tick.trail.position() - from), stance.up));
}

void move_in_air(Tick& tick) {
  const std::optional<FlightEnd> leap = leap_gap(tick);
  if (!leap && !tick.events.jumped) fall(tick);
  const std::optional<Foot> foot = (leap ? *leap : fly(tick)).foot;
  if (!foot) return;
  if (!tick.events.hit_wall) tick.state.velocity = landing_velocity(tick, foot->face, tick.state.velocity);
  stand_on(tick, *foot);
}

}  // namespace

void run_and_jump(Tick& tick, const Footing& footing) {
  const Stance& stance = tick.upright;
  Motion& state = tick.state;
  const bool grounded = tick.character.grounded();
  const bool on_step = std::exchange(state.memory.on_step, false) && grounded && footing.face && !footing.stands;
  const Surface* surface = footing.stands || on_step ? &surface_under(tick, *footing.face) : nullptr;
  state.ground_speed = {};
  state.rolling = false;
  state.memory.cling = {};
  if (lifts_off(tick)) state.memory.coyote_left = 0;  // That has used up its jump.

  // The speed that a slope gave it ends with the slope.
  if (surface && !grounded) state.velocity = landing_velocity(tick, *footing.face, state.velocity);
  if (surface || (grounded && component(state.velocity, stance.up) == state.memory.ground_rise.fine)) {
    set_component(state.velocity, stance.up, 0);
    set_component(state.remainder, stance.up, 0);
  }
  if (surface || grounded) state.memory.ground_rise = {};

  if (surface) {
    state.memory.slide_side = 0;
    state.memory.off_brink = false;
    keep_pace_with_crate(tick);
    steer_on_ground(tick, *surface);
  } else {
    const std::int64_t wanted = wanted_speed(tick) + state.memory.drift.fine;
    steer_in_air(tick, toward(component(state.velocity, stance.right), wanted, tick.options.air_acceleration));
  }

  if (const Speed jump = take_jump(tick, surface); jump > Speed{}) {
    set_component(state.velocity, stance.up, limited(jump.fine + rise_from_ground(tick), max_speed));
    set_component(state.remainder, stance.up, 0);
  }
  if (surface && !tick.events.jumped) {
    walk_on(tick, {*footing.face, on_step}, surface->conveyor);
  } else {
    move_in_air(tick);
  }
}

}  // namespace karst::detail
