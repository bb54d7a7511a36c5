#include "actor_options.hpp"

#include <array>
#include <cmath>

namespace karst::io {
namespace {

constexpr std::int64_t steps_per_pixel = Speed::per_unit * units_per_pixel;

template <int Most>
Angle read_angle(Json value) {
  if (value.number() < 0 || value.number() > Most) value.fail_expecting("0 to " + std::to_string(Most) + " degrees");
  constexpr std::int32_t steps_per_degree = 1'000'000;
  return turns(std::llround(value.number() * steps_per_degree), 360 * steps_per_degree);
}

std::int32_t read_frame_count(Json value) { return static_cast<std::int32_t>(value.integer(0, max_timer_ticks)); }
bool read_switch(Json value) { return value.boolean(); }

struct OptionKey {
  std::string_view name;
  void (*read)(Json value, CharacterOptions& options);
};

template <auto Member, auto Read>
constexpr OptionKey option_key(std::string_view name) {
  return {name, [](Json value, CharacterOptions& options) { options.*Member = Read(value); }};
}

using Options = CharacterOptions;

constexpr std::array actor_option_keys{
    option_key<&Options::climb, read_reach>("climb"),
    option_key<&Options::max_slope, read_angle<90>>("max_slope"),
    option_key<&Options::push_out, read_reach>("push_out"),
    option_key<&Options::gravity, read_distance>("gravity"),
    option_key<&Options::max_fall_speed, read_rate>("max_fall_speed"),
    option_key<&Options::jump_speed, read_rate>("jump_speed"),
    option_key<&Options::ground_acceleration, read_rate>("ground_acceleration"),
    option_key<&Options::air_acceleration, read_rate>("air_acceleration"),
    option_key<&Options::follow_surface, read_switch>("follow_surface"),
    option_key<&Options::stick_speed, read_rate>("stick_speed"),
    option_key<&Options::max_turn, read_angle<60>>("max_turn"),
    option_key<&Options::friction, read_rate>("friction"),
    option_key<&Options::slope_pull, read_rate>("slope_pull"),
    option_key<&Options::coyote, read_frame_count>("coyote"),
    option_key<&Options::jump_buffer, read_frame_count>("jump_buffer"),
    option_key<&Options::release_speed, read_rate>("release_speed"),
    option_key<&Options::corner_correction, read_reach>("corner_correction"),
    option_key<&Options::wall_slide_speed, read_rate>("wall_slide_speed"),
    option_key<&Options::wall_jump_speed, read_rate>("wall_jump_speed"),
    option_key<&Options::wall_jump_push, read_rate>("wall_jump_push"),
    option_key<&Options::wall_jump_lock, read_frame_count>("wall_jump_lock"),
    option_key<&Options::keep_momentum, read_switch>("keep_momentum"),
    option_key<&Options::push_speed, read_rate>("push_speed"),
    option_key<&Options::top_down, read_switch>("top_down"),
    option_key<&Options::braking, read_rate>("braking"),
    option_key<&Options::roll_speed, read_rate>("roll_speed"),
    option_key<&Options::roll_friction, read_rate>("roll_friction"),
    option_key<&Options::roll_pull, read_rate>("roll_pull"),
    option_key<&Options::slip_lock, read_frame_count>("slip_lock"),
};

}  // namespace

Length read_reach(Json value) {
  const Length length = read_distance(value);
  if (length > max_hull_reach)
    value.fail_expecting("at most " + std::to_string(max_hull_reach.units() / units_per_pixel) + " px");
  return length;
}

Speed read_speed(Json value, Speed most) {
  const double steps = value.number() * steps_per_pixel;
  if (std::abs(steps) > static_cast<double>(most.fine))
    value.fail_expecting("at most " + std::to_string(most.fine / steps_per_pixel) + " px a frame");
  return Speed(std::llround(steps));
}

Speed read_rate(Json value) {
  if (value.number() < 0) value.fail_expecting("a number that is not negative");
  return read_speed(value, max_speed);
}

std::vector<std::string_view> option_keys() {
  std::vector<std::string_view> names{"preset"};
  for (const OptionKey& key : actor_option_keys) names.push_back(key.name);
  return names;
}

CharacterOptions read_options(Json actor, const CharacterOptions& defaults) {
  CharacterOptions options = defaults;
  if (const auto preset = actor.find("preset")) {
    constexpr std::array<std::string_view, 2> names{"platformer", "runner"};
    options = preset->choice("preset", names) == 0 ? platformer_preset() : runner_preset();
  }
  for (const OptionKey& key : actor_option_keys)
    if (const auto value = actor.find(key.name)) key.read(*value, options);
  if (options.top_down && options.follow_surface) actor.at("top_down").fail("cannot be combined with follow_surface");
  return options;
}

}  // namespace karst::io
