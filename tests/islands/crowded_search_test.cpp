// A budget must count all of a search's work, also in crowded chunks and among many anchors.
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "islands/loose/lockstep.hpp"
#include "karst/karst.hpp"
#include "polygon_areas.hpp"
#include "support/failing_allocator.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

Shape united(const Shape& a, const Shape& b) { return must(boolean(BooleanOp::unite, a, b)); }
Shape without(const Shape& a, const Shape& b) { return must(boolean(BooleanOp::subtract, a, b)); }

/// A square of squares, a pitch apart. Each starts `inset` from the corner of its pitch, and ends as far from the next.
Shape squares(int count, Length inset, Length pitch = 4_px) {
  Shape rows;
  Shape columns;
  for (int i = 0; i < count; ++i) {
    rows = united(rows, must(rect({0_px, pitch * i + inset}, {pitch * count, pitch - inset * 2})));
    columns = united(columns, must(rect({pitch * i + inset, 0_px}, {pitch - inset * 2, pitch * count})));
  }
  return must(boolean(BooleanOp::intersect, rows, columns));
}

Terrain terrain_of(const Shape& shape) {
  Terrain terrain;
  must(terrain.fill(shape));
  return terrain;
}

/// The most steps that a search takes without a chance to stop.
std::int64_t longest_stride(const EditReport& report, std::span<const Shape> anchors = {}) {
  detail::Change change(nullptr);
  change.report = report;
  EXPECT_TRUE(change.anchors.assign(anchors));
  change.falling = detail::Falling::all;
  detail::LockstepSearch search(change, detail::PartDetail::keys, nullptr);
  std::int64_t longest = 0;
  while (!search.finished()) {
    const std::int64_t before = search.steps();
    EXPECT_TRUE(search.advance(before + 1));
    longest = std::max(longest, search.steps() - before);
  }
  return longest;
}

TEST(CrowdedSearch, PlacesEachHoleAmongNestedIslands) {
  // Each hole holds a ring, whose own hole holds a square. They are turned, so that holes lie at all heights.
  const Shape rings = without(squares(12, 0.75_px), without(squares(12, 1.25_px), squares(12, 1.5_px)));
  const Shape ground = united(without(must(rect({}, {48_px, 48_px})), squares(12, 0.25_px)), rings);
  for (const Angle angle : {0_deg, 1_deg, 17_deg, 45_deg}) {
    const Terrain terrain = terrain_of(must(transform(ground, Pose{{30_px, 2_px}, angle})));
    const std::vector<std::int64_t> areas = island_areas(terrain);
    EXPECT_EQ(areas.size(), 1U + 2 * 12 * 12);
    EXPECT_EQ(areas, polygon_areas(terrain));
  }
}

TEST(CrowdedSearch, CountsASweepAsMoreThanFollowingRings) {
  const auto steps_to_label = [](MaterialId strip) {
    Terrain terrain = soil_clay_bedrock(14);
    must(terrain.fill(without(must(rect({}, {64_px, 64_px})), squares(15, 1_px)), soil));
    must(terrain.dig(rect({0_px, 61_px}, {64_px, 1_px})));
    must(terrain.place(rect({}, {64_px, 0.5_px}), strip));
    detail::ChunkParts parts(nullptr);
    EXPECT_TRUE(parts.label(detail::TerrainAccess::state(terrain).tree.find({0, 0}), (64_px).units()));
    EXPECT_EQ(parts.count(), 2U);
    return parts.steps();
  };
  EXPECT_LT(steps_to_label(soil), 15 * 15 * 4 / 4);
  EXPECT_GT(steps_to_label(clay), 15 * 15 * 4 / 2);
}

TEST(CrowdedSearch, CanStopAfterEachCrowdedChunk) {
  Terrain terrain = terrain_of(without(must(rect({}, {256_px, 256_px})), squares(64, 1_px)));
  // Each chunk has 1,024 edges, which are about 200 steps.
  EXPECT_LT(longest_stride(must(terrain.dig(circle({128_px, 128_px}, 70_px)))), 550);
}

