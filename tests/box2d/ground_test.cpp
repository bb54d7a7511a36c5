// Bodies on still ground.
#include <cmath>

#include "stage.hpp"

namespace karst::test {
namespace {

TEST(Ground, Keeps200BallsOutOver5000Digs) {
  // Nothing is lifted here, so a ball that got in would stay in and be seen.
  Stage stage({.burial = Burial::report});
  const Box field{{0_px, -200_px}, {1600_px, 1400_px}};
  ASSERT_TRUE(stage.ground.fill(rect({}, field.max)));
  stage.fence(field.min, field.max - field.min);
  std::vector<Body> balls;
  balls.reserve(200);
  for (int i = 0; i < 200; ++i)
    balls.push_back(stage.ball({px(20 + i % 100 * 15), px(-20 - i / 100 * 15)}, px(3 + i % 4)));

  for (int dig = 0; dig < 5000; ++dig) {
    const Point anywhere{stage.between(0_px, 1600_px), stage.between(0_px, 1400_px)};
    const Point jitter{stage.between(-12_px, 12_px), stage.between(-4_px, 16_px)};
    const Point at = dig % 4 == 0 ? anywhere : stage.where(balls[stage.random() % 200]) + jitter;
    ASSERT_TRUE(stage.ground.dig(capsule(at, at + jitter, stage.between(1_px, 14_px), 3 + dig % 20)));
    if (dig % 4 != 3) continue;
    ASSERT_TRUE(stage.run(1).buried.empty()) << "dig " << dig;
    for (const Body ball : balls) ASSERT_TRUE(!stage.in_ground(ball) && field.contains(stage.where(ball))) << dig;
  }
  int deep = 0;
  for (const Body ball : balls) deep += stage.where(ball).y > (100_px).units() ? 1 : 0;
  EXPECT_GT(deep, 150);
}

/// Slides a box without friction along a floor, and gives the most that it strays in speed, bounce and spin.
float worst_kick(Stage& stage, Point start, Point end, float speed) {
  const Body box = stage.crate(start - Point{0_px, 12_px}, 10_px, 0);
  stage.run(60);
  box.set_velocity({speed, 0});
  float worst = 0;
  for (int frame = 0; frame < 10000; ++frame) {
    stage.run(1);
    worst = std::max({worst, length(box.velocity() - b2Vec2{speed, 0}), std::abs(box.spin())});
    if (speed > 0 ? stage.where(box).x > end.x : stage.where(box).x < end.x) return worst;
  }
  return INFINITY;
}

TEST_P(EitherWayUp, ABoxSlidesOver100SeamsWithNoKick) {
  // The floor lies within a row of chunks, then on the seam between two rows, then a unit off that seam.
  for (const Length top : {30_px, 640_px, 1280_px - units(1)}) {
    ASSERT_TRUE(ground.fill(rect({-100_px, top}, {6700_px, 100_px})));
    EXPECT_LT(worst_kick(*this, {-30_px, top}, {6430_px, top}, 7), 0.001F) << top;
    ASSERT_TRUE(ground.dig(rect({-100_px, top}, {6700_px, 100_px})));
  }
}

/// A floor whose top is `step` higher in every other chunk, and which may have stripes of a second material.
void lay_floor(Terrain& ground, Length step, bool striped) {
  const MaterialId rock = *ground.add_material({.name = "rock"});
  for (int i = -2; i < 103; ++i) {
    ASSERT_TRUE(ground.fill(rect({px(64 * i), 30_px + step * (i & 1)}, {64_px, 20_px})));
    if (!striped) continue;
    ASSERT_TRUE(ground.paint(rect({px(64 * i + 20), 0_px}, {px(i & 3) + units(9), 64_px}), rock));
  }
}

TEST_P(EitherWayUp, ABoxSlidesOverSeamsWhoseSidesDisagreeWithNoKick) {
  lay_floor(ground, units(1), false);
  EXPECT_LT(worst_kick(*this, {6430_px, 30_px}, {-30_px, 30_px}, -7), 0.001F);
}

TEST_P(EitherWayUp, ABoxSlidesOverMaterialsWithNoKick) {
  lay_floor(ground, 0_px, true);
  EXPECT_LT(worst_kick(*this, {6430_px, 30_px}, {-30_px, 30_px}, -7), 0.001F);
}

// The stripes pin the floor at both heights, so it is truly uneven, and Box2D rocks the box on it.
TEST_P(EitherWayUp, ABoxDoesNotCatchOnAFloorThatIsUnevenByAUnit) {
  lay_floor(ground, units(1), true);
  const Body box = crate({6430_px, 18_px}, 10_px, 0);
  run(60);
  box.set_velocity({-7, 0});
  run(1720);
  EXPECT_NEAR(box.velocity().x, -7, 0.07);
}

TEST(Ground, LetsABoxSlideDownASlopeOver100SeamsAtAnEvenPace) {
  Stage stage;
  ASSERT_TRUE(stage.ground.fill(polygon(std::vector<Point>{{-100_px, -13_px}, {7000_px, 910_px}, {-100_px, 910_px}})));
  const Body box = stage.crate({-50_px, -18_px}, 10_px, 0);
  box.set_angle(std::atan(0.13F));
  stage.run(60);
  const float gain = 10 * std::sin(std::atan(0.13F)) / 60;
  float spin = 0;
  float jolt = 0;
  for (int frame = 0; frame < 2000 && stage.where(box).x < (6500_px).units(); ++frame) {
    const float before = length(box.velocity());
    stage.run(1);
    jolt = std::max(jolt, std::abs(length(box.velocity()) - before - gain));
    spin = std::max(spin, std::abs(box.spin()));
  }
  EXPECT_GE(stage.where(box).x, (6500_px).units());
  EXPECT_LT(jolt, 0.002F);
  EXPECT_LT(spin, 0.02F);
}

TEST_P(EitherWayUp, FastSmallBallsDoNotPassThroughASeamOrAWallOfOneUnit) {
  ASSERT_TRUE(ground.fill(rect({-200_px, 64_px}, {2000_px, units(1)})));
  std::vector<Body> balls;
  for (int i = 0; i < 20; ++i) {
    balls.push_back(ball({px(64 * i) + units(i % 3 - 1), 0_px}, 1_px));
    balls.back().set_velocity(10 * world.gravity());
  }
  run(60);
  for (const Body body : balls) EXPECT_NEAR(pixels(where(body).y), 63, 0.5);
}

TEST_P(EitherWayUp, ASleepingCrateFallsWhenUndermined) {
  ASSERT_TRUE(ground.fill(rect({0_px, 100_px}, {1000_px, 300_px})));
  const Body near = crate({200_px, 80_px}, 10_px);
  const Body stacked = crate({200_px, 55_px}, 10_px);
  const Body far = crate({800_px, 80_px}, 10_px);
  run(180);
  ASSERT_FALSE(near.awake() || stacked.awake() || far.awake());

  ASSERT_TRUE(ground.dig(rect({170_px, 90_px}, {60_px, 210_px})));
  run(1);
  EXPECT_TRUE(near.awake() && stacked.awake());
  EXPECT_FALSE(far.awake());
  run(180);
  EXPECT_NEAR(pixels(where(near).y), 290, 1);
  EXPECT_GT(pixels(where(stacked).y), 260);
}

TEST(Ground, WakesABodyThatNewGroundPushes) {
  Stage stage;
  ASSERT_TRUE(stage.ground.fill(rect({0_px, 100_px}, {500_px, 50_px})));
  const Body crate = stage.crate({200_px, 70_px}, 28_px);
  stage.run(120);
  ASSERT_FALSE(crate.awake());
  ASSERT_TRUE(stage.ground.fill(rect({150_px, 46_px}, {28_px, 12_px})));
  stage.run(60);
  EXPECT_GT(pixels(stage.where(crate).x), 203);
}

TEST(Ground, TouchesOnlyTheFixturesThatChanged) {
  Stage stage;
  ASSERT_TRUE(stage.ground.fill(rect({0_px, 0_px}, {640_px, 640_px})));
  ASSERT_TRUE(stage.ground.dig(circle({140_px, 140_px}, 5_px)));
  ASSERT_TRUE(stage.adapter.sync(stage.ground));
  const int before = stage.world.fixture_count();
  const Snapshot undo = *stage.ground.snapshot();

  ASSERT_TRUE(stage.ground.dig(circle({170_px, 170_px}, 5_px, 12)));
  Frame frame = stage.run(1);
  EXPECT_EQ(std::pair(frame.fixtures_created, frame.fixtures_destroyed), std::pair(12, 0));
  frame = stage.run(1);
  EXPECT_EQ(std::pair(frame.fixtures_created, frame.fixtures_destroyed), std::pair(0, 0));

  ASSERT_TRUE(stage.ground.restore(undo));
  frame = stage.run(1);
  EXPECT_EQ(std::pair(frame.fixtures_created, frame.fixtures_destroyed), std::pair(0, 12));
  EXPECT_EQ(stage.world.fixture_count(), before);

  stage.adapter = {};
  EXPECT_EQ(stage.world.body_count(), 0);
}

TEST(Ground, TakesFrictionAndRestitutionFromTheMaterial) {
  Stage stage;
  const MaterialId ice = *stage.ground.add_material({.name = "ice"});
  const MaterialId rubber = *stage.ground.add_material({.name = "rubber"});
  ASSERT_TRUE(stage.adapter.set_surface(ice, {.friction = 0}));
  ASSERT_TRUE(stage.adapter.set_surface(rubber, {.restitution = 0.9F}));
  ASSERT_TRUE(stage.ground.fill(rect({0_px, 100_px}, {2000_px, 20_px}), ice));
  ASSERT_TRUE(stage.ground.fill(rect({-200_px, 100_px}, {100_px, 20_px}), rubber));
  const Body crate = stage.crate({30_px, 89_px}, 10_px);
  crate.set_velocity({1, 0});
  const Body ball = stage.ball({-150_px, 0_px}, 5_px);
  stage.run(60);
  EXPECT_NEAR(crate.velocity().x, 1, 0.001);
  EXPECT_LT(ball.velocity().y, -3);
  EXPECT_EQ(stage.adapter.material_of(crate.touched()), ice);
  EXPECT_EQ(stage.adapter.material_of(crate.newest_fixture()), no_material);

  ASSERT_TRUE(stage.adapter.set_surface(ice, {.friction = 5}));
  EXPECT_EQ(stage.run(1).fixtures_created, 0);
  EXPECT_LT(crate.velocity().x, 0.95F);
}

TEST(Ground, LetsWhatSinksThroughOneMaterialLandOnTheNext) {
  Stage stage;
  const MaterialId mud = *stage.ground.add_material({.name = "mud"});
  ASSERT_TRUE(stage.ground.fill(rect({0_px, 100_px}, {300_px, 100_px}), mud));
  ASSERT_TRUE(stage.ground.fill(rect({0_px, 200_px}, {300_px, 100_px})));
  const Body sinker = stage.ball({100_px, 80_px}, 5_px, filter_of(2, 0xffff));
  const Body floater = stage.ball({200_px, 80_px}, 5_px);
  stage.run(120);
  EXPECT_NEAR(pixels(stage.where(sinker).y), 95, 0.5);

  ASSERT_TRUE(stage.adapter.set_surface(mud, {.filter = filter_of(1, 1)}));
  for (int i = 0; i < 120; ++i) ASSERT_TRUE(stage.run(1).buried.empty());
  EXPECT_NEAR(pixels(stage.where(sinker).y), 195, 0.5);
  EXPECT_NEAR(pixels(stage.where(floater).y), 95, 0.5);
}

TEST(Steps, AreFixedWhateverTheFrameRate) {
  Stage stage({.step = 0.015625F, .max_steps = 4});
  const Body ball = stage.ball({}, 5_px);
  const Frame part = *stage.adapter.advance(stage.ground, 0.0078125F);
  EXPECT_EQ(std::pair(part.steps, part.blend), std::pair(0, 0.5F));
  EXPECT_EQ((*stage.adapter.advance(stage.ground, 0.0390625F)).steps, 3);
  EXPECT_EQ((*stage.adapter.advance(stage.ground, 3e38F)).steps, 4);
  EXPECT_EQ((*stage.adapter.advance(stage.ground, 0)).steps, 0);
  EXPECT_FLOAT_EQ(ball.velocity().y, 70 * 0.015625F);
}

}  // namespace
}  // namespace karst::test
