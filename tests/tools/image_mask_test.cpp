#include "karst/image_mask.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <functional>

#include "support/allocation_failures.hpp"
#include "support/must.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

using Rgb = std::array<int, 3>;
using Painter = std::function<Rgb(int x, int y)>;
using Region = std::function<bool(int x, int y)>;

constexpr int canvas_width = 96;
constexpr int canvas_height = 64;
constexpr Rgb black{0, 0, 0};
constexpr Rgb white{255, 255, 255};
constexpr Rgb magenta{255, 0, 255};
constexpr Rgb sky_blue{135, 206, 235};
constexpr Rgb brown{140, 90, 40};

struct Canvas {
  explicit Canvas(const Painter& paint) {
    for (int i = 0; i < canvas_width * canvas_height; ++i) {
      for (const int level : paint(i % canvas_width, i / canvas_width))
        rgba.push_back(static_cast<std::uint8_t>(level));
      rgba.push_back(255);
    }
  }
  Canvas(const Region& ground, const Painter& art, const Painter& air)
      : Canvas([&](int x, int y) { return (ground(x, y) ? art : air)(x, y); }) {}

  [[nodiscard]] Result<ImageMask> read(const ImageOptions& options = {}, Allocator* allocator = nullptr) const {
    return mask_from_image({rgba, canvas_width, canvas_height}, options, allocator);
  }

  std::vector<std::uint8_t> rgba;
};

Painter flat(Rgb color) {
  return [color](int, int) { return color; };
}
Painter earth(Random& random) {
  return [&random](int, int) {
    const int light = random.between(0, 100);
    return Rgb{60 + light, 30 + light, 10 + light / 2};
  };
}
Rgb mixed(Rgb from, Rgb to, double share) {
  for (std::size_t i = 0; i < 3; ++i) from[i] += static_cast<int>(std::lround((to[i] - from[i]) * share));
  return from;
}

double hill_top(int x) { return 36 + 12 * std::sin(x / 11.0); }
bool hill(int x, int y) { return y > hill_top(x); }
bool gorge(int x, int y) { return std::abs(x - 48) > 12 || y > 40; }
bool cave(int x, int y) { return std::hypot((x - 48) / 38.0, (y - 32) / 22.0) > 1; }
bool island(int x, int y) { return !cave(x, y); }
bool ceiling(int x, int y) { return y < 14 + x % 7; }

/// How many pixels differ from a region.
int misses(const ImageMask& ground, const Region& wanted) {
  int count = 0;
  for (int i = 0; i < canvas_width * canvas_height; ++i) {
    count += (ground.pixels[i] != no_material) != wanted(i % canvas_width, i / canvas_width) ? 1 : 0;
  }
  return count;
}

RC_GTEST_PROP(ImageMask, FindsTheFlatBackgroundOfAnyLayout, (std::uint32_t seed)) {
  Random random(seed);
  const Region layout = std::array{hill, gorge, cave, island, ceiling}[random.between(0, 4)];
  const Rgb air = std::array{black, white, magenta, sky_blue}[random.between(0, 3)];
  const ImageMask ground = must(Canvas(layout, earth(random), flat(air)).read());
  RC_ASSERT(ground.rule == ImageRule::background);
  RC_ASSERT(ground.background == (static_cast<std::uint32_t>(air[0] << 16 | air[1] << 8 | air[2]) << 8U | 0xffU));
  RC_ASSERT(misses(ground, layout) == 0);
}

TEST(ImageMask, FlatGroundMayFillTheBottomAndTheSidesAndBeAlmostBlack) {
  for (const Region& layout : {Region(hill), Region(gorge), Region(island)}) {
    for (const Rgb art : {brown, Rgb{6, 3, 1}}) {
      for (const Rgb air : {black, white, sky_blue}) {
        EXPECT_EQ(misses(must(Canvas(layout, flat(art), flat(air)).read()), layout), 0);
      }
    }
  }
}

TEST(ImageMask, ShadowsInTheArtAreGroundAndCavesAreNot) {
  Random random(1);
  const Region with_cave = [](int x, int y) { return hill(x, y) && !(x >= 40 && x < 44 && y >= 54 && y < 58); };
  const Painter shaded = [&](int x, int y) {
    const bool is_crack = y == 60 && x > 5 && x < 30;
    const bool is_speck = y > hill_top(x) + 4 && std::abs(x - 42) > 4 && random.one_in(12);
    return is_crack || is_speck ? black : earth(random)(x, y);
  };
  const Canvas canvas(with_cave, shaded, flat(black));
  EXPECT_EQ(misses(must(canvas.read()), with_cave), 0);
  EXPECT_EQ(misses(must(canvas.read({.empty = 0x000000ff})), with_cave), 0);
  EXPECT_GT(misses(must(canvas.read({.pixel_size = 16_px})), with_cave), 50) << "as tiles, the specks are rooms";
}

