// Characters and crates lift, carry and push one another, and none of that makes height or speed from nothing.
#include "mover/crowd.hpp"

namespace karst::test {
namespace {

/// The presets' strongest jump and weakest gravity, in px and ticks.
constexpr double jump_speed = 9.5;
constexpr double gravity = 0.4;

double height_of(const Character& one) { return -in_px(one.position.y); }
double rise_of(const Character& one) { return -in_px(one.velocity.y); }

void give_preset(Character& one, const CharacterOptions& preset) {
  const ColliderId own = one.options.ignore;
  one.options = preset;
  one.options.ignore = own;
  one.options.wall_jump_speed = {};
}

/// Seven of any kind, many of them small, in a shaft. Gives the height in px of all of them on one another.
double fill_shaft(Crowd& crowd, Random& random, bool is_heap) {
  crowd.add_solid(-70, 0, 70, 20);
  crowd.add_solid(-70, -9000, -50, 0);
  crowd.add_solid(50, -9000, 70, 0);
  double total = 0;
  for (int i = 0; i < 7; ++i) {
    const int width = 2 * random.between(3, 15);
    const int tall = 2 * random.between(3, random.one_in(2) ? 5 : 15);
    const auto kind = static_cast<Kind>(random.between(0, 4) % 3);
    const bool is_point = kind != Kind::crate && random.one_in(4);
    const Hull hull = is_point ? Hull() : random.one_in(2) ? round_hull(width, tall) : box_hull(px(width), px(tall));
    const Point place{px(random.between(-8, 8)), px(is_heap ? -random.between(0, 20) : -static_cast<int>(total))};
    Character& one = crowd.all[crowd.add(hull, place, kind)];
    if (kind != Kind::crate) give_preset(one, random.one_in(3) ? runner_preset() : platformer_preset());
    total += is_point ? 2 : tall;
  }
  return total;
}

/// What the jumps so far explain. Each is a free flight, which may have begun from the fastest of the others.
struct Jumps {
  [[nodiscard]] double fastest() const { return std::max(speed, 0.0); }
  void add(const Character& jumper) {
    // A rider may be a few ticks late to see its carrier slow down.
    const double rise = rise_of(jumper) + 3 * gravity;
    speed = std::max(speed, rise);
    apex = std::max(apex, height_of(jumper) + rise * rise / (2 * gravity));
  }

