#include "mover/stage.hpp"

namespace karst::test {
namespace {

class Following : public EachHull {
 public:
  Following() {
    hero.options.follow_surface = true;
    hero.options.friction = hero.options.slope_pull = {};
  }

  /// A round room of radius 100 px, with the hero at rest on its floor at the origin.
  void enter_loop(int sides) {
    fill(between({-150_px, -250_px}, {150_px, 50_px}));
    dig(must(circle({0_px, -100_px}, 100_px, sides)));
    hero.position = {0_px, -9_px};
    wait(10);
    hero.ground_speed = {};
    airborne = 0;
  }

  /// Counts the quarter turns of the ground's normal, anticlockwise on the screen.
  int coast(Speed speed, int ticks) {
    hero.ground_speed = speed;
    std::int64_t turned = 0;
    for (int i = 0; i < ticks; ++i) {
      const Angle before = angle_of(hero.ground_normal);
      tick();
      if (!hero.grounded()) break;
      turned += static_cast<std::int32_t>((before - angle_of(hero.ground_normal)).turn);
    }
    return static_cast<int>(turned / (1 << 30));
  }
};
INSTANTIATE_TEST_SUITE_P(Hulls, Following, all_hulls, hull_name);

TEST_P(Following, MeasuresItsSpeedAlongTheSurface) {
  add(outline({{-400_px, 300_px}, {400_px, -300_px}, {400_px, 300_px}}));
  hero.position = {0_px, -9_px};
  wait(10);
  const Point start = hero.position;
  coast(5_px, 20);
  EXPECT_NEAR(hero.position.x - start.x, (80_px).units(), 32);
  EXPECT_NEAR(hero.position.y - start.y, (-60_px).units(), 32);
}

TEST_P(Following, RunsRoundALoopInBothDirections) {
  enter_loop(48);
  // The way round is between 500 px for the box and 628 px for the point.
  EXPECT_GE(coast(8_px, 170), 8);
  EXPECT_LE(coast(-50_px, 28), -8);
  EXPECT_EQ(airborne, 0);
  EXPECT_LT(highest(), height() - 195_px);
}

TEST_P(Following, FallsOffTheWallWhenItGetsTooSlow) {
  enter_loop(48);
  hero.options.slope_pull = units(32);
  // 5² - 2 · h / 8 = 2.5² at h = 75 px.
  coast(5_px, 100);
  EXPECT_FALSE(hero.grounded());
  EXPECT_NEAR(hero.position.y, (-75_px).units(), (12_px).units());
}

TEST_P(Following, DropsFromTheCeilingWhenItStops) {
  enter_loop(48);
  for (int i = 0; i < 99 && hero.ground_normal.y <= 3 * std::abs(hero.ground_normal.x); ++i) coast(8_px, 1);
  const Point top = hero.position;
  coast({}, 1);
  EXPECT_FALSE(hero.grounded());
  EXPECT_EQ(hero.position, (top + Point{0_px, 0.5_px}));
}

TEST_P(Following, IsStoppedByAWallAndLaunchedByARamp) {
  fill_floor();
  fill(between({-60_px, -90_px}, {-50_px, 0_px}));
  fill(outline({{20_px, 0_px}, {100_px, -60_px}, {100_px, 0_px}}));
  wait(1);
  coast(-7_px, 10);
  EXPECT_EQ(hero.position, (Point{half_width() - 50_px, 0_px}));
  EXPECT_EQ(hero.ground_speed, Speed{});

  hero.options.max_turn = degrees(40);
  coast(10_px, 40);
  EXPECT_FALSE(hero.grounded());
  EXPECT_NEAR(in_px(hero.velocity.y), -6, 0.01);
}

TEST_P(Following, JumpsAwayFromTheSurface) {
  add(outline({{-400_px, 300_px}, {400_px, -300_px}, {400_px, 300_px}}));
  hero.position = {0_px, -9_px};
  wait(10);
  const Point start = hero.position;
  hero.ground_speed = {};
  hero.options.jump_speed = 10_px;
  EXPECT_TRUE(tick({.jump = true}).jumped);
  EXPECT_NEAR(hero.position.x - start.x, (-6_px).units(), 1);
  EXPECT_NEAR(hero.position.y - start.y, (-8_px).units(), 1);
}

TEST_P(Following, SpeedsUpWithInputAndCoastsToAHalt) {
  fill_floor();
  hero.options.ground_acceleration = 1_px;
  hero.options.friction = 0.5_px;
  run(2_px, 3);
  wait(9);
  EXPECT_EQ(hero.position, (Point{5_px + 3_px, 0_px}));
}

TEST_P(Following, IsCarriedByAMovingLoop) {
  enter_loop(48);
  for (int i = 1; i <= 90; ++i) {
    must(world.set_position(ground, {px(3 * i), px(-5 * i)}));
    coast(8_px, 1);
  }
  EXPECT_EQ(airborne + crushes, 0);
}

}  // namespace
}  // namespace karst::test
