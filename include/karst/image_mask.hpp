// Which pixels of a coloured image are ground. docs/masks.md shows each rule at work.
#pragma once

#include <cstdint>
#include <span>

#include "karst/mask.hpp"

namespace karst {

/// A view of the caller's image.
struct ImageView {
  /// Red, green, blue and alpha for each pixel, not premultiplied, in rows from the top and with no padding.
  std::span<const std::uint8_t> rgba;
  std::int32_t width = 0;   ///< 0 to `max_mask_side`.
  std::int32_t height = 0;  ///< 0 to `max_mask_side`.
};

struct ImageOptions {
  /// What the ground is made of.
  MaterialId material = default_material;
  /// The colour that is air, as an opaque 0xRRGGBBAA, or 0 to let the image decide.
  std::uint32_t empty = 0;
  /// These two pass on to the mask. From a pixel size of 4 px, every pixel counts as a tile: no edge is taken for soft,
  /// and no hole for a speck.
  Point position;
  Length pixel_size = px(1);
};

/// How ground was told from air.
enum class ImageRule : std::uint8_t {
  alpha,       ///< Some pixel's alpha is below half. Those pixels are air.
  background,  ///< The image has colours, or `empty` was given. One colour is air, and all else is ground.
  brightness,  ///< The image is opaque and of greys alone. A pixel is ground if it is at least half white.
};

struct ImageMask {
  /// For `place_mask` and the other calls of mask.hpp. It views `pixels`, so it lasts as long as they do.
  Mask mask;
  Array<MaterialId> pixels;
  ImageRule rule = ImageRule::alpha;
  /// With the rule `background`, the colour that was taken for air, as 0xRRGGBBAA. Otherwise 0.
  std::uint32_t background = 0;
  /// The rule is `brightness`, but the image looks like dark ink on white paper, so its sky may have become the ground.
  /// Tell the user that an `empty` of white reads it the other way round.
  bool looks_like_ink = false;

  /// The mask of a failed result has no rows. Its position and its negative width each stand for the error, so no call
  /// acts on it, or on another mask of its size.
  friend void mark_failed(ImageMask& value, const Error& cause) {
    mark_failed(value.pixels, cause);
    mark_failed(value.mask.position, cause);
    value.mask.width = static_cast<std::int32_t>(detail::failed_id(cause));
  }
};

/// Decides for each pixel whether it is ground, in integers and so alike on every platform.
///
/// A flat background is found from the image's border, where the sky is at the top. Ground that is anti-aliased
/// against it counts where it covers half a pixel, and specks and cracks of its colour inside the art are ground.
///
/// Fails with `invalid_argument` for fields that break their rules, and for an opaque image with colours that has no
/// flat background, such as a photograph, unless `empty` is given. Also fails with `out_of_memory`.
/// It makes a few passes over the pixels. Any thread may call it.
Result<ImageMask> mask_from_image(const ImageView& image, const ImageOptions& options = {},
                                  Allocator* allocator = nullptr);

}  // namespace karst
