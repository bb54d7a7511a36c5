// Ground as tracing and digging leave it: pebbles, leaning steps, cracks, dips and slopes that steepen.
#include "karst/mask.hpp"
#include "mover/oracle.hpp"
#include "mover/sided.hpp"

namespace karst::test {
namespace {

class Rough : public Sided {};
INSTANTIATE_TEST_SUITE_P(Hulls, Rough, all_sides, side_name);

TEST_P(Rough, APebbleOnASlopeIsJudgedByTheGroundAroundIt) {
  for (const double slope : {tangent(30), tangent(45)}) {
    // Its front is 60 or 70 degrees steep and rises by more than the climb, but only 3 px more than the slope does.
    const double top = -3 * slope - 3;
    const ColliderId id = add(hill({{-200, 200 * slope}, {0, 0}, {3, top}, {-top / slope, top}, {200, -200 * slope}}));
    for (const Length speed : {0.5_px, 2_px}) {
      for (const CharacterOptions& options : both_modes(speed)) {
        start(-20, -99, options);
        for (int i = 0; i < 400 && x() < 30; ++i) tick(ahead());
        EXPECT_GE(x(), 30) << slope << ' ' << speed;
        for (int i = 0; i < 400 && x() > -20; ++i) tick(back());
        EXPECT_EQ(airborne, 0) << slope << ' ' << speed << ' ' << options.follow_surface;
      }
    }
    must(world.remove(id));
  }
}

TEST_P(Rough, ABevelOnLevelGroundGetsNoSuchAllowance) {
  add(hill({{-200, 0}, {0, 0}, {4.5, -8}, {200, -8}}));
  start(-20, -9);
  go(30);
  EXPECT_EQ(y(), 0);
}

TEST_P(Rough, AStepThatLeansOutIsClimbedAndAWallThatDoesIsNot) {
  fill_floor();
  fill(shape({{20, 0}, {19.9, -2}, {60, -2}, {60, 0}}));
  fill(shape({{60, 0}, {59, -40}, {90, -40}, {90, 0}}));
  for (const CharacterOptions& options : both_modes(1_px)) {
    start(0, -9, options);
    go(90);
    EXPECT_NEAR(x(), 59.5 - half_width(), 0.5);
    EXPECT_EQ(y(), -2);
    EXPECT_EQ(airborne, 0);
  }
}

TEST_P(Rough, AStepThatReachesTheUprightSideOfARoundedHullIsClimbed) {
  fill(hill({{-200, 0}, {20, 0}, {20, -7}, {200, -7}}));
  for (CharacterOptions options : both_modes(1_px)) {
    options.climb = 8_px;
    start(0, -9, options);
    go(60);
    EXPECT_EQ(y(), -7) << options.follow_surface;
  }
}

TEST_P(Rough, ARunnerKeepsItsFeetDownWhereATickEndsExactlyOnABrink) {
  fill(hill({{-200, 0}, {20, 0}, {20, 3}, {200, 3}}));
  CharacterOptions options = runner(1_px);
  options.ground_acceleration = max_speed;
  start(0, -9, options);
  go(40);
  EXPECT_EQ(y(), 3);
  EXPECT_EQ(airborne, 0);
}

TEST_P(Rough, ARunnerAtRestInANotchJumpsStraightUp) {
  for (const double slope : {0.5, 1.5}) {
    const ColliderId id = add(hill({{-40, -40 * slope}, {0, 0}, {40, -40 * slope}}));
    start(0, -99, runner());
    EXPECT_TRUE(tick({.jump = true}).jumped) << slope;
    EXPECT_EQ(x(), 0) << slope;
    must(world.remove(id));
  }
}

TEST_P(Rough, AGapOfItsOwnWidthIsCrossedWhereverTheTicksEnd) {
  fill(block(-100, 0, 20, 100));
  fill(block(20.25 + 2 * half_width(), 0, 900, 100));
  for (int quarters = 2; quarters <= 60; ++quarters) {
    for (CharacterOptions options : both_modes(units(64 * quarters))) {
      options.ground_acceleration = max_speed;
      start(0.125, -9, options);
      go(240 / quarters + 9);
      EXPECT_GT(x(), 50) << quarters << ' ' << options.follow_surface;
      EXPECT_EQ(y(), 0) << quarters << ' ' << options.follow_surface;
    }
  }
}

TEST_P(Rough, AGapOfItsOwnWidthIsCrossedWhereATickEndsExactlyOverIt) {
  fill(block(-100, 0, -half_width(), 100));
  fill(block(half_width(), 0, 900, 100));
  for (const int speed : {2, 5, 13, 21}) {
    for (CharacterOptions options : both_modes(px(speed))) {
      options.ground_acceleration = max_speed;
      start(-4 * speed, -9, options);
      go(15);
      EXPECT_EQ(y(), 0) << speed << ' ' << options.follow_surface;
    }
  }
}

TEST_P(Rough, AWideHullCrossesAGapOfItsOwnWidthAtASlowWalk) {
  for (const int radius : {8, 14, 30}) {
    if (is("box")) hero.hull = box_hull(px(2 * radius), 24_px);
    if (is("capsule")) hero.hull = must(Hull::convex(capsule({0_px, px(-radius)}, {0_px, -40_px}, px(radius), 16)));
    const double width = is("point") ? 0 : 2 * radius;
    const std::array banks{add(block(-99, 0, 0, 99)), add(block(width, 0, 400, 99))};
    for (const Length speed : {0.5_px, 1_px}) {
      for (const CharacterOptions& options : both_modes(speed)) {
        start(-3, -9, options);
        for (int i = 0; i < 200 && x() < width + 3; ++i) tick(ahead());
        EXPECT_TRUE(x() >= width + 3 && y() == 0) << radius << ' ' << speed << ' ' << options.follow_surface;
      }
    }
    for (const ColliderId id : banks) must(world.remove(id));
  }
}

TEST_P(Rough, AGapThatIsMoreThanATicksRunWiderIsFallenInto) {
  fill(block(-100, 0, 20, 100));
  fill(block(23 + 2 * half_width(), 0, 900, 100));
  for (const CharacterOptions& options : both_modes(1_px)) {
    start(0, -9, options);
    go(60);
    EXPECT_GT(y(), 24) << options.follow_surface;
  }
}

TEST_P(Rough, ARunnerGetsOutOfEveryDipBetweenWalkableSlopes) {
  for (const auto& [down, up] : {std::pair{24, 24}, {24, 30}, {45, 45}, {49, 49}, {0, 49}}) {
    const ColliderId id =
        add(hill({{-150, -150 * tangent(down)}, {0, 0}, {20, -20 * tangent(up)}, {9000, -20 * tangent(up)}}));
    for (const Length acceleration : {0.5_px, 0.05_px}) {
      CharacterOptions options = runner();
      options.ground_acceleration = acceleration;
      start(-100, -200, options);
      go(250);
      EXPECT_GT(x(), 40) << down << '/' << up << ' ' << acceleration;
    }
    must(world.remove(id));
  }
}

TEST_P(Rough, StandsStillAndCanJumpWhereASlopeGetsTooSteep) {
  for (int gentle = 30; gentle <= 48; gentle += 6) {
    for (int steep = 54; steep <= 74; steep += 4) {
      const double knee = -40 * tangent(gentle);
      const ColliderId id = add(hill({{-100, 0}, {0, 0}, {40, knee}, {90, knee - 50 * tangent(steep)}}));
      for (const CharacterOptions& options : both_modes(2_px)) {
        start(-20, -9, options);
        go(60);
        const Point rest = hero.position;
        EXPECT_EQ(go(20) + airborne, 0) << gentle << ' ' << steep;
        EXPECT_EQ(hero.position, rest);
        EXPECT_TRUE(tick(ahead(true)).jumped);
      }
      must(world.remove(id));
    }
  }
}

TEST_P(Rough, AJumpUphillLandsAsSoonAsItMeetsTheSlope) {
  fill(hill({{-100, 100}, {400, -400}}));
  start(0, -50, {.run_speed = 6_px});
  EXPECT_TRUE(tick(ahead(true)).jumped);
  // Against the slope it rises by 2, 1.5, ... -2 px, and so is back on it after nine ticks, still on its way up.
  EXPECT_EQ(go(7), 0);
  EXPECT_EQ(go(1), 1);
  EXPECT_TRUE(tick(ahead(true)).jumped);
}

TEST_P(Rough, ThePlainModeTakesNoHeightFromARampThatLaunchesARunner) {
  fill(hill({{-400, 0}, {0, 0}, {104, -60}, {104, 0}, {2000, 0}}));
  start(-300, -9, {.run_speed = 10_px});
  go(90);
  EXPECT_GE(highest(), -60_px);

  start(-300, -9, runner());
  for (int i = 0; i < 90 && hero.grounded(); ++i) {
    const bool launched = tick(ahead()).launched;
    EXPECT_EQ(launched, !hero.grounded());
  }
  EXPECT_NEAR(-speed_y() / speed_x(), 60.0 / 104, 0.001);
  go(40);
  EXPECT_LT(highest(), -80_px);
}

TEST_P(Rough, ARunnerIsNotLaunchedByStepsAndPebbles) {
  fill(hill({{-400, 0},
             {0, 0},
             {2, -2},
             {4, 0},
             {60, 0},
             {60, -4},
             {120, -4},
             {120, 0},
             {180, 0},
             {190, -2},
             {193, 0},
             {900, 0}}));
  start(-300, -9, runner());
  go(70);
  EXPECT_EQ(airborne, 0);
  EXPECT_GT(in_px(hero.ground_speed) * side(), 9.5);
}

TEST_P(Rough, ARunnerIsLaunchedByABumpOnlyIfThatIsHigherThanItsClimb) {
  for (const double height : {2.0, 3.5, 4.0, 8.0}) {
    for (const double front : {1.5 * height, 2 * height, 3 * height}) {
      for (const double slope : {0.0, 0.1}) {
        const ColliderId level = add(hill({{-400, 400 * slope},
                                           {0, 0},
                                           {front, -height - front * slope},
                                           {2 * front, -2 * front * slope},
                                           {900, -900 * slope}}));
        start(-350, -9, runner_preset());
        go(100);
        EXPECT_GT(x(), 50);
        EXPECT_EQ(airborne > 0, height > 4) << height << " by " << front << " on " << slope;
        must(world.remove(level));
      }
    }
  }
}

TEST_P(Rough, ARunnerFliesOffABallAndNeverGetsUnderIt) {
  for (const int radius : {20, 60, 200}) {
    const ColliderId id = add(must(circle({}, px(radius))));
    for (const Length speed : {1_px, 3_px, 5_px, 10_px}) {
      start(0, -radius - 9, runner(speed));
      hero.ground_speed = speed * side();
      for (int i = 0; i < 400 && y() < 2 * radius; ++i) {
        tick(ahead());
        ASSERT_LE(hero.ground_normal.y, 0) << radius << ' ' << speed;
      }
      EXPECT_GE(y(), 2 * radius);
    }
    must(world.remove(id));
  }
}

TEST_P(Rough, ASlideDownASteepSlopeKeepsItsMomentumOffTheLip) {
  fill(shape({{0, -346}, {200, 0}, {0, 0}}));
  for (const bool follows : {false, true}) {
    hero = {hero.hull, at(60, -400), {.air_acceleration = {}, .follow_surface = follows}};
    int hits = 0;
    for (int i = 0; i < 200 && y() < 60; ++i) {
      const Point from = hero.position;
      if (tick().hit_slope) {
        ++hits;
      } else {
        EXPECT_NEAR(in_px(hero.velocity.x), in_px(hero.position.x - from.x), 0.02) << i;
        EXPECT_NEAR(speed_y(), in_px(hero.position.y - from.y), 0.02) << i;
      }
    }
    EXPECT_EQ(hits, 1);
    EXPECT_GT(speed_x(), 5);
  }
}

TEST_P(Rough, GetsOverATracedHillsideOfPebblesAndBackWithItsFeetDown) {
  constexpr int width = 400;
  constexpr int height = 300;
  std::vector<std::uint8_t> pixels(std::size_t{width} * height);
  for (int column = 0; column < width; ++column) {
    const int pebble = column % 23 < 1 + column / 23 % 4 ? 1 + column / 23 % 2 : 0;
    for (int row = 280 - column * 4 / 7 - pebble; row < height; ++row)
      pixels[row * width + (side() > 0 ? column : width - 1 - column)] = default_material;
  }
  must(place_mask(
      *terrain, {.pixels = pixels, .width = width, .height = height, .position = {px(side() > 0 ? 0 : -width), 0_px}}));
  for (const CharacterOptions& options : both_modes(1_px)) {
    start(10, 0, options);
    for (int i = 0; i < 900 && x() < 380; ++i) tick(ahead());
    EXPECT_GE(x(), 380) << Oracle(must(terrain->outline())).describe(hero.position);
    hero.options.follow_surface = false;
    for (int i = 0; i < 900 && x() > 20; ++i) tick(back());
    EXPECT_EQ(airborne, 0);
  }
}

}  // namespace
}  // namespace karst::test
