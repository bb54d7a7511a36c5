// A character among other things that move: lifts, windmills, neighbours and crates.
#include "mover/sided.hpp"
#include "support/allocation_failures.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

class Company : public Sided {};
INSTANTIATE_TEST_SUITE_P(Hulls, Company, all_sides, side_name);

TEST_P(Company, ALiftThatRisesFasterThanAJumpCatchesUpAndIsStoodOn) {
  for (CharacterOptions options : both_modes(3_px)) {
    const ColliderId lift = must(world.add(block(-50, 0, 50, 8)));
    hero = {hero.hull, {}, options};
    std::vector<double> gaps;
    for (int i = 1; i <= 8; ++i) {
      must(world.set_position(lift, at(0, -9 * i)));
      tick({.jump = i == 2});
      gaps.push_back(-9 * i - y());
    }
    EXPECT_EQ(gaps, (std::vector<double>{0, 8, 6.5, 4.5, 2, 0, 0, 0}));
    EXPECT_TRUE(hero.grounded());
    must(world.remove(lift));
  }
}

TEST_P(Company, AWindmillsBladePushesItAtAnySpeed) {
  for (const bool is_terrain : {false, true}) {
    for (const int turn : {3, 17, 45, 90, 135, 179}) {
      const auto blade = std::make_shared<Terrain>();
      must(blade->fill(block(0, -0.5, 200, 0.5)));
      const ColliderId mill = is_terrain ? must(world.add(blade)) : add(block(0, -0.5, 200, 0.5));
      // The hero floats 150 px from the hub, and the blade begins and ends clear of it, on either side.
      const int first = 90 - std::max(turn / 2, 4);
      must(world.teleport(mill, {{}, degrees(first * side())}));
      hero = {hero.hull, at(0, 150), {.gravity = {}}};
      int angle = first;
      while (angle < 95) {
        must(world.set_pose(mill, {{}, degrees((angle += turn) * side())}));
        hero.velocity = {};
        tick();
      }
      const Point seen =
          to_local({{}, degrees(angle * side())}, hero.position + Point{0, hero.hull.bounds().min.y / 2});
      EXPECT_TRUE(seen.y > 0 || length_of(seen) > 195_px) << turn << ' ' << seen;
      EXPECT_LT(x(), -3) << turn;
      EXPECT_EQ(crushes, 0);
      must(world.remove(mill));
    }
  }
}

TEST_P(Company, NotEvenTheThinnestBladePassesThroughIt) {
  Random random(13);
  for (int round = 0; round < 150; ++round) {
    const int thickness = random.between(1, 4);
    const Angle turn{static_cast<std::uint32_t>(random.between(1 << 20, round % 2 == 0 ? 1 << 26 : 1 << 30))};
    Angle angle{static_cast<std::uint32_t>(random.between(0, INT32_MAX)) * 2};
    const ColliderId mill = must(world.add(between({}, {1000_px, units(thickness)}), {{}, angle}));
    // It floats ahead of the blade, and a point only just.
    const Length ahead = is("point") ? units(random.between(6, 300)) : 30_px;
    hero = {hero.hull, to_world({{}, angle}, {px(random.between(40, 150)), ahead * side()}), {.gravity = {}}};
    for (int i = 0; i < 3; ++i) {
      must(world.set_pose(mill, {{}, angle += side() > 0 ? turn : -turn}));
      hero.velocity = {};
      ASSERT_FALSE(tick().crushed) << round;
      const Point seen = to_local({{}, angle}, hero.position);
      ASSERT_TRUE(seen.y * side() >= 0 || seen.x > (990_px).units()) << round << ' ' << seen;
    }
    must(world.remove(mill));
  }
}

TEST_P(Company, AWindmillsBladeCrushesItAgainstAWallAtAnySpeed) {
  fill_floor();
  fill(block(-30, -200, -half_width(), 0));
  for (const int turn : {30, 90, 170}) {
    const ColliderId mill = must(world.add(block(0, -0.5, 130, 0.5), {at(0, -100), degrees((90 - turn / 2) * side())}));
    start(0, -1);
    must(world.set_pose(mill, {at(0, -100), degrees((90 + turn / 2) * side())}));
    EXPECT_TRUE(tick().crushed) << turn;
    must(world.remove(mill));
  }
}

