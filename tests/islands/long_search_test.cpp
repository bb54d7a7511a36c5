// A search that reaches so many parts that its lists take several pages, and that it looks at the edits, not the piece.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "islands/part_graph.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

/// Cuts 2,000 chunks off their anchor, edits once while the search is on its way, and compares what falls with a count
/// of all islands.
void expect_all_loose_ground_to_fall(const Edit& meanwhile) {
  Terrain terrain;
  must(terrain.fill(rect({-3200_px, -1280_px}, {3300_px, 2560_px})));
  const Shape anchors[] = {must(rect({90_px, -1280_px}, {10_px, 2560_px}))};
  LooseSearch search;
  must(search.add(must(terrain.dig(rect({0_px, -1280_px}, {70_px, 2560_px})))));
  ASSERT_TRUE(must(search.run(terrain, anchors, {.budget = 100})).islands.empty());
  must(terrain.apply(meanwhile));

  std::vector<Island> found;
  while (!search.finished()) {
    const LooseIslands loose = must(search.run(terrain, anchors));
    found.insert(found.end(), loose.islands.begin(), loose.islands.end());
  }
  std::vector<Island> expected;
  for (const Island& island : must(find_islands(terrain, anchors)))
    if (!island.anchored) expected.push_back(island);
  EXPECT_EQ(found, expected);
  EXPECT_TRUE(detach(terrain, found));
}

TEST(LongSearch, FindsALargePieceAsItIsAfterAnEditInItBesideItOrElsewhere) {
  expect_all_loose_ground_to_fall({EditKind::dig, must(circle({-2000_px, 700_px}, 9_px))});
  expect_all_loose_ground_to_fall({EditKind::dig, must(circle({80_px, 700_px}, 3_px))});
  // These change no chunk of the piece, whose outline lies along seams.
  expect_all_loose_ground_to_fall({EditKind::fill, must(rect({-3210_px, 0_px}, {10_px, 10_px}))});
  expect_all_loose_ground_to_fall({EditKind::fill, must(rect({0_px, 0_px}, {75_px, 10_px}))});
}

TEST(LongSearch, SortsPartsOfAnySpread) {
  std::mt19937 random(1);
  for (const std::uint32_t spread : {1U, 3U, 200U, 1U << 19U}) {
    for (const int count : {0, 1, 50, 3000}) {
      const auto draw = [&] { return static_cast<std::uint32_t>(random() % spread); };
      const auto coordinate = [&] { return static_cast<std::int32_t>(draw()) - static_cast<std::int32_t>(spread / 2); };
      Array<detail::PartPlace> places;
      for (int i = 0; i < count; ++i) ASSERT_TRUE(places.push_back({{coordinate(), coordinate()}, draw()}));
      std::vector expected(places.begin(), places.end());
      std::sort(expected.begin(), expected.end());
      ASSERT_TRUE(detail::sort_places(places));
      EXPECT_TRUE(std::equal(places.begin(), places.end(), expected.begin(), expected.end()))
          << spread << ", " << count;
    }
  }
}

}  // namespace
}  // namespace karst::test
