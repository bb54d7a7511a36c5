// A search as bytes. what_falls_test.cpp plays on with loaded ones, and tests/fuzz/match.cpp damages them.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <vector>

#include "karst/karst.hpp"
#include "support/allocation_failures.hpp"
#include "support/must.hpp"

namespace karst::test {
namespace {

/// A bridge that is anchored at one end. It was cut at 1,000 px and 2,000 px and mended at 2,000 px, and then cut at
/// 500 px.
Terrain cut_bridge() {
  Terrain ground;
  must(ground.fill(rect({}, {2500_px, 20_px})));
  for (const Length x : {1000_px, 500_px}) must(ground.dig(rect({x, 0_px}, {10_px, 20_px})));
  return ground;
}

std::vector<std::uint8_t> sample() {
  std::ifstream file(KARST_SOURCE_DIR "/tests/save/data/version-2-search.karst", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// It must open for good. The search of the first three edits was under way, and the last had just been added.
TEST(SearchBytes, TheSampleOfVersion2OpensAndFindsItsIslands) {
  LooseSearch search;
  must(search.load(sample()));
  EXPECT_TRUE(std::ranges::equal(must(search.save()), sample()));
  Terrain ground = cut_bridge();
  const Shape anchors[] = {must(rect({}, {5_px, 20_px}))};
  EXPECT_EQ(must(detach(ground, must(search.run(ground, anchors)).islands)).fragments.size(), 2U);
  EXPECT_EQ(ground.bounds().max.x, (500_px).units());
  EXPECT_EQ(search.checksum(), LooseSearch().checksum());
}

TEST(SearchBytes, HoldToTheLimitOnChunksAndSurviveRunningOutOfMemory) {
  FailingAllocator memory;
  LooseSearch search(memory.get());
  const std::vector<std::uint8_t> bytes = sample();
  EXPECT_EQ(search.load(bytes, {.max_chunks = 40}).error().code, ErrorCode::too_large);
  EXPECT_TRUE(search.finished());
  (void)fail_each_allocation(memory, [&] { return search.load(bytes); });
  (void)fail_each_allocation(memory, [&] { return search.save(); });
  EXPECT_TRUE(std::ranges::equal(must(search.save()), bytes));
}

}  // namespace
}  // namespace karst::test
