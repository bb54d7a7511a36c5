#include "picture_entry.hpp"

#include <algorithm>

#include "files/input_file.hpp"
#include "files/number_text.hpp"
#include "files/text.hpp"
#include "karst/image_mask.hpp"
#include "png/color_map.hpp"
#include "scene_values.hpp"

namespace karst::io {
namespace {

std::vector<MappedColor> read_colors(Json json, const MaterialTable& materials) {
  std::vector<MappedColor> colors;
  for (const std::string_view key : json.keys()) {
    const Json name = json.at(key);
    const std::optional<std::uint32_t> color = parse_color(key);
    if (!color || (*color & 0xffU) != 0xff) name.fail(R"(the key must be an opaque color such as "#b5793a")");
    const std::uint32_t rgb = *color >> 8U;
    const auto same = [&](const MappedColor& other) { return other.rgb == rgb; };
    if (std::any_of(colors.begin(), colors.end(), same)) name.fail("this color is listed twice");
    if (colors.size() == 1024) json.fail("too many colors: the limit is 1024");
    colors.push_back({rgb, name.is_null() ? no_material : materials.id(name)});
  }
  return colors;
}

/// The entry's `material`, `at`, `empty` and `scale`.
ImageOptions read_image_options(const PictureEntry& entry) {
  ImageOptions options{.material = entry.material, .position = entry.at};
  if (!entry.json) return options;
  if (const auto value = entry.json->find("empty")) {
    options.empty = read_color(*value);
    if ((options.empty & 0xffU) != 0xff) value->fail_expecting(R"(an opaque color such as "#ff00ff")");
  }
  if (const auto value = entry.json->find("scale")) {
    if (value->number() < 0.5) value->fail_expecting("the px that one pixel covers, at least 0.5");
    options.pixel_size = read_length(*value);
  }
  return options;
}

class PictureLayer {
 public:
  PictureLayer(Scene& scene, const PictureEntry& entry)
      : scene_(scene), entry_(entry), image_(*entry.image), options_(read_image_options(entry)) {}

  /// The core's rule decides what is ground, and pictures show it in the image's own colours.
  void lay_art() {
    const ImageMask ground = Where{}.take(mask_from_image({image_.rgba, image_.width, image_.height}, options_));
    if (ground.rule == ImageRule::background && options_.empty == 0) {
      warn("the image is opaque, so its background color #" + hex_digits(ground.background >> 8U, 6) +
           R"( was taken for air; a terrain entry's "empty" can name this color or another)");
    }
    if (ground.looks_like_ink) {
      warn(
          R"(an image of greys is a mask, so its white is the ground; if it is dark ink on paper, give a terrain entry "empty": "#ffffff")");
    }
    place(ground.mask);
    const auto is_ground = [](MaterialId id) { return id != no_material; };
    if (options_.empty != 0 && std::all_of(ground.pixels.begin(), ground.pixels.end(), is_ground)) {
      warn("no air has the color #" + hex_digits(options_.empty >> 8U, 6) +
           R"( of "empty", so all of the image is ground)");
    }
    scene_.layers.push_back({{},
                             entry_.material,
                             entry_.image,
                             entry_.at,
                             options_.pixel_size,
                             {ground.pixels.begin(), ground.pixels.end()}});
  }

  /// Each colour stands for a material, and pictures show the materials' colours.
  void lay_materials(Json json, const MaterialTable& materials) {
    const Json listed = json.at("colors");
    std::vector<MappedColor> colors = read_colors(listed, materials);
    if (options_.empty != 0) {
      for (const MappedColor& color : colors) {
        if (color.rgb != options_.empty >> 8U || color.material == no_material) continue;
        json.at("empty").fail(R"(this color is also given a material in "colors")");
      }
      colors.push_back({options_.empty >> 8U, no_material});
    }
    const MappedPixels mapped = listed.within([&] { return map_colors(image_, colors); });
    if (mapped.strays > 0) {
      warn(counted(mapped.strays, "pixel") +
           R"( of a color that "colors" does not list took the nearest listed color within 3 px; the first is )" +
           mapped.first_stray);
    }
    const Mask mask{mapped.pixels, image_.width, image_.height, 0, entry_.at, options_.pixel_size};
    place(mask);
    scene_.layers.push_back({Where{}.take(trace_mask(mask))});
  }

 private:
  void warn(const std::string& cause) {
    const Where where = entry_.json ? entry_.json->at("file").where() : Where{to_utf8(scene_.sources.front().path), ""};
    scene_.warnings.push_back(where.says(cause));
  }

  void place(const Mask& mask) {
    Where{}.take(place_mask(scene_.terrain, mask));
    scene_.image_bounds.include(mask.position);
    scene_.image_bounds.include(mask.position + Point{mask.pixel_size * mask.width, mask.pixel_size * mask.height});
    if (std::all_of(mask.pixels.begin(), mask.pixels.end(), [](MaterialId id) { return id == no_material; })) {
      warn("no pixel of the image is solid");
    }
  }

  Scene& scene_;
  const PictureEntry& entry_;
  const Image& image_;
  ImageOptions options_;
};

}  // namespace

void lay_picture(Scene& scene, const PictureEntry& entry, const MaterialTable& materials) {
  PictureLayer layer(scene, entry);
  if (entry.json && entry.json->find("colors")) return layer.lay_materials(*entry.json, materials);
  layer.lay_art();
}

}  // namespace karst::io
