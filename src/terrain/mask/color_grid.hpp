// An image as the rules that tell ground from air see it. Points here count pixels.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "karst/image_mask.hpp"

namespace karst::detail {

/// 0xRRGGBB.
using Rgb = std::uint32_t;

inline constexpr std::array<Point, 4> pixel_steps{Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}};

constexpr int channel(Rgb color, unsigned index) { return static_cast<int>(color >> (8 * index) & 0xffU); }

/// The largest difference in any channel, from 0 to 255.
inline int contrast(Rgb a, Rgb b) {
  const auto in = [&](unsigned index) { return std::abs(channel(a, index) - channel(b, index)); };
  return std::max(in(0), std::max(in(1), in(2)));
}

/// Whether art is likely to use the colour for its shadows and outlines.
inline bool is_dark(Rgb color) { return contrast(color, 0) <= 32; }

class ColorGrid {
 public:
  /// The image is valid, and has at least one pixel.
  explicit ColorGrid(const ImageView& image) : image_(image) {}

  [[nodiscard]] std::int32_t width() const { return image_.width; }
  [[nodiscard]] std::int32_t height() const { return image_.height; }
  [[nodiscard]] bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < width() && p.y < height(); }
  [[nodiscard]] std::size_t index(Point p) const {
    return static_cast<std::size_t>(p.y) * static_cast<std::size_t>(width()) + static_cast<std::size_t>(p.x);
  }

  [[nodiscard]] Rgb at(std::size_t index) const {
    const std::uint8_t* pixel = image_.rgba.data() + 4 * index;
    return Rgb{pixel[0]} << 16U | Rgb{pixel[1]} << 8U | pixel[2];
  }
  /// Beyond the border, the nearest pixel.
  [[nodiscard]] Rgb at(Point p) const {
    return at(index(Point{std::clamp(p.x, 0, width() - 1), std::clamp(p.y, 0, height() - 1)}));
  }

 private:
  ImageView image_;
};

}  // namespace karst::detail
