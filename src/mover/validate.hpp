// The checks on what a caller hands to a `Mover`.
#pragma once

#include "karst/character.hpp"

namespace karst::detail {

/// The most that `CharacterMemory::nudge` can be, in x and in y. In a narrow wedge, a bend of a unit makes many.
inline constexpr std::int32_t most_nudge = units_per_pixel / 4;

/// Whether a length is from 0 to `max_hull_reach`.
constexpr bool is_reach(Length length) { return length >= Length{} && length <= max_hull_reach; }

constexpr bool within(Speed speed, Speed most) { return speed >= -most && speed <= most; }
constexpr bool within(Velocity velocity, Speed most) { return within(velocity.x, most) && within(velocity.y, most); }

/// Whether any entry of `surfaces` is in use. Most characters have none, and are spared looking through them.
inline bool has_surfaces(const CharacterOptions& options) {
  std::uint32_t used = 0;
  for (const Surface& surface : options.surfaces) used |= surface.material | surface.collider.generation;
  return used != 0;
}

/// Checks every field that has a range, apart from the position, whose range depends on the hull. Any id will do, and
/// so will anything in an unused entry of `surfaces`.
Status validate(const Character& character);
Status validate(const CharacterInput& input);

}  // namespace karst::detail
