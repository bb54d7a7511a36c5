#include "mover/step.hpp"

#include <cassert>

#include "core/errors.hpp"
#include "core/object.hpp"
#include "mover/carry/own_collider.hpp"
#include "mover/speeds.hpp"
#include "mover/validate.hpp"

namespace karst::detail {
namespace {

void write_back(const Motion& state, Character& character) {
  character.velocity = state.velocity;
  character.remainder = state.remainder;
  character.ground_speed = state.ground_speed;
  character.ground = state.ground ? state.ground->collider->id : ColliderId{};
  character.ground_material = state.ground ? state.ground->material : no_material;
  character.ground_normal = state.ground ? state.normal : Point{};
  character.ground_velocity = state.ground_velocity;
  character.wall_left = state.wall_left;
  character.wall_right = state.wall_right;
  character.rolling = state.rolling;
  character.thrown = state.thrown;
  character.pushing = state.pushing;
  character.push = state.push;
  character.memory = state.memory;
}

/// See `Space::bias`. One that is not moving sideways goes by its input, and then by the way that its ground faces.
Point bias_of(const Character& character, const CharacterInput& input, Point right) {
  std::int64_t side = component(character.velocity, right);
  if (side == 0) side = input.run != 0 ? input.run : dot(character.ground_normal, right);
  return side < 0 ? Point{1, 1} - scaled(right, 2) : Point{1, 1};
}

/// Steps on the straight outlines if there are any, and on the real ones if not, or if that was not safe.
Result<CharacterEvents> step_among(const Loops* loops, WholeEdgeCache* straight, MoverScratch& scratch,
                                   const WorldState& world, Character& character, const CharacterInput& input) {
  const CharacterOptions& options = character.options;
  const Stance& upright = scratch.upright(options);
  Space space(
      world, {.mask = options.mask, .ignore = options.ignore, .drop = input.drop, .loops = loops, .straight = straight},
      scratch.near, character.hull);
  space.stance = clings(character) ? stance_of(character, upright) : upright;
  space.bias = bias_of(character, input, upright.right);
  // A runner reads the ground around the face that it rests on. In an even notch that is the one that it runs towards.
  if (options.follow_surface) space.stance.favoured_side = -sign(component(character.velocity, space.stance.right));

  Trail trail(scratch.path, character.position);
  scratch.contacts.clear();
  Tick tick(space, trail, character, input, upright, scratch.contacts);
  const std::size_t passed = space.near.passed_count();
  bool is_safe = true;
  if (straight) {
    is_safe = try_straight_tick(tick, scratch.spare_path);
  } else {
    run_real_tick(tick);
  }
  space.near.stop_passing(passed);
  if (space.near.out_of_memory() || trail.out_of_memory() || tick.out_of_memory) return out_of_memory;
  if (!is_safe) return step_among(loops, nullptr, scratch, world, character, input);

  if (options.ignore) mark_own_collider(world, character);
  character.position = trail.position();
  write_back(tick.state, character);
  assert(validate(character));
  return tick.events;
}

}  // namespace

Status prepare(MoverScratch*& scratch, Allocator* allocator, const World& world, const Hull& hull, Point position,
               ColliderId ignore) {
  KARST_TRY(world.status());
  KARST_TRY(hull.status());
  if (ignore.generation != 0 && !world.contains(ignore)) return stale(ignore.generation, "ignore: no such collider");
  if (!in_range(position) || !in_range(position + hull.bounds().min) || !in_range(position + hull.bounds().max))
    return out_of_range(position, "position: the hull reaches the coordinate limit");
  if (!scratch) scratch = create<MoverScratch>(allocator, allocator);
  return scratch ? Status() : out_of_memory;
}

Result<CharacterEvents> step_character(MoverScratch& scratch, const World& world, Character& character,
                                       const CharacterInput& input) {
  const CharacterOptions& options = character.options;
  const WorldState& state = WorldAccess::state(world);
  if (options.loops == 0) return step_among(nullptr, &scratch.whole_edges, scratch, state, character, input);
  const Loops loops(state, character, scratch.upright(options));
  return step_among(&loops, &scratch.whole_edges, scratch, state, character, input);
}

}  // namespace karst::detail
