#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"
#include "support/allocation_failures.hpp"
#include "support/printers.hpp"
#include "support/random.hpp"
#include "support/validate.hpp"
#include "tools/picture.hpp"

namespace karst::test {
namespace {

Shape traced(const Picture& picture) {
  const Result<Shape> shape = trace_mask(picture.mask());
  EXPECT_TRUE(shape);
  EXPECT_EQ(outline_fault(picture, 1, *shape), "");
  return *shape;
}

double area_in_pixels(const Shape& shape) { return static_cast<double>(shape.twice_area()) / 2 / 65536; }

TEST(TraceMask, KeepsRectanglesExact) {
  for (const int width : {1, 2, 3, 7, 8, 40}) {
    for (const int height : {1, 2, 3, 9}) {
      const Picture picture(50, 12, [&](int x, int y) { return x >= 3 && x < 3 + width && y >= 2 && y < 2 + height; });
      EXPECT_EQ(traced(picture), *rect({3_px, 2_px}, {px(width), px(height)}));
    }
  }
  EXPECT_EQ(traced(Picture(67, 5, [](int, int) { return 1; })), *rect({}, {67_px, 5_px}));
}

TEST(TraceMask, KeepsBlocksExactEvenWhereTheyTouchAtCorners) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const int size = random.between(3, 9);
    const Picture tiles(6, 6, [&](int, int) { return random.between(0, 1); });
    const Picture picture(6 * size, 6 * size, [&](int x, int y) { return tiles.at(x / size, y / size); });
    Shape wanted;
    for (int k = 0; k < 36; ++k) {
      if (tiles.pixels[k] == 0) continue;
      wanted = *boolean(BooleanOp::unite, wanted, rect({px(k % 6 * size), px(k / 6 * size)}, {px(size), px(size)}));
    }
    ASSERT_EQ(traced(picture), wanted);
  }
}

TEST(TraceMask, KeepsALedgeOfOnePixelAndAWallThatStandsOnIt) {
  const Picture picture(60, 20, [](int x, int y) { return y >= (x < 30 ? 15 : 14) || (x == 45 && y >= 3); });
  const Shape floor =
      *boolean(BooleanOp::unite, rect({0_px, 15_px}, {60_px, 5_px}), rect({30_px, 14_px}, {30_px, 1_px}));
  EXPECT_EQ(traced(picture), *boolean(BooleanOp::unite, floor, rect({45_px, 3_px}, {1_px, 11_px})));
}

TEST(TraceMask, TurnsAStraightLineAtAnySlopeIntoFewEdges) {
  for (int tenths = 3; tenths < 1800; tenths += 13) {
    const double angle = tenths * std::numbers::pi / 1800;
    const auto side = [&](double x, double y) { return (x - 100.3) * std::sin(angle) - (y - 99.6) * std::cos(angle); };
    const Shape shape = traced(Picture(200, 200, [&](int x, int y) { return side(x + 0.5, y + 0.5) > 0; }));
    const auto inner = std::count_if(shape.points().begin(), shape.points().end(), [](Point p) {
      return std::min(p.x, p.y) > 0 && std::max(p.x, p.y) < (200_px).units();
    });
    EXPECT_LE(inner, 4) << tenths;
  }
}

TEST(TraceMask, TurnsADiscIntoASmoothPolygonOfItsArea) {
  double total_error = 0;
  int discs = 0;
  for (int tenths = 40; tenths < 1000; tenths += 17, ++discs) {
    const double radius = tenths / 10.0;
    const int size = tenths / 5 + 6;
    const double centre = size / 2.0 + tenths % 7 / 7.0;
    const Picture picture(size, size,
                          [&](int x, int y) { return std::hypot(x + 0.5 - centre, y + 0.5 - centre) < radius; });
    const Shape shape = traced(picture);
    const auto pixels = static_cast<double>(std::count(picture.pixels.begin(), picture.pixels.end(), 1));
    const double error = (area_in_pixels(shape) - pixels) / (2 * std::numbers::pi * radius);
    EXPECT_NEAR(error, 0, 0.1) << radius;
    total_error += error;
    EXPECT_LE(static_cast<double>(shape.points().size()), 5 * std::sqrt(radius) + 4) << radius;
    for (const Point p : shape.points())
      EXPECT_NEAR(std::hypot(p.x / 256.0 - centre, p.y / 256.0 - centre), radius, 0.85);
  }
  EXPECT_NEAR(total_error / discs, 0, 0.02);
}