TEST(CrowdedSearch, TakesNoMoreThanOneQuickPassOverAChunkInOneGo) {
  // Two materials among several parts need a sweep. The anchor has many corners, and misses nearly all of the squares.
  constexpr int count = 50;
  Terrain terrain = soil_clay_bedrock(14);
  must(terrain.fill(squares(count, 0.25_px, 1.25_px), soil));
  must(terrain.place(rect({}, {64_px, 0.5_px}), clay));
  const Point middle{32_px, 32_px};
  const Shape anchors[] = {without(must(circle(middle, 31_px, 600)), must(circle(middle, 30.9_px, 600)))};
  const EditReport report = must(terrain.dig(rect({0_px, 30.5_px}, {64_px, 0.25_px})));
  EXPECT_LT(longest_stride(report, anchors), 4 * count * count / detail::edges_per_step + 2 * detail::steps_at_once);

  const LooseOptions options{.budget = 300, .was_anchored = false};
  LooseSearch search;
  must(search.add(report));
  std::vector<Island> found;
  while (!search.finished()) {
    const LooseIslands loose = must(search.run(terrain, anchors, options));
    found.insert(found.end(), loose.islands.begin(), loose.islands.end());
  }
  const LooseIslands at_once = must(find_loose(terrain, report, anchors, {.budget = INT64_MAX, .was_anchored = false}));
  EXPECT_GT(found.size(), 80U);
  EXPECT_TRUE(std::ranges::is_permutation(found, at_once.islands));
  EXPECT_TRUE(detach(terrain, found));
}

TEST(CrowdedSearch, GivesNoMorePiecesInAFrameThanItHasSteps) {
  Terrain terrain = terrain_of(squares(60, 1_px));
  LooseSearch search;
  must(search.add(must(terrain.dig(without(must(rect({}, {240_px, 240_px})), squares(60, 1.25_px))))));
  std::size_t found = 0;
  while (!search.finished()) {
    const LooseIslands loose = must(search.run(terrain, {}, {.budget = 1000, .was_anchored = false}));
    EXPECT_LE(loose.islands.size(), 1000U / 2);
    found += loose.islands.size();
  }
  EXPECT_EQ(found, 60U * 60);
}

TEST(CrowdedSearch, GivesEachPieceOnceWhenMemoryRunsOutOnTheWay) {
  FailingAllocator memory;
  Terrain terrain = must(Terrain::create({}, memory.get()));
  must(terrain.fill(squares(30, 1_px)));
  LooseSearch search;
  must(search.add(must(terrain.dig(without(must(rect({}, {120_px, 120_px})), squares(30, 1.25_px))))));
  std::size_t found = 0;
  while (!search.finished()) {
    memory.fail_after(0);
    Result<LooseIslands> loose = search.run(terrain, {}, {.budget = 500, .was_anchored = false});
    memory.never_fail();
    if (!loose) loose = search.run(terrain, {}, {.budget = 500, .was_anchored = false});
    found += must(std::move(loose)).islands.size();
  }
  EXPECT_EQ(found, 30U * 30);
}

TEST(CrowdedSearch, SharesOneChunkAmongFramesAndRollsBackWithinIt) {
  // The cut leaves no square any of its edges, so each piece has to be looked for among the old ones.
  Terrain terrain = terrain_of(squares(16, 1_px));
  const Shape cut = without(must(rect({}, {64_px, 64_px})), squares(16, 1.5_px));
  const EditReport report = must(terrain.dig(cut));
  EXPECT_LT(longest_stride(report), 300);

  const LooseOptions options{.budget = 500, .was_anchored = false};
  LooseSearch search = must(find_loose(terrain, report, {}, options)).rest;
  std::size_t found = 0;
  int frames = 0;
  for (; !search.finished(); ++frames) {
    LooseSearch rolled_back = search;
    LooseSearch joiner;
    must(joiner.load(must(search.save())));
    const LooseIslands loose = must(search.run(terrain, {}, options));
    for (LooseSearch* other : {&rolled_back, &joiner}) {
      EXPECT_TRUE(std::ranges::equal(must(other->run(terrain, {}, options)).islands, loose.islands));
      EXPECT_EQ(other->checksum(), search.checksum());
    }
    found += loose.islands.size();
  }
  EXPECT_GT(frames, 2);
  EXPECT_EQ(found, 16U * 16);
}

