// A search that runs long after its edits, and reports of restores and deltas.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <vector>

#include "islands/grid_oracle.hpp"
#include "support/allocation_failures.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

Shape box(int x, int y, int width, int height) { return must(rect({px(x), px(y)}, {px(width), px(height)})); }

/// Two posts on a floor, which is far larger than all that the tests build above it, and floating land far away.
struct Posts {
  explicit Posts(bool is_anchored, Allocator* allocator = nullptr)
      : terrain(must(Terrain::create({}, allocator))), search(allocator) {
    for (const Shape& shape : {box(0, 140, 200, 200), box(40, 0, 10, 140), box(70, 0, 10, 140), box(500, 0, 30, 5)})
      must(terrain.fill(shape));
    if (is_anchored) anchors.push_back(box(0, 335, 100, 5));
  }

  void dig(const Shape& shape) { must(search.add(must(terrain.dig(shape)))); }
  void fill(const Shape& shape) { must(search.add(must(terrain.fill(shape)))); }
  std::vector<GridIsland> run(std::int64_t budget = LooseOptions().budget) {
    const LooseIslands loose = must(search.run(terrain, anchors, {.budget = budget}));
    must(detach(terrain, loose.islands));
    return described(loose.islands);
  }
  /// By the outline, which knows nothing of searches.
  [[nodiscard]] bool has_only_floor_and_land() const {
    return island_shapes(terrain).size() == 2 && terrain.bounds().max == Point{530_px, 340_px};
  }

  Terrain terrain;
  std::vector<Shape> anchors;
  LooseSearch search;
};

TEST(LateSearch, DropsWhatWasBuiltOnALoosePieceAndCutOffIt) {
  for (const bool is_anchored : {true, false}) {
    Posts level(is_anchored);
    level.dig(box(60, 10, 30, 20));
    level.fill(box(80, 0, 60, 10));
    level.dig(box(85, -5, 10, 20));
    EXPECT_EQ(level.run().size(), 2U);
    EXPECT_TRUE(level.search.finished() && level.has_only_floor_and_land());
  }
}

TEST(LateSearch, DropsTwoLoosePiecesThatWereJoinedToEachOther) {
  for (const bool is_anchored : {true, false}) {
    Posts level(is_anchored);
    level.dig(box(35, 10, 20, 20));
    level.dig(box(65, 10, 20, 20));
    level.fill(box(50, 0, 20, 5));
    EXPECT_EQ(level.run().size(), 1U);
    EXPECT_TRUE(level.search.finished() && level.has_only_floor_and_land());
  }
}

TEST(LateSearch, SparesFloatingLandThatALoosePieceWasTiedToForAWhile) {
  for (const bool is_anchored : {true, false}) {
    Posts level(is_anchored);
    level.dig(box(60, 10, 30, 20));
    level.fill(box(80, 0, 420, 2));
    level.dig(box(85, -5, 410, 20));
    EXPECT_EQ(level.run().size(), 1U);
    EXPECT_TRUE(level.search.finished() && level.has_only_floor_and_land());
  }
}

TEST(LateSearch, SpreadsTheFillsOnALoosePieceOverItsBudget) {
  Posts level(true);
  level.dig(box(60, 10, 30, 20));
  for (int x = 80; x < 480; x += 10) level.fill(box(x, 0, 10, 2));
  level.dig(box(85, -5, 10, 20));
  int runs = 0;
  for (; !level.search.finished(); ++runs) level.run(100);
  EXPECT_GT(runs, 3);
  EXPECT_TRUE(level.has_only_floor_and_land());
}

TEST(LateSearch, SurvivesRunningOutOfMemory) {
  FailingAllocator memory;
  Posts level(true, memory.get());
  level.dig(box(60, 10, 30, 20));
  level.dig(box(70, 0, 2, 2));
  level.fill(box(80, 0, 60, 10));
  level.dig(box(85, -5, 10, 20));
  (void)fail_each_allocation(memory, [&] { return LooseSearch(level.search).run(level.terrain, level.anchors); });
  EXPECT_EQ(level.run().size(), 2U);
}

Edit random_edit(Random& random) {
  const int length = 10 * random.between(1, 6);
  const bool is_level = random.between(0, 2) > 0;
  const Shape bar =
      box(10 * random.between(0, 8), 10 * random.between(0, 7), is_level ? length : 10, is_level ? 10 : length);
  return {random.between(0, 1) == 0 ? EditKind::dig : EditKind::fill, bar};
}

