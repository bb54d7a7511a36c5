// Makes terrain of an opaque picture: dark earth on black, as a Worms map is.
#include <cstdio>
#include <karst/karst.hpp>
#include <vector>

using namespace karst;

int main() {
  constexpr int width = 160;
  constexpr int height = 100;
  std::vector<std::uint8_t> rgba;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const auto shade = static_cast<std::uint8_t>(y < 40 ? 0 : 10 + (x * 7 + y * 13) % 50);
      rgba.insert(rgba.end(), {shade, static_cast<std::uint8_t>(shade / 2), 0, 255});
    }
  }

  Terrain terrain;
  const Result<ImageMask> ground = mask_from_image({rgba, width, height}, {.pixel_size = 2_px});
  const Result<EditReport> placed = ground ? place_mask(terrain, ground->mask) : ground.error();
  if (!placed) {
    std::printf("no level: %s\n", placed.error().message);
    return 1;
  }
  if (ground->rule == ImageRule::background) std::printf("#%06x is air\n", ground->background >> 8U);

  return terrain.twice_area() == rect({}, {320_px, 120_px})->twice_area() ? 0 : 1;
}