TEST(TraceMask, KeepsTheAreaOfASmallDiscThatIsCentredOnAPixelOrACorner) {
  for (int tenths = 40; tenths < 120; ++tenths) {
    const double radius = tenths / 10.0;
    for (const double centre : {13.0, 13.5}) {
      const Picture picture(27, 27, [&](int x, int y) { return std::hypot(x - centre, y - centre) < radius; });
      const auto pixels = static_cast<double>(std::count(picture.pixels.begin(), picture.pixels.end(), 1));
      EXPECT_NEAR((area_in_pixels(traced(picture)) - pixels) / (2 * std::numbers::pi * radius), 0, 0.15) << radius;
    }
  }
}

TEST(TraceMask, KeepsThinDiagonalWallsAndGapsInOnePiece) {
  for (int rise = 1; rise <= 40; ++rise) {
    const auto on_line = [rise](int x, int y) { return x >= 2 && x < 42 && y == 2 + (x - 2) * rise / 40; };
    const Shape wall = traced(Picture(44, 44, on_line));
    EXPECT_EQ(wall.rings().size(), 1U) << rise;
    EXPECT_GT(area_in_pixels(wall), 32) << rise;
    EXPECT_LE(wall.points().size(), 20U) << rise;
    const Shape gap = traced(Picture(44, 44, [&](int x, int y) { return !on_line(x, y); }));
    EXPECT_EQ(gap.rings().size(), 2U) << rise;
  }
}

TEST(TraceMask, KeepsEveryPatternOfFourByFourPixels) {
  for (int bits = 0; bits < 1 << 16; bits += 3) {
    const Picture picture(
        6, 6, [bits](int x, int y) { return x % 5 != 0 && y % 5 != 0 && (bits >> (4 * y + x - 5) & 1) != 0; });
    ASSERT_EQ(outline_fault(picture, 1, *trace_mask(picture.mask())), "") << bits;
  }
}

TEST(TraceMask, FollowsABorderOfAnyLength) {
  const Picture picture(150000, 8, [](int x, int y) { return y > 3 + 2 * std::sin(x / 7.0); });
  const Shape shape = *trace_mask(picture.mask());
  EXPECT_EQ(shape.rings().size(), 1U);
  const auto pixels = static_cast<double>(std::count(picture.pixels.begin(), picture.pixels.end(), 1));
  EXPECT_NEAR(area_in_pixels(shape), pixels, 150000 * 0.1);
  EXPECT_EQ(*polygon(shape.points()), shape);
}

TEST(MaskEdits, ShareTheirBordersAndStayWithinAPixel) {
  Random random(2);
  for (int round = 0; round < 600; ++round) {
    const Picture picture = any_picture(random, 1 + round % 4);
    const Result<Array<Edit>> edits = mask_edits(picture.mask());
    ASSERT_TRUE(edits);
    std::vector<Shape> shapes(5);
    for (const Edit& edit : *edits) shapes[edit.material] = edit.shape;
    for (MaterialId id = 1; id <= 4; ++id) ASSERT_EQ(outline_fault(picture, id, shapes[id]), "") << round;

    // With no empty pixel, every edge inside the mask must be used once each way.
    const Picture full(picture.width, picture.height, [&](int x, int y) { return picture.at(x, y) + 1; });
    std::map<std::pair<Point, Point>, int> uses;
    std::int64_t twice_area = 0;
    for (const Edit& edit : *mask_edits(full.mask())) {
      twice_area += edit.shape.twice_area();
      for (const std::vector<Point>& ring : rings_of(edit.shape)) {
        Point a = ring.back();
        for (const Point b : ring) {
          uses[std::minmax(a, b)] += a < b ? 1 : -1;
          a = b;
        }
      }
    }
    ASSERT_EQ(twice_area, std::int64_t{2} * 65536 * full.width * full.height);
    for (const auto& [edge, count] : uses) {
      const auto [a, b] = edge;
      const bool outer =
          (a.x == b.x && a.x % (256 * full.width) == 0) || (a.y == b.y && a.y % (256 * full.height) == 0);
      ASSERT_TRUE(outer || count == 0) << round << a << b;
    }
  }
}

