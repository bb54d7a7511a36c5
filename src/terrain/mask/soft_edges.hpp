// Art that was drawn or flattened on a background blends into it at its edges.
#pragma once

#include "terrain/mask/background.hpp"

namespace karst::detail {

/// If the art is anti-aliased, empties the pixels beside the air that it covers by less than half. Art with hard edges
/// keeps every pixel, however faint. Returns false when memory runs out.
[[nodiscard]] bool trim_soft_edges(const ColorGrid& grid, const Background& background, std::span<MaterialId> pixels,
                                   Allocator* allocator);

}  // namespace karst::detail
