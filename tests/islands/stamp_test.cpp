// A body that rests on the ground joins it, and calls refuse a size before they work.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "islands/grid_oracle.hpp"
#include "support/failing_allocator.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

RC_GTEST_PROP(RestingBody, JoinsTheGroundAcrossAnyGapBelowTheReach, (std::uint32_t seed)) {
  Random random(seed);
  const Point offset = random.point(16384);
  Terrain ground = soil_clay_bedrock(14);
  must(ground.fill(rect(offset + Point{-100_px, 100_px}, {200_px, 100_px})));
  for (int i = 0; i < 6; ++i)
    must(ground.dig(circle(offset + Point{px(random.between(-60, 60)), 100_px}, px(random.between(5, 30)))));
  const std::size_t islands = must(find_islands(ground)).size();

  std::vector<Point> star;
  const int corners = 2 * random.between(3, 6);
  const Length inner = px(random.between(2, 15));
  star.reserve(corners);
  for (int i = 0; i < corners; ++i) star.push_back(polar(i % 2 == 0 ? 30_px : inner, degrees(360 * i / corners)));
  Terrain body = soil_clay_bedrock(14);
  must(body.fill(polygon(star), seed % 3 == 0 ? bedrock : clay));
  Pose pose{offset, degrees(random.between(0, 359))};
  const ShapeHit landing = must(cast_shape(ground, transform(body.outline(), pose), {}, {0_px, 200_px}));
  pose.position += landing.stop - Point{0, seed % 2 == 0 ? random.between(-2, 2) : random.between(0, 250)};

  const std::int64_t before = ground.twice_area();
  must(stamp(ground, body, pose));
  RC_ASSERT(must(find_islands(ground)).size() <= islands);
  RC_ASSERT(std::abs(ground.twice_area() - before - body.twice_area()) < body.twice_area() / 100);
}

TEST(RestingBody, JoinsWhereTwoCornersMeetButNotAcrossTheReach) {
  Terrain body;
  must(body.fill(rect({}, {10_px, 10_px})));
  const auto islands_after = [&](Point position, const StampOptions& options) {
    Terrain ground;
    must(ground.fill(rect({100_px, 100_px}, {50_px, 50_px})));
    must(stamp(ground, body, {position}, options));
    return must(find_islands(ground)).size();
  };
  for (const Point corner : {Point{90_px, 90_px}, Point{150_px, 90_px}, Point{90_px, 150_px}, Point{150_px, 150_px}}) {
    EXPECT_EQ(islands_after(corner, {}), 1U);
    EXPECT_EQ(islands_after(corner, {0_px}), 2U);
  }
  EXPECT_EQ(islands_after({110_px, 89_px}, {}), 2U);
  EXPECT_EQ(islands_after({110_px, 89_px}, {2_px}), 1U);
  EXPECT_EQ(stamp(body, body, {}, {17_px}).error().code, ErrorCode::invalid_argument);
}

/// Copying even a part of the ground would take memory in proportion to it.
TEST(TooLarge, IsRefusedBeforeAnyGroundIsCopied) {
  FailingAllocator memory;
  Terrain terrain = must(Terrain::create({.max_edit_chunks = 3000}, memory.get()));
  for (int row = 0; row < 4; ++row) must(terrain.fill(rect({0_px, px(1600 * row)}, {6400_px, 1600_px})));
  const Snapshot body = must(terrain.snapshot());
  const std::int64_t before = memory.allocations();
  EXPECT_EQ(slice(terrain, {}, {10_px, 1_px}).error().code, ErrorCode::too_large);
  EXPECT_EQ(shatter(terrain, rect({}, {6400_px, 6400_px})).error().code, ErrorCode::too_large);
  EXPECT_EQ(stamp(terrain, body, {}).error().code, ErrorCode::too_large);
  std::vector<Edit> batch;
  batch.reserve(200);
  for (int i = 0; i < 200; ++i) batch.push_back({EditKind::dig, must(circle({px(30 * i), 0_px}, 9_px))});
  batch.push_back({EditKind::dig, must(rect({}, {6400_px, 6400_px}))});
  EXPECT_EQ(terrain.apply(batch).error().index, 200);
  EXPECT_LT(memory.allocations() - before, 50);

  // A thin ring is within the limit, though the ground that it surrounds is not.
  const Shape ring =
      must(boolean(BooleanOp::subtract, rect({}, {6400_px, 6400_px}), rect({9_px, 9_px}, {6382_px, 6382_px})));
  EXPECT_EQ(must(shatter(terrain, ring, {.cells = 1})).fragments.size(), 1U);
}

}  // namespace
}  // namespace karst::test
