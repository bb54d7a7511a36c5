// The options that are off by default.
#include "mover/sided.hpp"

namespace karst::test {
namespace {

class Feel : public Sided {};
INSTANTIATE_TEST_SUITE_P(Hulls, Feel, all_sides, side_name);

TEST_P(Feel, CoyoteTimeLastsItsTicksAndGivesOneJump) {
  fill(block(-100, 0, 0, 50));
  for (CharacterOptions options : both_modes(3_px)) {
    for (const int coyote : {0, 4}) {
      for (int late = 1; late <= 6; ++late) {
        options.coyote = coyote;
        start(-40, -9, options);
        while (hero.grounded()) tick(ahead());
        go(late - 1);
        EXPECT_EQ(tick(ahead(true)).jumped, late <= coyote) << late;
        EXPECT_FALSE(tick(ahead(true)).jumped);
      }
    }
  }
}

TEST_P(Feel, ABufferedJumpWaitsItsTicksAndKeepsItsSpeed) {
  fill_floor();
  for (CharacterOptions options : both_modes(3_px)) {
    options.jump_buffer = 3;
    for (int press = 0; press < 10; ++press) {
      hero = {hero.hull, at(0, -27), options};  // It lands in tick 9.
      int jumps = 0;
      for (int i = 0; i <= 10; ++i) {
        hero.options.jump_speed = i == press ? 5_px : 0_px;
        jumps += tick({.jump = i == press}).jumped ? 1 : 0;
      }
      EXPECT_EQ(jumps, press >= 7 ? 1 : 0) << press;
      EXPECT_EQ(y(), -5 * jumps);
    }
  }
}

TEST_P(Feel, AJumpIsHigherTheLongerItIsHeld) {
  fill_floor();
  for (const CharacterOptions& options : {platformer_preset(), runner_preset()}) {
    Length last;
    for (const int held : {0, 3, 6, 9}) {
      start(0, -9, options);
      for (int i = 0; i < 30; ++i) tick({.jump = i == 0, .hold_jump = i <= held});
      EXPECT_LT(highest(), last - 4_px);
      last = highest();
    }
  }
}

TEST_P(Feel, AHeadSlipsPastACornerThatItClipsByNoMoreThanTheCorrection) {
  fill_floor();
  fill(block(0, -90, 99, -40));
  for (CharacterOptions options : both_modes(3_px)) {
    options.corner_correction = 3_px;
    start(3 - half_width(), -9, options);
    for (int i = 0; i < 15; ++i) EXPECT_FALSE(tick({.jump = i == 0}).hit_ceiling);
    EXPECT_EQ(hero.position, at(-half_width(), -67.5));
    start(3.5, -9, options);
    for (int i = 0; i < 15; ++i) tick({.jump = i == 0});
    EXPECT_EQ(x(), 3.5);
    EXPECT_GE(highest(), -40_px);
  }
}

TEST_P(Feel, JumpsOutFromUnderTheLipOfACrater) {
  for (int radius = 24; radius <= 40; radius += 2) {
    fill(block(-900, 0, 900, 99));
    dig(must(circle({0_px, 20_px}, px(radius))));
    start(0, 40, {.corner_correction = 8_px});
    go(20);
    for (int i = 0; i < 150; ++i) tick(ahead(true));
    EXPECT_GT(x(), 60) << radius;
  }
}

TEST_P(Feel, SlidesDownAWallAndJumpsOffIt) {
  fill(block(half_width(), -900, 50, 900));
  hero.options = platformer_preset();
  go(20);
  EXPECT_TRUE(tick(ahead()).wall_sliding);
  EXPECT_EQ(speed_y(), 2);
  EXPECT_FALSE(tick().wall_sliding);
  EXPECT_TRUE(tick(ahead(true)).wall_jumped);
  EXPECT_EQ(speed_y(), -7.5);
  go(hero.options.wall_jump_lock);
  EXPECT_EQ(speed_x(), -3.5);
  go(1);
  EXPECT_EQ(speed_x(), -3);
}

TEST_P(Feel, ASlideDownALeaningWallTouchesItInEveryTick) {
  for (const double lean : {-10.0, 0.5, 2.0, 7.0, 15.0}) {
    const double foot = half_width() - 600 * tangent(lean) + 1;
    const ColliderId wall = add(shape({{foot, 600}, {foot + 700 * tangent(lean), -100}, {900, -100}, {900, 600}}));
    hero = {hero.hull, at(-10, 0), platformer_preset()};
    go(30);
    for (int i = 0; i < 50; ++i) {
      ASSERT_TRUE(tick(ahead()).wall_sliding) << lean << ' ' << i;
      ASSERT_TRUE(side() > 0 ? hero.wall_right : hero.wall_left) << lean << ' ' << i;
      ASSERT_FALSE(mover.contacts().empty()) << lean << ' ' << i;
    }
    must(world.remove(wall));
  }
}

TEST_P(Feel, NeitherAReleaseNorCoyoteTimeSpoilsASpring) {
  fill_floor();
  const auto height_of_spring = [&](bool during_jump, int press_at) {
    start(0, -9, platformer_preset());
    if (during_jump) tick({.jump = true});
    const double from = y();
    hero.velocity.y = -14_px;
    for (int i = 0; i < 40; ++i) tick({.jump = i == press_at});
    return from - in_px(highest().units());
  };
  EXPECT_EQ(height_of_spring(false, -1), 189);
  EXPECT_EQ(height_of_spring(true, -1), 189);
  EXPECT_EQ(height_of_spring(false, 1), 189);
}

TEST_P(Feel, ATappedJumpClearsARisingLiftAsItDoesStillGround) {
  for (const CharacterOptions& options : {platformer_preset(), runner_preset()}) {
    const auto clearance = [&](double speed) {
      const ColliderId lift = add(block(-50, 0, 50, 8));
      start(0, -9, options);
      double most = 0;
      for (int i = 1; i <= 30; ++i) {
        must(world.set_position(lift, at(0, -speed * i)));
        tick({.jump = i == 3});
        most = std::max(most, -speed * i - y());
      }
      must(world.remove(lift));
      return most;
    };
    EXPECT_NEAR(clearance(5), clearance(0), 0.1) << options.follow_surface;
  }
}

TEST_P(Feel, ACoyoteJumpKeepsTheSpeedOfTheLiftThatItHasLeft) {
  add_platform(block(-50, 0, 10, 8), at(0, -5));
  hero.options = platformer_preset();
  do go(1);
  while (hero.grounded());
  go(1);
  EXPECT_TRUE(tick(ahead(true)).jumped);
  EXPECT_EQ(speed_y(), -13);
}

TEST_P(Feel, KeepsTheMomentumOfAPlatformAndLandsWhereItJumped) {
  add_platform(block(-20, 0, 20, 8), at(4, 0));
  for (const bool follows : {false, true}) {
    hero = {hero.hull, hero.position, {.follow_surface = follows, .keep_momentum = true}};
    const double from = x();
    for (int i = 0; i < 50; ++i) tick({.jump = i == 2});
    EXPECT_NEAR(x() - from, 200, 0.1);
    EXPECT_TRUE(hero.grounded());
  }
}

TEST_P(Feel, MudSlowsARunnerThatEntersItAtFullSpeed) {
  const MaterialId mud = must(terrain->add_material({.name = "mud"}));
  fill(block(-100, 0, 600, 10));
  fill(block(600, 0, 2000, 10), mud);
  for (const bool rolls : {false, true}) {
    hero = {hero.hull, at(0, 0), runner_preset()};
    hero.options.surfaces[0] = {.material = mud, .run_percent = 50};
    while (x() < 550) tick(ahead());
    ASSERT_EQ(hero.ground_speed, Speed(7_px * side()));
    for (int i = 0; i < 25; ++i) tick({.run = 100 * side(), .roll = rolls});
    EXPECT_LE(hero.ground_speed.fine * side(), Speed(3.5_px).fine);
    EXPECT_GE(hero.ground_speed.fine * side(), Speed(rolls ? 3_px : 3.5_px).fine);
  }
}

TEST_P(Feel, IceMudAndConveyors) {
  const MaterialId mud = must(terrain->add_material({.name = "mud"}));
  fill_floor();
  fill(block(-1000, 200, 1000, 210), mud);
  const ColliderId belt = add(block(-1000, 400, 1000, 410));
  for (CharacterOptions options : both_modes(4_px)) {
    options.friction = options.ground_acceleration = max_speed;
    options.surfaces = {{{.material = mud, .run_percent = 25, .jump_percent = 50},
                         {.collider = belt, .conveyor = 2_px * side()},
                         {.material = default_material, .grip = 0.25_px}}};
    start(0, -9, options);
    go(4);
    wait(9);
    EXPECT_EQ(x(), 4);  // A quarter of 1 + 2 + 3 + 4 + 3 + 2 + 1.

    start(0, 190, options);
    go(10);
    tick({.jump = true});
    EXPECT_EQ(hero.position, at(10, 196));

    start(0, 390, options);
    const double from = x();
    wait(10);
    EXPECT_EQ(x() - from, 20);
    EXPECT_EQ(hero.velocity, Velocity{});
    EXPECT_EQ(hero.ground_velocity.x, Speed(2_px * side()));
  }
}

TEST_P(Feel, AThrowWorksInEveryModeWithNoOtherSetting) {
  fill_floor();
  for (const CharacterOptions& options :
       {CharacterOptions{}, {.follow_surface = true}, platformer_preset(), runner_preset()}) {
    start(0, -9, options);
    must(throw_character(hero, {5_px * side(), -8_px}));
    for (int i = 0; i < 20; ++i) tick(back());
    EXPECT_EQ(x(), 100);
    EXPECT_LT(y(), -50);
    for (int i = 0; i < 70; ++i) tick(back());
    EXPECT_TRUE(!hero.thrown && speed_x() < 0);

    start(0, -9, options);
    must(throw_character(hero, {5_px * side(), {}}));
    wait(30);
    EXPECT_GT(x(), 20);
  }
  EXPECT_EQ(throw_character(hero, {max_speed + Speed(1), {}}).error().code, ErrorCode::invalid_argument);
}

TEST_P(Feel, ARunnerBrakesAndRollsFurtherThanItCoasts) {
  add(block(-9000, 0, 9000, 9));
  const auto distance = [&](const CharacterInput& input) {
    start(0, -9, runner_preset());
    hero.ground_speed = 6_px * side();
    const CharacterEvents first = tick(input);
    EXPECT_EQ(first.braking, input.run != 0);
    EXPECT_EQ(hero.rolling, input.roll);
    while (speed_x() > 0) tick(input);
    EXPECT_FALSE(hero.rolling);
    return x();
  };
  EXPECT_NEAR(distance(back()), 36 / (2 * 0.6), 4);
  EXPECT_NEAR(distance({}), 36 / (2 * 0.2), 4);
  EXPECT_GT(distance({.roll = true}), 600);
}

TEST_P(Feel, ARunnerThatSlipsHasNoControlForAWhile) {
  fill(block(-300, -300, 300, 50));
  dig(must(circle({0_px, -100_px}, 100_px)));
  start(0, -50, runner_preset());
  hero.options.ground_acceleration = 0.01_px;
  hero.ground_speed = 5_px * side();
  for (int i = 0; i < 99 && !tick(ahead()).slipped;) ++i;
  Character idle = hero;
  for (int i = 0; i < hero.options.slip_lock; ++i) {
    tick(ahead());
    must(mover.step(world, idle));
  }
  EXPECT_EQ(hero, idle);
  for (int i = 0; i < 30; ++i) {
    tick(ahead());
    must(mover.step(world, idle));
  }
  EXPECT_NE(hero.position, idle.position);
}

TEST_P(Feel, ALoopThatIsAddedRoundARunnerIsOpenOnItsSide) {
  add(block(-900, 0, 900, 9));
  const Point centre{0_px, -100_px};
  const Shape ring = must(boolean(BooleanOp::subtract, circle(centre, 120_px), circle(centre, 100_px)));
  CharacterOptions options = runner_preset();
  options.loops = 2;
  for (const int side : {-1, 1}) {
    start(200 + 110 * side, -1, options);
    const int own_side = hero.position.x > at(200, 0).x ? 1 : -1;
    const ColliderId loop = must(world.add(ring, {at(200, 0)}, {.layers = 2}));
    tick({});
    EXPECT_EQ(hero.memory.loop, loop);
    EXPECT_EQ(hero.memory.loop_side, -own_side);
    must(world.remove(loop));
  }
}

TEST_P(Feel, ARunnerEntersALoopGoesRoundOnceAndLeavesIt) {
  add(block(-900, 0, 4000, 9));
  const Point centre{0_px, -100_px};
  const Shape ring = must(boolean(BooleanOp::subtract, circle(centre, 120_px), circle(centre, 100_px)));
  // As a terrain it lies askew on the chunk grid, and has been shot at.
  const auto worn = std::make_shared<Terrain>();
  const Point askew{1234, 4321};
  must(worn->fill(transform(ring, {askew})));
  must(worn->dig(circle(askew + at(125, -100), 15_px)));
  for (const auto& [speed, is_terrain] :
       {std::pair{6, false}, {9, false}, {20, false}, {6, true}, {9, true}, {20, true}}) {
    const ColliderId loop =
        must(is_terrain ? world.add(worn, {-askew}, {.layers = 2}) : world.add(ring, {}, {.layers = 2}));
    CharacterOptions options = runner_preset();
    options.run_speed = px(speed);
    options.loops = 2;
    start(-800, -9, options);
    int tops = 0;
    for (int i = 0; i < 500 && x() < 300; ++i) {
      const bool was_right = x() > 0;
      tick(ahead());
      tops += was_right && x() <= 0 && y() < -150 ? 1 : 0;
    }
    EXPECT_GE(x(), 300);
    EXPECT_EQ(std::pair(tops, airborne), std::pair(1, 0)) << speed << ' ' << is_terrain;
    must(world.remove(loop));
  }
}

TEST_P(Feel, FromAboveItDoesNotFallAndSlidesAlongWalls) {
  fill(shape({{20, -200}, {20, 200}, {420, 200}}));
  fill(block(-90, 30, -40, 60));
  hero.options = {.run_speed = 5_px, .top_down = true};
  tick({.jump = true});
  EXPECT_EQ(hero.position, Point{});
  tick({.run = -100 * side(), .run_y = -100});
  EXPECT_NEAR(std::hypot(x(), y()), 5, 0.01);

  for (int i = 0; i < 20; ++i) tick({.run = 80 * side(), .run_y = 60});
  EXPECT_EQ(x(), 20 - half_width());
  EXPECT_NEAR(y(), 60 - 3.54, 0.1);
  EXPECT_EQ(hero.velocity, (Velocity{{}, 3_px}));

  hero.position = at(-42 + half_width(), 0);
  hero.options.corner_correction = 3_px;
  for (int i = 0; i < 20; ++i) tick({.run_y = 100});
  EXPECT_EQ(hero.position, at(-40 + half_width(), 100));
}

}  // namespace
}  // namespace karst::test