TEST_P(Company, ThePlatformUnderMostOfTheFootCarriesItInWhateverOrderTheyWereAdded) {
  for (const bool mover_first : {false, true}) {
    for (const double offset : {-2.0, 0.0, 2.0}) {
      ColliderId still = mover_first ? ColliderId{} : add(block(0, 0, 100, 10));
      const ColliderId moving = add(block(-100, 0, 0, 10));
      if (mover_first) still = add(block(0, 0, 100, 10));
      start(offset, -9);
      must(world.set_position(moving, at(-1, 0)));
      tick();
      EXPECT_EQ(x(), offset < 0 ? offset - 1 : offset) << mover_first;
      must(world.remove(still));
      must(world.remove(moving));
    }
  }
}

TEST_P(Company, JumpingOverNeighboursNeitherMovesNorCrushesThem) {
  fill_floor();
  const Hull hull = is("point") ? box_hull(4_px, 30_px) : hero.hull;
  const double width = in_px(2 * hull.bounds().max.x);
  std::vector<Character> crowd;
  crowd.reserve(4);
  for (int i = 0; i < 4; ++i) crowd.push_back(must(add_crate(world, hull, at(width * i, 0))));
  for (Character& one : crowd) one.options = {.ignore = one.options.ignore};
  must(world.step());
  for (int frame = 0; frame < 70; ++frame) {
    for (Character& one : crowd) {
      const bool jumper = &one == crowd.data();
      ASSERT_FALSE(must(mover.step(world, one, jumper ? ahead(frame == 1) : CharacterInput{})).crushed) << frame;
      must(world.set_position(one.options.ignore, one.position));
    }
    must(world.step());
  }
  EXPECT_GT(in_px(crowd[0].position.x) * side(), 4 * width);
  for (int i = 1; i < 4; ++i) EXPECT_EQ(crowd[i].position, at(width * i, 0));
}

TEST_P(Company, AStackRidesALiftInEitherOrderAndOnlyARealCeilingCrushes) {
  const Hull hull = is("point") ? box_hull(4_px, 24_px) : hero.hull;
  add(block(-8, -166, 8, -150));
  for (const bool lowest_first : {true, false}) {
    const ColliderId lift = add(block(-50, 0, 50, 8));
    std::vector<Character> stack;
    stack.reserve(3);
    for (int i = 0; i < 3; ++i) stack.push_back(must(add_crate(world, hull, at(0, -24 * (lowest_first ? i : 2 - i)))));
    const auto rise_to = [&](int height) {
      bool crushed = false;
      must(world.set_position(lift, at(0, -height)));
      for (Character& one : stack) {
        crushed = must(mover.step(world, one)).crushed || crushed;
        must(world.set_position(one.options.ignore, one.position));
      }
      must(world.step());
      return crushed;
    };
    for (int frame = 0; frame < 25; ++frame) ASSERT_FALSE(rise_to(3 * std::min(frame, 20))) << frame;
    for (int i = 0; i < 3; ++i) EXPECT_EQ(stack[i].position, at(0, -60 - 24 * (lowest_first ? i : 2 - i)));
    if (lowest_first) {
      EXPECT_FALSE(rise_to(78));
      EXPECT_TRUE(rise_to(81));
    }
    for (const Character& one : stack) must(world.remove(one.options.ignore));
    must(world.remove(lift));
  }
}

class Crates : public Sided {
 public:
  void add_crate_at(double x, double y) { crates.push_back(must(add_crate(world, box_hull(20_px, 20_px), at(x, y)))); }
  void play(int ticks, const CharacterInput& input = {}) {
    for (int i = 0; i < ticks; ++i) {
      std::vector<CharacterEvents> events(crates.size());
      must(mover.step_crates(world, crates, {&hero, 1}, events));
      for (const CharacterEvents& event : events) crushes += event.crushed ? 1 : 0;
      tick(input);
    }
  }
  [[nodiscard]] double crate_x(std::size_t i) const { return in_px(crates[i].position.x) * side(); }

  std::vector<Character> crates;
};
INSTANTIATE_TEST_SUITE_P(Hulls, Crates, all_sides, side_name);

