// Moving hulls and characters.
#include "karst/mover.hpp"
#include "capi/characters.hpp"
#include "capi/convert.hpp"
#include "capi/effects.hpp"
#include "capi/handles.hpp"
#include "capi/hulls.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_mover : Handle<Mover> {};

namespace {

Result<MoveOptions> read_options(const karst_move_options* options) {
  if (!options) return MoveOptions{};
  return MoveOptions{.mask = options->mask,
                     .ignore = from_c(options->ignore),
                     .slide = options->slide != 0,
                     .drop = options->drop != 0};
}

Result<CharacterInput> read_input(const karst_character_input* input) {
  if (!input) return CharacterInput{};
  return CharacterInput{.run = input->run,
                        .jump = input->jump != 0,
                        .drop = input->drop != 0,
                        .hold_jump = input->hold_jump != 0,
                        .roll = input->roll != 0,
                        .run_y = input->run_y};
}

karst_character_events events_to_c(const CharacterEvents& events) {
  return {.jumped = events.jumped,
          .landed = events.landed,
          .hit_wall = events.hit_wall,
          .hit_ceiling = events.hit_ceiling,
          .hazard = events.hazard,
          .crushed = events.crushed,
          .at_limit = events.at_limit,
          .hit_slope = events.hit_slope,
          .wall_jumped = events.wall_jumped,
          .wall_sliding = events.wall_sliding,
          .launched = events.launched,
          .slipped = events.slipped,
          .braking = events.braking,
          .landing_speed = events.landing_speed.fine,
          .impact_speed = events.impact_speed.fine};
}

}  // namespace

karst_status karst_mover_create(const karst_allocator* allocator, karst_mover** out) {
  return create_handle(allocator, out);
}

void karst_mover_destroy(karst_mover* mover) { Destroy{}(mover); }

void karst_move_options_init(karst_move_options* options) {
  constexpr MoveOptions defaults;
  if (options) *options = {.mask = defaults.mask, .slide = defaults.slide, .drop = defaults.drop};
}

void karst_character_input_init(karst_character_input* input) {
  if (input) *input = {};
}

karst_status karst_mover_fits(karst_mover* mover, const karst_world* world, const karst_hull* hull, int32_t x,
                              int32_t y, const karst_move_options* options, karst_bool* out) {
  KARST_NEED(mover);
  KARST_NEED(world);
  KARST_NEED(hull);
  KARST_NEED(out);
  KARST_GET(outline, read_hull(*hull));
  KARST_GET(settings, read_options(options));
  KARST_GET(fits, mover->value.fits(world->value, *outline, Point{x, y}, *settings));
  *out = *fits;
  return KARST_OK;
}

karst_status karst_mover_move(karst_mover* mover, const karst_world* world, const karst_hull* hull, int32_t x,
                              int32_t y, int32_t dx, int32_t dy, const karst_move_options* options,
                              karst_move_result* out) {
  KARST_NEED(mover);
  KARST_NEED(world);
  KARST_NEED(hull);
  KARST_NEED(out);
  KARST_GET(outline, read_hull(*hull));
  KARST_GET(settings, read_options(options));
  KARST_GET(move, mover->value.move(world->value, *outline, Point{x, y}, Point{dx, dy}, *settings));
  *out = {.contacts = mirror<karst_move_contact>(move->contacts.data()),
          .contact_count = move->contacts.size(),
          .path = mirror<karst_point>(move->path.data()),
          .path_count = move->path.size(),
          .position = to_c(move->position),
          .hazard = move->hazard};
  return KARST_OK;
}

karst_status karst_mover_push_out(karst_mover* mover, const karst_world* world, const karst_hull* hull, int32_t x,
                                  int32_t y, int32_t reach, const karst_move_options* options, karst_point* out) {
  KARST_NEED(mover);
  KARST_NEED(world);
  KARST_NEED(hull);
  KARST_NEED(out);
  KARST_GET(outline, read_hull(*hull));
  KARST_GET(settings, read_options(options));
  return give(mover->value.push_out(world->value, *outline, Point{x, y}, units(reach), *settings), out);
}

karst_status karst_mover_step(karst_mover* mover, const karst_world* world, karst_character* character,
                              const karst_character_input* input, karst_character_events* events) {
  KARST_NEED(mover);
  KARST_NEED(world);
  KARST_NEED(character);
  KARST_GET(state, read_character(*character));
  KARST_GET(pressed, read_input(input));
  KARST_GET(tick, mover->value.step(world->value, *state, *pressed));
  write_motion(*state, *character);
  if (events) *events = events_to_c(*tick);
  return KARST_OK;
}

karst_status karst_rope_swing(karst_rope* rope, karst_mover* mover, const karst_world* world, const karst_view* terrain,
                              karst_character* character, const karst_character_input* input,
                              karst_swing_events* events) {
  KARST_NEED(rope);
  KARST_NEED(mover);
  KARST_NEED(world);
  KARST_NEED(terrain);
  KARST_NEED(character);
  KARST_GET(state, read_character(*character));
  KARST_GET(pressed, read_input(input));
  KARST_GET(tick, rope->value.swing(mover->value, world->value, *terrain->ground, *state, *pressed));
  write_motion(*state, *character);
  if (events) *events = {events_to_c(tick->character), to_c(tick->rope)};
  return KARST_OK;
}

karst_status karst_mover_set_hull(karst_mover* mover, const karst_world* world, karst_character* character,
                                  const karst_hull* hull) {
  KARST_NEED(mover);
  KARST_NEED(world);
  KARST_NEED(character);
  KARST_NEED(hull);
  KARST_GET(state, read_character(*character));
  KARST_GET(outline, read_hull(*hull));
  KARST_CHECK(mover->value.set_hull(world->value, *state, *outline));
  write_motion(*state, *character);
  character->hull = to_c(state->hull);
  return KARST_OK;
}

karst_status karst_mover_path(const karst_mover* mover, const karst_point** out, size_t* out_count) {
  KARST_NEED(mover);
  KARST_NEED(out);
  KARST_NEED(out_count);
  *out = mirror<karst_point>(mover->value.path().data());
  *out_count = mover->value.path().size();
  return KARST_OK;
}

karst_status karst_mover_contacts(const karst_mover* mover, const karst_character_contact** out, size_t* out_count) {
  KARST_NEED(mover);
  KARST_NEED(out);
  KARST_NEED(out_count);
  *out = mirror<karst_character_contact>(mover->value.contacts().data());
  *out_count = mover->value.contacts().size();
  return KARST_OK;
}

karst_status karst_mover_step_crates(karst_mover* mover, karst_world* world, karst_character* crates,
                                     size_t crate_count, const karst_character* pushers, size_t pusher_count,
                                     karst_character_events* events) {
  KARST_NEED(mover);
  KARST_NEED(world);
  KARST_NEED_ARRAY(crates, crate_count);
  KARST_NEED_ARRAY(pushers, pusher_count);
  KARST_GET(bodies, read_list<Character>(crates, crate_count, mover->allocator, read_character));
  KARST_GET(others, read_list<Character>(pushers, pusher_count, mover->allocator, read_character));
  Array<CharacterEvents> happened(mover->allocator);
  if (!happened.resize(crate_count)) return finish(Status(detail::out_of_memory));
  KARST_CHECK(mover->value.step_crates(world->value, *bodies, *others, happened));
  for (std::size_t i = 0; i < crate_count; ++i) {
    write_motion((*bodies)[i], crates[i]);
    if (events) events[i] = events_to_c(happened[i]);
  }
  return KARST_OK;
}