TEST(TraceMask, ReadsAllMaterialsAsOne) {
  Random random(3);
  for (int round = 0; round < 50; ++round) {
    const Picture picture = any_picture(random, 255);
    const Picture plain(picture.width, picture.height, [&](int x, int y) { return picture.at(x, y) != 0; });
    ASSERT_EQ(*trace_mask(picture.mask()), *trace_mask(plain.mask()));
  }
}

TEST(TraceMask, HonoursStridePositionAndPixelSize) {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Picture picture = any_picture(random, 1);
    Picture padded(picture.width + 5, picture.height,
                   [&](int x, int y) { return x < picture.width ? picture.at(x, y) : 9; });
    padded.pixels.erase(padded.pixels.end() - 5, padded.pixels.end());
    const std::int32_t size = random.between(128, round % 2 == 0 ? 140 : 100000);
    const Mask mask{padded.pixels,         picture.width, picture.height, static_cast<std::size_t>(padded.width),
                    random.point(1 << 27), units(size)};
    const Shape shape = *trace_mask(mask);
    ASSERT_EQ(shape_fault(shape), "");
    const Shape plain = *trace_mask(picture.mask());
    ASSERT_EQ(shape.rings().size(), plain.rings().size());
    const Shape wanted = *transform(scale(plain, {size, 256}, {size, 256}), {mask.position});
    ASSERT_EQ(shape.bounds(), wanted.bounds());
  }
}

TEST(TraceMask, RefusesAMaskThatBreaksItsRules) {
  const std::vector<MaterialId> pixels(12, 1);
  EXPECT_TRUE(trace_mask({}).ok());
  EXPECT_TRUE(trace_mask({{}, 0, 7}).ok());
  for (const Mask& mask : {Mask{pixels, -1, 3}, Mask{pixels, 4, 4}, Mask{pixels, 4, 3, 3}, Mask{pixels, 4, 3, 5},
                           Mask{pixels, 4, 3, SIZE_MAX}, Mask{pixels, INT32_MAX, INT32_MAX}, Mask{{}, 1, 1},
                           Mask{pixels, 4, 3, 0, {}, units(127)}}) {
    EXPECT_EQ(trace_mask(mask).error().code, ErrorCode::invalid_argument);
  }
  EXPECT_EQ(trace_mask({pixels, 4, 3, 0, Point{coordinate_limit - 1024, 0}}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(trace_mask({pixels, 4, 3, 0, {}, units(INT32_MAX)}).error().code, ErrorCode::out_of_range);
}

TEST(TraceMask, RefusesAHugeCheckerboardBeforeItAllocates) {
  FailingAllocator memory;
  const Picture picture(2048, 1025, [](int x, int y) { return (x + y) % 2; });
  EXPECT_EQ(mask_edits(picture.mask(), memory.get()).error().code, ErrorCode::too_large);
  EXPECT_EQ(memory.allocations(), 0);
}

TEST(TraceMask, SurvivesEachAllocationFailing) {
  FailingAllocator memory;
  const Picture picture(30, 30, [](int x, int y) { return std::hypot(x - 15, y - 15) < 12 ? 1 + x / 13 : 0; });
  EXPECT_EQ(*fail_each_allocation(memory, [&] { return trace_mask(picture.mask(), memory.get()); }),
            *trace_mask(picture.mask()));
  EXPECT_EQ(fail_each_allocation(memory, [&] { return mask_edits(picture.mask(), memory.get()); })->size(), 3U);
}

}  // namespace
}  // namespace karst::test