TEST_P(Crates, ARowIsPushedSteadilyAtThePushSpeedAndCarriesItsLoad) {
  fill_floor();
  for (const CharacterOptions& options : {platformer_preset(), runner_preset()}) {
    add_crate_at(30, -20);
    add_crate_at(30, 0);
    add_crate_at(55, 0);
    start(0, -9, options);
    play(70, ahead());
    const double from = crate_x(2);
    play(20, ahead());
    EXPECT_EQ(crate_x(2) - from, 30);
    EXPECT_EQ(crates[0].position, (crates[1].position + Point{0_px, -20_px}));
    EXPECT_EQ(crate_x(1) - x(), 10 + half_width());
    EXPECT_EQ(crushes, 0);
    for (const Character& crate : std::exchange(crates, {})) must(world.remove(crate.options.ignore));
  }
}

TEST_P(Crates, OneGoesUpASlopeStopsAtAWallAndIsStoodOn) {
  fill(hill({{-100, 0}, {50, 0}, {90, -10}, {140, -10}, {140, -200}, {200, -200}}));
  add_crate_at(30, 0);
  start(0, -9, platformer_preset());
  play(120, ahead());
  EXPECT_EQ(crates[0].position, at(130, -10));
  hero.options.release_speed = {};
  play(1, ahead(true));
  play(12, ahead());
  play(20);
  EXPECT_EQ(hero.ground, crates[0].options.ignore);
}

TEST_P(Crates, ARowIsPushedOverPebblesAndUpSteps) {
  for (const CharacterOptions& options : {platformer_preset(), runner_preset()}) {
    for (const double height : {0.5, 1.0, 2.0, 4.0}) {
      for (const Shape& obstacle : {must(circle(at(100, 0), length(height))), block(100, -height, 500, 0)}) {
        for (const int count : {1, 2}) {
          must(terrain->erase(block(-1000, -50, 1000, 0)));
          fill_floor();
          fill(obstacle);
          for (int i = 0; i < count; ++i) add_crate_at(40 + 25 * i, 0);
          start(20, -9, options);
          play(200, ahead());
          EXPECT_GT(x(), 130) << height << ' ' << obstacle.points().size() << ' ' << count << options.follow_surface;
          for (const Character& crate : std::exchange(crates, {})) must(world.remove(crate.options.ignore));
        }
      }
    }
  }
  EXPECT_EQ(crushes, 0);
}

TEST_P(Crates, OneIsPushedOffThePebbleThatItRestsOnAndAwayFromADip) {
  const Shape pebble = hill({{-20, 0}, {46, 0}, {50, -2}, {54, 0}, {500, 0}});
  const Shape dip = hill({{-20, 0}, {30, 0}, {44, 3}, {46, 0}, {500, 0}});
  for (const CharacterOptions& options : {platformer_preset(), runner_preset()}) {
    for (const Shape& level : {pebble, dip}) {
      const ColliderId floor = add(level);
      for (int place = 42; place <= 56; place += 2) {
        add_crate_at(place, -2);
        start(0, -9, options);
        play(100, ahead());
        EXPECT_GT(crate_x(0), 100) << place << ' ' << options.follow_surface;
        EXPECT_LE(x(), crate_x(0) - 10) << place << ' ' << options.follow_surface;
        must(world.remove(std::exchange(crates, {})[0].options.ignore));
      }
      must(world.remove(floor));
    }
  }
}

TEST_P(Crates, NothingPassesBetweenOneAndThePebbleUnderItWhileTheWorldMoves) {
  fill(hill({{-20, 0}, {46, 0}, {50, -2}, {54, 0}, {500, 0}}));
  add_platform(block(-900, -90, 900, 1), at(1, 0), ColliderKind::hazard);
  add_crate_at(50, -2);
  play(60, ahead());
  EXPECT_LT(x(), 50);
}

