// From the input to what the character tries to do, where the modes agree: jumps, locks, and the ground's surface.
#pragma once

#include "mover/speeds.hpp"
#include "mover/tick.hpp"

namespace karst::detail {

/// The entry of `options.surfaces` for some ground, or one that changes nothing.
const Surface& surface_of(const Tick& tick, ColliderId collider, MaterialId material);
/// The same for the ground on which the character begins its move.
const Surface& surface_under(const Tick& tick, const Face& ground);

/// The unit direction of a positive run on a surface with this normal.
Point tangent_of(Point normal, const Stance& upright);
/// How a conveyor moves ground with this normal. Its speed is measured as the mode measures a run.
Velocity belt_velocity(const Tick& tick, Point normal, Speed belt);
/// The same for the ground on which the character ended its last tick. Zero if that was no conveyor.
Velocity belt_under(const Tick& tick);

/// Whether the run input counts: there is no control lock, and it has not been thrown.
constexpr bool has_control(const Tick& tick) { return !tick.state.thrown && tick.state.memory.lock_left == 0; }

/// Whether the game has given a standing character an upward speed. A runner keeps to its surface all the same.
constexpr bool lifts_off(const Tick& tick) {
  const std::int64_t rise = component(tick.state.velocity, tick.upright.up);
  return tick.character.grounded() && !tick.options.follow_surface && rise > 0 &&
         rise != tick.state.memory.ground_rise.fine;
}

/// In the air: the upward speed that it had from the ground that it left, which a jump adds to.
constexpr std::int64_t rise_from_ground(const Tick& tick) {
  return std::max(tick.state.memory.ground_rise, Speed{}).fine;
}
/// Whether it rises faster than that and its jump explain, as when the game has set off a spring.
constexpr bool outruns_jump(const Tick& tick) {
  return component(tick.state.velocity, tick.upright.up) >
         rise_from_ground(tick) + tick.state.memory.buffered_jump.fine;
}

/// The speed that the input asks for, at some percentage of the usual.
constexpr std::int64_t wanted_speed(const Tick& tick, std::int32_t percent = 100) {
  if (!has_control(tick)) return 0;
  const std::int64_t speed = tick.options.run_speed.fine * tick.input.run / 100;
  return percent == 100 ? speed : limited(speed * percent / 100, max_speed);
}

/// The speed that a thrown character loses in each tick of its skid.
constexpr Speed skid_loss(const CharacterOptions& options) {
  return std::max({options.gravity, options.friction, Speed(1)});
}

/// What pushes a crate keeps pace with it, though the crate stopped it in the tick before.
void keep_pace_with_crate(Tick& tick);

/// Decides on a jump from the input and the timers, and counts those down. `ground` is the surface that it stands on,
/// or null. Gives the speed of a jump from the ground or in coyote time, for the mode to aim, or else zero.
/// A wall jump is made here.
Speed take_jump(Tick& tick, const Surface* ground);

}  // namespace karst::detail
