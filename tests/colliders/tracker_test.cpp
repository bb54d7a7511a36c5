#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "karst/karst.hpp"
#include "mirror.hpp"
#include "physics/outline/key_map.hpp"
#include "support/allocation_failures.hpp"

namespace karst::test {
namespace {

constexpr GroundColliderKind kinds[] = {GroundColliderKind::chains, GroundColliderKind::loops,
                                        GroundColliderKind::pieces};

RC_GTEST_PROP(Tracker, GivesAfterEditsAndRestoresWhatAFreshOneDoes, ()) {
  RandomGround ground = any_ground();
  GroundColliderOptions options = ground.options(kinds[ground.between(0, 3) % 3]);
  if (ground.between(0, 3) == 0) options.only.erase(2);
  Mirror mirror(options, ground.terrain);
  std::vector<Snapshot> history;
  for (int round = 0; round < 12; ++round) {
    history.push_back(*ground.terrain.snapshot());
    for (int edits = ground.between(1, 3); edits > 0; --edits) ground.edit();
    if (ground.between(0, 4) == 0) RC_ASSERT(ground.terrain.restore(history[ground.between(0, round)]).ok());
    mirror.follow(ground.terrain);
    RC_ASSERT(mirror.chunks == Mirror(options, ground.terrain).chunks);
  }
}

RC_GTEST_PROP(Tracker, ReversesEachColliderWhenYIsFlipped, ()) {
  RandomGround ground = any_ground();
  GroundColliderOptions options = ground.options(kinds[ground.between(0, 2)]);
  std::vector<OwnedCollider> expected = Mirror(options, ground.terrain).all();
  for (OwnedCollider& collider : expected) {
    std::reverse(collider.points.begin(), collider.points.end());
    std::swap(collider.before, collider.after);
  }
  options.scale.flip_y = true;
  RC_ASSERT(Mirror(options, ground.terrain).all() == expected);
}

TEST(Tracker, GivesTheSameForGroundThatCameAboutAnotherWay) {
  Terrain direct;
  ASSERT_TRUE(direct.fill(rect({0_px, 0_px}, {200_px, 64_px + units(7)})));
  Terrain roundabout;
  ASSERT_TRUE(roundabout.fill(rect({0_px, 0_px}, {90_px, 100_px})));
  ASSERT_TRUE(roundabout.fill(rect({90_px, 0_px}, {110_px, 90_px})));
  ASSERT_TRUE(roundabout.dig(rect({-5_px, 64_px + units(7)}, {60_px, 50_px})));
  ASSERT_TRUE(roundabout.dig(rect({50_px, 64_px + units(7)}, {200_px, 50_px})));
  for (const GroundColliderKind kind : kinds)
    EXPECT_EQ(Mirror(box2d_v2_options(kind), direct).chunks, Mirror(box2d_v2_options(kind), roundabout).chunks);
}

TEST(Tracker, GivesOnlyTheChunkOfAHoleAndThenNothing) {
  for (const GroundColliderKind kind : kinds) {
    Terrain terrain;
    ASSERT_TRUE(terrain.fill(rect({0_px, 0_px}, {640_px, 640_px})));
    Mirror mirror(box2d_v2_options(kind), terrain);
    ASSERT_TRUE(terrain.dig(circle({160_px, 160_px}, 10_px)));
    EXPECT_EQ(mirror.follow(terrain), (std::vector<ChunkId>{{2, 2}}));
    EXPECT_EQ(mirror.tracker.edited().size(), 1U);
    EXPECT_TRUE(mirror.follow(terrain).empty());
    EXPECT_TRUE(mirror.tracker.edited().empty());
  }
}

TEST(Tracker, GivesANeighbourWhoseGhostAloneMoved) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({0_px, 0_px}, {640_px, 30_px})));
  Mirror mirror({}, terrain);
  const std::vector<OwnedCollider> old = mirror.chunks.at({1, 0});
  ASSERT_TRUE(terrain.dig(rect({150_px, 25_px}, {10_px, 10_px})));
  EXPECT_EQ(mirror.follow(terrain), (std::vector<ChunkId>{{1, 0}, {2, 0}, {3, 0}}));
  const OwnedCollider& top = mirror.chunks.at({1, 0}).at(1);
  EXPECT_EQ(top.points, old.at(1).points);
  EXPECT_EQ(top.before, Point(150_px, 30_px));
}

TEST(Tracker, GivesAChunkTwoAwayWhoseGhostWasWeldedElsewhere) {
  int moved = 0;
  for (int spacing = 50; spacing < 60; ++spacing) {
    Terrain terrain;
    ASSERT_TRUE(terrain.fill(rect({0_px, 0_px}, {640_px, 30_px})));
    const GroundColliderOptions options{.min_edge = units(spacing)};
    Mirror mirror(options, terrain);
    ASSERT_TRUE(terrain.dig(rect({180_px, 25_px}, {12_px - units(20), 10_px})));
    const std::vector<ChunkId> given = mirror.follow(terrain);
    moved += given.back() == ChunkId{4, 0} ? 1 : 0;
    EXPECT_EQ(mirror.chunks, Mirror(options, terrain).chunks);
  }
  EXPECT_GT(moved, 0);
}

