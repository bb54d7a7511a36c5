// Pixels to trace, and a judge of the outlines that come of them.
#pragma once

#include <string>
#include <vector>

#include "karst/mask.hpp"
#include "support/random.hpp"

namespace karst::test {

struct Picture {
  /// The material of each pixel is paint(x, y).
  template <class Paint>
  Picture(std::int32_t columns, std::int32_t rows, Paint paint) : width(columns), height(rows) {
    for (std::int32_t y = 0; y < rows; ++y) {
      for (std::int32_t x = 0; x < columns; ++x) pixels.push_back(static_cast<MaterialId>(paint(x, y)));
    }
  }

  [[nodiscard]] MaterialId at(std::int32_t x, std::int32_t y) const {
    return x < 0 || y < 0 || x >= width || y >= height ? no_material : pixels[y * width + x];
  }
  [[nodiscard]] Mask mask() const { return {pixels, width, height}; }

  std::int32_t width;
  std::int32_t height;
  std::vector<MaterialId> pixels;
};

/// Discs and bars on top of each other, under a sprinkling of noise.
Picture any_picture(Random& random, int materials);

/// The first way in which a shape is not a valid outline within one pixel of that of a material's pixels, or "".
std::string outline_fault(const Picture& picture, MaterialId material, const Shape& shape);

}  // namespace karst::test
