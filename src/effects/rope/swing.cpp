// A character on a rope. The rope only chooses the velocity. The mover does the moving, so the character meets the
// world as it always does, and the rope's end then follows the way that it took.
#include <algorithm>

#include "core/errors.hpp"
#include "effects/rope/haul.hpp"
#include "effects/rope/tension.hpp"
#include "karst/point_maths.hpp"
#include "karst/rope.hpp"
#include "mover/validate.hpp"
#include "query/spatial/boxes.hpp"

namespace karst {
namespace {

/// By how much rounding may leave a taut rope too long. That is no pull.
constexpr Length rounding = units(4);

/// The velocity that gravity and the run input would give a character in this tick, with no rope.
Velocity unrestrained_velocity(const Character& character, const CharacterInput& input) {
  const CharacterOptions& options = character.options;
  constexpr std::int64_t gravities_per_push = 5;
  const Speed push(options.gravity.fine * std::clamp(input.run, -100, 100) / (100 * gravities_per_push));
  const Speed fall = options.up == Up::negative_y || options.up == Up::negative_x ? options.gravity : -options.gravity;
  const Velocity own = character.velocity;
  const bool upright = options.up == Up::negative_y || options.up == Up::positive_y;
  return upright ? Velocity{own.x + push, own.y + fall} : Velocity{own.x + fall, own.y + push};
}

/// A step at just that velocity, with all that would change it switched off.
Result<CharacterEvents> step_at(Mover& mover, const World& world, Character& character, Velocity velocity, bool drop) {
  const CharacterOptions own = character.options;
  CharacterOptions& options = character.options;
  options.gravity = options.ground_acceleration = options.air_acceleration = {};
  options.max_fall_speed = options.release_speed = max_speed;
  options.follow_surface = options.follow_surface && !character.grounded();
  character.velocity = velocity;
  const Result<CharacterEvents> events = mover.step(world, character, {.drop = drop});
  options = own;
  return events;
}

/// A step in the air, at the velocity of a rope that is being reeled in. Getting past an overhang may take some of that
/// rope out again, which is added to its `length`, so that no pull builds up.
Result<CharacterEvents> step_hauled(Mover& mover, const World& world, Character& character, Velocity velocity,
                                    bool drop, std::span<const Point> line, Length& length) {
  const Character before = character;
  const Result<CharacterEvents> events = step_at(mover, world, character, velocity, drop);
  if (!events || character.grounded()) return events;
  const Point pull{units(velocity.x.fine / Speed::per_unit), units(velocity.y.fine / Speed::per_unit)};
  const Result<std::optional<Point>> way = detail::way_past_overhang(mover, world, before, line, pull, drop);
  KARST_TRY(way);
  if (!*way) return events;

  character = before;
  Result<CharacterEvents> slid = step_at(mover, world, character, {units((*way)->x), units((*way)->y)}, drop);
  KARST_TRY(slid);
  const Point arm = line.back() - line[line.size() - 2];
  length += std::max(length_of(arm + (character.position - before.position)) - length_of(arm), Length());
  slid->hit_ceiling = events->hit_ceiling;
  slid->impact_speed = events->impact_speed;
  return slid;
}

/// One tick of a character at the end of a line.
Result<CharacterEvents> step_on_line(Mover& mover, const World& world, Character& character,
                                     const CharacterInput& input, std::span<const Point> line, Length& length) {
  const auto step_held = [&](Velocity wanted) {
    return step_at(mover, world, character, detail::restrain_end(line, length, wanted), input.drop);
  };
  if (!character.grounded() && !character.options.top_down) {
    const Velocity wanted = unrestrained_velocity(character, input);
    if (detail::length_along(line) <= length + rounding) return step_held(wanted);
    return step_hauled(mover, world, character, detail::restrain_end(line, length, wanted), input.drop, line, length);
  }

  Character walker = character;
  const Result<CharacterEvents> walked = mover.step(world, walker, input);
  KARST_TRY(walked);
  const Point way = walker.position - character.position;
  const Velocity walk{units(way.x), units(way.y)};
  if (detail::restrain_end(line, length + rounding, walk) == walk) {
    character = walker;
    return walked;
  }
  // A walk stops at the end of the rope, which would otherwise swing it off its feet again and again.
  Result<CharacterEvents> held = step_held(walker.grounded() ? Velocity{} : walker.velocity);
  held->jumped = walked->jumped;
  return held;
}

}  // namespace

Point grip_of(const Character& character) {
  return detail::saturated_sum(character.position, detail::middle(character.hull.bounds()));
}

Result<SwingEvents> Rope::swing(Mover& mover, const World& world, const TerrainView& terrain, Character& character,
                                const CharacterInput& input) {
  KARST_TRY(status());
  KARST_TRY(terrain.status());
  KARST_TRY(detail::validate(character));
  if (!in_range(grip_of(character)))
    return detail::out_of_range(character.position, "character: it lies beyond the coordinate limit");
  State state = state_;
  Result<RopeEvents> rope = attached() ? begin_draft(terrain, state) : RopeEvents{};
  KARST_TRY(rope);

  Character moved = character;
  if (rope->let_go && !moved.grounded()) KARST_TRY(throw_character(moved, moved.velocity));
  const bool holds = attached() && !rope->let_go;
  if (holds) KARST_TRY(lead_draft(terrain, grip_of(moved)));
  const Result<CharacterEvents> events =
      holds ? step_on_line(mover, world, moved, input, draft_, state.length) : mover.step(world, moved, input);
  KARST_TRY(events);
  for (const Point corner : holds ? mover.path() : std::span<const Point>()) {
    const Result<bool> blocked = lead_draft(terrain, corner + detail::middle(moved.hull.bounds()));
    KARST_TRY(blocked);
    rope->blocked = *blocked;
  }
  if (attached()) keep_draft(state, *rope);
  character = moved;
  return SwingEvents{*events, *rope};
}

}  // namespace karst
