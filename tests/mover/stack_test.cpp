// Characters and crates on one another and side by side: none crushes another, and a real squeeze still does.
#include <array>

#include "mover/crowd.hpp"

namespace karst::test {
namespace {

/// Stacks two to four of any size and hull on the origin, and gives the height of the stack in px.
int pile_up(Crowd& crowd, Random& random) {
  int height = 0;
  const int count = random.between(2, 4);
  for (int i = 0; i < count; ++i) {
    const int width = 2 * random.between(3, 20);
    const int tall = 2 * random.between(5, 20);
    const bool may_lack_collider = (i == 0 || crowd.kinds.back() == Kind::crate) && !crowd.has_unseen();
    const bool must_be_crate = i > 0 && crowd.kinds.back() == Kind::without_collider;
    const Kind kind = must_be_crate ? Kind::crate : static_cast<Kind>(random.between(0, may_lack_collider ? 2 : 1));
    const bool is_point = kind == Kind::character && i == count - 1 && random.one_in(4);
    const bool is_round = kind != Kind::crate && random.one_in(2);
    const Hull hull = is_point ? Hull() : is_round ? round_hull(width, tall) : box_hull(px(width), px(tall));
    crowd.add(hull, {0_px, px(-height)}, kind);
    height += is_point ? 0 : tall;
  }
  crowd.shuffle(random);
  return height;
}

TEST(Stacks, AnyRidesALiftInAnyOrderAndArrivesAsItLeft) {
  for (int round = 0; round < rounds(150); ++round) {
    Random random(round);
    Crowd crowd;
    const ColliderId lift = crowd.add_solid(-60, 0, 60, 8);
    pile_up(crowd, random);
    const std::vector<Character> start = crowd.all;
    const int still_frames = random.between(0, 2);
    if (random.one_in(2)) must(crowd.world.step());
    for (int i = 0; i < still_frames; ++i) ASSERT_EQ(crowd.play(), nobody) << round;
    const Point speed{still_frames > 0 ? random.between(-700, 700) : 0, -random.between(1, 1200)};
    for (const int direction : {1, 0, -1, 0, 1, 0}) {
      for (int frame = 0; frame < 8; ++frame) {
        crowd.move(lift, Point{speed.x * direction, speed.y * direction});
        ASSERT_EQ(crowd.play(), nobody) << round << ' ' << direction << ' ' << frame;
      }
    }
    for (std::size_t i = 0; i < start.size(); ++i) {
      ASSERT_EQ(crowd.all[i].position, start[i].position + must(crowd.world.pose(lift)).position) << round << ' ' << i;
      ASSERT_TRUE(crowd.all[i].grounded()) << round << ' ' << i;
    }
  }
}

TEST(Stacks, ALiftOfAnySpeedCrushesNobodyWhereverTheyStand) {
  for (int round = 0; round < rounds(100); ++round) {
    Random random(round);
    Crowd crowd;
    const ColliderId lift = crowd.add_solid(-900, 0, 900, 8);
    pile_up(crowd, random);
    for (Character& one : crowd.all) {
      one.position.x += random.between(-1500, 1500);
      if (one.options.ignore) must(crowd.world.teleport(one.options.ignore, {one.position}));
    }
    const Point speed{random.between(-2000, 2000), -random.between(1, round % 2 == 0 ? 2500 : 20000)};
    if (-speed.y >= (10_px).units()) crowd.play();  // A rider is known only from its first step.
    for (int frame = 0; frame < 20; ++frame) {
      crowd.move(lift, speed);
      ASSERT_EQ(crowd.play(), nobody) << round << ' ' << frame;
    }
  }
}

TEST(Stacks, ACeilingCrushesTheTopOneAndNoSooner) {
  for (int round = 0; round < rounds(100); ++round) {
    Random random(round);
    Crowd crowd;
    const ColliderId lift = crowd.add_solid(-60, 0, 60, 8);
    const int height = pile_up(crowd, random);
    crowd.add_solid(-100, -height - 50, 100, -height - 30);
    const int speed = random.between(1, 4);
    int risen = 0;
    std::vector<std::size_t> crushed;
    for (; crushed.empty() && risen < 99; risen += speed) {
      crowd.move(lift, {0_px, px(-speed)});
      crushed = crowd.play();
    }
    // Under a very low one, the next may reach the ceiling first.
    if (-crowd.all.back().hull.bounds().min.y > px(crowd.lag(speed)).units()) {
      ASSERT_EQ(crushed, std::vector{crowd.all.size() - 1}) << round;
    }
    ASSERT_GT(risen, 30) << round;
    ASSERT_LE(risen, 30 + crowd.lag(speed)) << round;
  }
}

TEST(Stacks, APressCrushesOneAndNoSooner) {
  for (int round = 0; round < rounds(100); ++round) {
    Random random(round);
    Crowd crowd;
    crowd.add_solid(-100, 0, 100, 8);
    const int height = pile_up(crowd, random);
    const ColliderId press = crowd.add_solid(-100, -height - 30, 100, -height - 10);
    const int speed = random.between(1, 4);
    int sunk = 0;
    std::vector<std::size_t> crushed;
    for (; crushed.empty() && sunk < 99; sunk += speed) {
      crowd.move(press, {0_px, px(speed)});
      crushed = crowd.play();
    }
    ASSERT_GE(sunk, crowd.all.back().hull.is_point() ? 10 : 11) << round;
    ASSERT_LE(sunk, 10 + (crowd.has_unseen() && crowd.all.size() > 2 ? height : crowd.lag(speed))) << round;
  }
}

TEST(Stacks, ACrowdThatRunsAndJumpsOnALiftOrAConveyorCrushesNobody) {
  for (int round = 0; round < rounds(12); ++round) {
    Random random(round);
    Crowd crowd;
    const Shape cabin = must(boolean(BooleanOp::subtract, between({-70_px, -900_px}, {70_px, 20_px}),
                                     between({-50_px, -900_px}, {50_px, 0_px})));
    const ColliderId lift = must(crowd.world.add(cabin));
    const Length belt = px(random.between(-2, 2));
    for (int i = 0; i < 7; ++i) {
      const int width = 2 * random.between(3, 15);
      const int tall = 2 * random.between(3, 15);
      const auto kind = static_cast<Kind>(random.between(0, 4) % 3);
      const Hull hull = kind != Kind::crate && random.one_in(6) ? Hull()
                        : random.one_in(2)                      ? round_hull(width, tall)
                                                                : box_hull(px(width), px(tall));
      CharacterOptions& options = crowd.all[crowd.add(hull, {px(random.between(-30, 30)), px(-36 * i)}, kind)].options;
      const ColliderId own = options.ignore;
      if (kind != Kind::crate) options = random.one_in(3) ? runner_preset() : platformer_preset();
      options.ignore = own;
      options.surfaces[0] = {.collider = lift, .conveyor = belt};
    }
    Point speed;
    for (int frame = 0; frame < 200; ++frame) {
      if (frame % 40 == 1) speed = Point{random.between(-500, 500), random.between(-1200, 400)};
      if (round % 2 == 0 || frame == 0) crowd.shuffle(random);
      for (CharacterInput& input : crowd.inputs)
        input = {.run = random.one_in(12) ? 100 * random.between(-1, 1) : input.run, .jump = random.one_in(25)};
      crowd.move(lift, speed);
      ASSERT_EQ(crowd.play(), nobody) << round << ' ' << frame;
      for (const Character& one : crowd.all) {
        const Point inside = one.position - must(crowd.world.pose(lift)).position;
        ASSERT_TRUE(inside.y <= 0 && std::abs(inside.x) + one.hull.bounds().max.x <= (50_px).units()) << round;
      }
    }
  }
}

TEST(Stacks, AWallPushesARowUpASlopeAndCrushesItOnlyAgainstAnother) {
  for (int round = 0; round < rounds(40); ++round) {
    Random random(round);
    Crowd crowd;
    const int side = round % 2 == 0 ? 1 : -1;
    must(crowd.world.add(outline({{px(-99 * side), 0_px},
                                  {px(90 * side), 0_px},
                                  {px(130 * side), -8_px},
                                  {px(300 * side), -8_px},
                                  {px(300 * side), -99_px},
                                  {px(320 * side), -99_px},
                                  {px(320 * side), 20_px},
                                  {px(-99 * side), 20_px}})));
    const ColliderId wall = crowd.add_solid(-4, -99, 4, 9);
    int length = 4;
    for (int i = 0; i < 3; ++i) {
      const int half = random.between(4, 12);
      crowd.add(box_hull(px(2 * half), px(random.between(20, 40))), {px((length + half) * side), 0_px},
                static_cast<Kind>(random.between(0, 1)));
      length += 2 * half;
    }
    crowd.shuffle(random);
    crowd.play();
    const int speed = random.between(1, 3);
    int gone = 0;
    do {
      crowd.move(wall, {px(speed * side), 0_px});
      gone += speed;
    } while (crowd.play().empty() && gone < 400);
    ASSERT_GT(gone, 300 - length) << round;
    ASSERT_LE(gone, 300 - length + 4 * speed) << round;
  }
}

TEST(Stacks, ACeilingOfTheRidersOwnSizeCrushesAndSoDoesARiderThatIsNoLongerStepped) {
  for (const bool was_character : {false, true}) {
    Crowd crowd;
    const ColliderId lift = crowd.add_solid(-60, 0, 60, 8);
    crowd.add(box_hull(), {});
    crowd.add(box_hull(), {0_px, -24_px});
    if (was_character) crowd.play();
    crowd.order.pop_back();
    crowd.play();
    crowd.move(lift, {0_px, -1_px});
    EXPECT_EQ(crowd.play(), std::vector<std::size_t>{0});
  }
}

TEST(Stacks, ARealCeilingCrushesInTheVeryFirstFrame) {
  for (const Kind kind : {Kind::character, Kind::crate, Kind::without_collider}) {
    for (const Hull& hull : {box_hull(), round_hull(12, 24)}) {
      for (const int half_width : {6, 100}) {
        Crowd crowd;
        const ColliderId lift = crowd.add_solid(-60, 0, 60, 8);
        crowd.add(hull, {}, kind);
        crowd.add_solid(-half_width, -48, half_width, -24);
        crowd.move(lift, {0_px, -1_px});
        EXPECT_EQ(crowd.play(), std::vector<std::size_t>{0}) << half_width;
      }
    }
  }
}

TEST(Stacks, ASmallCeilingCrushesInTheVeryFirstStepWhereverItsOriginIs) {
  const Shape block = between({-8_px, -32_px}, {8_px, -24_px});
  const Shape arch = outline({{-8_px, -24_px}, {0_px, -28_px}, {8_px, -24_px}, {8_px, -32_px}, {-8_px, -32_px}});
  const auto crushes = [](const Shape& ceiling, Point origin, bool is_older) {
    Crowd crowd;
    const ColliderId lift = crowd.add_solid(-60, 0, 60, 8);
    must(crowd.world.add(transform(ceiling, {-origin}), {origin}));
    if (is_older) must(crowd.world.step());
    crowd.add(box_hull(), {});
    crowd.move(lift, {0_px, -2_px});
    return crowd.play() != nobody;
  };
  const Point at_feet{0_px, -24_px};
  for (const Point origin : {Point{0_px, -28_px}, Point{-8_px, -32_px}, Point{-8_px, -24_px}, Point{0_px, -32_px}})
    EXPECT_TRUE(crushes(block, origin, false)) << origin;
  EXPECT_TRUE(crushes(arch, at_feet, false));
  EXPECT_TRUE(crushes(block, at_feet, true));
}

TEST(Stacks, ACrateOrACharacterWithoutAColliderTakesNoCeilingForARider) {
  for (const Kind kind : {Kind::crate, Kind::without_collider}) {
    Crowd crowd;
    const ColliderId lift = crowd.add_solid(-60, 0, 60, 8);
    crowd.add(box_hull(), {}, kind);
    must(crowd.world.add(convex_hull(box_hull().corners()), {{0_px, -24_px}}));
    crowd.move(lift, {0_px, -1_px});
    EXPECT_EQ(crowd.play(), std::vector<std::size_t>{0});
  }
}

TEST(Stacks, AWallThatACharacterIgnoresStaysAWallToAllOthers) {
  Crowd crowd;
  crowd.add_solid(-200, 0, 200, 8);
  const ColliderId door = crowd.add_solid(-4, -60, 4, 20);
  const ColliderId press = crowd.add_solid(30, -60, 40, 0);
  crowd.add(box_hull(), {10_px, 0_px}, Kind::without_collider);
  Character ghost{box_hull(), {0_px, -8_px}, {.ignore = door, .gravity = {}}};
  for (int frame = 1; frame <= 15; ++frame) {
    crowd.move(press, {-1_px, 0_px});
    must(crowd.mover.step(crowd.world, ghost));
    ASSERT_EQ(crowd.play().size(), frame / 15U) << frame;
  }
}

TEST(Stacks, ACrateIsStoppedByAWallThatItsRiderIgnores) {
  Crowd crowd;
  crowd.add_solid(-200, 0, 200, 8);
  const ColliderId door = crowd.add_solid(20, -60, 30, 0);
  crowd.add(box_hull(20_px, 20_px), {}, Kind::crate);
  crowd.all[crowd.add(box_hull(), {-16_px, 0_px})].options.push_speed = 1_px;
  crowd.inputs.back().run = 100;
  Character rider{box_hull(), {0_px, -20_px}, {.ignore = door}};
  for (int frame = 0; frame < 30; ++frame) {
    must(crowd.mover.step_crates(crowd.world, {crowd.all.data(), 1}, std::array{crowd.all[1], rider}));
    must(crowd.mover.step(crowd.world, rider));
    must(crowd.mover.step(crowd.world, crowd.all[1], crowd.inputs[1]));
    must(crowd.world.set_position(crowd.all[1].options.ignore, crowd.all[1].position));
    must(crowd.world.step());
  }
  EXPECT_EQ(crowd.all[0].position, (Point{10_px, 0_px}));
}

TEST(Stacks, WhoGivesWayIsRolledBackAndSavedWithTheWorld) {
  Crowd crowd;
  const ColliderId lift = crowd.add_solid(-60, 0, 60, 8);
  for (int i = 0; i < 3; ++i) crowd.add(box_hull(px(10 + 4 * i), 20_px), {0_px, px(-20 * i)});
  crowd.order = {1, 0, 2};
  const auto ride = [&] {
    for (int frame = 0; frame < 4; ++frame) {
      crowd.move(lift, {1_px, -2_px});
      EXPECT_EQ(crowd.play(), nobody);
    }
    return std::pair(crowd.all, crowd.world.checksum());
  };
  crowd.play();
  const auto [characters, checksum] = ride();
  Character preview = characters[0];
  must(crowd.mover.step(crowd.world, preview));
  EXPECT_EQ(crowd.world.checksum(), checksum);
  const WorldSnapshot snapshot = must(crowd.world.snapshot());
  const Array<std::uint8_t> bytes = must(crowd.world.save());
  const auto later = ride();
  for (const bool from_bytes : {false, true}) {
    crowd.world = World();
    must(from_bytes ? crowd.world.load(bytes) : crowd.world.restore(snapshot));
    crowd.all = characters;
    EXPECT_EQ(crowd.world.checksum(), checksum);
    EXPECT_TRUE(ride() == later);
  }
}

}  // namespace
}  // namespace karst::test
