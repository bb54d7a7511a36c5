#include "ground/picture.hpp"

#include "karst/image_mask.hpp"

namespace karst::godot {
namespace {

constexpr int format_rgba8 = 5;

/// The traced outline strays up to a pixel into the air, and a filter reads one more.
constexpr int bleed_pixels = 2;

/// The picture with no air in it. Next to the ground the air takes that ground's colour. Elsewhere it takes the mean of
/// all ground, which is what shows where ground is filled in later.
std::vector<std::uint8_t> without_air(const ImageView& image, std::span<const MaterialId> mask) {
  std::vector<std::uint8_t> rgba(image.rgba.begin(), image.rgba.end());
  std::array<std::uint64_t, 3> sum{};
  std::uint64_t ground = 0;
  for (std::size_t i = 0; i < mask.size(); ++i) {
    rgba[4 * i + 3] = 255;
    if (mask[i] == no_material) continue;
    ++ground;
    for (std::size_t channel = 0; channel < 3; ++channel) sum[channel] += rgba[4 * i + channel];
  }
  std::array<std::uint8_t, 3> mean{};
  for (std::size_t channel = 0; channel < 3 && ground > 0; ++channel)
    mean[channel] = static_cast<std::uint8_t>(sum[channel] / ground);

  const auto width = static_cast<std::size_t>(image.width);
  std::vector<MaterialId> coloured(mask.begin(), mask.end());
  for (int step = 0; step < bleed_pixels; ++step) {
    const std::vector<MaterialId> before = coloured;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i]) continue;
      const std::uint8_t* color = mean.data();
      if (i >= width && before[i - width]) color = &rgba[4 * (i - width)];
      if (i + 1 < before.size() && before[i + 1] && (i + 1) % width != 0) color = &rgba[4 * (i + 1)];
      if (i > 0 && before[i - 1] && i % width != 0) color = &rgba[4 * (i - 1)];
      if (i + width < before.size() && before[i + width]) color = &rgba[4 * (i + width)];
      std::copy_n(color, 3, &rgba[4 * i]);
      coloured[i] = color != mean.data();
    }
  }
  return rgba;
}

Variant make_texture(const ImageView& size, std::span<const std::uint8_t> rgba) {
  const Variant image = instantiate("Image");
  image.call("set_data"_name, size.width, size.height, false, format_rgba8, Variant::pack<std::uint8_t>(rgba));
  Variant texture = instantiate("ImageTexture");
  texture.call("set_image"_name, image);
  return texture;
}

}  // namespace

Result<Variant> place_picture(Terrain* terrain, const Variant& texture, Length pixel_size, Color air) {
  const Variant original = texture.call("get_image"_name);
  if (!original.object() || original.call("is_empty"_name).truth())
    return invalid("its pixels cannot be read; use an imported picture or an ImageTexture");
  const Variant image = original.call("duplicate"_name);
  if (image.call("is_compressed"_name).truth() && image.call("decompress"_name).integer() != 0)
    return invalid("it cannot be decompressed; import it as Lossless");
  image.call("clear_mipmaps"_name);
  image.call("convert"_name, format_rgba8);

  const Variant data = image.call("get_data"_name);
  const ImageView view{data.view<std::uint8_t>(), static_cast<std::int32_t>(image.call("get_width"_name).integer()),
                       static_cast<std::int32_t>(image.call("get_height"_name).integer())};
  const auto empty = static_cast<std::uint32_t>(air.a > 0 ? Variant(air).call("to_rgba32"_name).integer() | 0xff : 0);
  const auto traced = mask_from_image(view, {.empty = empty, .pixel_size = pixel_size});
  if (traced.error().code == ErrorCode::invalid_argument && empty == 0)
    return invalid("it has neither transparency nor a flat background; set source_air_color to the colour of its air");
  if (!traced) return traced.error();
  if (const Error error = terrain ? place_mask(*terrain, traced->mask).error() : Error(); is_failure(error))
    return error;
  if (traced->looks_like_ink) {
    report_warning(
        "KarstTerrain2D.source_texture: white was taken for ground; if it is air, set source_air_color to it");
  }
  return traced->rule == ImageRule::brightness ? Variant() : make_texture(view, without_air(view, traced->pixels));
}

}  // namespace karst::godot
