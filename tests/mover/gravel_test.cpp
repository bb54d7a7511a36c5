// Stones within `climb` are no walls and no slopes to a jump, a landing or a low flight, just as they are none to a
// walk.
#include "mover/sided.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

class Gravel : public Sided {
 public:
  /// Ground with a mean slope, whose corners lie up to 2 px above that: as even teeth for seed 0, and else at random.
  ColliderId add_gravel(int seed, double slope = 0) {
    Random random(seed);
    std::vector<std::pair<double, double>> line;
    for (int x = -300; x < 600; x += seed == 0 ? 4 : random.between(2, 6))
      line.emplace_back(x, -slope * x - (seed == 0 ? x / 4 % 2 * 2 * (x < 0 ? -1 : 1) : random.between(0, 2)));
    return add(hill(line));
  }
  /// Jumps, and gives the way in px, ahead and up, to the top of that.
  std::pair<double, double> jump(CharacterInput input) {
    const double from_x = x();
    const double from_y = y();
    input.hold_jump = input.jump = true;
    EXPECT_TRUE(tick(input).jumped);
    for (input.jump = false; speed_y() < 0;) tick(input);
    return {x() - from_x, from_y - y()};
  }
};
INSTANTIATE_TEST_SUITE_P(Hulls, Gravel, all_sides, side_name);

TEST_P(Gravel, ARunnersStandingJumpGoesStraightUpAndLandsAtRest) {
  for (int seed = 0; seed < 3; ++seed) {
    const ColliderId gravel = add_gravel(seed);
    for (int from = 0; from < 16; ++from) {
      start(from, -9, runner_preset());
      const auto [ahead, up] = jump({});
      EXPECT_NEAR(ahead, 0, 3) << seed << ' ' << from;
      EXPECT_NEAR(up, 118, 1) << seed << ' ' << from;
      wait(40);
      EXPECT_NEAR(x(), from, 8) << seed << ' ' << from;
    }
    must(world.remove(gravel));
  }
}

TEST_P(Gravel, ARunnersJumpAtSpeedIsAsOnLevelGround) {
  for (int seed = 0; seed < 3; ++seed) {
    const ColliderId gravel = add_gravel(seed);
    for (int from = 0; from < 16; ++from) {
      start(from, -9, runner_preset());
      hero.ground_speed = length(7 * side());
      go(2);
      const double speed = in_px(hero.ground_speed) * side();
      const double up = jump({}).second;
      EXPECT_NEAR(up, 118, 6) << seed << ' ' << from;
      EXPECT_NEAR(speed_x(), speed, 0.6) << seed << ' ' << from;
    }
    must(world.remove(gravel));
  }
}

TEST_P(Gravel, ARunnersJumpFromARoughSlopeLeansNoMoreThanTheSlope) {
  for (int seed = 0; seed < 3; ++seed) {
    const ColliderId gravel = add_gravel(seed, tangent(15));
    for (int from = 0; from < 16; ++from) {
      start(from, -30, runner_preset());
      const auto [ahead, up] = jump({});
      EXPECT_LE(ahead, 3) << seed << ' ' << from;
      EXPECT_GE(ahead, -2 * up * tangent(20)) << seed << ' ' << from;
    }
    must(world.remove(gravel));
  }
}

TEST_P(Gravel, APebbleIsNoWallToJumpOffButAKerbAboveItsClimbIs) {
  fill_floor();
  for (const double height : {3.0, 4.0, 12.0}) {
    const ColliderId pebble = add(block(half_width() + 1, -height, 30, 0));
    bool wall_jumped = false;
    for (int from = 20; from < 40; ++from) {
      hero = {hero.hull, at(0, -from), platformer_preset()};
      while (y() < -20) tick();
      CharacterEvents events;
      while (!events.jumped) events = tick({.jump = true});
      wall_jumped = wall_jumped || events.wall_jumped;
    }
    EXPECT_EQ(wall_jumped, height > 4) << height;
    must(world.remove(pebble));
  }
}

TEST_P(Gravel, ALowThrowSkimsOverAPebbleButNotOverAKerb) {
  fill_floor();
  for (const CharacterOptions& options : {CharacterOptions{}, platformer_preset(), runner_preset()}) {
    for (const double height : {1.0, 2.0, 4.0, 12.0}) {
      const ColliderId pebble = add(block(19, -height, 23, 0));
      for (const double rise : {0.5, 1.0, 1.5, 2.0}) {
        start(0, -9, options);
        must(throw_character(hero, {length(9 * side()), length(-rise)}));
        wait(30);
        EXPECT_EQ(x() > 70, height <= 4) << height << ' ' << rise << ' ' << x();
      }
      must(world.remove(pebble));
    }
  }
}

}  // namespace
}  // namespace karst::test
