#include "color_map.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "files/failure.hpp"
#include "files/number_text.hpp"

namespace karst::io {
namespace {

constexpr std::uint8_t half = 128;

/// How far a channel may be off: a colour profile or a palette shifts colours by a few levels.
constexpr int slack = 8;
/// How far from a stray pixel the listed colours are sought.
constexpr int stray_reach = 3;

int channel(std::uint32_t rgb, unsigned index) { return static_cast<int>((rgb >> (8 * index)) & 0xffU); }

int difference(std::uint32_t a, std::uint32_t b) {
  int most = 0;
  for (unsigned i = 0; i < 3; ++i) most = std::max(most, std::abs(channel(a, i) - channel(b, i)));
  return most;
}

class ColorMapper {
 public:
  ColorMapper(const Image& image, std::span<const MappedColor> colors) : image_(image), colors_(colors) {}

  MappedPixels map() {
    MappedPixels mapped;
    mapped.pixels.reserve(image_.rgba.size() / 4);
    for (int y = 0; y < image_.height; ++y) {
      for (int x = 0; x < image_.width; ++x) {
        const bool is_opaque = pixel(x, y)[3] >= half;
        const MappedColor* color = is_opaque ? match(rgb_at(x, y)) : nullptr;
        if (is_opaque && !color) {
          color = nearest_around(x, y);
          if (mapped.strays++ == 0) mapped.first_stray = place(x, y) + ", #" + hex_digits(rgb_at(x, y), 6);
        }
        mapped.pixels.push_back(color ? color->material : no_material);
      }
    }
    return mapped;
  }

 private:
  static std::string place(int x, int y) { return '(' + std::to_string(x) + ", " + std::to_string(y) + ")"; }

  [[nodiscard]] const std::uint8_t* pixel(int x, int y) const {
    return &image_.rgba[4 * (static_cast<std::size_t>(y) * image_.width + x)];
  }
  [[nodiscard]] std::uint32_t rgb_at(int x, int y) const {
    const std::uint8_t* p = pixel(x, y);
    return std::uint32_t{p[0]} << 16U | std::uint32_t{p[1]} << 8U | p[2];
  }

  /// The nearest listed colour within the slack, if any. Most pixels are like the one before.
  const MappedColor* match(std::uint32_t rgb) {
    if (rgb == last_rgb_) return last_match_;
    last_rgb_ = rgb;
    last_match_ = nullptr;
    int least = slack + 1;
    for (const MappedColor& color : colors_) {
      if (difference(color.rgb, rgb) >= least) continue;
      least = difference(color.rgb, rgb);
      last_match_ = &color;
    }
    return last_match_;
  }

  /// Of the listed colours around a pixel, the one most like its own. Of two that are as like it, the first in the
  /// list, so that it does not matter on which side each lies.
  const MappedColor* nearest_around(int x, int y) {
    const std::uint32_t rgb = rgb_at(x, y);
    const auto rank = [rgb](const MappedColor* color) { return std::pair(difference(color->rgb, rgb), color); };
    const MappedColor* best = nullptr;
    for (int v = std::max(0, y - stray_reach); v <= std::min(image_.height - 1, y + stray_reach); ++v) {
      for (int u = std::max(0, x - stray_reach); u <= std::min(image_.width - 1, x + stray_reach); ++u) {
        const MappedColor* color = pixel(u, v)[3] < half ? nullptr : match(rgb_at(u, v));
        if (!color) continue;
        if (!best || rank(color) < rank(best)) best = color;
      }
    }
    if (best) return best;
    Where{}.fail("pixel " + place(x, y) + " has the color #" + hex_digits(rgb, 6) +
                 ", which is not listed; give it a material, or null for empty space");
  }

  const Image& image_;
  std::span<const MappedColor> colors_;
  std::uint32_t last_rgb_ = UINT32_MAX;
  const MappedColor* last_match_ = nullptr;
};

}  // namespace

MappedPixels map_colors(const Image& image, std::span<const MappedColor> colors) {
  return ColorMapper(image, colors).map();
}

}  // namespace karst::io
