// Sums on points that give the same bits everywhere, and numbers by chance that do too: what a game in lockstep uses
// in place of floats. `length_of`, `angle_of` and `polar` are in transform.hpp.
//
// Any point is allowed. Results are rounded to the nearest unit with halves away from zero, so that mirrored arguments
// give mirrored results, and those beyond what a `Point` holds saturate.
#pragma once

#include <cstdint>

#include "karst/transform.hpp"

namespace karst {

Length distance_between(Point a, Point b);

/// The displacement times a ratio; (0, 0) if the denominator is zero.
Point scaled_by(Point displacement, Ratio factor);

/// The displacement of a length in the same direction, to within a unit; (0, 0) if there is no direction.
/// A length of `units(trig_one)` gives a unit vector like `Normal::unit`.
Point with_length(Point direction, Length length);

/// The displacement after a bounce off a surface with that normal, of any length. A normal of (0, 0) changes nothing.
Point reflected(Point displacement, Point normal);

/// The point a part of the way from `from` to `to`. The part may lie outside 0 to 1; a denominator of zero gives
/// `from`.
Point interpolated(Point from, Point to, Ratio part);

/// Numbers by chance: SplitMix64. It is a plain value, so a snapshot is a copy. It is not for secrets.
/// Draw one number in each statement, since compilers differ in the order in which they work out arguments.
struct SeededRandom {
  /// The seed, at first. Any value will do.
  std::uint64_t state = 0;

  /// From `low` to `high`, both included and all equally likely. If `high` is less, it is `low`.
  std::int32_t between(std::int32_t low, std::int32_t high);
  Length between(Length low, Length high) { return units(between(low.units(), high.units())); }
  Angle angle() { return {static_cast<std::uint32_t>(between(INT32_MIN, INT32_MAX))}; }

  friend constexpr bool operator==(SeededRandom, SeededRandom) = default;
};

}  // namespace karst
