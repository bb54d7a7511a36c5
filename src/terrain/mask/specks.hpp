// Pixels inside the art that happen to have the background's colour: shadows, outlines and dithering.
#pragma once

#include "terrain/mask/color_grid.hpp"

namespace karst::detail {

/// Fills each connected piece of air in which no square of `room` pixels fits, unless it opens widely on the image's
/// border. If no air is that roomy, nothing is filled. Returns false when memory runs out.
[[nodiscard]] bool fill_specks(const ColorGrid& grid, std::int32_t room, MaterialId material,
                               std::span<MaterialId> pixels, Allocator* allocator);

}  // namespace karst::detail
