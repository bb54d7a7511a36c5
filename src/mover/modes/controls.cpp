#include "mover/modes/controls.hpp"

#include "mover/contacts.hpp"
#include "mover/ground/support.hpp"
#include "mover/modes/flight.hpp"
#include "mover/validate.hpp"

namespace karst::detail {
namespace {

constexpr Surface plain_surface;

/// A wall this near can be jumped off, so that letting go of it a tick early loses no jump.
constexpr std::int32_t wall_jump_reach = 2 * units_per_pixel;

bool jump_off_wall(Tick& tick) {
  const CharacterOptions& options = tick.options;
  if (options.wall_jump_speed == Speed{}) return false;
  const Point right = tick.upright.right;
  const int left_wall = sheer_wall(tick, -right, wall_jump_reach) ? 1 : 0;
  const int right_wall = sheer_wall(tick, right, wall_jump_reach) ? 1 : 0;
  if (left_wall + right_wall == 0) return false;

  // In a shaft it leaves the wall that it runs against.
  const int away = left_wall != right_wall ? left_wall - right_wall : -sign(tick.input.run);
  Motion& state = tick.state;
  set_component(state.velocity, tick.upright.up, options.wall_jump_speed.fine);
  set_component(state.velocity, right, away * options.wall_jump_push.fine);
  state.remainder = {};
  state.memory.drift = state.memory.ground_rise = {};
  state.memory.slide_side = 0;
  state.memory.lock_left = options.wall_jump_lock + 1;  // This tick counts it down too.
  tick.events.wall_jumped = true;
  return true;
}

}  // namespace

const Surface& surface_of(const Tick& tick, ColliderId collider, MaterialId material) {
  if (!tick.knows_surfaces) return plain_surface;
  for (const Surface& surface : tick.options.surfaces) {
    if (surface.material == no_material
            ? surface.collider == collider
            : surface.material == material && (!surface.collider || surface.collider == collider))
      return surface;
  }
  return plain_surface;
}

const Surface& surface_under(const Tick& tick, const Face& ground) {
  const Character& character = tick.character;
  if (character.grounded()) return surface_of(tick, character.ground, character.ground_material);
  return surface_of(tick, ground.collider->id, material_touched(tick.space, tick.trail.position(), ground));
}

Point tangent_of(Point normal, const Stance& upright) {
  return scaled(outward(unit(normal)), dot(outward(upright.up), upright.right));
}

Velocity belt_velocity(const Tick& tick, Point normal, Speed belt) {
  if (tick.options.follow_surface) return directed(tangent_of(normal, tick.upright), belt.fine);
  Velocity velocity;
  set_component(velocity, tick.upright.right, belt.fine);
  set_component(velocity, tick.upright.up, rise_along(tick.upright, normal, belt.fine));
  return velocity;
}

Velocity belt_under(const Tick& tick) {
  const Character& character = tick.character;
  if (!character.grounded() || character.ground_normal == Point{}) return {};
  const Speed belt = surface_of(tick, character.ground, character.ground_material).conveyor;
  return belt == Speed{} ? Velocity{} : belt_velocity(tick, character.ground_normal, belt);
}

void keep_pace_with_crate(Tick& tick) {
  const Character& character = tick.character;
  const Collider* crate = character.pushing ? tick.space.near.world().find(character.pushing) : nullptr;
  if (!crate) return;
  const Point side{sign(character.push.x.fine), character.push.x == Speed{} ? sign(character.push.y.fine) : 0};
  const Velocity moved = per_tick(motion_of(*crate, tick.trail.position()) - tick.carried);
  const std::int64_t pace = std::min(component(moved, side), component(character.push, side));
  if (side == Point{}) return;
  if (pace > component(tick.state.velocity, side)) set_component(tick.state.velocity, side, pace);
  if (!tick.options.follow_surface || pace <= 0) return;

  // A runner's speed is along the slope, whose pull is yet to be taken off it.
  const Point tangent = tangent_of(tick.state.normal, tick.upright);
  const std::int64_t across = dot(tangent, side);
  if (across == 0) return;
  const std::int64_t pull = portion(tick.options.slope_pull.fine, dot(tangent, tick.upright.up), trig_one);
  const std::int64_t along = portion(pace, trig_one, std::abs(across)) + std::max<std::int64_t>(pull * sign(across), 0);
  if (along > tick.state.ground_speed.fine * sign(across))
    tick.state.ground_speed = Speed(limited(along * sign(across), max_ground_speed));
}

Speed take_jump(Tick& tick, const Surface* ground) {
  const CharacterOptions& options = tick.options;
  CharacterMemory& memory = tick.state.memory;
  const bool is_in_coyote_time = memory.coyote_left > 0;
  const bool pressed = tick.input.jump || memory.buffer_left > 0;
  if (tick.input.jump) memory.buffered_jump = options.jump_speed;
  memory.buffer_left = tick.input.jump ? options.jump_buffer : std::max(memory.buffer_left - 1, 0);
  memory.coyote_left = ground ? options.coyote : std::max(memory.coyote_left - 1, 0);
  if (tick.input.drop) memory.coyote_left = 0;
  if (!pressed) return {};

  const bool may_jump = ground || (is_in_coyote_time && !outruns_jump(tick));
  const std::int64_t percent = ground ? ground->jump_percent : 100;
  const Speed speed(may_jump ? limited(memory.buffered_jump.fine * percent / 100, max_speed) : 0);
  tick.events.jumped = speed > Speed{} || (!ground && jump_off_wall(tick));
  if (tick.events.jumped) {
    memory.buffer_left = memory.coyote_left = 0;
    memory.buffered_jump = tick.events.wall_jumped ? options.wall_jump_speed : speed;
    memory.jumping = true;
    tick.state.thrown = false;
  }
  if (memory.buffer_left == 0 && !memory.jumping) memory.buffered_jump = {};
  return speed;
}

}  // namespace karst::detail
