// Images whose colours stand for materials.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "karst/io/image.hpp"
#include "karst/material.hpp"

namespace karst::io {

struct MappedColor {
  std::uint32_t rgb = 0;
  MaterialId material = no_material;
};

struct MappedPixels {
  std::vector<MaterialId> pixels;
  /// How many had a colour that is not listed, and the place and colour of the first.
  std::size_t strays = 0;
  std::string first_stray;
};

/// The material of each pixel's colour, where its alpha is at least half. A colour that is almost a listed one passes
/// for it. Any other is a stray, and takes the nearest of the listed colours within 3 pixels. Throws `Failure` for a
/// stray that has none so near.
MappedPixels map_colors(const Image& image, std::span<const MappedColor> colors);

}  // namespace karst::io