  double speed = 0;
  double apex = 0;
};

TEST(Stacks, NobodyRisesHigherOrFasterThanJumpsAndStackingExplain) {
  // A run up a rounded neighbour is a ramp, and gives no more than the run's own speed.
  constexpr double run_speed = 7;
  for (int round = 0; round < rounds(40); ++round) {
    Random random(round);
    Crowd crowd;
    const double total = fill_shaft(crowd, random, round % 2 == 0);
    crowd.moves_colliders_last = round % 5 == 0;
    Jumps jumps{.apex = 20 + run_speed * run_speed / (2 * gravity)};
    for (int frame = 0; frame < 100; ++frame) {
      if (round % 3 == 0 || frame == 0) crowd.shuffle(random);
      for (CharacterInput& input : crowd.inputs) {
        input = {.run = random.one_in(12) ? 100 * random.between(-1, 1) : input.run,
                 .jump = round % 4 != 0 && random.one_in(25),
                 .hold_jump = true};
      }
      const std::vector<Character> before = crowd.all;
      const double fastest = jumps.fastest() + run_speed;
      jumps.speed -= gravity;
      crowd.play();
      for (std::size_t i = 0; i < before.size(); ++i) {
        const Character& one = crowd.all[i];
        if (!one.grounded()) {
          ASSERT_LE(rise_of(one), fastest + (crowd.jumped[i] ? jump_speed : 0)) << round << ' ' << frame << ' ' << i;
        }
        if (crowd.jumped[i]) jumps.add(one);
        ASSERT_LE(height_of(one), jumps.apex + total) << round << ' ' << frame << ' ' << i;
      }
    }
  }
}

TEST(Stacks, APointThatJumpsUnderItsCrateOnALiftComesToRestWithTheLift) {
  for (int speed = 1; speed <= 12; ++speed) {
    for (const int tall : {4, 6, 12, 24}) {
      Crowd crowd;
      const ColliderId lift = crowd.add_solid(-900, 0, 900, 20);
      give_preset(crowd.all[crowd.add(Hull(), {})], platformer_preset());
      crowd.add(box_hull(20_px, px(tall)), {3_px, -2_px}, Kind::crate);
      for (int frame = 0; frame < 120; ++frame) {
        if (frame >= 2 && frame < 12) crowd.move(lift, {0_px, px(-speed)});
        crowd.inputs[0] = {.jump = frame == 8, .hold_jump = true};
        ASSERT_EQ(crowd.play(), nobody) << speed << ' ' << tall << ' ' << frame;
      }
      for (const Character& one : crowd.all) {
        EXPECT_LE(height_of(one), 10 * speed + 2 + tall) << speed << ' ' << tall;
        EXPECT_LE(std::abs(in_px(one.position.x)), 20) << speed << ' ' << tall;
      }
    }
  }
}

TEST(Stacks, TwoThatEachTakeTheOtherForTheirGroundComeDown) {
  Crowd crowd;
  crowd.add_solid(-900, 0, 900, 20);
  crowd.add(box_hull(), {});
  crowd.add(box_hull(), {100_px, 0_px});
  crowd.play();
  // In a heap, each may have stepped up onto the other as that was a moment before.
  crowd.all[1].position = {0_px, -1_px};
  must(crowd.world.teleport(crowd.all[1].options.ignore, {crowd.all[1].position}));
  crowd.all[0].ground = crowd.all[1].options.ignore;
  crowd.all[1].ground = crowd.all[0].options.ignore;
  crowd.moves_colliders_last = true;
  for (int frame = 0; frame < 30; ++frame) {
    crowd.play();
    for (const Character& one : crowd.all) ASSERT_LE(height_of(one), 24) << frame;
  }
}

TEST(Stacks, ACarrierDoesNotSlipPastItsOwnRiderAndTakeItAlong) {
  for (const Kind kind : {Kind::character, Kind::crate}) {
    Crowd crowd;
    crowd.add_solid(-900, 0, 900, 20);
    give_preset(crowd.all[crowd.add(box_hull(), {})], platformer_preset());
    crowd.add(box_hull(), {7_px, -24_px}, kind);
    for (int frame = 0; frame < 40; ++frame) {
      crowd.inputs[0] = {.jump = frame == 2, .hold_jump = true};
      ASSERT_EQ(crowd.play(), nobody);
    }
    EXPECT_EQ(crowd.all[0].position, Point{});
  }
}

TEST(Stacks, ARiderWhoseColliderReachesIntoItsCarrierDoesNotDriveThatAlong) {
  for (const int side : {-1, 1}) {
    Crowd crowd;
    crowd.add_solid(-900, 0, 900, 20);
    const Character& rider = crowd.all[crowd.add(box_hull(8_px, 30_px), {0_px, -8_px})];
    must(crowd.world.set_shape(rider.options.ignore, between({-8_px, -34_px}, {8_px, 4_px})));
    crowd.add(box_hull(26_px, 8_px), {px(14 * side), 0_px});
    for (int frame = 0; frame < 30; ++frame) crowd.play();
    for (const Character& one : crowd.all) EXPECT_LE(std::abs(in_px(one.position.x)), 40);
  }
}

TEST(Stacks, TwinsInOnePlacePartAndStayThere) {
  for (const Hull& hull : {box_hull(), box_hull(30_px, 8_px)}) {
    Crowd crowd;
    crowd.add_solid(-900, 0, 900, 20);
    crowd.moves_colliders_last = true;
    crowd.add(hull, {-100_px, 0_px});
    crowd.add(hull, {100_px, 0_px});
    crowd.play();
    for (Character& one : crowd.all) {
      one.position = {};
      must(crowd.world.teleport(one.options.ignore, {}));
    }
    for (int frame = 0; frame < 30; ++frame) ASSERT_EQ(crowd.play(), nobody);
    for (const Character& one : crowd.all) {
      EXPECT_TRUE(must(crowd.mover.fits(crowd.world, hull, one.position, {.ignore = one.options.ignore})));
      EXPECT_LE(std::abs(in_px(one.position.x)) + height_of(one), 12);
    }
  }
}

TEST(Stacks, AJumpFromAHeadNeverTakesTheLiftsSpeedTwice) {
  for (int orders = 0; orders < 8; ++orders) {
    Crowd crowd;
    const ColliderId lift = crowd.add_solid(-900, 0, 900, 20);
    crowd.add(box_hull(), {});
    give_preset(crowd.all[crowd.add(box_hull(), {0_px, -24_px})], platformer_preset());
    crowd.play();
    // Each bit says whether the rider is stepped first: for a while, in the frame before the jump, and in that frame.
    for (const int bit : {1, 1, 1, 1, 2, 4}) {
      crowd.order = (orders & bit) != 0 ? std::vector<std::size_t>{1, 0} : std::vector<std::size_t>{0, 1};
      crowd.inputs[1].jump = bit == 4;
      crowd.move(lift, {2_px, -3_px});
      crowd.play();
    }
    // A change of order hides a frame of the carrier's motion from the rider, which then keeps none.
    const Velocity velocity = crowd.all[1].velocity;
    const bool is_steady = orders == 0 || orders == 7;
    EXPECT_TRUE(velocity.y == Speed(-11_px) || (!is_steady && velocity.y == Speed(-8_px))) << orders;
    EXPECT_TRUE(velocity.x == Speed(2_px) || (!is_steady && velocity.x == Speed{})) << orders;
  }
}

TEST(Stacks, ACarriersStepOutOfAnotherDoesNotThrowItsRider) {
  for (const bool rider_first : {false, true}) {
    for (int jump_frame = 0; jump_frame < 3; ++jump_frame) {
      Crowd crowd;
      crowd.add_solid(-900, 0, 900, 20);
      crowd.add(box_hull(), {});
      give_preset(crowd.all[crowd.add(box_hull(), {0_px, -24_px})], platformer_preset());
      Character& other = crowd.all[crowd.add(box_hull(), {100_px, 0_px})];
      if (rider_first) crowd.order = {1, 0, 2};
      crowd.play();
      other.position = {-1_px, 0_px};
      must(crowd.world.teleport(other.options.ignore, {other.position}));
      for (int frame = 0; frame <= jump_frame; ++frame) {
        crowd.inputs[1].jump = frame == jump_frame;
        crowd.play();
      }
      EXPECT_EQ(crowd.all[0].position, (Point{11_px, 0_px}));
      EXPECT_EQ(crowd.all[1].velocity, (Velocity{{}, -8_px})) << rider_first << ' ' << jump_frame;
    }
  }
}

}  // namespace
}  // namespace karst::test
