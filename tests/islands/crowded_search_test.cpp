// A budget must count all of a search's work, also in crowded chunks and among many anchors.
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "islands/loose/lockstep.hpp"
#include "karst/karst.hpp"
#include "polygon_areas.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

Shape united(const Shape& a, const Shape& b) { return must(boolean(BooleanOp::unite, a, b)); }
Shape without(const Shape& a, const Shape& b) { return must(boolean(BooleanOp::subtract, a, b)); }

/// A square of squares, 4 px apart. Each starts `inset` from the corner of its 4 px, and ends as far from the next.
Shape squares(int count, Length inset) {
  Shape rows;
  Shape columns;
  for (int i = 0; i < count; ++i) {
    rows = united(rows, must(rect({0_px, 4_px * i + inset}, {4_px * count, 4_px - inset * 2})));
    columns = united(columns, must(rect({4_px * i + inset, 0_px}, {4_px - inset * 2, 4_px * count})));
  }
  return must(boolean(BooleanOp::intersect, rows, columns));
}

Terrain terrain_of(const Shape& shape) {
  Terrain terrain;
  must(terrain.fill(shape));
  return terrain;
}

/// The most steps that a search takes without a chance to stop.
std::int64_t longest_stride(const EditReport& report) {
  detail::Change change(nullptr);
  change.report = report;
  change.falling = detail::Falling::all;
  detail::LockstepSearch search(change, detail::PartDetail::keys, nullptr);
  std::int64_t longest = 0;
  while (!search.finished()) {
    const std::int64_t before = search.charged();
    EXPECT_TRUE(search.advance(before + 1));
    longest = std::max(longest, search.charged() - before);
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

TEST(CrowdedSearch, LooksForTheRemainsOfManyPiecesWithinTheBudget) {
  // Each square floats apart from the others, so each piece has a past of its own, and gets a task of its own.
  Terrain terrain = terrain_of(squares(12, 0.5_px));
  const Shape anchors[] = {must(rect({0_px, 900_px}, {5_px, 5_px}))};
  Shape cut;
  for (int i = 0; i < 12; ++i) cut = united(cut, must(rect({4_px * i + 1_px, 0_px}, {0.5_px, 48_px})));
  LooseSearch search;
  must(search.add(must(terrain.dig(cut))));
  must(terrain.fill(rect({55_px, 55_px}, {2_px, 2_px})));
  std::size_t found = 0;
  while (!search.finished()) {
    const LooseIslands loose = must(search.run(terrain, anchors));
    EXPECT_LT(loose.steps, 2 * LooseOptions().budget);
    found += loose.islands.size();
  }
  EXPECT_EQ(found, 12U * 12);
}

}  // namespace
}  // namespace karst::test
