// A crater's rim is rounded by a unit, which must decide nothing where no player could see a threshold.
#include "mover/sided.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

class KnifeEdge : public Sided {};
INSTANTIATE_TEST_SUITE_P(Hulls, KnifeEdge, all_sides, side_name);

TEST_P(KnifeEdge, ARunnerThatDropsOnAPeakIsNotShotOffToEitherSide) {
  add(hill({{-100, 70}, {0, 0}, {100, 70}}));
  for (int offset = -3; offset <= 3; ++offset) {
    hero = {hero.hull, {units(offset), -200_px}, runner_preset()};
    while (!hero.grounded()) tick();
    EXPECT_NEAR(in_px(hero.ground_speed), 0, 0.5) << offset;
  }
}

TEST_P(KnifeEdge, ARunnerInAShallowFallCatchesASteepSlopeHoweverLateInTheTick) {
  add(hill({{-100, 200}, {0, 200}, {140, 0}}));
  const Point touch = must(mover.move(world, hero.hull, at(0, 100), at(200, 0), {.slide = false})).position;
  for (int spare = 8; spare < 200; spare += 8) {
    hero = {hero.hull, touch - at(7, 0) + Point{spare * side(), -8}, runner_preset()};
    hero.velocity = {length(7 * side()), -hero.options.gravity + units(8)};
    tick();
    EXPECT_TRUE(hero.grounded()) << spare;
  }
}

TEST_P(KnifeEdge, ASlideAtTheSpeedLimitCannotBeSteeredInTheTickAfterItPassesTheLip) {
  for (int run = 150; run < 170; ++run) {
    const ColliderId slope = add(shape({{0, -400}, {run, 0}, {0, 0}}));
    hero = {hero.hull, at(half_width() + 8, -400), platformer_preset()};
    hero.options.wall_slide_speed = {};
    const auto is_beside_slope = [&] {
      return !must(mover.move(world, hero.hull, hero.position, Point{-2 * side(), 0}, {.slide = false}))
                  .contacts.empty();
    };
    while (y() < -30) tick();
    if (is_beside_slope()) {
      while (is_beside_slope()) tick();
      const double before = speed_x();
      tick(back());
      EXPECT_GT(speed_x(), before - 0.1) << run;
    }
    must(world.remove(slope));
  }
}

TEST_P(KnifeEdge, ATakeOffThatGrazesTheGroundLosesNoneOfItsTick) {
  int launches = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    fill(block(-300, 0, 900, 300));
    for (int x = 0; x < 600; x += random.between(10, 40)) {
      const Point centre{px(x * side()), units(random.between(-8000, 1000))};
      dig(must(circle(centre, px(random.between(8, 40)))));
    }
    start(-290, -9, runner_preset());
    for (int i = 0; i < 120 && x() < 550; ++i) {
      const Point from = hero.position;
      if (!tick(ahead(hero.wall_left || hero.wall_right)).launched) continue;
      ++launches;
      const double gone = std::hypot(in_px(hero.position.x - from.x), in_px(hero.position.y - from.y));
      // A tick that turns a corner ends nearer to where it began.
      EXPECT_GT(gone, 0.65 * std::hypot(speed_x(), speed_y())) << seed << ' ' << i;
    }
  }
  EXPECT_GT(launches, 20);
}

}  // namespace
}  // namespace karst::test
