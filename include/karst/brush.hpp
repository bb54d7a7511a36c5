// Ready-made shapes, and shapes made from others. `polygon` and `polygons` in boolean.hpp make the rest.
//
// Each call fails with `invalid_argument` for a negative size, `out_of_range` if a corner would reach the
// coordinate limit, or `out_of_memory`. A size of zero gives the empty shape. Any thread may call them.
// A rectangle, and a circle or capsule of up to 256 sides, costs one allocation and no boolean.
#pragma once

#include "karst/shape.hpp"

namespace karst {

inline constexpr int max_sides = 1 << 16;

/// As a number of sides: enough of them to stay within 1/4 px of the true circle.
inline constexpr int smooth = 0;

Result<Shape> rect(Point corner, Point size, Allocator* allocator = nullptr);

/// The polygon whose corner k lies k/sides of a turn from +x. `sides` is `smooth`, or 3 to `max_sides`.
/// Corners are rounded to the grid, and those that then lie flat or dent it are left out, so it is always convex.
Result<Shape> circle(Point centre, Length radius, int sides = smooth, Allocator* allocator = nullptr);

/// The convex hull of two such circles. Its corners are theirs, so capsules that share an end leave no gap.
Result<Shape> capsule(Point from, Point to, Length radius, int sides = smooth, Allocator* allocator = nullptr);

/// The least convex shape that holds the points; empty if they lie in a line. The error's index names a point.
Result<Shape> convex_hull(ListView<Point> points, Allocator* allocator = nullptr);

/// All that a shape covers while it moves from the offset `from` to the offset `to`. For a convex shape it is
/// exact and takes linear time; for any other it costs, rounds and fails as `boolean` does.
Result<Shape> sweep(ShapeArg shape, Point from, Point to, Allocator* allocator = nullptr);

/// How far the tip of a miter may lie from its corner, in multiples of the distance.
inline constexpr int miter_limit = 4;

/// What closes the gap where two moved edges part.
enum class Join : std::uint8_t {
  round,  ///< An arc, within 1/4 px.
  miter,  ///< The edges go on until they meet. Past `miter_limit`, at corners under 29°, it is a bevel.
  bevel,  ///< A straight cut.
};

/// The shape grown by a distance, or shrunk by a negative one. Holes close and necks part as they should.
/// Edges along the axes move exactly. It costs, rounds and fails as `boolean` does on the moved edges, which must be
/// in range too. Teeth much finer than the distance cross many others, and so cost more. A dense curve that is
/// moved as far as its centre is first thinned, within 1/16 px.
Result<Shape> offset(ShapeArg shape, Length distance, Join join = Join::round, Allocator* allocator = nullptr);

}  // namespace karst
