// Union, intersection, difference and xor of any integer polygons.
#pragma once

#include <cstdint>
#include <span>

#include "karst/shape.hpp"

namespace karst {

enum class BooleanOp : std::uint8_t { unite, intersect, subtract, exclusive_or };

/// Which winding numbers count as inside. A ring of positive area winds +1.
enum class FillRule : std::uint8_t { even_odd, non_zero, positive, negative };

/// A closed ring as the caller has it. It may cross itself, repeat points, run either way or be empty.
using Path = std::span<const Point>;

/// The most input points, and the most crossings, that one operation takes.
inline constexpr std::size_t max_boolean_size = std::size_t{1} << 24U;

/// Fills each operand by the rule and combines them. Crossings are rounded to the grid, which moves an edge by
/// at most 0.71 unit and never makes edges cross. An edge that passes no rounded crossing does not move.
///
/// Fails with `out_of_range` (the index counts rings, the subject's first), `too_large` or `out_of_memory`.
/// Costs about n log n in the edges and crossings. Any thread may call it.
Result<Shape> boolean(BooleanOp op, std::span<const Path> subject, std::span<const Path> clip,
                      FillRule rule = FillRule::even_odd, Allocator* allocator = nullptr);
Result<Shape> boolean(BooleanOp op, ShapeArg subject, ShapeArg clip, Allocator* allocator = nullptr);

/// The region that one ring, or several, enclose under a fill rule. Fails as `boolean` does.
Result<Shape> polygon(ListView<Point> ring, FillRule rule = FillRule::even_odd, Allocator* allocator = nullptr);
Result<Shape> polygons(std::span<const Path> rings, FillRule rule = FillRule::even_odd, Allocator* allocator = nullptr);

}  // namespace karst
