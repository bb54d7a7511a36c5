// Finding the flat colour behind the art of an opaque image. It looks at a bounded number of pixels.
#pragma once

#include "terrain/mask/color_grid.hpp"

namespace karst::detail {

struct Background {
  Rgb color = 0;
  /// The contrast up to which a pixel has that colour. It is 0 unless the background is grainy, so that even the
  /// darkest ground differs from black.
  int tolerance = 0;

  [[nodiscard]] bool matches(Rgb pixel) const { return pixel == color || contrast(pixel, color) <= tolerance; }
};

/// The background of a colour that the caller names.
Background named_background(const ColorGrid& grid, Rgb color);

/// Fails with `invalid_argument` if the image has none, and with `out_of_memory`.
Result<Background> find_background(const ColorGrid& grid, Allocator* allocator);

}  // namespace karst::detail
