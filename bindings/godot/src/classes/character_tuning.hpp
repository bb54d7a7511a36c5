// The options of a KarstCharacter2D, in Godot's units: a preset, and the values that a designer has set over it.
#pragma once

#include "karst/character.hpp"

namespace karst::godot {

enum Preset : std::uint8_t { preset_platformer, preset_runner, preset_walker, preset_top_down };

struct Tuning {
  /// The value of an option that is left to the preset.
  static constexpr double unset = -1;

  /// The same motion in each second at any rate of ticks.
  [[nodiscard]] CharacterOptions options(double ticks_per_second) const;

  std::int64_t preset = preset_platformer;
  double run_speed = unset;
  double jump_speed = unset;
  double max_fall_speed = unset;
  double wall_jump_speed = unset;
  double wall_slide_speed = unset;
  double gravity = unset;
  double ground_acceleration = unset;
  double air_acceleration = unset;
  double step_height = unset;
  double max_slope = unset;
  double coyote_time = unset;
  double jump_buffer_time = unset;
};

}  // namespace karst::godot
