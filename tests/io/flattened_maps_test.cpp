// Painted maps of Debian's hedgewars-data, flattened onto one colour, must give the ground that their alpha gives.
// Three are tried, or all if KARST_ALL_MAPS is set.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "karst/image_mask.hpp"
#include "karst/io/image.hpp"

namespace karst::io {
namespace {

namespace fs = std::filesystem;

double ground_pixels(const Image& image) {
  const karst::Result<ImageMask> ground = mask_from_image({image.rgba, image.width, image.height});
  EXPECT_TRUE(ground) << ground.error().message;
  return static_cast<double>(std::count(ground->pixels.begin(), ground->pixels.end(), default_material));
}

void expect_same_area(const fs::path& file, std::initializer_list<std::uint32_t> backgrounds) {
  const Image art = *load_png(file);
  const double wanted = ground_pixels(art);
  ASSERT_GT(wanted, 0) << file;
  for (const std::uint32_t background : backgrounds) {
    Image flat = art;
    const std::uint32_t behind[] = {background >> 16U, background >> 8U & 0xffU, background & 0xffU};
    for (std::uint8_t *pixel = flat.rgba.data(), *end = pixel + flat.rgba.size(); pixel != end; pixel += 4) {
      for (int i = 0; i < 3; ++i)
        pixel[i] = static_cast<std::uint8_t>((pixel[i] * pixel[3] + behind[i] * (255 - pixel[3]) + 127) / 255);
      pixel[3] = 255;
    }
    EXPECT_NEAR(ground_pixels(flat), wanted, 0.03 * wanted) << file << " on " << std::hex << background;
  }
}

TEST(FlattenedMaps, GiveTheAreaOfTheirAlpha) {
  constexpr std::uint32_t magenta = 0xff00ff;
  constexpr std::uint32_t sky_blue = 0x87ceeb;
  const fs::path maps = "/usr/share/games/hedgewars/Data/Maps";
  if (!fs::exists(maps)) GTEST_SKIP() << "install hedgewars-data";
  expect_same_area(maps / "BambooPlinko/map.png", {magenta});      // A seventh of it is soft edge.
  expect_same_area(maps / "BasketballField/map.png", {sky_blue});  // Ground runs round its border.
  expect_same_area(maps / "Mushrooms/map.png", {0x000000});        // It has dark outlines.
  if (std::getenv("KARST_ALL_MAPS") == nullptr) return;
  for (const fs::directory_entry& map : fs::directory_iterator(maps)) {
    if (fs::exists(map.path() / "map.png")) expect_same_area(map.path() / "map.png", {magenta, sky_blue});
  }
}

}  // namespace
}  // namespace karst::io
