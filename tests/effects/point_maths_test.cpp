#include "karst/point_maths.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/printers.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

TEST(PointMaths, IsWithinRoundingOfFloats) {
  Random random(14);
  for (int round = 0; round < 5000; ++round) {
    const Point a = random.point(1 << random.between(1, 28));
    const Point b = random.point(1 << random.between(1, 28));
    const Ratio part{random.between(-1000, 1000), random.between(1000, 2000)};
    EXPECT_NEAR(distance_between(a, b).units(), std::hypot(a.x - b.x, a.y - b.y), 0.5001);
    EXPECT_NEAR(interpolated(a, b, part).x, a.x + 1.0 * (b.x - a.x) * part.numerator / part.denominator, 0.5001);
    EXPECT_EQ(scaled_by(-a, part), -scaled_by(a, part));
    if (b == Point{}) continue;
    const double length = std::hypot(b.x, b.y);
    EXPECT_NEAR(with_length(b, units(a.x)).y, b.y / length * a.x, 1);
    EXPECT_NEAR(reflected(a, b).x, a.x - 2 * (1.0 * a.x * b.x + 1.0 * a.y * b.y) * b.x / length / length, 0.5001);
  }
}

TEST(PointMaths, SaturatesAndTakesZero) {
  const Point least{INT32_MIN, INT32_MIN};
  const Point most{INT32_MAX, INT32_MAX};
  EXPECT_EQ(distance_between(least, most), units(INT32_MAX));
  EXPECT_EQ(scaled_by(least, {INT32_MIN, 1}), most);
  EXPECT_EQ(interpolated(least, most, {INT32_MIN, -1}), most);
  EXPECT_EQ(reflected(least, least), most);
  EXPECT_EQ(with_length(Point{INT32_MIN, 0}, 5_px), (Point{-5_px, 0_px}));
  EXPECT_EQ(with_length({}, 5_px), Point{});
  EXPECT_EQ(reflected(most, {}), most);
  EXPECT_EQ(scaled_by(most, {1, 0}), Point{});
}

TEST(SeededRandom, IsSplitMix64AndKeepsToItsRange) {
  SeededRandom random;
  EXPECT_EQ(random.between(0, 0xffff), 0xcdaf);  // SplitMix64 begins with 0xe220a8397b1dcdaf.
  std::array<int, 3> counts{};
  for (int i = 0; i < 3000; ++i) ++counts.at(random.between(-1, 1) + 1);
  for (const int count : counts) EXPECT_NEAR(count, 1000, 100);
  EXPECT_EQ(random.between(5, 2), 5);
}

}  // namespace
}  // namespace karst::test
