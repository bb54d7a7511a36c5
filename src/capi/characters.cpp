#include "capi/characters.hpp"

#include "capi/convert.hpp"
#include "capi/hulls.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

/// All but the surfaces.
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
          .slope_pull = Speed(options.slope_pull),
          .coyote = options.coyote,
          .jump_buffer = options.jump_buffer,
          .release_speed = Speed(options.release_speed),
          .corner_correction = units(options.corner_correction),
          .wall_slide_speed = Speed(options.wall_slide_speed),
          .wall_jump_speed = Speed(options.wall_jump_speed),
          .wall_jump_push = Speed(options.wall_jump_push),
          .wall_jump_lock = options.wall_jump_lock,
          .keep_momentum = options.keep_momentum != 0,
          .push_speed = Speed(options.push_speed),
          .top_down = options.top_down != 0,
          .braking = Speed(options.braking),
          .roll_speed = Speed(options.roll_speed),
          .roll_friction = Speed(options.roll_friction),
          .roll_pull = Speed(options.roll_pull),
          .slip_lock = options.slip_lock,
          .loops = options.loops};
}

Result<Surface> read_surface(const karst_surface& surface) {
  const auto material = read_material_id(surface.material);
  KARST_TRY(material);
  return Surface{*material,           from_c(surface.collider), Speed(surface.grip), Speed(surface.conveyor),
                 surface.run_percent, surface.jump_percent};
}

karst_surface surface_to_c(const Surface& surface) {
  return {surface.grip.fine, surface.conveyor.fine, to_c(surface.collider),
          surface.material,  surface.run_percent,   surface.jump_percent};
}

karst_character_options options_to_c(const CharacterOptions& options) {
  karst_character_options plain{.gravity = options.gravity.fine,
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
                                .max_turn = options.max_turn.turn,
                                .release_speed = options.release_speed.fine,
                                .wall_slide_speed = options.wall_slide_speed.fine,
                                .wall_jump_speed = options.wall_jump_speed.fine,
                                .wall_jump_push = options.wall_jump_push.fine,
                                .push_speed = options.push_speed.fine,
                                .braking = options.braking.fine,
                                .roll_speed = options.roll_speed.fine,
                                .roll_friction = options.roll_friction.fine,
                                .roll_pull = options.roll_pull.fine,
                                .coyote = options.coyote,
                                .jump_buffer = options.jump_buffer,
                                .corner_correction = options.corner_correction.units(),
                                .wall_jump_lock = options.wall_jump_lock,
                                .slip_lock = options.slip_lock,
                                .keep_momentum = options.keep_momentum,
                                .top_down = options.top_down,
                                .loops = options.loops};
  std::transform(options.surfaces.begin(), options.surfaces.end(), plain.surfaces, surface_to_c);
  return plain;
}

CharacterMemory memory_from_c(const karst_character_memory& memory) {
  return {Speed(memory.ground_rise), Speed(memory.drift),  Speed(memory.buffered_jump), memory.buffer_left,
          memory.coyote_left,        memory.lock_left,     memory.slide_side,           from_c(memory.cling),
          from_c(memory.loop),       memory.loop_side,     memory.jumping != 0,         memory.on_step != 0,
          memory.off_brink != 0,     from_c(memory.nudge), from_c(memory.nudged_to)};
}

karst_character_memory memory_to_c(const CharacterMemory& memory) {
  return {memory.ground_rise.fine, memory.drift.fine,  memory.buffered_jump.fine,
          memory.buffer_left,      memory.coyote_left, memory.lock_left,
          memory.slide_side,       to_c(memory.cling), to_c(memory.loop),
          memory.loop_side,        memory.jumping,     memory.on_step,
          memory.off_brink,        to_c(memory.nudge), to_c(memory.nudged_to)};
}

}  // namespace

Result<Character> capi::read_character(const karst_character& character) {
  if (!is_constant(character.options.up, KARST_UP_POSITIVE_X))
    return invalid("character.options.up: not one of its constants");
  const auto hull = read_hull(character.hull);
  KARST_TRY(hull);
  const auto material = read_material_id(character.ground_material);
  KARST_TRY(material);
  Character read{.hull = *hull,
                 .position = from_c(character.position),
                 .options = options_from_c(character.options),
                 .velocity = from_c(character.velocity),
                 .remainder = from_c(character.remainder),
                 .ground_speed = Speed(character.ground_speed),
                 .ground = from_c(character.ground),
                 .ground_material = *material,
                 .ground_normal = from_c(character.ground_normal),
                 .ground_velocity = from_c(character.ground_velocity),
                 .wall_left = character.wall_left != 0,
                 .wall_right = character.wall_right != 0,
                 .rolling = character.rolling != 0,
                 .thrown = character.thrown != 0,
                 .pushing = from_c(character.pushing),
                 .push = from_c(character.push),
                 .memory = memory_from_c(character.memory)};
  for (std::size_t i = 0; i < max_surfaces; ++i) {
    const Result<Surface> surface = read_surface(character.options.surfaces[i]);
    KARST_TRY(surface);
    read.options.surfaces[i] = *surface;
  }
  return read;
}

void capi::write_motion(const Character& from, karst_character& to) {
  to.velocity = to_c(from.velocity);
  to.remainder = to_c(from.remainder);
  to.ground_speed = from.ground_speed.fine;
  to.position = to_c(from.position);
  to.ground = to_c(from.ground);
  to.ground_normal = to_c(from.ground_normal);
  to.ground_material = from.ground_material;
  to.ground_velocity = to_c(from.ground_velocity);
  to.push = to_c(from.push);
  to.pushing = to_c(from.pushing);
  to.wall_left = from.wall_left;
  to.wall_right = from.wall_right;
  to.rolling = from.rolling;
  to.thrown = from.thrown;
  to.memory = memory_to_c(from.memory);
}

karst_character capi::to_c(const Character& character) {
  karst_character plain{.options = options_to_c(character.options), .hull = to_c(character.hull)};
  write_motion(character, plain);
  return plain;
}

void karst_platformer_preset(karst_character_options* options) {
  if (options) *options = options_to_c(platformer_preset());
}

void karst_runner_preset(karst_character_options* options) {
  if (options) *options = options_to_c(runner_preset());
}

karst_status karst_character_throw(karst_character* character, const karst_velocity* velocity) {
  KARST_NEED(character);
  KARST_NEED(velocity);
  KARST_GET(state, read_character(*character));
  KARST_CHECK(throw_character(*state, from_c(*velocity)));
  write_motion(*state, *character);
  return KARST_OK;
}

void karst_character_init(karst_character* character) {
  if (character) *character = to_c(Character());
}
