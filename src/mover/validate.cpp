#include "mover/validate.hpp"

#include "core/errors.hpp"

namespace karst::detail {
namespace {

constexpr Error invalid(const char* message) { return {ErrorCode::invalid_argument, message}; }

constexpr bool is_rate(Speed speed) { return speed >= Speed{} && speed <= max_speed; }
constexpr bool is_ticks(std::int32_t count) { return count >= 0 && count <= max_timer_ticks; }
constexpr bool is_percent(std::int32_t percent) { return percent >= 0 && percent <= max_surface_percent; }
constexpr bool is_side(std::int32_t side) { return side >= -1 && side <= 1; }

Status validate(const Surface& surface) {
  if (!is_rate(surface.grip)) return invalid("options.surfaces.grip: not from 0 to max_speed");
  if (!within(surface.conveyor, max_ground_speed)) return invalid("options.surfaces.conveyor: beyond max_ground_speed");
  if (!is_percent(surface.run_percent)) return invalid("options.surfaces.run_percent: not from 0 to 1000");
  if (!is_percent(surface.jump_percent)) return invalid("options.surfaces.jump_percent: not from 0 to 1000");
  return {};
}

Status validate(const CharacterOptions& options) {
  if (options.up > Up::positive_x) return invalid("options.up: not one of the four directions");
  if (!is_reach(options.climb)) return invalid("options.climb: not from 0 to 4096 px");
  if (!is_reach(options.push_out)) return invalid("options.push_out: not from 0 to 4096 px");
  if (options.max_slope.turn > degrees(90).turn) return invalid("options.max_slope: not from 0 to 90 degrees");
  if (options.max_turn.turn > degrees(60).turn) return invalid("options.max_turn: not from 0 to 60 degrees");
  if (!is_rate(options.gravity)) return invalid("options.gravity: not from 0 to max_speed");
  if (!is_rate(options.max_fall_speed)) return invalid("options.max_fall_speed: not from 0 to max_speed");
  if (!is_rate(options.run_speed)) return invalid("options.run_speed: not from 0 to max_speed");
  if (!is_rate(options.jump_speed)) return invalid("options.jump_speed: not from 0 to max_speed");
  if (!is_rate(options.ground_acceleration)) return invalid("options.ground_acceleration: not from 0 to max_speed");
  if (!is_rate(options.air_acceleration)) return invalid("options.air_acceleration: not from 0 to max_speed");
  if (!is_rate(options.stick_speed)) return invalid("options.stick_speed: not from 0 to max_speed");
  if (!is_rate(options.friction)) return invalid("options.friction: not from 0 to max_speed");
  if (!is_rate(options.slope_pull)) return invalid("options.slope_pull: not from 0 to max_speed");
  if (!is_rate(options.release_speed)) return invalid("options.release_speed: not from 0 to max_speed");
  if (!is_rate(options.wall_slide_speed)) return invalid("options.wall_slide_speed: not from 0 to max_speed");
  if (!is_rate(options.wall_jump_speed)) return invalid("options.wall_jump_speed: not from 0 to max_speed");
  if (!is_rate(options.wall_jump_push)) return invalid("options.wall_jump_push: not from 0 to max_speed");
  if (!is_rate(options.push_speed)) return invalid("options.push_speed: not from 0 to max_speed");
  if (!is_rate(options.braking)) return invalid("options.braking: not from 0 to max_speed");
  if (!is_rate(options.roll_speed)) return invalid("options.roll_speed: not from 0 to max_speed");
  if (!is_rate(options.roll_friction)) return invalid("options.roll_friction: not from 0 to max_speed");
  if (!is_rate(options.roll_pull)) return invalid("options.roll_pull: not from 0 to max_speed");
  if (!is_ticks(options.coyote)) return invalid("options.coyote: not from 0 to 10000 ticks");
  if (!is_ticks(options.jump_buffer)) return invalid("options.jump_buffer: not from 0 to 10000 ticks");
  if (!is_ticks(options.wall_jump_lock)) return invalid("options.wall_jump_lock: not from 0 to 10000 ticks");
  if (!is_ticks(options.slip_lock)) return invalid("options.slip_lock: not from 0 to 10000 ticks");
  if (!is_reach(options.corner_correction)) return invalid("options.corner_correction: not from 0 to 4096 px");
  if (options.top_down && options.follow_surface) return invalid("options.top_down: not together with follow_surface");
  if (!has_surfaces(options)) return {};
  for (const Surface& surface : options.surfaces) {
    KARST_TRY(status_of_id(surface.collider.generation));
    if (surface.material != no_material || surface.collider) KARST_TRY(validate(surface));
  }
  return {};
}

Status validate(const CharacterMemory& memory) {
  if (!within(memory.ground_rise, max_speed)) return invalid("character.memory.ground_rise: beyond max_speed");
  if (!within(memory.drift, max_speed)) return invalid("character.memory.drift: beyond max_speed");
  if (!is_rate(memory.buffered_jump)) return invalid("character.memory.buffered_jump: not from 0 to max_speed");
  if (!is_ticks(memory.buffer_left)) return invalid("character.memory.buffer_left: not from 0 to 10000 ticks");
  if (!is_ticks(memory.coyote_left)) return invalid("character.memory.coyote_left: not from 0 to 10000 ticks");
  if (!is_ticks(memory.lock_left)) return invalid("character.memory.lock_left: not from 0 to 10000 ticks");
  if (!is_side(memory.slide_side)) return invalid("character.memory.slide_side: not -1, 0 or 1");
  if (!is_side(memory.loop_side)) return invalid("character.memory.loop_side: not -1, 0 or 1");
  if (!is_side(memory.cling.x) || !is_side(memory.cling.y) || (memory.cling.x != 0 && memory.cling.y != 0))
    return invalid("character.memory.cling: not an axis direction or (0, 0)");
  constexpr Box nudges{Point{-most_nudge, -most_nudge}, Point{most_nudge, most_nudge}};
  if (!nudges.contains(memory.nudge)) return invalid("character.memory.nudge: more than 1/4 px");
  return {};
}

}  // namespace

Status validate(const Character& character) {
  if (!within(character.velocity, max_speed)) return invalid("character.velocity: beyond max_speed");
  if (!within(character.remainder, Speed(Speed::per_unit - 1))) return invalid("character.remainder: a unit or more");
  if (!within(character.ground_speed, max_ground_speed))
    return invalid("character.ground_speed: beyond max_ground_speed");
  constexpr Box normals{Point{-(1 << 30), -(1 << 30)}, Point{1 << 30, 1 << 30}};
  if (!normals.contains(character.ground_normal)) return invalid("character.ground_normal: longer than any edge");
  if (!within(character.ground_velocity, max_speed)) return invalid("character.ground_velocity: beyond max_speed");
  if (!within(character.push, max_speed)) return invalid("character.push: beyond max_speed");
  KARST_TRY(validate(character.memory));
  return validate(character.options);
}

Status validate(const CharacterInput& input) {
  if (input.run < -100 || input.run > 100) return invalid("input.run: not from -100 to 100");
  if (input.run_y < -100 || input.run_y > 100) return invalid("input.run_y: not from -100 to 100");
  return {};
}

}  // namespace karst::detail
