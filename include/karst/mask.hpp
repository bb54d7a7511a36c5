// Ground from a picture: pixels traced to smooth slopes and not staircases.
//
// What the outline of a mask keeps to, in the mask's own pixels:
//  - It stays within one pixel of the pixels' own outline, and that within one pixel of it.
//  - Rectangles, long level and upright edges, their square corners, and the mask's border are exact.
//  - No wall, gap, speck or hole is lost. A thin diagonal line of pixels stays in one piece.
//  - Materials share their borders exactly.
//
// Each call fails with `invalid_argument` for a mask that breaks the rules of its fields, `out_of_range` if the mask
// reaches the coordinate limit, `too_large` (see `max_mask_runs`) or `out_of_memory`. It reads the pixels a word at a
// time, and otherwise costs about the length of the outline.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "karst/terrain.hpp"

namespace karst {

inline constexpr std::int32_t max_mask_side = 1 << 20;

/// The most level stretches that the pixels' own outline may have; a lone pixel has two. A painted map has some tens
/// of thousands. Noise beyond this is refused before anything is allocated.
inline constexpr std::int64_t max_mask_runs = 1 << 21;

/// A view of the caller's pixels. Pixel (i, j) covers the square from (i, j) to (i + 1, j + 1).
struct Mask {
  /// Row after row, one material each, with `no_material` for empty space.
  std::span<const MaterialId> pixels;
  std::int32_t width = 0;   ///< 0 to `max_mask_side`.
  std::int32_t height = 0;  ///< 0 to `max_mask_side`.
  /// From the start of one row to the next: at least `width`, or 0 for exactly that.
  std::size_t stride = 0;
  /// Where the corner (0, 0) lies.
  Point position;
  /// The side of a pixel: at least 1/2 px.
  Length pixel_size = px(1);
};

/// The outline of all pixels that are not empty, whatever their material. A mirrored mask gives the mirrored outline.
/// Any thread may call it.
Result<Shape> trace_mask(const Mask& mask, Allocator* allocator = nullptr);

/// One `place` edit for each material in the mask, by ascending id. Any thread may call it.
Result<Array<Edit>> mask_edits(const Mask& mask, Allocator* allocator = nullptr);

/// Gives those edits to `apply_unsnapped`, and also fails as that does. Ground under the empty pixels stays.
Result<EditReport> place_mask(Terrain& terrain, const Mask& mask, const TaskRunner* tasks = nullptr);

}  // namespace karst
