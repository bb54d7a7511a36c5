#include "stage.hpp"

namespace karst::test {
namespace {

/// A crate asleep in a cave, which is then filled so that no edge is left near it.
Body bury_crate(Stage& stage) {
  EXPECT_TRUE(stage.ground.fill(rect({-400_px, 0_px}, {1000_px, 600_px})));
  EXPECT_TRUE(stage.ground.dig(rect({70_px, 70_px}, {50_px, 50_px})));
  const Body crate = stage.crate({95_px, 105_px}, 10_px);
  stage.run(120);
  EXPECT_FALSE(crate.awake());
  EXPECT_TRUE(stage.ground.fill(rect({70_px, 70_px}, {50_px, 50_px})));
  return crate;
}

TEST_P(EitherWayUp, ABuriedCrateIsLiftedToTheSurface) {
  const Body body = bury_crate(*this);
  const Frame frame = run(1);
  ASSERT_EQ(frame.buried.size(), 1U);
  EXPECT_TRUE(body.is(frame.buried[0]));
  EXPECT_TRUE(run(60).buried.empty());
  EXPECT_NEAR(pixels(where(body).x), 95, 1);
  EXPECT_NEAR(pixels(where(body).y), -10, 1);
}

TEST_P(EitherWayUp, ABallOnAThinFloorIsLiftedOrFrozenAboveIt) {
  const MaterialId bedrock = must(ground.add_material({.name = "bedrock", .indestructible = true}));
  Length x;
  for (const MaterialId floor : {default_material, bedrock}) {
    for (const Length height : {40_px, 200_px, 300_px}) {
      x += 2000_px;
      must(ground.place(rect({x - 500_px, 500_px}, {1000_px, 10_px}), floor));
      const Body body = ball({x, 494_px}, 6_px);
      run(height == 200_px ? 0 : 60);
      must(ground.fill(rect({x - height, 500_px - height}, {2 * height, height})));
      run(120);
      EXPECT_EQ(body.enabled(), height < 256_px);
      EXPECT_NEAR(pixels(where(body).y), body.enabled() ? 494 - pixels(height.units()) : 494, 1) << height;
    }
  }
}

TEST(Burial, LiftsIntoANearerCave) {
  Stage stage;
  const Body crate = bury_crate(stage);
  ASSERT_TRUE(stage.ground.dig(rect({130_px, 80_px}, {50_px, 50_px})));
  stage.run(60);
  EXPECT_NEAR(pixels(stage.where(crate).x), 142, 3);
  EXPECT_NEAR(pixels(stage.where(crate).y), 120, 1);
}

TEST(Burial, FreezesABodyUntilItIsDugOut) {
  for (const Options& options : {Options{.burial = Burial::freeze}, Options{.max_lift = 50_px}}) {
    Stage stage(options);
    const Body crate = bury_crate(stage);
    const Point place = stage.where(crate);
    EXPECT_EQ(stage.run(1).buried.size(), 1U);
    EXPECT_TRUE(stage.run(30).buried.empty());
    EXPECT_FALSE(crate.enabled());
    EXPECT_EQ(stage.where(crate), place);

    ASSERT_TRUE(stage.ground.dig(rect({70_px, 70_px}, {50_px, 150_px})));
    stage.run(120);
    EXPECT_NEAR(pixels(stage.where(crate).y), 210, 1);
  }
}

TEST(Burial, LetsTheGameDestroyAFrozenBodyAndDisableItsOwn) {
  Stage stage({.burial = Burial::freeze});
  const Body crate = bury_crate(stage);
  stage.run(1);
  crate.destroy();
  const Body parked = stage.crate({0_px, -100_px}, 10_px);
  parked.disable();
  stage.run(2);
  EXPECT_FALSE(parked.enabled());
}

TEST(Burial, EndsWithTheAdapter) {
  Stage stage({.burial = Burial::freeze});
  const Body crate = bury_crate(stage);
  stage.run(1);
  ASSERT_FALSE(crate.enabled());
  stage.adapter = {};
  EXPECT_TRUE(crate.enabled());
}

TEST(Burial, OnlyReportsWhenToldTo) {
  Stage stage({.burial = Burial::report});
  const Body crate = bury_crate(stage);
  EXPECT_EQ(stage.run(30).buried.size(), 1U);
  EXPECT_GT(pixels(stage.where(crate).y), 130);
}

TEST(Burial, TakesInABodyMadeInTheGroundButNotASensorOrABodyAroundAPillar) {
  Stage stage;
  ASSERT_TRUE(stage.ground.fill(rect({0_px, 0_px}, {32_px, 200_px})));
  stage.run(1);
  const Body spawned = stage.ball({16_px, 30_px}, 4_px);
  stage.ball({16_px, 60_px}, 4_px, Surface().filter, true);
  const Body pair = stage.ball({-16_px, 120_px}, 4_px);
  pair.add_circle({2, 0}, 0.125F, Surface().filter, false);
  ASSERT_TRUE(stage.in_ground(pair));

  const Frame frame = stage.run(is_version_3 ? 2 : 1);
  ASSERT_EQ(frame.buried.size(), 1U);
  EXPECT_TRUE(spawned.is(frame.buried[0]));
  EXPECT_FALSE(stage.in_ground(spawned));
}

/// A slab on a bedrock floor at y = 400 px, under a fill with many teeth that reach a third of the way into it. Gives
/// how far into the floor the slab is ever seen.
Length squeeze_slab(Stage& stage, bool steps_itself) {
  stage.fence({}, {500_px, 400_px});
  const IslandId slab = stage.slab({300_px, 60_px}, Pose{{100_px, 339_px}});
  stage.run(30);
  for (int i = 0; i < 50; ++i) must(stage.ground.fill(circle({px(100 + 3 * i), px(340 + i % 3)}, 20_px)));
  Length deepest;
  for (int i = 0; i < 30; ++i) {
    if (steps_itself) {
      stage.world.step();
      must(stage.adapter.sync(stage.ground));
    } else {
      stage.run(1);
    }
    const Shape outline = must(transform(stage.adapter.terrain(slab)->outline(), must(stage.adapter.pose(slab))));
    deepest = std::max(deepest, units(outline.bounds().max.y) - 400_px);
  }
  return deepest;
}

TEST(Burial, AFillDoesNotSqueezeAnIslandThroughBedrock) {
  for (const bool steps_itself : {false, true}) {
    Stage stage;
    EXPECT_LT(squeeze_slab(stage, steps_itself), 3_px);
  }
  // With the rule off, version 2.4 does press it in. Version 3 is gentler.
  if (is_version_3) return;
  Stage unguarded({.burial = Burial::report});
  EXPECT_GT(squeeze_slab(unguarded, false), 3_px);
}

/// A row of 40 overlapping discs with a hole in each, which takes hundreds of polygons.
IslandId add_large_island(Stage& stage, const Pose& pose) {
  Terrain terrain;
  for (int i = 0; i < 40; ++i) must(terrain.fill(circle({px(20 * i), 0_px}, 20_px)));
  for (int i = 0; i < 40; ++i) must(terrain.dig(circle({px(20 * i), 0_px}, 4_px)));
  return must(stage.adapter.add_island(std::move(terrain), pose));
}

TEST(Burial, ALargeIslandIsHeldStillWhileAFillReachesIntoIt) {
  Stage stage;
  stage.fence({}, {1000_px, 400_px});
  const IslandId island = add_large_island(stage, Pose{{100_px, 379_px}});
  const Body body = stage.body_of(island);
  const float mass = body.mass();
  stage.run(5);
  const Pose pose = must(stage.adapter.pose(island));
  const Shape fill = must(circle({500_px, 360_px}, 15_px));
  must(stage.ground.fill(fill));
  const Body ball = stage.ball({210_px, 340_px}, 5_px);
  stage.run(40);
  EXPECT_EQ(must(stage.adapter.pose(island)), pose);
  EXPECT_LT(pixels(stage.where(ball).y), 365);
  EXPECT_EQ(must(stage.adapter.find_settled(stage.ground)), island);

  must(stage.ground.dig(fill));
  stage.run(1);
  EXPECT_TRUE(body.awake());
  EXPECT_FLOAT_EQ(body.mass(), mass);

  // What is cut off it is free, and the rest is held again.
  must(stage.ground.fill(fill));
  stage.run(1);
  must(stage.adapter.dig_islands(rect({800_px, 300_px}, {10_px, 99.9_px})));
  stage.run(1);
  ASSERT_EQ(stage.adapter.islands().size(), 2U);
  EXPECT_FALSE(body.awake());
  EXPECT_TRUE(stage.body_of(stage.adapter.islands()[1]).awake());
}

TEST(Burial, AHardLandingDoesNotHoldALargeIsland) {
  Stage stage;
  must(stage.ground.fill(rect({-500_px, 700_px}, {2000_px, 100_px})));
  const IslandId island = add_large_island(stage, Pose{{}, 25_deg});
  for (int frame = 0; frame < 240; ++frame) {
    must(stage.ground.dig(rect({px(2 * frame), 790_px}, {1_px, 1_px})));
    stage.run(1);
    ASSERT_GT(stage.body_of(island).mass(), 0) << frame;
  }
  EXPECT_NEAR(pixels(stage.where(stage.body_of(island)).y), 680, 10);
}

TEST(Burial, AnIslandFallsThroughBedrockThatItDoesNotCollideWith) {
  Stage stage;
  stage.fence({}, {500_px, 400_px});
  must(stage.adapter.set_surface(locate(stage.ground, {0_px, 408_px}).material, {.filter = filter_of(2, 0)}));
  const IslandId slab = stage.slab({300_px, 60_px}, Pose{{100_px, 339_px}});
  stage.run(60);
  EXPECT_GT(pixels(stage.where(stage.body_of(slab)).y), 500);
}

TEST(Burial, LeavesNoMovingBallInTheGroundOverDigsAndFills) {
  Stage stage;
  stage.fence({}, {500_px, 400_px});
  std::vector<Body> balls;
  balls.reserve(40);
  for (int i = 0; i < 40; ++i) balls.push_back(stage.ball({px(10 + 12 * i), 50_px}, 5_px));
  std::size_t buried = 0;
  for (int i = 0; i < 1000; ++i) {
    const Result<Shape> brush = circle({stage.between(0_px, 500_px), stage.between(100_px, 400_px)}, 30_px);
    ASSERT_TRUE(i % 2 == 0 ? stage.ground.dig(brush) : stage.ground.fill(brush));
    buried += (*stage.adapter.sync(stage.ground)).buried.size();
    for (const Body ball : balls) ASSERT_FALSE(ball.enabled() && stage.in_ground(ball)) << i;
    stage.run(1);
  }
  EXPECT_GT(buried, 40U);
}

}  // namespace
}  // namespace karst::test