// A search after each edit would leave the floor and the far land, and nothing else.
RC_GTEST_PROP(LateSearch, LeavesNothingHangingAndIsTheSameOnAPeerThatIsLoaded, (std::uint32_t seed, bool is_anchored)) {
  Random random(seed);
  Posts host(is_anchored);
  Posts peer(is_anchored);
  const auto frame = [&](std::int64_t budget) {
    must(peer.terrain.restore(must(host.terrain.snapshot())));
    must(peer.search.load(must(host.search.save())));
    RC_ASSERT(peer.run(budget) == host.run(budget));
    RC_ASSERT(peer.search.checksum() == host.search.checksum());
  };
  for (int round = 0; round < 3; ++round) {
    for (int i = random.between(3, 25); i > 0; --i) {
      const Edit batch[] = {random_edit(random), random_edit(random)};
      must(host.search.add(must(host.terrain.apply(std::span(batch).first(i % 5 == 0 ? 2 : 1)))));
      if (random.between(0, 5) == 0) frame(random.between(0, 3));
    }
    while (!host.search.finished()) frame(20);
    RC_ASSERT(host.has_only_floor_and_land());
  }
}

TEST(ReportOfAState, SparesAFloatingGirderThatComesWithIt) {
  Posts level(true);
  const auto loose = [&](const Result<EditReport>& report) {
    EXPECT_FALSE(report->changed.empty());
    return must(find_loose(level.terrain, must(report), level.anchors)).islands.size();
  };
  const Snapshot without = must(level.terrain.snapshot());
  must(level.terrain.fill(box(100, 50, 100, 6)));
  const Snapshot with = must(level.terrain.snapshot());
  must(level.terrain.dig(box(90, 40, 120, 30)));
  EXPECT_EQ(loose(level.terrain.restore(with)), 0U);
  EXPECT_EQ(loose(level.terrain.restore(without)), 0U);
  EXPECT_EQ(loose(level.terrain.restore(with)), 0U);
  must(level.terrain.restore(without));
  EXPECT_EQ(loose(apply_delta(level.terrain, must(save_delta(without, with)))), 0U);

  // Here the loaded girder lies where the terrain had anchored ground.
  must(level.terrain.fill(box(90, 40, 120, 100)));
  EXPECT_EQ(loose(level.terrain.restore(must(must(load(must(save(with)))).snapshot()))), 0U);
}

TEST(ReportOfAState, SparesAGirderThatHadItsChunksToItselfThoughAllGroundNeedsAnAnchor) {
  Posts level(true);
  const Snapshot with = must(level.terrain.snapshot());
  must(level.terrain.dig(box(490, -10, 50, 30)));
  const EditReport back = must(level.terrain.restore(with));
  EXPECT_TRUE(must(find_loose(level.terrain, back, level.anchors, {.was_anchored = false})).islands.empty());
}

TEST(ReportOfAState, GivesWhatADeltaCutsOffAlsoFromASearchThatIsLoaded) {
  Posts host(true);
  Posts guest(true);
  must(host.terrain.dig(box(60, 10, 30, 20)));
  must(host.terrain.fill(box(100, 50, 100, 6)));
  LooseSearch saved;
  must(saved.add(must(apply_delta(guest.terrain, must(save_delta(guest.terrain, host.terrain))))));
  must(guest.search.load(must(saved.save())));
  EXPECT_EQ(guest.run(), (std::vector<GridIsland>{{2 * 10 * 10 * 256 * 256, box(70, 0, 10, 10).bounds()}}));
}

RC_GTEST_PROP(ReportOfAState, GivesNothingAfterAnyRollback, (std::uint32_t seed, bool was_anchored)) {
  Random random(seed);
  Posts level(seed % 2 == 0);
  std::vector<Snapshot> past;
  for (int round = 0; round < 6; ++round) {
    for (int i = 0; i < 8; ++i) {
      past.push_back(must(level.terrain.snapshot()));
      must(level.terrain.apply(random_edit(random)));
    }
    past.resize(static_cast<std::size_t>(random.between(1, static_cast<int>(past.size()))));
    const EditReport back = must(level.terrain.restore(past.back()));
    RC_ASSERT(must(find_loose(level.terrain, back, level.anchors, {.was_anchored = was_anchored})).islands.empty());
    must(level.search.add(back));
    RC_ASSERT(level.search.checksum() == LooseSearch().checksum());
  }
}

}  // namespace
}  // namespace karst::test
