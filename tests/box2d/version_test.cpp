// What only one version of Box2D has.
#include "stage.hpp"

namespace karst::test {
namespace {

#ifndef KARST_TEST_BOX2D3

TEST(Version2, RefusesItsIterationsOutOfRange) {
  b2World world({0, 10});
  EXPECT_STREQ(Adapter::create(world, {.velocity_iterations = 0}).error().message,
               "velocity_iterations: not 1 to 1000");
  EXPECT_STREQ(Adapter::create(world, {.position_iterations = -1}).error().message,
               "position_iterations: not 1 to 1000");
}

TEST(Version2, AppliesAForceThroughAllStepsOfAFrame) {
  Stage stage({.step = 0.015625F});
  const Body ball = stage.ball({}, 5_px);
  ball.handle->ApplyForceToCenter({ball.mass(), 0}, true);
  must(stage.adapter.advance(stage.ground, 3 * 0.015625F));
  stage.run(1);
  EXPECT_FLOAT_EQ(ball.velocity().x, 3 * 0.015625F);
}

#else

TEST(Version3, RefusesBadSubstepsAndAWorldThatIsGone) {
  Stage stage;
  EXPECT_STREQ(Adapter::create(stage.world.handle, {.substeps = 0}).error().message, "substeps: not 1 to 1000");
  stage.slab({10_px, 10_px}, {});
  b2DestroyWorld(stage.world.handle);
  for (const Error& error : {Adapter::create(stage.world.handle).error(), stage.adapter.sync(stage.ground).error(),
                             stage.adapter.pose(stage.adapter.islands()[0]).error()})
    EXPECT_EQ(error.code, ErrorCode::stale_handle);
}

TEST(Version3, LetsTheGameReadTheEventsOfEachStep) {
  b2WorldId world{};
  int moves = 0;
  Stage stage({.after_step = [&] { moves += b2World_GetBodyEvents(world).moveCount; }});
  world = stage.world.handle;
  stage.ball({}, 5_px);
  EXPECT_EQ(must(stage.adapter.advance(stage.ground, 0.09F)).steps, 5);
  EXPECT_EQ(moves, 5);
}

TEST(Version3, LeavesOutGroundAndIslandsBeyondItsReach) {
  Stage stage({.scale = {1_px}});
  must(stage.ground.fill(rect({200000_px, 0_px}, {10_px, 10_px})));
  stage.body_of(stage.slab({10_px, 10_px}, {{0_px, 94980_px}})).set_velocity({0, 100});
  stage.run(30);
  must(stage.ground.dig(circle({200000_px, 0_px}, 5_px)));
  stage.run(1);
  EXPECT_EQ(stage.world.body_count(), 0);
}

TEST(Version3, WorksInPixelsWhereThoseAreItsUnit) {
  b2SetLengthUnitsPerMeter(50);
  {
    Stage stage({.scale = {1_px}});
    stage.world.set_gravity({0, 500});
    must(stage.ground.fill(rect({-100_px, 100_px}, {300_px, 20_px})));
    const IslandId plank = stage.slab({40_px, 0.5_px}, {});
    stage.run(200);
    EXPECT_EQ(must(stage.adapter.find_settled(stage.ground)), plank);
    EXPECT_FALSE(Adapter::create(stage.world.handle));
  }
  b2SetLengthUnitsPerMeter(1);
}

#endif

}  // namespace
}  // namespace karst::test
