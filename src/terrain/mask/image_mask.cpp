// Chooses the rule by which an image is read, and applies it.
#include "karst/image_mask.hpp"

#include <cassert>

#include "core/errors.hpp"
#include "terrain/mask/background.hpp"
#include "terrain/mask/sides.hpp"
#include "terrain/mask/soft_edges.hpp"
#include "terrain/mask/specks.hpp"

namespace karst {
namespace detail {
namespace {

constexpr std::uint8_t half_level = 128;
constexpr Length tile_sized = px(4);

Status check_image(const ImageView& image, const ImageOptions& options) {
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  KARST_TRY(check_sides(image.width, image.height, "the image's width or height is not from 0 to 1048576"));
  if (image.rgba.size() != std::uint64_t{4} * static_cast<std::uint64_t>(image.width) * image.height) {
    return Error{invalid, "the image does not have four bytes for each pixel of its width and height"};
  }
  if (options.material == no_material) return Error{invalid, material_is_none};
  if (options.empty != 0 && (options.empty & 0xffU) != 0xff) {
    return Error{invalid, "empty must be an opaque color, as 0xRRGGBBFF"};
  }
  return {};
}

bool has_transparency(const ImageView& image) {
  for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
    if (image.rgba[i] < half_level) return true;
  }
  return false;
}

/// A conversion between colour spaces tints a grey by a few levels, and a light one the most.
bool is_all_grey(const ImageView& image) {
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    const std::uint8_t* pixel = image.rgba.data() + i;
    const int most = std::max(pixel[0], std::max(pixel[1], pixel[2]));
    if (most - std::min(pixel[0], std::min(pixel[1], pixel[2])) > 1 + most / 40) return false;
  }
  return true;
}

void read_by_alpha(const ImageView& image, MaterialId material, std::span<MaterialId> pixels) {
  const std::uint8_t* in = image.rgba.data();
  MaterialId* out = pixels.data();
  for (std::size_t i = 0; i < pixels.size(); ++i) out[i] = in[4 * i + 3] >= half_level ? material : no_material;
}

void read_by_brightness(const ImageView& image, MaterialId material, std::span<MaterialId> pixels) {
  const std::uint8_t* in = image.rgba.data();
  MaterialId* out = pixels.data();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    // The weights of ITU-R BT.601, in 256ths.
    const auto luma = static_cast<std::uint16_t>(77 * in[4 * i] + 150 * in[4 * i + 1] + 29 * in[4 * i + 2]);
    out[i] = luma >= 255 * half_level ? material : no_material;
  }
}

/// A mask has its air at the top. Paper is white there, and has something darker on it, if only a pale pencil line.
bool looks_like_ink(const ImageView& image, std::span<const MaterialId> pixels) {
  constexpr int visible_contrast = 32;
  const auto dark_at_top = std::count(pixels.begin(), pixels.begin() + image.width, no_material);
  if (2 * dark_at_top >= image.width) return false;
  std::uint8_t darkest = 255;
  std::uint8_t lightest = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    darkest = std::min(darkest, image.rgba[4 * i]);
    lightest = std::max(lightest, image.rgba[4 * i]);
  }
  return darkest < half_level || lightest - darkest >= visible_contrast;
}

/// Empties the background among pixels that are ground so far. Returns false when memory runs out.
bool remove_background(const ColorGrid& grid, const Background& background, const ImageOptions& options,
                       Array<MaterialId>& pixels) {
  MaterialId* out = pixels.data();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Rgb color = grid.at(i);
    if (color == background.color || (background.tolerance > 0 && background.matches(color))) out[i] = no_material;
  }
  if (options.pixel_size >= tile_sized) return true;
  // Art is full of black shadows and outlines. Any other colour turns up in it only by chance.
  const std::int32_t room = is_dark(background.color) ? 4 : 2;
  return fill_specks(grid, room, options.material, pixels, pixels.allocator()) &&
         trim_soft_edges(grid, background, pixels, pixels.allocator());
}

}  // namespace
}  // namespace detail

Result<ImageMask> mask_from_image(const ImageView& image, const ImageOptions& options, Allocator* allocator) {
  using namespace detail;
  KARST_TRY(check_image(image, options));
  ImageMask result{.pixels = Array<MaterialId>(allocator)};
  Array<MaterialId>& pixels = result.pixels;
  if (!pixels.resize_for_overwrite(image.rgba.size() / 4)) return out_of_memory;
  result.mask = {pixels, image.width, image.height, 0, options.position, options.pixel_size};

  if (pixels.empty() || (options.empty == 0 && has_transparency(image))) {
    read_by_alpha(image, options.material, pixels);
  } else if (options.empty == 0 && is_all_grey(image)) {
    result.rule = ImageRule::brightness;
    read_by_brightness(image, options.material, pixels);
    result.looks_like_ink = looks_like_ink(image, pixels);
  } else {
    const ColorGrid grid(image);
    const Result<Background> background =
        options.empty != 0 ? named_background(grid, options.empty >> 8U) : find_background(grid, allocator);
    KARST_TRY(background);
    result.rule = ImageRule::background;
    result.background = background->color << 8U | 0xffU;
    std::fill(pixels.begin(), pixels.end(), options.material);
    if (!remove_background(grid, *background, options, pixels)) return out_of_memory;
    // Transparent pixels are air beside an `empty`, and are never taken for specks.
    for (std::size_t i = 0; options.empty != 0 && i < pixels.size(); ++i) {
      if (image.rgba[4 * i + 3] < half_level) pixels[i] = no_material;
    }
  }
  assert(std::all_of(pixels.begin(), pixels.end(),
                     [&](MaterialId id) { return id == no_material || id == options.material; }));
  return result;
}

}  // namespace karst
