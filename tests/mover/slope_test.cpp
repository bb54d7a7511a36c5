// What holds on level ground holds on slopes and curves too: lifts, ramps, walls, crates and craters.
#include <numbers>

#include "mover/sided.hpp"

namespace karst::test {
namespace {

class Sloping : public Sided {};
INSTANTIATE_TEST_SUITE_P(Hulls, Sloping, all_sides, side_name);

TEST_P(Sloping, ALiftCatchesUpWithAJumpThatGoesDownItsSlope) {
  for (const double slope : {0.07, 0.3, 0.8}) {
    for (const CharacterOptions& options : both_modes(3_px)) {
      const ColliderId lift = add(hill({{-400, -400 * slope}, {400, 400 * slope}}));
      start(0, -50, options);
      int landings = 0;
      for (int i = 1; i <= 45; ++i) {
        must(world.set_position(lift, at(0, -7 * i)));
        landings += tick({.run = options.follow_surface ? 0 : 100 * side(), .jump = i == 2}).landed ? 1 : 0;
      }
      EXPECT_EQ(landings, 1) << slope << ' ' << options.follow_surface;
      EXPECT_TRUE(hero.grounded());
      must(world.remove(lift));
    }
  }
}

TEST_P(Sloping, ARunnerLeavesACurvedRampAlongItsTipHoweverSteepThatIs) {
  constexpr double per_degree = std::numbers::pi / 180;
  for (const double radius : {80, 180}) {
    for (int tip = 46; tip <= 70; tip += 2) {
      std::vector<std::pair<double, double>> line{{-400, 0}};
      for (int angle = 0; angle <= tip; angle += 2)
        line.emplace_back(radius * std::sin(angle * per_degree), radius * (std::cos(angle * per_degree) - 1));
      line.emplace_back(line.back().first, 0);
      const ColliderId ramp = add(hill(line));
      start(-300, -9, runner());
      for (int i = 0; i < 200 && hero.grounded(); ++i) tick(ahead());
      EXPECT_NEAR(std::atan2(-speed_y(), speed_x()) / per_degree, tip - 2, 7) << radius;
      must(world.remove(ramp));
    }
  }
}

TEST_P(Sloping, ARunnerLeavesALowRampAlongItsTipThoughTheFloorIsNear) {
  constexpr double per_degree = std::numbers::pi / 180;
  fill_floor();
  for (const auto& [tip, radius] : {std::pair{12, 240}, {20, 70}, {20, 100}, {26, 60}}) {
    for (const double back : {0, 9}) {
      std::vector<std::pair<double, double>> line;
      for (int angle = 0; angle <= tip; angle += 2)
        line.emplace_back(radius * std::sin(angle * per_degree), radius * (std::cos(angle * per_degree) - 1));
      line.emplace_back(line.back().first + back, 0);
      const ColliderId ramp = add(shape(line));
      start(-300, -9, runner(12_px));
      for (int i = 0; i < 60 && hero.grounded(); ++i) tick(ahead());
      const bool stayed_down = back > 0 && hero.grounded();
      if (!stayed_down) {
        EXPECT_NEAR(std::atan2(-speed_y(), speed_x()) / per_degree, tip * 0.85, tip * 0.15) << radius << ' ' << back;
      }
      must(world.remove(ramp));
    }
  }
}

TEST_P(Sloping, AWallSlideKeepsToALeaningWallWithWeakAirControl) {
  for (const double lean : {-18, -8, 8, 18}) {
    const double run = 900 * tangent(lean);
    const ColliderId wall = add(shape({{16 - run, -900}, {16 + run, 900}, {400, 900}, {400, -900}}));
    for (CharacterOptions options : both_modes(4_px)) {
      for (const Length fall : {3_px, 8_px}) {
        options.air_acceleration = 0.05_px;
        options.wall_slide_speed = 3_px;
        hero = {hero.hull, {}, options};
        hero.velocity = {8_px * side(), fall};
        int waited = 0;
        while (!tick(ahead()).wall_sliding) ASSERT_LT(++waited, 60) << lean << ' ' << fall;
        for (int i = 0; i < 30; ++i) ASSERT_TRUE(tick(ahead()).wall_sliding) << lean << ' ' << fall << ' ' << i;
      }
    }
    must(world.remove(wall));
  }
}

TEST_P(Sloping, ARunnerPushesACrateUphillAtItsPushSpeed) {
  for (const double degrees : {10, 30, 40}) {
    const ColliderId slope = add(hill({{-200, 200 * tangent(degrees)}, {400, -400 * tangent(degrees)}}));
    Character crate = must(add_crate(world, box_hull(16_px, 36_px), at(10, -20)));
    start(-30, -99, runner_preset());
    double from = 0;
    for (int i = 0; i < 100; ++i) {
      if (i == 60) from = in_px(crate.position.x);
      must(mover.step_crates(world, {&crate, 1}, {&hero, 1}));
      tick(ahead());
    }
    EXPECT_NEAR((in_px(crate.position.x) - from) * side(), 40 * in_px(hero.options.push_speed), 2) << degrees;
    must(mover.step_crates(world, {&crate, 1}, {&hero, 1}));
    EXPECT_EQ(tick(ahead()).impact_speed, Speed()) << degrees;
    EXPECT_NEAR(in_px(hero.velocity.x) * side(), in_px(hero.options.push_speed), 0.1) << degrees;
    for (const ColliderId id : {slope, crate.options.ignore}) must(world.remove(id));
  }
}

TEST_P(Sloping, ARunnerThatHasLandedOnASteepSlopeCoastsDownItWithoutSlipping) {
  fill(shape({{0, -600}, {420, 0}, {0, 0}}));
  hero = {hero.hull, at(40, -600), runner_preset()};
  int landings = 0;
  for (int i = 0; i < 300 && y() < 0; ++i) {
    const CharacterEvents events = tick();
    landings += events.landed ? 1 : 0;
    ASSERT_FALSE(events.slipped) << i;
  }
  EXPECT_EQ(landings, 1);
}

TEST_P(Sloping, AWallThatStopsItOnASlopeIsReportedOnItsSide) {
  for (const double gentle : {18, 37, 47}) {
    for (const double lean : {-15, 0, 8}) {
      const double knee = -40 * tangent(gentle);
      const ColliderId id = add(hill({{-99, 0}, {0, 0}, {40, knee}, {40 - 99 * tangent(lean), knee - 99}, {99, -200}}));
      for (const CharacterOptions& options : both_modes(1.7_px)) {
        start(-20, -9, options);
        go(60);
        EXPECT_EQ(std::pair(hero.wall_left, hero.wall_right), std::pair(side() < 0, side() > 0))
            << gentle << ' ' << lean;
      }
      must(world.remove(id));
    }
  }
}

TEST_P(Sloping, AWideCrateIsPushedUphillAndANarrowOneDownhillAtAnyRun) {
  for (const auto& [degrees, width] : {std::pair{15, 38}, {25, 34}, {28, 40}, {-23, 14}, {-26, 10}}) {
    for (const Length speed : {2_px, 8_px, 12_px}) {
      const ColliderId slope = add(hill({{-200, 200 * tangent(degrees)}, {400, -400 * tangent(degrees)}}));
      Character crate = must(add_crate(world, box_hull(px(width), 36_px), at(40, -40)));
      start(-40, -99, {.run_speed = speed, .push_speed = 1_px});
      for (int i = 0; i < 130; ++i) {
        must(mover.step_crates(world, {&crate, 1}, {&hero, 1}));
        tick(i < 30 ? CharacterInput{} : ahead());
      }
      EXPECT_GT(in_px(crate.position.x) * side(), 90) << degrees << ' ' << speed;
      for (const ColliderId id : {slope, crate.options.ignore}) must(world.remove(id));
    }
  }
}

TEST_P(Sloping, NoneGetsUnderACrateOnASlopeThatSeamsHaveCut) {
  fill(hill({{-300.3, 143.1}, {600.7, -286.9}}));
  for (int place = 0; place < 400; place += 13) {
    Character crate = must(add_crate(world, box_hull(38_px, 22_px), at(place, -place * 0.477 - 12)));
    start(place - 70, -300, {.run_speed = 11_px, .push_speed = 1_px});
    for (int i = 0; i < 20; ++i) {
      must(mover.step_crates(world, {&crate, 1}, {&hero, 1}));
      tick(i < 8 ? CharacterInput{} : ahead());
    }
    EXPECT_LE(x(), in_px(crate.position.x) * side() - 18.9) << place;
    must(world.remove(crate.options.ignore));
  }
}

TEST_P(Sloping, FromAboveAGentleStartStillSlidesAlongAWallThatIsAlmostHeadOn) {
  fill(shape({{20 - 600 * tangent(4), -600}, {20 + 600 * tangent(4), 600}, {200, 600}, {200, -600}}));
  hero.options = {.run_speed = 4_px, .ground_acceleration = 0.2_px, .top_down = true};
  go(120);
  EXPECT_GT(y(), 10);
}

TEST(Craters, AMinerJumpsOutOfEveryCraterInAHillside) {
  for (int radius = 24; radius <= 40; radius += 2) {
    for (const int rise : {-50, -25, 0, 25, 50}) {
      Stage stage;
      stage.fill(outline({{-200_px, px(2 * rise)}, {900_px, px(-9 * rise)}, {900_px, 600_px}, {-200_px, 600_px}}));
      stage.dig(must(circle({0_px, 20_px}, px(radius))));
      stage.hero = {box_hull(18_px, 32_px), {0_px, px(15 + radius)}, platformer_preset()};
      stage.hero.options.climb = 6_px;
      stage.hero.options.corner_correction = 12_px;
      stage.hero.options.jump_speed = 9.5_px;
      for (int i = 0; i < 100; ++i) stage.tick({.run = 100, .jump = i == 40, .hold_jump = true});
      EXPECT_GT(stage.hero.position.x, px(radius + 20).units()) << radius << ' ' << rise;
    }
  }
}

}  // namespace
}  // namespace karst::test
