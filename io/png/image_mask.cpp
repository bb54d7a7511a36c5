#include "image_mask.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "files/failure.hpp"
#include "files/number_text.hpp"

namespace karst::io {
namespace {

constexpr std::uint8_t half = 128;

/// How far a channel may be off: a colour profile or a palette shifts colours by a few levels.
constexpr int slack = 8;
/// How far from a blended pixel the colours that it blends are sought.
constexpr int blend_reach = 3;

int channel(std::uint32_t rgb, unsigned index) { return static_cast<int>((rgb >> (8 * index)) & 0xffU); }

int difference(std::uint32_t a, std::uint32_t b) {
  int most = 0;
  for (unsigned i = 0; i < 3; ++i) most = std::max(most, std::abs(channel(a, i) - channel(b, i)));
  return most;
}

class ColorMapper {
 public:
  ColorMapper(const Image& image, std::span<const MappedColor> colors) : image_(image), colors_(colors) {}

  MaterialId material_at(int x, int y) {
    if (pixel(x, y)[3] < half) return no_material;
    const MappedColor* color = match(rgb_at(x, y));
    return (color ? color : unblend(x, y))->material;
  }

 private:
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

  /// For a pixel on a soft edge, the nearest of the listed colours around it. Each of its channels lies between theirs.
  const MappedColor* unblend(int x, int y) {
    const std::uint32_t rgb = rgb_at(x, y);
    const MappedColor* best = nullptr;
    std::array<bool, 3> reached_from_below{};
    std::array<bool, 3> reached_from_above{};
    for (int v = std::max(0, y - blend_reach); v <= std::min(image_.height - 1, y + blend_reach); ++v) {
      for (int u = std::max(0, x - blend_reach); u <= std::min(image_.width - 1, x + blend_reach); ++u) {
        const MappedColor* color = pixel(u, v)[3] < half ? nullptr : match(rgb_at(u, v));
        if (!color) continue;
        if (!best || difference(color->rgb, rgb) < difference(best->rgb, rgb)) best = color;
        for (unsigned i = 0; i < 3; ++i) {
          reached_from_below[i] |= channel(color->rgb, i) <= channel(rgb, i) + slack;
          reached_from_above[i] |= channel(color->rgb, i) >= channel(rgb, i) - slack;
        }
      }
    }
    constexpr std::array all{true, true, true};
    if (reached_from_below == all && reached_from_above == all) return best;
    Where{}.fail("pixel (" + std::to_string(x) + ", " + std::to_string(y) + ") has the color #" + hex_digits(rgb, 6) +
                 ", which is not listed; give it a material, or null for empty space");
  }

  const Image& image_;
  std::span<const MappedColor> colors_;
  std::uint32_t last_rgb_ = UINT32_MAX;
  const MappedColor* last_match_ = nullptr;
};

}  // namespace

std::vector<MaterialId> solid_pixels(const Image& image, MaterialId material) {
  const std::size_t count = image.rgba.size() / 4;
  std::vector<MaterialId> solid(count);
  // Plain pointers and no branches, so that the compiler uses vector lanes.
  const std::uint8_t* in = image.rgba.data();
  MaterialId* out = solid.data();
  std::uint8_t common_alpha = 0xff;
  for (std::size_t i = 0; i < count; ++i) {
    common_alpha &= in[4 * i + 3];
    out[i] = in[4 * i + 3] >= half ? material : no_material;
  }
  if (common_alpha < half) return solid;
  for (std::size_t i = 0; i < count; ++i) {
    // The weights of ITU-R BT.601, in 256ths.
    const auto luma = static_cast<std::uint16_t>(77 * in[4 * i] + 150 * in[4 * i + 1] + 29 * in[4 * i + 2]);
    out[i] = luma >= 255 * half ? material : no_material;
  }
  return solid;
}

std::vector<MaterialId> mapped_pixels(const Image& image, std::span<const MappedColor> colors) {
  ColorMapper mapper(image, colors);
  std::vector<MaterialId> materials;
  materials.reserve(image.rgba.size() / 4);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) materials.push_back(mapper.material_at(x, y));
  }
  return materials;
}

}  // namespace karst::io