TEST(CrowdedSearch, CountsFarAnchorsButNotForEachChunk) {
  Terrain terrain = terrain_of(must(rect({}, {2048_px, 1024_px})));
  const EditReport report = must(terrain.dig(rect({1000_px, 0_px}, {9_px, 1024_px})));
  std::vector<Shape> anchors{must(rect({2040_px, 0_px}, {8_px, 1024_px}))};
  const LooseIslands with_one = must(find_loose(terrain, report, anchors));
  for (int i = 0; i < 2000; ++i) anchors.push_back(must(rect({4_px * i, 5000_px}, {3_px, 3_px})));
  const LooseIslands with_many = must(find_loose(terrain, report, anchors));
  ASSERT_EQ(with_one.islands.size(), 1U);
  EXPECT_TRUE(std::ranges::equal(with_many.islands, with_one.islands));
  EXPECT_GT(with_many.steps, with_one.steps + 300);
  EXPECT_LT(with_many.steps, with_one.steps + 1500);
}

TEST(CrowdedSearch, AnchorsOfManyCornersHoldWhatTheyOverlap) {
  const Terrain terrain = terrain_of(without(squares(20, 0.5_px), squares(20, 1.25_px)));
  Random random(1);
  for (int round = 0; round < 12; ++round) {
    const Point centre{random.between(0, 80 * 256), random.between(0, 80 * 256)};
    const Length radius = units(round % 2 == 0 ? random.between(60, 300) : random.between(2000, 20000));
    const Shape anchors[] = {without(must(circle(centre, radius, 200)), must(circle(centre, radius / 2, 50)))};
    for (const Island& island : must(find_islands(terrain, anchors))) {
      const Point corner = island.bounds.min;
      const Shape frame =
          without(must(rect(corner, {3_px, 3_px})), must(rect(corner + Point(0.75_px, 0.75_px), {1.5_px, 1.5_px})));
      const Relation relation = relate(frame, anchors[0]);
      if (relation == Relation::touching) continue;
      EXPECT_EQ(island.anchored, relation == Relation::overlapping) << round;
    }
  }
}

TEST(CrowdedSearch, LooksForTheRemainsOfManyPiecesWithinTheBudgetAndRollsBackAmongThem) {
  // Each bar floats apart from the others, so each piece has a past of its own, and gets a task of its own.
  constexpr int bars = 300;
  FailingAllocator memory;
  Terrain terrain = must(Terrain::create({}, memory.get()));
  for (int i = 0; i < bars; ++i) must(terrain.fill(rect({0_px, 8_px * i}, {100_px, 2_px})));
  const Shape anchors[] = {must(rect({900_px, 0_px}, {5_px, 5_px}))};
  LooseSearch search;
  must(search.add(must(terrain.dig(rect({20_px, 0_px}, {2_px, 8_px * bars})))));
  must(terrain.dig(rect({0_px, 0_px}, {2_px, 8_px * bars})));

  const std::int64_t bytes_before = memory.live_bytes();
  const LooseOptions options{.budget = 600};
  std::vector<Island> found;
  for (int frame = 0; !search.finished(); ++frame) {
    LooseSearch rolled_back = search;
    LooseSearch joiner = search;  // What it loads is of another allocator than the terrain.
    if (frame % 8 == 0) must(joiner.load(must(search.save())));
    const LooseIslands loose = must(search.run(terrain, anchors, options));
    for (LooseSearch* other : {&rolled_back, &joiner}) {
      EXPECT_TRUE(std::ranges::equal(must(other->run(terrain, anchors, options)).islands, loose.islands));
      EXPECT_EQ(other->checksum(), search.checksum());
    }
    EXPECT_LT(loose.steps, frame == 0 ? 3300 : 1200);
    // A task takes some 27 KB, so this counts those that are made or held at once.
    EXPECT_LT(memory.live_bytes() - bytes_before, bars * 27'000 / 2);
    found.insert(found.end(), loose.islands.begin(), loose.islands.end());
  }
  EXPECT_EQ(must(detach(terrain, found)).fragments.size(), std::size_t{bars});
}

TEST(CrowdedSearch, SharesOneTaskAmongPiecesThatAreKnownToHaveHadNoAnchor) {
  Terrain terrain = terrain_of(squares(12, 0.5_px));
  const Shape anchors[] = {must(rect({0_px, 900_px}, {5_px, 5_px}))};
  Shape cut;
  for (int i = 0; i < 12; ++i) cut = united(cut, must(rect({4_px * i + 1_px, 0_px}, {0.5_px, 48_px})));
  const EditReport report = must(terrain.dig(cut));
  must(terrain.fill(rect({55_px, 55_px}, {2_px, 2_px})));
  const LooseIslands loose = must(find_loose(terrain, report, anchors));
  EXPECT_TRUE(loose.complete);
  EXPECT_EQ(loose.islands.size(), 12U * 12);
}

}  // namespace
}  // namespace karst::test
