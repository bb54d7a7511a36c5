// One tick of a character. It lets the colliders carry and push the hull (carry/), lets the character move itself in
// its mode (modes/), and then notes what it touches. It does so on the terrains' straight outlines (straight/), and
// only if the hull cannot follow that is the tick run again on the real ones.
#pragma once

#include "mover/ground/walk.hpp"
#include "mover/validate.hpp"

namespace karst::detail {

constexpr Point axis_of(Up up) {
  const std::int32_t side = up == Up::negative_y || up == Up::negative_x ? -1 : 1;
  return up == Up::negative_y || up == Up::positive_y ? Point{0, side} : Point{side, 0};
}

inline Stance upright_stance(const CharacterOptions& options) {
  return {axis_of(options.up), options.max_slope, options.climb};
}

/// Whether it is a runner on a surface that is too steep to stand on.
constexpr bool clings(const Character& character) {
  return character.memory.cling != Point{} && character.options.follow_surface && character.grounded();
}

/// Upright, unless it clings.
Stance stance_of(const Character& character, const Stance& upright);

/// The part of a character that a tick changes, apart from its position. The fields are those of `Character`.
struct Motion {
  Motion() = default;
  explicit Motion(const Character& character)
      : velocity(character.velocity),
        remainder(character.remainder),
        ground_speed(character.ground_speed),
        rolling(character.rolling),
        thrown(character.thrown),
        memory(character.memory) {}

  Velocity velocity;
  Velocity remainder;
  Speed ground_speed;
  bool rolling = false;
  bool thrown = false;
  CharacterMemory memory;

  /// What it stands on, and the normal that it goes by.
  std::optional<Face> ground;
  Point normal;
  Velocity ground_velocity;
  bool wall_left = false;
  bool wall_right = false;
  ColliderId pushing;
  Velocity push;
};

/// What the stages of a tick share. They leave the character itself alone, so that a failed call changes nothing.
struct Tick {
  Tick(Space& its_space, Trail& its_trail, const Character& its_character, const CharacterInput& its_input,
       const Stance& upright_stance, Array<CharacterContact>& contact_list)
      : space(its_space),
        trail(its_trail),
        character(its_character),
        options(its_character.options),
        input(its_input),
        upright(upright_stance),
        contacts(contact_list),
        state(its_character),
        knows_surfaces(has_surfaces(its_character.options)) {}

  Space& space;
  Trail& trail;
  const Character& character;
  const CharacterOptions& options;
  const CharacterInput& input;
  const Stance& upright;
  Array<CharacterContact>& contacts;
  Motion state;
  /// Whether any of `options.surfaces` is in use.
  bool knows_surfaces;
  CharacterEvents events;

  /// How far its ground has carried it in this tick, and how far other colliders have pushed it.
  Point carried;
  Point shove;
  /// Whether it has been left in a fellow there, which it then passes through. See carry/fellows.hpp.
  bool is_in_fellow_above = false;
  bool is_in_fellow_below = false;
  /// The velocity at which it tried to move, before anything stopped it.
  Velocity attempt;
  /// The wall that has stopped its walk, if it is still against that.
  std::optional<Face> wall;
  bool out_of_memory = false;
};

/// Runs all stages, from a space that shows straight outlines and is in the `stance_of` the character. Says whether
/// that gave a way which is safe on the real outlines; a crush does not. `spare` is scratch memory.
bool try_straight_tick(Tick& tick, Array<Point>& spare);
/// The same in a space that shows real outlines, which always gives a result.
void run_real_tick(Tick& tick);

}  // namespace karst::detail