TEST_P(Crates, OneThatLiesOnASlopeIsPushedFromEitherSide) {
  for (const double rise : {50.0, 53.59, -50.0, -53.59}) {
    for (const CharacterOptions& options : {platformer_preset(), runner_preset()}) {
      const ColliderId slope = add(hill({{-200, rise}, {400, -2 * rise}}));
      add_crate_at(40, -40);
      start(0, -20, options);
      play(30);
      play(70, ahead());
      EXPECT_GT(crate_x(0), 90) << rise << ' ' << options.follow_surface;
      EXPECT_LE(x(), crate_x(0) - 10) << rise << ' ' << options.follow_surface;
      must(world.remove(slope));
      must(world.remove(std::exchange(crates, {})[0].options.ignore));
    }
  }
  EXPECT_EQ(crushes, 0);
}

TEST_P(Crates, OneThatFallsOnACharacterRestsOnItsHeadUntilItWalksOut) {
  const ColliderId lift = add(block(-90, 0, 90, 8));
  add_crate_at(0, -60);
  play(30);
  for (int i = 1; i <= 5; ++i) {
    must(world.set_position(lift, at(0, -2 * i)));
    play(1);
  }
  EXPECT_EQ(hero.position, at(0, -10));
  EXPECT_NEAR(crates[0].position.y, hero.position.y + hero.hull.bounds().min.y, 1);
  play(20, ahead());
  EXPECT_EQ(crates[0].position, at(0, -10));
  EXPECT_EQ(crushes, 0);
}

TEST_F(MoverTest, ACrateThatCouldNotBeMadeIsRefused) {
  Character crate = *add_crate(world, Hull(), {});
  EXPECT_EQ(throw_character(crate, {}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(mover.step(world, crate).error().code, ErrorCode::invalid_argument);
}

TEST_P(Crates, NoneMovesForACharacterWithNoPushSpeed) {
  fill_floor();
  add_crate_at(30, 0);
  play(30, ahead());
  EXPECT_EQ(crate_x(0), 30);
}

TEST_P(Crates, AStackRidesALiftAndFallsWithItsRider) {
  const ColliderId lift = add(block(-50, 0, 50, 8));
  add_crate_at(0, -20);
  add_crate_at(0, 0);
  hero.position = at(0, -40);
  play(1);
  for (int i = 1; i <= 10; ++i) {
    must(world.set_position(lift, at(2 * i, -3 * i)));
    play(1);
  }
  EXPECT_EQ(hero.position, at(20, -70));
  fill_floor();
  must(world.remove(lift));
  play(40);
  EXPECT_EQ(hero.position, at(20, -40));
  EXPECT_EQ(crushes, 0);
}

TEST_P(Crates, OneThatIsAddedOnAnotherWhileALiftMovesRidesOnIt) {
  const ColliderId lift = add(block(-50, 0, 90, 8));
  add_crate_at(0, 0);
  hero.position = at(60, 0);
  play(2);
  add_crate_at(0, -20);
  for (int i = 1; i <= 10; ++i) {
    must(world.set_position(lift, at(i, 0)));
    play(1);
  }
  EXPECT_EQ(crates[0].position, at(10, 0));
  EXPECT_EQ(crates[1].position.y, at(0, -20).y);
  EXPECT_EQ(crushes, 0);
}

TEST_P(Crates, OneIsPushedAlongYFromAbove) {
  add_crate_at(0, 40);
  crates[0].options.top_down = true;
  hero.options = {.push_speed = 1_px, .top_down = true};
  play(27, {.run_y = 100});
  EXPECT_EQ(crates[0].position, at(0, 60));
}

TEST_F(MoverTest, AStepOfCratesThatFailsChangesNothing) {
  EXPECT_EQ(add_crate(world, Hull(), {}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(mover.step_crates(world, {&hero, 1}, {}).error().code, ErrorCode::stale_handle);
  std::vector<Character> start;
  start.reserve(3);
  for (int i = 0; i < 3; ++i) start.push_back(must(add_crate(world, box_hull(), {0_px, px(-30 * i)})));
  with_each_allocation_failing([&](FailingAllocator& memory, auto fail) {
    Mover frugal(memory.get());
    std::vector<Character> crates = start;
    for (const Character& crate : start) must(world.teleport(crate.options.ignore, {crate.position}));
    const Status status = fail([&] { return frugal.step_crates(world, crates, {}); });
    EXPECT_EQ(crates == start, !status);
    for (const Character& crate : crates) EXPECT_EQ(must(world.pose(crate.options.ignore)).position, crate.position);
  });
}

}  // namespace
}  // namespace karst::test
