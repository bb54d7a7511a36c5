#include "render/raster.hpp"

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace karst::io {
namespace {

constexpr int size = 12;

double side(Dot a, Dot b, Dot p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

/// The part of a dot that a triangle covers, by counting samples.
double sampled_coverage(const std::array<Dot, 3>& triangle, int x, int y) {
  constexpr int samples = 40;
  int inside = 0;
  for (int i = 0; i < samples; ++i) {
    for (int j = 0; j < samples; ++j) {
      const Dot p{x + (i + 0.5) / samples, y + (j + 0.5) / samples};
      const auto holds = [&](int k) { return side(triangle[k], triangle[(k + 1) % 3], p) > 0; };
      inside += holds(0) && holds(1) && holds(2) ? 1 : 0;
    }
  }
  return static_cast<double>(inside) / (samples * samples);
}

TEST(Raster, CoverageAgreesWithSampling) {
  test::Random random(1);
  const auto coordinate = [&] { return random.between(0, 8 * size) / 8.0; };
  for (int round = 0; round < 100; ++round) {
    std::array<Dot, 3> triangle;
    for (Dot& corner : triangle) corner = {coordinate(), 2 * coordinate() - 6};
    if (side(triangle[0], triangle[1], triangle[2]) < 0) std::swap(triangle[0], triangle[1]);
    AreaScanner scanner(size, size);
    scanner.begin_region({1});
    for (int k = 0; k < 3; ++k) scanner.add_edge(triangle[k], triangle[(k + 1) % 3]);
    scanner.scan([&](int y, std::span<const AreaScanner::Values> row) {
      for (int x = 0; x < size; ++x)
        ASSERT_NEAR(row[x][0], sampled_coverage(triangle, x, y), 0.03) << "round " << round;
    });
  }
}

TEST(Raster, AStrokeCoversItsAreaAndStaysOnTheGrid) {
  double area = 0;
  stroke({-1e6, -1e6}, {1e6, 1e6}, 1, 1000, 1000, [&](int x, int y, float coverage) {
    ASSERT_TRUE(x >= 0 && x < 1000 && y >= 0 && y < 1000);
    area += coverage;
  });
  EXPECT_NEAR(area / (2 * 1000 * std::sqrt(2.0)), 1, 0.05);
}

}  // namespace
}  // namespace karst::io
