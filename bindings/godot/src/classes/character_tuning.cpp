#include "classes/character_tuning.hpp"

#include "classes/speeds.hpp"

namespace karst::godot {
namespace {

constexpr double preset_ticks_per_second = 60;

CharacterOptions preset_options(std::int64_t preset) {
  if (preset == preset_platformer) return platformer_preset();
  if (preset == preset_runner) return runner_preset();
  return {.top_down = preset == preset_top_down};
}

/// Fits options to ticks that last `length` times as long as those that they were made for.
void stretch_ticks(CharacterOptions& o, double length) {
  for (Speed* speed : {&o.max_fall_speed, &o.run_speed, &o.jump_speed, &o.stick_speed, &o.release_speed,
                       &o.wall_slide_speed, &o.wall_jump_speed, &o.wall_jump_push, &o.push_speed, &o.roll_speed})
    *speed = to_speed(pixels_per_tick(*speed) * length);
  for (Speed* change : {&o.gravity, &o.ground_acceleration, &o.air_acceleration, &o.friction, &o.slope_pull, &o.braking,
                        &o.roll_friction, &o.roll_pull})
    *change = to_speed(pixels_per_tick(*change) * length * length);
  for (std::int32_t* ticks : {&o.coyote, &o.jump_buffer, &o.wall_jump_lock, &o.slip_lock})
    *ticks = static_cast<std::int32_t>(std::lround(*ticks / length));
}

}  // namespace

CharacterOptions Tuning::options(double ticks_per_second) const {
  CharacterOptions o = preset_options(preset);
  stretch_ticks(o, preset_ticks_per_second / ticks_per_second);
  const auto set_speed = [ticks_per_second](Speed& option, double per_second) {
    if (per_second >= 0) option = to_speed(per_second / ticks_per_second);
  };
  set_speed(o.run_speed, run_speed);
  set_speed(o.jump_speed, jump_speed);
  set_speed(o.max_fall_speed, max_fall_speed);
  set_speed(o.wall_jump_speed, wall_jump_speed);
  set_speed(o.wall_slide_speed, wall_slide_speed);
  set_speed(o.gravity, gravity / ticks_per_second);
  set_speed(o.ground_acceleration, ground_acceleration / ticks_per_second);
  set_speed(o.air_acceleration, air_acceleration / ticks_per_second);
  if (step_height >= 0) o.climb = to_length(step_height);
  if (max_slope >= 0) o.max_slope = to_angle(max_slope * pi / 180);
  if (coyote_time >= 0) o.coyote = static_cast<std::int32_t>(std::lround(coyote_time * ticks_per_second));
  if (jump_buffer_time >= 0)
    o.jump_buffer = static_cast<std::int32_t>(std::lround(jump_buffer_time * ticks_per_second));
  return o;
}

}  // namespace karst::godot