TEST(Tracker, FollowsAnotherTerrainAndGivesAllAfterAReset) {
  const RandomGround first(1, 14, 20);
  const RandomGround second(2, 14, 20);
  Mirror mirror({}, first.terrain);
  mirror.follow(second.terrain);
  EXPECT_EQ(mirror.chunks, Mirror({}, second.terrain).chunks);
  mirror.tracker.reset();
  EXPECT_EQ(mirror.tracker.update(*second.terrain.snapshot())->size(), mirror.chunks.size());
  EXPECT_EQ(mirror.tracker.update(RandomGround(3, 4, 5).terrain).error().code, ErrorCode::invalid_argument);
  mirror.follow(Terrain());
  EXPECT_TRUE(mirror.chunks.empty());
}

TEST(Tracker, WorksWithoutOptionsAndAfterAMove) {
  const RandomGround ground(1, 14, 20);
  ColliderTracker tracker;
  EXPECT_EQ(tracker.options(), GroundColliderOptions{});
  EXPECT_EQ(tracker.update(ground.terrain)->size(), Mirror({}, ground.terrain).chunks.size());
  ColliderTracker moved = std::move(tracker);
  EXPECT_TRUE(moved.update(ground.terrain)->empty());
}

TEST(Tracker, RefusesEachOptionOutOfRange) {
  const std::pair<GroundColliderOptions, std::string_view> cases[] = {
      {{.kind = static_cast<GroundColliderKind>(3)}, "kind"},
      {{.scale = {units(255)}}, "scale.metre"},
      {{.scale = {1025_px}}, "scale.metre"},
      {{.min_edge = units(-1)}, "min_edge"},
      {{.min_edge = 33_px}, "min_edge"},
      {{.min_width = 33_px}, "min_width"},
      {{.min_area = -1}, "min_area"},
      {{.min_area = INT64_MAX}, "min_area"},
      {{.max_corners = 2}, "max_corners"},
      {{.max_corners = 9}, "max_corners"},
      {{.min_loop_points = 2}, "min_loop_points"}};
  for (const auto& [options, name] : cases) {
    const Error error = ColliderTracker::create(options).error();
    EXPECT_EQ(error.code, ErrorCode::invalid_argument) << name;
    EXPECT_TRUE(std::string_view(error.message).starts_with(name)) << error.message;
  }
}

TEST(Tracker, TakesTheLargestLimits) {
  const RandomGround ground(5, 14, 60);
  for (const GroundColliderKind kind : kinds) {
    const Mirror mirror({.kind = kind, .min_edge = 32_px, .min_width = 32_px, .min_area = 256 * 65536}, ground.terrain);
    ASSERT_FALSE(mirror.chunks.empty());
    for (const OwnedCollider& collider : mirror.all()) EXPECT_GE(length(collider.at(1) - collider.at(0)), 32 * 256);
  }
}

TEST(Tracker, MakesUpForAnUpdateThatRanOutOfMemory) {
  RandomGround ground(7, 4, 1);
  const Terrain before = *Terrain::create(*ground.terrain.snapshot());
  for (int i = 0; i < 25; ++i) ground.edit();
  for (const GroundColliderKind kind : kinds) {
    const GroundColliderOptions options{.kind = kind, .min_edge = units(3), .min_width = units(2), .min_area = 4};
    const Mirror expected(options, ground.terrain);
    with_each_allocation_failing([&](FailingAllocator& memory, auto fail) {
      Mirror mirror(options, memory.get());
      mirror.follow(before);
      if (fail([&] { return mirror.tracker.update(ground.terrain); })) return;
      mirror.follow(ground.terrain);
      ASSERT_EQ(mirror.chunks, expected.chunks);
    });
  }
}

RC_GTEST_PROP(KeyMap, HoldsWhatAnOrderedMapDoes, (const std::vector<std::uint8_t>& toggles)) {
  detail::KeyMap<int> map(nullptr);
  std::map<std::uint64_t, int> model;
  for (const std::uint8_t toggle : toggles) {
    const std::uint64_t key = toggle % 32U;
    if (model.erase(key) != 0) {
      map.erase(key);
    } else {
      RC_ASSERT(map.put(key, model[key] = toggle));
    }
    for (std::uint64_t k = 0; k < 32; ++k)
      RC_ASSERT((map.find(k) ? *map.find(k) : -1) == (model.contains(k) ? model[k] : -1));
  }
}

}  // namespace
}  // namespace karst::test
