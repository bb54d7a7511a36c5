// `find_loose` with a report that later edits have outdated, or that was rebuilt from its lists.
#include <gtest/gtest.h>

#include <vector>

#include "karst/karst.hpp"
#include "support/allocation_failures.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

/// An anchored floor, a pillar on it with a beam at its top, and floating land above the beam.
struct Level {
  explicit Level(int shift, Allocator* allocator = nullptr)
      : offset{px(shift), px(3 * shift)}, terrain(must(Terrain::create({}, allocator))) {
    must(terrain.fill(box(0, 200, 400, 50)));
    must(terrain.fill(box(20, 100, 10, 100)));
    must(terrain.fill(box(30, 100, 150, 10)));
    must(terrain.fill(box(20, 70, 150, 20)));
  }
  [[nodiscard]] Shape box(int x, int y, int width, int height) const {
    return must(rect(offset + Point{px(x), px(y)}, {px(width), px(height)}));
  }
  EditReport dig(int x, int y, int width, int height) { return must(terrain.dig(box(x, y, width, height))); }
  /// The areas of what falls, in px².
  static std::vector<std::int64_t> fallen(const LooseIslands& loose) {
    std::vector<std::int64_t> areas;
    for (const Island& island : loose.islands) areas.push_back(island.twice_area / (2 * 256 * 256));
    return areas;
  }
  [[nodiscard]] std::vector<std::int64_t> fallen(const EditReport& report) const {
    return fallen(must(find_loose(terrain, report, anchors)));
  }

  Point offset;
  Terrain terrain;
  std::vector<Shape> anchors{box(0, 245, 400, 5)};
};

using Areas = std::vector<std::int64_t>;

TEST(OldReports, FloatingLandThatIsOnlyNickedStaysWhateverIsDugBesideItLater) {
  for (int shift = 0; shift < 64; shift += 3) {
    Level level(shift);
    const EditReport nick = level.dig(60, 68, 4, 4);
    level.dig(75, 68, 4, 4);
    level.dig(45, 105, 4, 10);
    EXPECT_EQ(level.fallen(nick), Areas{}) << shift;
  }
}

TEST(OldReports, FloatingLandThatIsCutKeepsItsLargestPiece) {
  for (int shift = 0; shift < 64; shift += 3) {
    Level level(shift);
    const EditReport cut = level.dig(40, 68, 10, 24);
    for (int later = 0; later < 50; ++later) level.dig(60 + 2 * later, 68, 1, 4);
    EXPECT_EQ(level.fallen(cut), Areas{20 * 20}) << shift;
  }
}

TEST(OldReports, ABeamFallsThoughItsPillarIsGoneSince) {
  for (int shift = 0; shift < 64; shift += 3) {
    Level level(shift);
    const EditReport cut = level.dig(30, 98, 10, 14);
    level.dig(18, 95, 14, 105);
    level.dig(170, 98, 20, 14);
    EXPECT_EQ(level.fallen(cut), Areas{130 * 10}) << shift;
  }
}

TEST(OldReports, ABeamThatIsMendedSinceStays) {
  Level level(0);
  const EditReport cut = level.dig(30, 98, 10, 14);
  level.dig(300, 195, 10, 10);
  must(level.terrain.fill(level.box(30, 100, 10, 10)));
  EXPECT_EQ(level.fallen(cut), Areas{});
}

TEST(OldReports, FloatingLandThatIsMendedSinceStaysWithOrWithoutAnchors) {
  for (int shift = 0; shift < 64; shift += 3) {
    Level level(shift);
    if (shift % 2 == 0) level.anchors.clear();
    const EditReport cut = level.dig(40, 68, 10, 24);
    must(level.terrain.fill(level.box(35, 75, 20, 2)));
    EXPECT_EQ(level.fallen(cut), Areas{}) << shift;
  }
}

TEST(OldReports, APieceThatIsBuiltOnSinceFallsAllTheSame) {
  for (int shift = 0; shift < 64; shift += 3) {
    Level level(shift);
    const EditReport cut = level.dig(40, 68, 10, 24);
    must(level.terrain.fill(level.box(-280, 70, 300, 20)));
    EXPECT_EQ(level.fallen(cut), Areas{320 * 20}) << shift;
  }
}

TEST(OldReports, ABeamThatHadAnAnchorIsNotHeldByTheFloatingLandThatItIsTiedTo) {
  for (int shift = 0; shift < 64; shift += 3) {
    Level level(shift);
    const EditReport cut = level.dig(160, 98, 10, 14);
    must(level.terrain.fill(level.box(170, 80, 5, 20)));
    EXPECT_EQ(level.fallen(cut), Areas{10 * 10 + 5 * 20 + 150 * 20}) << shift;
  }
}

TEST(OldReports, AnotherTerrainsAreRefusedUnlessItHasTheSameGround) {
  Level level(0);
  Level twin(0);
  const EditReport cut = level.dig(30, 98, 10, 14);
  LooseSearch search;
  must(search.add(cut));
  EXPECT_EQ(find_loose(twin.terrain, cut).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(search.run(twin.terrain).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(remove_crumbs_near(twin.terrain, cut).error().code, ErrorCode::stale_handle);
  twin.dig(30, 98, 10, 14);
  EXPECT_EQ(twin.fallen(cut), Areas{140 * 10});
}

TEST(OldReports, ACopyOfTheLatestListsSparesTheCrumbsThatAreNotNearTheEdit) {
  Level level(0);
  must(level.terrain.fill(level.box(2, 194, 1, 1)));
  const EditReport dug = level.dig(50, 198, 4, 4);
  const std::vector<ChunkId> changed(dug.changed.begin(), dug.changed.end());
  EXPECT_TRUE(must(remove_crumbs_near(level.terrain, {changed, dug.areas})).changed.empty());
  EXPECT_FALSE(must(remove_crumbs(level.terrain, changed)).changed.empty());
}

TEST(OldReports, SurviveRunningOutOfMemory) {
  FailingAllocator memory;
  Level level(0, memory.get());
  const EditReport cut = level.dig(30, 98, 10, 14);
  level.dig(170, 98, 20, 14);
  const EditReport tied = level.dig(150, 68, 5, 24);
  must(level.terrain.fill(level.box(145, 75, 15, 2)));
  (void)fail_each_allocation(memory, [&] { return find_loose(level.terrain, tied, level.anchors); });
  (void)fail_each_allocation(memory, [&] { return find_loose(level.terrain, cut, level.anchors); });
  EXPECT_EQ(level.fallen(cut), Areas{130 * 10});
}

TEST(OldReports, ACopyOfTheLatestListsSparesTheFloatingLandInTheirChunks) {
  for (int shift = 0; shift < 64; shift += 3) {
    Level level(shift);
    std::vector<ChunkId> changed;
    std::vector<AreaChange> areas;
    {
      const EditReport cut = level.dig(30, 98, 10, 14);
      changed.assign(cut.changed.begin(), cut.changed.end());
      areas.assign(cut.areas.begin(), cut.areas.end());
    }
    EXPECT_EQ(level.fallen(EditReport{changed, areas}), Areas{140 * 10}) << shift;
    LooseSearch search;
    ASSERT_TRUE(search.add({changed, areas}));
    EXPECT_EQ(Level::fallen(must(search.run(level.terrain, level.anchors))), Areas{140 * 10}) << shift;
  }
}

}  // namespace
}  // namespace karst::test
