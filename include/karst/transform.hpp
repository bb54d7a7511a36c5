// Moving, turning, mirroring and scaling, with integer maths that gives the same bits everywhere.
#pragma once

#include <cstdint>

#include "karst/shape.hpp"

namespace karst {

/// The value of 1 in what `sine` and `cosine` return.
inline constexpr std::int32_t trig_one = 1 << 30;

/// Within 10^-9 of the true value, exact at multiples of a quarter turn, and exactly symmetric.
std::int32_t sine(Angle angle);
std::int32_t cosine(Angle angle);

/// The direction of a displacement, within 2^-32 of a turn and exact along the axes and diagonals; zero for (0, 0).
Angle angle_of(Point direction);

/// The length of a displacement, rounded to the nearest unit.
Length length_of(Point displacement);

/// The displacement of a length in a direction. Each coordinate is rounded, and mirrored angles give mirrored points.
Point polar(Length length, Angle angle);

/// Where a local frame lies in the world: x is negated if `mirrored`, then it is turned, then moved.
struct Pose {
  Point position;
  Angle angle;
  bool mirrored = false;

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
  friend void mark_failed(Pose& pose, const Error& cause) { mark_failed(pose.position, cause); }
};

/// A point in the other frame, rounded to the nearest unit. Exact at multiples of a quarter turn.
/// A result beyond what a `Point` holds saturates.
Point to_world(const Pose& pose, Point local);
Point to_local(const Pose& pose, Point world);

struct Ratio {
  std::int32_t numerator = 1;
  std::int32_t denominator = 1;
};

/// The shape with each corner moved and rounded, and made valid again where rounding folded it.
/// A convex shape stays convex. That, and a plain move of any shape, needs no boolean; all else costs one.
/// `scale` is about the origin, and a negative factor mirrors.
/// They fail with `out_of_range`, `out_of_memory`, or `invalid_argument` for a denominator that is not positive.
Result<Shape> transform(ShapeArg shape, const Pose& pose, Allocator* allocator = nullptr);
Result<Shape> scale(ShapeArg shape, Ratio x, Ratio y, Allocator* allocator = nullptr);

}  // namespace karst
