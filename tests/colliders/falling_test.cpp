// Falling islands with no engine: the tests move the bodies.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

#include "karst/karst.hpp"
#include "mirror.hpp"
#include "support/allocation_failures.hpp"
#include "support/must.hpp"

namespace karst::test {
namespace {

constexpr Point down{0, 1};

Terrain slab(Point size, Allocator* allocator = nullptr) {
  Terrain terrain = must(Terrain::create({}, allocator));
  must(terrain.fill(rect({}, size)));
  return terrain;
}

/// What an engine would hold. It throws if it is told to do what it cannot.
struct HeldBodies {
  struct Body {
    Point pivot;
    Point position;
    Mass mass;
    std::map<ChunkId, std::vector<Point>> corners;

    friend bool operator==(const Body&, const Body&) = default;
  };

  void follow(FallingIslands& islands) {
    const IslandChanges changes = must(islands.update());
    for (const IslandId id : changes.removed)
      if (bodies.erase(id) == 0) throw std::runtime_error("a body was removed that is not there");
    for (const IslandChange& change : changes.changed) {
      if (bodies.contains(change.island.id) == change.added) throw std::runtime_error("added twice, or never");
      Body& body = bodies[change.island.id];
      if (change.replaces_all) body.corners.clear();
      if (change.moved) body.position = change.island.body.position;
      body.pivot = change.island.pivot;
      body.mass = change.mass;
      for (const ChunkColliders& chunk : change.colliders) {
        body.corners.erase(chunk.chunk);
        for (const GroundCollider& piece : chunk.colliders)
          for (const Point p : piece.points) body.corners[chunk.chunk].push_back(p - body.pivot);
      }
    }
  }

  /// Those of an engine that hears of the islands for the first time.
  static std::map<IslandId, Body> afresh(const FallingIslands& islands) {
    FallingIslands copy = must(FallingIslands::create(islands.options()));
    must(copy.restore(must(islands.snapshot())));
    HeldBodies held;
    held.follow(copy);
    return held.bodies;
  }

