// The mirror image of a picture must give the mirrored ground, by each rule that reads pictures. The pictures are crops
// of the painted maps of Debian's hedgewars-data.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>

#include "karst/image_mask.hpp"
#include "karst/io/image.hpp"
#include "karst/transform.hpp"
#include "png/color_map.hpp"
#include "support/must.hpp"
#include "support/random.hpp"

namespace karst::io {
namespace {

Image mirror_image(Image image) {
  for (auto row = image.rgba.begin(); row != image.rgba.end(); row += 4 * image.width) {
    std::reverse(row, row + 4 * image.width);
    for (auto pixel = row; pixel != row + 4 * image.width; pixel += 4) std::reverse(pixel, pixel + 4);
  }
  return image;
}

Image any_crop(const Image& map, test::Random& random) {
  Image crop;
  crop.width = random.between(60, 300);
  crop.height = random.between(60, 200);
  const int left = random.between(0, map.width - crop.width);
  const int top = random.between(0, map.height - crop.height);
  for (int y = top; y < top + crop.height; ++y) {
    const std::uint8_t* row = &map.rgba[4 * (static_cast<std::size_t>(y) * map.width + left)];
    crop.rgba.insert(crop.rgba.end(), row, row + 4 * crop.width);
  }
  return crop;
}

/// Makes an image opaque, with soft edges on a grainy or a flat magenta.
void put_on_magenta(Image& image, int grain, test::Random& random) {
  for (auto pixel = image.rgba.begin(); pixel != image.rgba.end(); pixel += 4) {
    const std::array behind{255, random.between(0, grain), 255};
    for (int i = 0; i < 3; ++i) {
      pixel[i] = static_cast<std::uint8_t>((pixel[i] * pixel[3] + behind[i] * (255 - pixel[3])) / 255);
    }
    pixel[3] = 255;
  }
}

TEST(MirroredMaps, GiveTheMirroredOutline) {
  const std::filesystem::path folder = "/usr/share/games/hedgewars/Data/Maps";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "install hedgewars-data";
  const std::array maps{*load_png(folder / "Bamboo/map.png"), *load_png(folder / "Tree/map.png")};
  EXPECT_TRUE(rc::check([&](std::uint32_t seed) {
    test::Random random(seed);
    Image image = any_crop(maps[seed % maps.size()], random);
    if (!random.one_in(3)) put_on_magenta(image, random.between(0, 2), random);
    const Image mirrored = mirror_image(image);
    const karst::Result<ImageMask> ground = mask_from_image({image.rgba, image.width, image.height});
    const karst::Result<ImageMask> other =
        mask_from_image({mirrored.rgba, image.width, image.height}, {.position = {-px(image.width), 0_px}});
    RC_ASSERT(ground.ok() == other.ok());
    if (!ground) return;
    RC_ASSERT(test::must(trace_mask(ground->mask)) == test::must(scale(trace_mask(other->mask), {-1, 1}, {1, 1})));
  }));
}

TEST(MirroredMaps, AStrayHalfwayBetweenTwoColorsTakesTheSameOnEitherSide) {
  Image image;
  image.width = 3;
  image.height = 1;
  image.rgba = {0, 0, 0, 255, 100, 0, 0, 255, 200, 0, 0, 255};
  const std::array colors{MappedColor{0xc80000, 1}, MappedColor{0x000000, 2}};
  EXPECT_EQ(map_colors(image, colors).pixels, (std::vector<MaterialId>{2, 1, 1}));
  EXPECT_EQ(map_colors(mirror_image(image), colors).pixels, (std::vector<MaterialId>{1, 1, 2}));
}

}  // namespace
}  // namespace karst::io
