// Loops as levels have them: of any size, on slopes, side by side, painted and dug.
#include "karst/mask.hpp"
#include "mover/sided.hpp"

namespace karst::test {
namespace {

constexpr Layers loop_layer = 2;

class Looping : public Sided {
 public:
  static Shape ring(double x, double y, double radius, int sides = 48) {
    return must(boolean(BooleanOp::subtract, circle(at(x, y), length(radius + 14), sides),
                        circle(at(x, y), length(radius), sides)));
  }
  ColliderId add_loop(const Shape& shape) { return must(world.add(shape, {}, {.layers = loop_layer})); }
  void clear() {
    for (const ColliderId id : must(world.colliders())) must(world.remove(id));
  }

  /// Sets it running at a speed, from the ground under a place.
  void set_off(double from_x, double from_y, double speed) {
    CharacterOptions options = runner_preset();
    options.run_speed = length(speed);
    options.loops = loop_layer;
    start(from_x, from_y, options);
    hero.ground_speed = length(speed * side());
    turned_ = 0;
  }
  /// Gives the input until it is beyond `goal`, or for so many ticks. Counts the whole turns with its feet down.
  int laps_to(double goal, const CharacterInput& input = ahead(), int ticks = 600) {
    for (int i = 0; i < ticks && x() < goal; ++i) {
      const Point before = hero.ground_normal;
      tick(input);
      if (before != Point{} && hero.grounded())
        turned_ +=
            static_cast<std::int32_t>((angle_of(before) - angle_of(hero.ground_normal)).turn) * std::int64_t{side()};
    }
    return static_cast<int>(std::lround(static_cast<double>(turned_) / 4294967296.0));
  }
  /// Whether it goes round so many times on its way there, and is in the air for few ticks.
  testing::AssertionResult goes_round(int times, double goal, int most_airborne = 0,
                                      const CharacterInput& input = ahead()) {
    const int laps = laps_to(goal, input);
    if (laps == times && x() >= goal && airborne <= most_airborne && crushes == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << laps << " laps, " << airborne << " ticks in the air, at " << x() << ", "
                                       << y();
  }

 private:
  std::int64_t turned_ = 0;
};
INSTANTIATE_TEST_SUITE_P(Hulls, Looping, all_sides, side_name);

TEST_P(Looping, OneOfAnySizeIsRunRoundOnceAtAnySpeed) {
  for (const double radius : {40, 64, 150}) {
    for (const int sides : {16, 27, 128}) {
      add(block(-900, 0, 900, 30));
      add_loop(ring(0, -radius, radius, sides));
      for (const double speed : {7.0, 16.0, radius * 0.9}) {
        set_off(-radius - 77, -9, speed);
        if (speed > radius / 2) {
          laps_to(radius + 40);
          EXPECT_TRUE(x() > radius && highest() < length(-radius) && airborne == 0) << radius << ' ' << sides;
        } else {
          EXPECT_TRUE(goes_round(1, radius + 40)) << radius << ' ' << sides << ' ' << speed;
        }
      }
      clear();
    }
  }
}

TEST_P(Looping, OneThatIsSunkInTheGroundOrRaisedAboveItIsRunRoundToo) {
  for (const double raised : {-5.0, -0.5, 0.01, 0.5, 2.0, 6.0, 14.0}) {
    add(block(-900, 0, 900, 30));
    add_loop(ring(0, -90 - raised, 90));
    set_off(-250, -9, 8);
    EXPECT_TRUE(goes_round(1, 250, raised > 4 ? 6 : 0)) << raised;
    clear();
  }
}

TEST_P(Looping, OneOnASlopeIsRunRoundUphillAndDownhill) {
  for (const double degrees : {-35, -20, -5, 5, 20, 35}) {
    const double rise = tangent(degrees);
    add(hill({{-400, 400 * rise}, {400, -400 * rise}}));
    add_loop(ring(0, -90 * std::hypot(1, rise), 90));
    set_off(-200, -400, 9);
    EXPECT_TRUE(goes_round(1, 200)) << degrees;
    clear();
  }
}

TEST_P(Looping, TwoSideBySideAreEachRunRound) {
  for (const double apart : {194, 208, 215, 300}) {
    add(block(-900, 0, 900, 30));
    add_loop(ring(0, -90, 90));
    add_loop(ring(apart, -90, 90));
    set_off(-200, -9, 9);
    EXPECT_TRUE(goes_round(2, apart + 150)) << apart;
    clear();
  }
}

TEST_P(Looping, TooSlowItComesBackAndMayTryAgainOrLeave) {
  add(block(-900, 0, 900, 30));
  add_loop(ring(0, -90, 90));
  for (const double speed : {2, 4, 5}) {
    set_off(-110, -9, speed);
    hero.options.friction = {};
    laps_to(120, {}, 200);
    EXPECT_LT(x(), 90) << speed;
    for (int i = 0; i < 300 && x() > -200; ++i) tick(back());
    EXPECT_LE(x(), -200) << speed;
    hero.options.run_speed = 8_px;
    laps_to(-199);
    path.clear();
    laps_to(150);
    EXPECT_TRUE(x() >= 150 && highest() < -150_px) << speed;
  }
}

TEST_P(Looping, ThePresetCannotRunRoundALargeOneWithoutSpeed) {
  add(block(-900, 0, 900, 30));
  add_loop(ring(0, -150, 150));
  set_off(-160, -9, 3);
  for (int i = 0; i < 400; ++i) tick(ahead());
  EXPECT_GT(highest(), -200_px);
  EXPECT_LT(x(), 150);
}

TEST_P(Looping, ItRollsRoundAndAfterAJumpAnywhereInsideItGetsOut) {
  add(block(-900, 0, 900, 30));
  add_loop(ring(0, -90, 90));
  set_off(-150, -9, 10);
  EXPECT_TRUE(goes_round(1, 150, 0, {.roll = true}));
  EXPECT_TRUE(hero.rolling);
  for (int jump_at = 6; jump_at < 90; jump_at += 4) {
    set_off(-200, -9, 8);
    laps_to(150, ahead(), jump_at);
    tick({.run = 100 * side(), .jump = true, .hold_jump = true});
    laps_to(150, {}, 200);
    // Wherever it has come to rest, one way is open.
    const int way = hero.memory.loop ? -hero.memory.loop_side : x() > 0 ? side() : -side();
    for (int i = 0; i < 90; ++i) tick({.run = 100 * way});
    EXPECT_GT(std::abs(x()), 150) << jump_at;
  }
  EXPECT_EQ(crushes, 0);
}

TEST_P(Looping, AfterADropFromItsOutsideItIsEnteredAsEver) {
  add(block(-900, 0, 900, 30));
  add_loop(ring(0, -90, 90));
  set_off(-40, -300, 1);
  for (int i = 0; i < 200 && y() < 0; ++i) tick({.run = x() < -100 ? 0 : -100 * side()});
  hero.position = at(-100, 0);
  hero.options.run_speed = 9_px;
  hero.ground_speed = length(9 * side());
  airborne = 0;
  EXPECT_TRUE(goes_round(1, 150));
}

TEST_P(Looping, OneThatIsPaintedWithItsGroundIsTakenOutAndRunRoundEvenWhenDug) {
  constexpr int width = 500;
  constexpr int height = 230;
  constexpr MaterialId track = 2;
  for (const auto& [radius, raised] : {std::pair{50.0, 0.0}, {70.3, -1.6}, {80.5, 0.4}, {85.0, 2.0}}) {
    std::vector<MaterialId> pixels;
    for (int j = 0; j < height; ++j) {
      for (int i = 0; i < width; ++i) {
        const double beyond = std::hypot(i + 0.5 - width / 2.0, j + 0.5 - 200 + radius + raised) - radius;
        pixels.push_back(j >= 200 ? default_material : beyond > 0 && beyond < 12 ? track : no_material);
      }
    }
    const auto level = std::make_shared<Terrain>();
    must(level->add_material({.name = "track"}));
    must(place_mask(*level, {pixels, width, height, 0, {-250_px, -200_px}}));
    const auto loop = std::make_shared<Terrain>();
    must(loop->fill(level->outline(track)));
    must(level->erase(block(-300, -300, 300, 300), {track}));
    must(world.add(level));
    must(world.add(loop, {}, {.layers = loop_layer}));
    for (const bool is_dug : {false, true}) {
      if (is_dug) {
        must(loop->dig(circle(at(radius + 16, -radius - raised), 10_px)));
        must(loop->dig(circle(at(0, -2 * radius - raised + 18), 20_px)));
      }
      for (const double speed : {7, 12}) {
        set_off(-200, -9, speed);
        EXPECT_TRUE(goes_round(1, 200)) << radius << ' ' << is_dug << ' ' << speed;
      }
    }
    clear();
  }
}

TEST_P(Looping, OneWhoseFarSideIsDugAwayIsRunThrough) {
  add(block(-900, 0, 900, 30));
  const auto loop = std::make_shared<Terrain>();
  must(loop->fill(ring(0, -90, 90)));
  must(world.add(loop, {}, {.layers = loop_layer}));
  must(loop->dig(circle(at(70, -30), 75_px)));
  set_off(-200, -9, 8);
  EXPECT_TRUE(goes_round(0, 200));
}

TEST_P(Looping, OneOnAMovingPlatformIsRunRound) {
  for (const Point velocity : {at(2, -1), at(-2, 1)}) {
    const ColliderId floor = add(block(-900, 0, 900, 30));
    const ColliderId loop = add_loop(ring(0, -91, 90));
    set_off(-200, -9, 9);
    Point moved;
    int laps = 0;
    for (int i = 0; i < 120; ++i) {
      moved += velocity;
      for (const ColliderId id : {floor, loop}) must(world.set_position(id, moved));
      laps = laps_to(9999, ahead(), 1);
    }
    EXPECT_EQ(std::pair(laps, airborne), std::pair(1, 0));
    EXPECT_GT(x() - in_px(moved.x) * side(), 120);
    clear();
  }
}

}  // namespace
}  // namespace karst::test