  std::map<IslandId, Body> bodies;
};

std::int64_t total_area(const Terrain& ground, const FallingIslands& islands) {
  std::int64_t sum = ground.twice_area();
  for (const IslandId id : islands.ids()) sum += islands.terrain(id)->twice_area();
  return sum;
}

TEST(Falling, AnIslandWeighsWhatItsMaterialsDo) {
  Terrain deck = slab({360_px, 30_px});
  must(deck.paint(rect({0_px, 20_px}, {360_px, 10_px}), must(deck.add_material({.name = "steel"}))));
  FallingIslands islands;
  must(islands.set_density(1, 2 * density_one));
  must(islands.set_density(2, 8 * density_one));
  must(islands.add(std::move(deck), {}));
  const IslandChange change = must(islands.update()).changed[0];
  EXPECT_EQ(change.island.pivot, Point(180_px, 15_px));

  const Kilograms found = to_kilograms({1_px, true}, change.mass);
  const float upper = 2 * 360 * 20;
  const float lower = 8 * 360 * 10;
  EXPECT_FLOAT_EQ(found.mass, upper + lower);
  EXPECT_FLOAT_EQ(found.centre.y, -5);
  EXPECT_FLOAT_EQ(found.inertia, upper * ((360 * 360 + 400) / 12.0F + 100) + lower * ((360 * 360 + 100) / 12.0F + 25));
  EXPECT_TRUE(must(islands.update()).changed.empty());
  must(islands.set_density(2, 2 * density_one));
  EXPECT_EQ(must(islands.update()).changed[0].mass.centre_y, 0);
}

TEST(Falling, TheHeaviestIslandOfTheGreatestExtentDoesNotOverflow) {
  Terrain corners;
  for (const Length at : {-1000000_px, 999936_px}) must(corners.fill(rect({at, at}, {64_px, 64_px})));
  FallingIslands islands = must(FallingIslands::create({.max_extent = 2097152_px}));
  must(islands.set_density(1, 100000 * density_one));
  must(islands.add(std::move(corners), {}));
  const Mass mass = must(islands.update()).changed[0].mass;
  EXPECT_NEAR(static_cast<double>(mass.gyration) / Mass::fine / 256, 999968 * std::numbers::sqrt2, 0.01);
}

TEST(Falling, EveryPointKeepsItsVelocityWhenAnIslandIsCutInTwo) {
  FallingIslands islands;
  const IslandId whole = must(islands.add(slab({300_px, 20_px}), {}));
  must(islands.update());
  must(islands.move(whole, {.position = {500_px, 0_px}, .angle = 90_deg, .velocity = {7_px, 0_px}, .spin = spin_one}));
  must(islands.dig(rect({480_px, -60_px}, {40_px, 10_px})));
  const IslandChanges changes = must(islands.update());
  ASSERT_EQ(changes.changed.size(), 2U);
  EXPECT_EQ(changes.changed[1].parent, whole);
  EXPECT_EQ(changes.changed[1].island.body.position, Point(500_px, -105_px));
  // The centres lie 50 px below and 105 px above the old one.
  EXPECT_NEAR(changes.changed[0].island.body.velocity.x, 256 * (7 - 2 * std::numbers::pi * 50), 1);
  EXPECT_NEAR(changes.changed[1].island.body.velocity.x, 256 * (7 + 2 * std::numbers::pi * 105), 1);
  EXPECT_EQ(changes.changed[1].island.body.spin, spin_one);
}

TEST(Falling, APileSettlesFromTheBottomUpAndJoinsTheGround) {
  Terrain ground = slab({600_px, 50_px});
  FallingIslands islands;
  const auto put_to_sleep = [&](Point corner) {
    const IslandId id = must(islands.add(slab({100_px, 20_px}), {corner}));
    IslandBody body = must(islands.island(id)).body;
    body.asleep = true;
    must(islands.move(id, body));
    return id;
  };
  const IslandId upper = put_to_sleep({220_px, -42_px});
  const IslandId lower = put_to_sleep({200_px, -21_px});
  const IslandId afloat = put_to_sleep({400_px, -60_px});
  const IslandId beside_a_wall = put_to_sleep({601_px, 10_px});
  for (const IslandId expected : {lower, upper, beside_a_wall}) {
    ASSERT_EQ(must(islands.find_settled(ground, down)), expected);
    must(islands.stamp(ground, expected, down));
    EXPECT_EQ(find_islands(ground)->size(), 1U);
  }
  EXPECT_FALSE(must(islands.find_settled(ground, down)));
  EXPECT_EQ(islands.ids().back(), afloat);
}

TEST(Falling, UndoingACutLeavesOneBridgeAndRedoingItBringsTheIslandBack) {
  Terrain ground = slab({600_px, 20_px});
  const std::vector<Shape> anchors{*rect({}, {10_px, 20_px})};
  FallingIslands islands;
  const std::pair whole(must(islands.snapshot()), must(ground.snapshot()));
  must(islands.drop_loose(ground, must(ground.dig(rect({100_px, 0_px}, {10_px, 20_px}))), anchors));
  const std::pair cut(must(islands.snapshot()), must(ground.snapshot()));
  const FallingIsland island = must(islands.island(islands.ids()[0]));
  must(islands.update());

  must(islands.restore(whole.first, ground, whole.second));
  EXPECT_EQ(total_area(ground, islands), whole.second.twice_area());
  EXPECT_EQ(must(islands.update()).removed[0], island.id);
  must(islands.restore(cut.first, ground, cut.second));
  EXPECT_EQ(must(islands.update()).changed[0].island, island);
}

TEST(Falling, DropLooseKeepsToItsBudgetAndGoesOnInTheSameFramesAfterARestoreOrALoad) {
  Terrain ground = slab({6000_px, 200_px});
  FallingIslands islands;
  const LooseOptions options{.budget = 100};
  const EditReport cut = must(ground.dig(rect({2000_px, 0_px}, {10_px, 200_px})));
  EXPECT_TRUE(must(islands.drop_loose(ground, cut, {}, options)).changed.empty());
  EXPECT_NE(islands.checksum(), FallingIslands().checksum());
  const std::pair searching(must(islands.snapshot()), must(ground.snapshot()));
  const Array<std::uint8_t> bytes = must(islands.save());
  const auto frames_to_fall = [&](FallingIslands& falling) {
    int frames = 0;
    for (; falling.ids().empty() && frames < 100; ++frames) must(falling.drop_loose(ground, {}, {}, options));
    EXPECT_EQ(ground.bounds().min.x, (2010_px).units());
    return frames;
  };
  const int frames = frames_to_fall(islands);
  EXPECT_GT(frames, 1);

  must(islands.restore(searching.first, ground, searching.second));
  FallingIslands joiner;
  must(joiner.load(bytes));
  EXPECT_EQ(joiner.checksum(), islands.checksum());
  EXPECT_EQ(frames_to_fall(islands), frames);
  must(ground.restore(searching.second));
  EXPECT_EQ(frames_to_fall(joiner), frames);
}

TEST(Falling, AnIslandVanishesOutOfBoundsOrBelowTheLeastArea) {
  FallingIslands islands = must(FallingIslands::create({.min_area = 16 * 65536, .bounds = {{}, {999_px, 999_px}}}));
  const IslandId leaving = must(islands.add(slab({10_px, 10_px}), {}));
  const IslandId crumbling = must(islands.add(slab({100_px, 4_px}), {{0_px, 100_px}}));
  must(islands.update());
  must(islands.move(leaving, {.position = {0_px, 1000_px}}));
  must(islands.dig(rect({3_px, 99_px}, {94_px, 6_px})));
  const IslandChanges changes = must(islands.update());
  EXPECT_TRUE(std::ranges::equal(changes.removed, std::vector{leaving, crumbling}));
  EXPECT_TRUE(changes.changed.empty() && islands.ids().empty());
}

RC_GTEST_PROP(Falling, AnEngineThatDoesAsItIsToldHoldsWhatAFreshOneWould, ()) {
  RandomGround ground(*rc::gen::inRange(0, 1 << 20), 6, 10);
  FallingIslands islands;
  HeldBodies held;
  std::vector<std::pair<FallingSnapshot, Snapshot>> history;
  for (int round = 0; round < 12; ++round) {
    history.emplace_back(must(islands.snapshot()), must(ground.terrain.snapshot()));
    const Shape cut = *capsule(ground.point(), ground.point(), units(ground.between(2, 40)), 6);
    const int action = ground.between(0, 5);
    if (action < 2) {
      const EditReport report = must(ground.terrain.dig(cut));
      const std::int64_t area = total_area(ground.terrain, islands);
      must(islands.drop_loose(ground.terrain, report, {}, {.was_anchored = false}));
      RC_ASSERT(total_area(ground.terrain, islands) == area);
    } else if (action < 4) {
      must(islands.dig(cut));
    } else if (action == 4 && !islands.ids().empty()) {
      must(islands.stamp(ground.terrain, islands.ids()[0], down));
    } else {
      const auto& [then, ground_then] = history[ground.between(0, round)];
      must(islands.restore(then, ground.terrain, ground_then));
    }
    FallingIslands loaded;
    must(loaded.load(must(islands.save())));
    RC_ASSERT(loaded.checksum() == islands.checksum());
    if (ground.between(0, 2) == 0) continue;
    held.follow(islands);
    must(loaded.update());
    RC_ASSERT(loaded.checksum() == islands.checksum());
    RC_ASSERT(held.bodies == HeldBodies::afresh(islands));
  }
}

TEST(Falling, TheChecksumTellsPosesApartAndDamagedBytesChangeNothing) {
  FallingIslands islands;
  const IslandId id = must(islands.add(slab({9_px, 9_px}), {}));
  const std::uint64_t before = islands.checksum();
  Array<std::uint8_t> bytes = must(islands.save());
  must(islands.move(id, {.position = {4.5_px, 4.5_px}, .angle = {1}}));
  const std::uint64_t turned = islands.checksum();
  EXPECT_NE(turned, before);
  for (std::uint8_t& byte : bytes) {
    byte ^= 4U;
    EXPECT_FALSE(islands.load(bytes));
    byte ^= 4U;
  }
  EXPECT_EQ(islands.load(must(save(Terrain()))).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(islands.checksum(), turned);
  must(islands.load(bytes));
  EXPECT_EQ(islands.checksum(), before);
}

TEST(Falling, LosesNothingWhenMemoryRunsOut) {
  FailingAllocator memory;
  Terrain ground = slab({300_px, 20_px}, memory.get());
  FallingIslands islands = must(FallingIslands::create({}, memory.get()));
  const std::vector<Shape> anchors{*rect({}, {10_px, 20_px})};
  must(ground.dig(rect({200_px, 0_px}, {10_px, 20_px})));
  const EditReport report = must(ground.dig(rect({100_px, 0_px}, {10_px, 20_px})));
  std::int64_t area = total_area(ground, islands);
  const auto attempt = [&](auto call) {
    auto result = fail_each_allocation(memory, call, [&] { EXPECT_EQ(total_area(ground, islands), area); });
    area = total_area(ground, islands);
    return result;
  };

  must(attempt([&] { return islands.drop_loose(ground, report, anchors); }));
  must(attempt([&] { return islands.drop(ground, *find_islands(ground)); }));
  const FallingSnapshot before = must(attempt([&] { return islands.snapshot(); }));
  const Snapshot ground_before = must(ground.snapshot());
  HeldBodies held;
  held.follow(islands);
  const auto bodies_before = held.bodies;

  const Shape groove = *rect({0_px, 8_px}, {300_px, 2_px});
  must(attempt([&] { return islands.dig(groove); }));
  EXPECT_EQ(must(attempt([&] { return islands.update(); })).changed.size(), 6U);
  must(attempt([&] { return islands.stamp(ground, islands.ids()[0], down); }));
  must(attempt([&] { return islands.restore(before, ground, ground_before); }));
  EXPECT_TRUE(HeldBodies::afresh(islands) == bodies_before);
}

TEST(Falling, RefusesBadOptionsIdsAndFailedValues) {
  const std::pair<FallingOptions, std::string_view> cases[] = {{{.colliders = {.max_corners = 2}}, "max_corners"},
                                                               {{.min_area = -1}, "min_area"},
                                                               {{.max_extent = 0_px}, "max_extent"},
                                                               {{.bounds = {}}, "bounds"},
                                                               {{.rest_gap = 257_px}, "rest_gap"},
                                                               {{.stamp_depth = -1_px}, "stamp_depth"}};
  for (const auto& [options, name] : cases) {
    Result<FallingIslands> made = FallingIslands::create(options);
    EXPECT_TRUE(std::string_view(made->update().error().message).starts_with(name)) << name;
  }

  FallingIslands islands;
  Terrain ground;
  const IslandId gone = must(islands.add(slab({9_px, 9_px}), {}));
  EXPECT_EQ(islands.move(gone, {.position = Point{0, 2 * coordinate_limit}}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(islands.stamp(*islands.terrain(gone), gone, down).error().code, ErrorCode::invalid_argument);
  must(islands.remove(gone));
  for (const Error& error :
       {islands.remove(gone).error(), islands.move(gone, {}).error(), islands.island(gone).error(),
        islands.stamp(ground, gone, down).error(), islands.add(slab({9_px, 9_px}), {}, gone).error()})
    EXPECT_EQ(error.code, ErrorCode::stale_handle);
  EXPECT_TRUE(must(islands.update()).removed.empty());
  EXPECT_EQ(islands.set_density(1, 0).error().code, ErrorCode::invalid_argument);
  constexpr Error cause{ErrorCode::damaged_data, "the cause"};
  EXPECT_EQ(islands.add(*Result<Terrain>(cause), {}).error().code, cause.code);
  EXPECT_EQ(islands.restore(*Result<FallingSnapshot>(cause)).error().code, cause.code);
}

TEST(FallingIslands, ASearchDropsWithinItsBudgetAndLosesNothingWhenMemoryRunsOut) {
  FailingAllocator memory;
  Terrain ground = slab({6000_px, 20_px}, memory.get());
  const Shape anchors[] = {must(rect({}, {5_px, 20_px}))};
  FallingIslands islands;
  LooseSearch search(memory.get());
  must(search.add(must(ground.dig(rect({3990_px, 0_px}, {10_px, 20_px})))));
  int frames = 0;
  for (; !search.finished(); ++frames) {
    EXPECT_TRUE(islands.ids().empty());
    (void)fail_each_allocation(memory, [&] { return islands.run_search(ground, search, anchors, {.budget = 20}); });
  }
  EXPECT_GT(frames, 2);
  ASSERT_EQ(islands.ids().size(), 1U);
  EXPECT_EQ(islands.terrain(islands.ids()[0])->twice_area(), std::int64_t{2} * 2000 * 20 * 256 * 256);
}

}  // namespace
}  // namespace karst::test
