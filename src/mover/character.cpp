#include "karst/character.hpp"

#include "core/errors.hpp"
#include "mover/validate.hpp"

namespace karst {

CharacterOptions platformer_preset() {
  CharacterOptions options;
  options.max_fall_speed = 10_px;
  options.ground_acceleration = 0.75_px;
  options.air_acceleration = 0.5_px;
  options.coyote = 6;
  options.jump_buffer = 6;
  options.release_speed = 3_px;
  options.corner_correction = 8_px;
  options.wall_slide_speed = 2_px;
  options.wall_jump_speed = 7.5_px;
  options.wall_jump_push = 3.5_px;
  options.wall_jump_lock = 8;
  options.keep_momentum = true;
  options.push_speed = 1.5_px;
  return options;
}

CharacterOptions runner_preset() {
  CharacterOptions options;
  options.follow_surface = true;
  options.gravity = 0.4_px;
  options.max_fall_speed = 16_px;
  options.run_speed = 7_px;
  options.jump_speed = 9.5_px;
  options.ground_acceleration = 0.11_px;  // Less than the slope's pull, so a loop or a wall takes a run-up.
  options.air_acceleration = 0.25_px;
  options.friction = 0.2_px;
  options.slope_pull = 0.15_px;
  options.coyote = 4;
  options.jump_buffer = 6;
  options.release_speed = 5_px;
  options.corner_correction = 4_px;
  options.keep_momentum = true;
  options.push_speed = 1.5_px;
  options.braking = 0.6_px;
  options.roll_speed = 1_px;
  options.roll_friction = 0.025_px;
  options.roll_pull = 0.35_px;
  options.slip_lock = 30;
  return options;
}

CharacterOptions crate_preset() {
  CharacterOptions options;
  options.air_acceleration = {};
  options.push_speed = max_speed;
  return options;
}

Status throw_character(Character& character, Velocity velocity) {
  KARST_TRY(character.hull.status());
  if (!detail::within(velocity, max_speed)) return Error{ErrorCode::invalid_argument, "velocity: beyond max_speed"};
  character.velocity = velocity;
  character.remainder = character.ground_velocity = character.push = {};
  character.ground_speed = {};
  character.ground = character.pushing = {};
  character.ground_material = no_material;
  character.ground_normal = {};
  character.rolling = false;
  character.thrown = true;
  const CharacterMemory& was = character.memory;
  character.memory = {.loop = was.loop, .loop_side = was.loop_side, .nudge = was.nudge, .nudged_to = was.nudged_to};
  return {};
}

}  // namespace karst
