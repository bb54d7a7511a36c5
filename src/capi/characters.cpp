#include "capi/characters.hpp"

#include "capi/convert.hpp"
#include "capi/hulls.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

CharacterOptions options_from_c(const karst_character_options& options) {
  return {.up = static_cast<Up>(options.up),
          .mask = options.mask,
          .ignore = from_c(options.ignore),
          .climb = units(options.climb),
          .max_slope = Angle{options.max_slope},
          .push_out = units(options.push_out),
          .gravity = Speed(options.gravity),
          .max_fall_speed = Speed(options.max_fall_speed),
          .run_speed = Speed(options.run_speed),
          .jump_speed = Speed(options.jump_speed),
          .ground_acceleration = Speed(options.ground_acceleration),
          .air_acceleration = Speed(options.air_acceleration),
          .follow_surface = options.follow_surface != 0,
          .stick_speed = Speed(options.stick_speed),
          .max_turn = Angle{options.max_turn},
          .friction = Speed(options.friction),
          .slope_pull = Speed(options.slope_pull)};
}

karst_character_options options_to_c(const CharacterOptions& options) {
  return {.gravity = options.gravity.fine,
          .max_fall_speed = options.max_fall_speed.fine,
          .run_speed = options.run_speed.fine,
          .jump_speed = options.jump_speed.fine,
          .ground_acceleration = options.ground_acceleration.fine,
          .air_acceleration = options.air_acceleration.fine,
          .stick_speed = options.stick_speed.fine,
          .friction = options.friction.fine,
          .slope_pull = options.slope_pull.fine,
          .up = static_cast<karst_up>(options.up),
          .mask = options.mask,
          .ignore = to_c(options.ignore),
          .climb = options.climb.units(),
          .max_slope = options.max_slope.turn,
          .push_out = options.push_out.units(),
          .follow_surface = options.follow_surface,
          .max_turn = options.max_turn.turn};
}

Velocity velocity_from_c(karst_velocity velocity) { return {Speed(velocity.x), Speed(velocity.y)}; }

}  // namespace

Result<Character> capi::read_character(const karst_character& character) {
  if (!is_constant(character.options.up, KARST_UP_POSITIVE_X))
    return invalid("character.options.up: not one of its constants");
  const auto hull = read_hull(character.hull);
  KARST_TRY(hull);
  const auto material = read_material_id(character.ground_material);
  KARST_TRY(material);
  return Character{.hull = *hull,
                   .position = from_c(character.position),
                   .options = options_from_c(character.options),
                   .velocity = velocity_from_c(character.velocity),
                   .remainder = velocity_from_c(character.remainder),
                   .ground_speed = Speed(character.ground_speed),
                   .ground = from_c(character.ground),
                   .ground_material = *material,
                   .ground_normal = from_c(character.ground_normal)};
}

void capi::write_motion(const Character& from, karst_character& to) {
  to.velocity = {from.velocity.x.fine, from.velocity.y.fine};
  to.remainder = {from.remainder.x.fine, from.remainder.y.fine};
  to.ground_speed = from.ground_speed.fine;
  to.position = to_c(from.position);
  to.ground = to_c(from.ground);
  to.ground_normal = to_c(from.ground_normal);
  to.ground_material = from.ground_material;
}

void karst_character_init(karst_character* character) {
  if (character) *character = {.options = options_to_c(CharacterOptions()), .hull = to_c(Hull())};
}
