// Which pixels of an image are ground, and of what. Each result has one material for each pixel.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "karst/io/image.hpp"
#include "karst/mask.hpp"

namespace karst::io {

/// `material` where the alpha is at least half or, if it is so everywhere, where the luma is.
std::vector<MaterialId> solid_pixels(const Image& image, MaterialId material);

inline Mask as_mask(std::span<const MaterialId> pixels, const Image& image, Point at) {
  return {.pixels = pixels, .width = image.width, .height = image.height, .position = at};
}

struct MappedColor {
  std::uint32_t rgb = 0;
  MaterialId material = no_material;
};

/// The material of each pixel's colour, where its alpha is at least half. A colour that is not listed passes for the
/// nearest listed one if it is almost that, or is a blend of those around it; otherwise this throws `Failure`.
std::vector<MaterialId> mapped_pixels(const Image& image, std::span<const MappedColor> colors);

}  // namespace karst::io
