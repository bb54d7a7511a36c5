// Input that would make Box2D assert if it got through.
#include <cmath>

#include "stage.hpp"

namespace karst::test {
namespace {

TEST(Box2dDeathTest, IsBuiltWithAssertionsSoThatTheseTestsMeanSomething) { EXPECT_DEATH(break_a_rule(), ""); }

/// A hair-thin triangle, a speck or a many-sided disc near a point.
Shape awkward_shape(Stage& stage, Point near) {
  const auto around = [&](Length reach) { return Point{stage.between(-reach, reach), stage.between(-reach, reach)}; };
  const Point at = near + around(60_px);
  switch (stage.random() % 3) {
    case 0:
      return *polygon(std::vector{at, at + around(units(40)), at + around(100_px)});
    case 1:
      return *circle(at, stage.between(units(1), 1_px), 5);
    default:
      return *circle(at, stage.between(1_px, 12_px), 64);
  }
}

TEST(Assertions, HoldOverSliversAtEveryScaleAndDistance) {
  for (const Length metre : {1_px, 30_px, 1024_px}) {
    const Length reach = is_version_3 ? std::min(1048000_px, 94000 * metre) : 1048000_px;
    for (const Point centre : {Point{}, Point{reach, -reach}}) {
      Stage stage({.scale = {metre, metre == 30_px}});
      ASSERT_TRUE(stage.ground.fill(rect(centre - Point{80_px, 30_px}, {160_px, 160_px})));
      stage.world.set_continuous(metre == 1_px);
      const std::vector<Shape> anchors{*rect(centre + Point{-80_px, 125_px}, {160_px, 5_px})};
      for (int i = 0; i < 5; ++i) stage.ball(centre + Point{px(25 * i - 50), -50_px}, 8_px);
      int fixtures = 0;
      std::size_t most_islands = 0;
      for (int i = 0; i < 60; ++i) {
        const Shape shape = awkward_shape(stage, centre);
        const Result<EditReport> report = i % 3 == 0 ? stage.ground.fill(shape) : stage.ground.dig(shape);
        ASSERT_TRUE(stage.adapter.drop_loose(stage.ground, *report, anchors, {.was_anchored = false}));
        ASSERT_TRUE(stage.adapter.dig_islands(awkward_shape(stage, centre)));
        // At the finest scale Box2D's margins span the whole scene, and a step pairs every fixture with every other.
        const bool steps = metre < 1024_px || i < 20;
        fixtures += (steps ? stage.run(1) : *stage.adapter.sync(stage.ground)).fixtures_created;
        most_islands = std::max(most_islands, stage.adapter.islands().size());
        while (stage.adapter.islands().size() > 6)
          ASSERT_TRUE(stage.adapter.stamp(stage.ground, stage.adapter.islands()[0]));
      }
      EXPECT_GT(fixtures, 100);
      EXPECT_GT(most_islands, 1U);
    }
  }
}

TEST(Assertions, HoldForTheLightestSpeckUnderTheHeaviestSlab) {
  for (const Length metre : {1_px, 1024_px}) {
    Stage stage({.scale = {metre}, .step = metre == 1_px ? 1 : 0.0001F});
    ASSERT_TRUE(stage.ground.fill(rect({-100_px, 0_px}, {2200_px, 10_px})));
    ASSERT_TRUE(stage.adapter.set_surface(1, {.friction = 100, .restitution = 10, .density = 0.001F}));
    ASSERT_TRUE(stage.adapter.set_surface(2, {.density = 100000}));
    Terrain speck;
    ASSERT_TRUE(speck.fill(polygon(std::vector{Point{0, 0}, Point{1, 0}, Point{0, 1}})));
    Terrain slab;
    ASSERT_TRUE(slab.fill(rect({}, {metre == 1_px ? 2000_px : 100_px, 60_px}), *slab.add_material({.name = "lead"})));
    ASSERT_TRUE(stage.adapter.add_island(std::move(speck), {{50_px, -1_px}}));
    ASSERT_TRUE(stage.adapter.add_island(std::move(slab), {{0_px, -62_px}}));
    stage.run(20);
    for (const IslandId id : stage.adapter.islands()) EXPECT_TRUE(std::isfinite(length(stage.body_of(id).centre())));
  }
}

TEST(Assertions, HoldForAJointedIslandCutToAFarSpeckOrGrownTooLarge) {
  Stage stage({.scale = {1_px}});
  Terrain beam;
  ASSERT_TRUE(beam.fill(rect({}, {2000_px, 2_px})));
  const IslandId island = *stage.adapter.add_island(std::move(beam), {});
  const Body body = stage.body_of(island);
  stage.world.hinge(stage.ball({1_px, 1_px}, 1_px), body, {1, 1});
  ASSERT_TRUE(stage.adapter.dig_islands(rect({units(2), -1_px}, {2000_px, 4_px})));
  stage.run(5);
  EXPECT_NEAR(body.mass(), 4.0F / 256, 1e-6F);
  ASSERT_TRUE(stage.adapter.terrain(island)->fill(rect({}, {100000_px, units(1)})));
  stage.run(5);
  EXPECT_TRUE(std::isfinite(length(body.centre())));
}

TEST(Assertions, HoldForCallsFromCallbacks) {
  Stage stage;
  ASSERT_TRUE(stage.ground.fill(rect({0_px, 20_px}, {50_px, 20_px})));
  stage.ball({25_px, 10_px}, 5_px);
  int calls = 0;
  stage.world.on_contact = [&](Fixture fixture) {
    ++calls;
    EXPECT_EQ(stage.adapter.material_of(fixture), default_material);
    for (const Error& error :
         {stage.adapter.advance(stage.ground, 1).error(), stage.adapter.sync(stage.ground).error(),
          stage.adapter.drop_loose(stage.ground, {}).error(), stage.adapter.add_island({}, {}).error(),
          stage.adapter.dig_islands(Shape()).error(), stage.adapter.stamp(stage.ground, {}).error(),
          stage.adapter.remove({}).error(), stage.adapter.restore({}).error()})
      EXPECT_STREQ(error.message, "world: called from one of its callbacks");
  };
  ASSERT_TRUE(stage.adapter.sync(stage.ground));
  for (int i = 0; i < 30; ++i) stage.world.step();
  EXPECT_GT(std::exchange(calls, 0), 0);
  // Box2D 2.4 calls back for the contact of the edge that goes, and version 3 for that of the edge that comes.
  ASSERT_TRUE(stage.ground.dig(rect({0_px, 20_px}, {10_px, 5_px})));
  stage.run(1);
  EXPECT_GT(calls, 0);
  stage.world.on_contact = {};
}

TEST(Refusals, NameTheSettingOutOfRange) {
  EngineWorld world({0, 10});
  const std::pair<Options, std::string_view> cases[] = {{{.scale = {0_px}}, "scale"},
                                                        {{.step = 0}, "step"},
                                                        {{.step = NAN}, "step"},
                                                        {{.max_steps = 0}, "max_steps"},
                                                        {{.min_edge = -1_px}, "min_edge"},
                                                        {{.min_area = -1}, "min_area"},
                                                        {{.burial = static_cast<Burial>(9)}, "burial"},
                                                        {{.max_lift = 5000_px}, "max_lift"}};
  for (const auto& [options, name] : cases)
    EXPECT_TRUE(std::string_view(Adapter::create(world.handle, options).error().message).starts_with(name)) << name;
}

TEST(Refusals, NameAnIslandWhoseBodyTheGameDestroyedUntilItIsRemoved) {
  for (const bool replaced : {false, true}) {
    Stage stage;
    must(stage.ground.fill(rect({0_px, 100_px}, {300_px, 20_px})));
    const IslandId other = stage.slab({20_px, 20_px}, {{100_px, 0_px}});
    stage.run(1);
    const IslandId island = stage.slab({20_px, 20_px}, {});
    stage.body_of(island).destroy();
    if (replaced) stage.crate({200_px, 0_px}, 5_px);  // In Box2D 2.4 it gets the same address.

    const std::uint64_t checksum = stage.ground.checksum();
    EXPECT_FALSE(stage.body_of(island).exists());
    for (const Error& error : {stage.adapter.pose(island).error(), stage.adapter.advance(stage.ground, 1).error(),
                               stage.adapter.stamp(stage.ground, island).error(), stage.adapter.snapshot().error(),
                               stage.adapter.dig_islands(circle({}, 500_px)).error()}) {
      EXPECT_STREQ(error.message, "island: its body was destroyed; remove the island");
      EXPECT_EQ(error.index, island.serial);
    }
    EXPECT_EQ(stage.ground.checksum(), checksum);
    must(stage.adapter.remove(island));
    stage.run(120);
    EXPECT_NEAR(pixels(stage.where(stage.body_of(other)).y), 90, 1);
  }
}

TEST(Refusals, TellOnceOfADestroyedBodyOfTheGroundWhichThenComesBack) {
  Stage stage;
  must(stage.ground.fill(rect({0_px, 100_px}, {300_px, 20_px})));
  const Body ball = stage.ball({100_px, 94_px}, 5_px);
  stage.run(20);
  const int bodies = stage.world.body_count();
  EngineWorld::body_of(ball.touched()).destroy();
  EXPECT_STREQ(stage.adapter.sync(stage.ground).error().message,
               "world: a body of the ground was destroyed; the next sync makes it anew");
  stage.run(60);
  EXPECT_EQ(stage.world.body_count(), bodies);
  EXPECT_NEAR(pixels(stage.where(ball).y), 95, 1);
}

TEST(Refusals, PassOnTheErrorOfAFailedTerrainOrAdapter) {
  Stage stage;
  constexpr Error cause{ErrorCode::damaged_data, "the cause"};
  EXPECT_EQ(stage.adapter.sync(*Result<Terrain>(cause)).error().code, cause.code);
  EXPECT_EQ(stage.adapter.add_island(*Result<Terrain>(cause), {}).error().code, cause.code);
  const IslandId island = *Result<IslandId>(cause);
  for (const Error& error :
       {stage.adapter.pose(island).error(), stage.adapter.remove(island).error(),
        stage.adapter.stamp(stage.ground, island).error(), stage.adapter.add_island(Terrain(), {}, island).error()})
    EXPECT_STREQ(error.message, cause.message);
  stage.adapter = *Adapter::create(stage.world.handle, {.max_steps = 0});
  EXPECT_STREQ(stage.adapter.pose({}).error().message, "max_steps: not 1 to 10000");
  EXPECT_STREQ(stage.adapter.sync(stage.ground).error().message, "max_steps: not 1 to 10000");
}

TEST(Refusals, CoverSurfacesTimesPosesAndHandles) {
  Stage stage;
  for (const Surface& bad :
       {Surface{.friction = -1}, Surface{.friction = NAN}, Surface{.restitution = INFINITY}, Surface{.density = 0}})
    EXPECT_EQ(stage.adapter.set_surface(1, bad).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(stage.adapter.set_surface(no_material, {}).error().code, ErrorCode::unknown_material);
  for (const float bad : {-1.0F, NAN, INFINITY}) EXPECT_FALSE(stage.adapter.advance(stage.ground, bad));

  const auto add = [&](const Pose& pose, IslandId parent = {}) {
    Terrain slab;
    EXPECT_TRUE(slab.fill(rect({}, {10_px, 10_px})));
    return stage.adapter.add_island(std::move(slab), pose, parent);
  };
  EXPECT_EQ(add({.mirrored = true}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(add({Point{INT32_MAX, 0}}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(stage.adapter.add_island({}, {}).error().code, ErrorCode::invalid_argument);
  const IslandId gone = *add({});
  ASSERT_TRUE(stage.adapter.remove(gone));
  for (const Error& error : {add({}, gone).error(), stage.adapter.remove(gone).error(),
                             stage.adapter.pose(gone).error(), stage.adapter.stamp(stage.ground, gone).error()})
    EXPECT_EQ(error.code, ErrorCode::stale_handle);
  EXPECT_EQ(stage.adapter.terrain(gone), nullptr);
  EXPECT_EQ(stage.adapter.dig_islands(circle({}, -1_px)).error().code, ErrorCode::invalid_argument);

  stage.world.set_gravity({0, NAN});
  EXPECT_FALSE(stage.adapter.advance(stage.ground, 1));
  EXPECT_FALSE(Adapter().sync(stage.ground));
}

}  // namespace
}  // namespace karst::test