TEST(ImageMask, SoftEdgesCountFromHalfAndADarkOutlineIsNoSoftEdge) {
  const auto cover = [](int x, int y) { return std::clamp((y - hill_top(x)) / 2 + 0.5, 0.0, 1.0); };
  for (const Rgb air : {black, white, magenta}) {
    EXPECT_LE(misses(must(Canvas([&](int x, int y) { return mixed(air, brown, cover(x, y)); }).read()), hill), 4);
  }
  const Painter outlined = [](int x, int y) { return hill(x, y - 2) ? brown : Rgb{20, 12, 4}; };
  EXPECT_EQ(misses(must(Canvas(hill, outlined, flat(black)).read()), hill), 0);
}

TEST(ImageMask, AGrainyOrShiftedBackgroundIsStillAir) {
  Random random(1);
  const Painter grainy = [&](int, int) { return Rgb{135 + random.between(-3, 3), 206 + random.between(-3, 3), 235}; };
  EXPECT_EQ(misses(must(Canvas(hill, earth(random), grainy).read()), hill), 0);
  EXPECT_EQ(misses(must(Canvas(hill, earth(random), flat({252, 3, 251})).read({.empty = 0xff00ffff})), hill), 0);
}

TEST(ImageMask, WithoutAFlatBackgroundItIsRefusedUnlessEmptyIsGiven) {
  Random random(1);
  const Painter noise = [&](int, int) {
    return Rgb{random.between(0, 255), random.between(0, 255), random.between(0, 200)};
  };
  const Painter dusk = [](int, int y) { return mixed({40, 90, 200}, {200, 220, 255}, y / 64.0); };
  const Painter bands = [&](int x, int y) { return dusk(x, y / 6 * 6); };
  for (const Canvas& canvas : {Canvas(noise), Canvas(dusk), Canvas(hill, flat(brown), dusk),
                               Canvas(hill, earth(random), bands), Canvas(hill, flat(brown), noise)}) {
    const Result<ImageMask> refused = canvas.read();
    ASSERT_FALSE(refused);
    EXPECT_NE(std::string_view(refused.error().message).find("\"empty\""), std::string_view::npos);
    EXPECT_FALSE(trace_mask(refused->mask));
    EXPECT_TRUE(canvas.read({.empty = 0xff00ffff}));
  }
}

TEST(ImageMask, GreysAreAMaskAndInkOnPaperIsPointedOut) {
  const ImageMask mask = must(Canvas(hill, flat(white), flat(black)).read());
  EXPECT_TRUE(mask.rule == ImageRule::brightness && !mask.looks_like_ink);
  EXPECT_EQ(misses(mask, hill), 0);
  const Canvas ink(hill, flat({30, 30, 30}), flat({254, 255, 252}));
  EXPECT_TRUE(must(ink.read()).looks_like_ink);
  EXPECT_TRUE(must(Canvas(hill, flat({160, 160, 160}), flat(white)).read()).looks_like_ink);
  EXPECT_FALSE(must(Canvas(hill, flat(white), flat(white)).read()).looks_like_ink);
  EXPECT_EQ(misses(must(ink.read()), hill), canvas_width * canvas_height);
  EXPECT_EQ(misses(must(ink.read({.empty = 0xffffffff})), hill), 0);
}

TEST(ImageMask, TransparencyDecidesAndEmptyAddsToIt) {
  Canvas canvas(hill, flat(brown), flat(magenta));
  canvas.rgba.back() = 127;
  EXPECT_EQ(misses(must(canvas.read()), [](int, int) { return true; }), 1);
  EXPECT_EQ(misses(must(canvas.read({.empty = 0xff00ffff})), hill), 1);
}

TEST(ImageMask, RefusesBadFieldsAndSurvivesALackOfMemory) {
  const Canvas canvas([](int x, int y) { return mixed(white, brown, std::clamp(y - hill_top(x), 0.0, 1.0)); });
  EXPECT_FALSE(mask_from_image({canvas.rgba, canvas_width, canvas_height + 1}));
  EXPECT_FALSE(mask_from_image({canvas.rgba, -canvas_width, -canvas_height}));
  EXPECT_FALSE(canvas.read({.material = no_material}));
  EXPECT_FALSE(canvas.read({.empty = 0xffffff00}));
  EXPECT_TRUE(mask_from_image({}));
  FailingAllocator memory;
  const Result<ImageMask> ground = fail_each_allocation(memory, [&] { return canvas.read({}, memory.get()); });
  EXPECT_EQ(ground->background, 0xffffffffU);
}

RC_GTEST_PROP(ImageMask, TakesTinyImages, (std::uint32_t seed)) {
  Random random(seed);
  const int width = random.between(1, 9);
  const int height = random.between(1, 9);
  std::vector<std::uint8_t> rgba(static_cast<std::size_t>(4 * width * height), 255);
  for (std::size_t i = 0; i < rgba.size(); i += 4) rgba[i] = random.one_in(3) ? 0 : 255;
  const Result<ImageMask> ground = mask_from_image({rgba, width, height}, {.empty = random.one_in(2) ? 0 : 0xffffffff});
  RC_ASSERT(ground || ground.error().code == ErrorCode::invalid_argument);
  // What is not the background's colour stays ground.
  for (std::size_t i = 0; ground->background == 0xffffffff && i < ground->pixels.size(); ++i) {
    RC_ASSERT(rgba[4 * i] == 255 || ground->pixels[i] == default_material);
  }
}

}  // namespace
}  // namespace karst::test
