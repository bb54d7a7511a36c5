#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

#include "support/must.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"
#include "tools/picture.hpp"

namespace karst::test {
namespace {

/// Each edge with the material on its left.
using TracedEdges = std::set<std::tuple<MaterialId, Point, Point>>;

enum class Flip : std::uint8_t { none, left_right, upside_down };

Picture flipped(const Picture& picture, Flip flip) {
  return {picture.width, picture.height, [&](int x, int y) {
            return picture.at(flip == Flip::left_right ? picture.width - 1 - x : x,
                              flip == Flip::upside_down ? picture.height - 1 - y : y);
          }};
}

/// Traces a picture, and then flips the edges.
TracedEdges traced_edges(const Picture& picture, Flip flip = Flip::none, Length pixel_size = 1_px) {
  Mask mask = picture.mask();
  mask.pixel_size = pixel_size;
  const Point size{pixel_size * picture.width, pixel_size * picture.height};
  TracedEdges edges;
  for (const Edit& edit : must(mask_edits(mask))) {
    for (std::vector<Point> ring : rings_of(edit.shape)) {
      for (Point& p : ring) {
        p = Point{flip == Flip::left_right ? size.x - p.x : p.x, flip == Flip::upside_down ? size.y - p.y : p.y};
      }
      if (flip != Flip::none) std::reverse(ring.begin(), ring.end());
      for (std::size_t i = 0; i < ring.size(); ++i) edges.emplace(edit.material, ring[i], ring[(i + 1) % ring.size()]);
    }
  }
  return edges;
}

bool mirrors_exactly(const Picture& picture, Length pixel_size = 1_px) {
  const TracedEdges edges = traced_edges(picture, Flip::none, pixel_size);
  return traced_edges(flipped(picture, Flip::left_right), Flip::left_right, pixel_size) == edges &&
         traced_edges(flipped(picture, Flip::upside_down), Flip::upside_down, pixel_size) == edges;
}

/// Rounded hills, islands and caves, in layers of materials.
Picture rolling_ground(Random& random, int materials) {
  const double across = random.between(40, 300) / 10.0;
  const double down = random.between(40, 300) / 10.0;
  const double shear = random.between(-9, 9) / 10.0;
  const Point shift = random.point(100);
  return {random.between(20, 120), random.between(20, 80), [&](int x, int y) {
            const double level = std::sin((x + shift.x) / across) + std::sin((y + shift.y + shear * x) / down);
            return std::clamp(static_cast<int>(std::ceil(2 * level)), 0, materials);
          }};
}

RC_GTEST_PROP(MirroredMask, GivesTheMirroredOutline, (std::uint32_t seed)) {
  Random random(seed);
  for (int materials = 1; materials <= 3; ++materials) {
    const Length pixel_size = random.one_in(2) ? 1_px : units(2 * random.between(64, 400));
    RC_ASSERT(mirrors_exactly(any_picture(random, materials), pixel_size));
    RC_ASSERT(mirrors_exactly(rolling_ground(random, materials), pixel_size));
  }
}

RC_GTEST_PROP(MirroredMask, OfASymmetricPictureIsSymmetricAndWithinAPixel, (std::uint32_t seed)) {
  Random random(seed);
  const Picture part = random.one_in(4) ? rolling_ground(random, 1) : any_picture(random, 2);
  // An axis runs between two pixels or through one.
  const int width = 2 * std::min(part.width, 30) - random.between(0, 1);
  const int height = 2 * std::min(part.height, 30) - random.between(0, 1);
  const Picture picture(width, height,
                        [&](int x, int y) { return part.at(std::min(x, width - 1 - x), std::min(y, height - 1 - y)); });
  RC_ASSERT(mirrors_exactly(picture));
  for (const Edit& edit : must(mask_edits(picture.mask()))) {
    RC_ASSERT(outline_fault(picture, edit.material, edit.shape).empty());
  }
}

TEST(MirroredMask, HoldsForEveryPatternOfFourByThreePixels) {
  for (int bits = 0; bits < 1 << 12; ++bits) {
    const Picture picture(
        6, 5, [bits](int x, int y) { return x % 5 != 0 && y % 4 != 0 && (bits >> (4 * y + x - 5) & 1) != 0; });
    ASSERT_TRUE(mirrors_exactly(picture)) << bits;
  }
}

TEST(MirroredMask, HoldsForAStretchThatIsFittedInParts) {
  EXPECT_TRUE(mirrors_exactly(Picture(70000, 8, [](int x, int y) { return y > 3 + 2 * std::sin(x / 7.0); })));
}

TEST(MirroredMask, ARampIsTheSameWhereverItStandsAndWhicheverWayItFaces) {
  Random random(1);
  for (int degrees = 10; degrees <= 60; ++degrees) {
    const double slope = std::tan(degrees * std::numbers::pi / 180);
    const int left_foot = random.between(120, 140);
    const int right_foot = random.between(200, 230);
    const Picture picture(320, 110, [&](int x, int y) {
      const double along = std::max(left_foot - x - 0.5, x + 0.5 - right_foot);
      const bool on_hill = std::hypot(x, y - 105) < 20;
      return y >= 100 || on_hill || (along > 0 && along < 50 && 99.5 - y < along * slope);
    });
    // The vertices of each ramp, as seen from its foot.
    std::set<Point> left;
    std::set<Point> right;
    for (const auto& [material, p, next] : traced_edges(picture)) {
      const Point from_left{px(left_foot).units() - p.x, p.y};
      const Point from_right{p.x - px(right_foot).units(), p.y};
      if (std::abs(from_left.x - 25 * 256) < 35 * 256) left.insert(from_left);
      if (std::abs(from_right.x - 25 * 256) < 35 * 256) right.insert(from_right);
    }
    EXPECT_GE(left.size(), 3U) << degrees;
    EXPECT_EQ(left, right) << degrees;
  }
}

TEST(MirroredMask, ASkiJumpKeepsItsSlopeUpToTheLastPixels) {
  const double slope = std::tan(std::numbers::pi / 6);
  const Picture jump(140, 80, [&](int x, int y) { return y >= 70 || (x < 120 && 69.5 - y < (x - 19.5) * slope); });
  for (const Flip flip : {Flip::none, Flip::left_right}) {
    double longest = 0;
    for (const auto& [material, a, b] : traced_edges(flipped(jump, flip), flip)) {
      if (std::abs(a.y - b.y - slope * (b.x - a.x)) < 128) longest = std::max(longest, std::abs(b.x - a.x) / 256.0);
    }
    EXPECT_GT(longest, 98);
  }
}

}  // namespace
}  // namespace karst::test
