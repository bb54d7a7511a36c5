#include <gtest/gtest.h>

#include "grounds.hpp"
#include "karst/karst.hpp"
#include "rope_oracle.hpp"
#include "support/allocation_failures.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

using Line = std::vector<Point>;

Line line_of(const Rope& rope) { return {rope.points().begin(), rope.points().end()}; }

/// A ceiling at y = 0, and a block from (20, 40) to (40, 60) px.
Terrain ceiling_and_block() {
  Terrain terrain = quarry();
  must(terrain.place(slab(-200, -20, 200, 0)));
  must(terrain.place(slab(20, 40, 40, 60)));
  return terrain;
}

/// From the origin, round the block's lower left corner, to (100, 100) px.
Rope wrapped_rope(const Terrain& terrain, Allocator* allocator = nullptr) {
  Rope rope(allocator);
  must(rope.attach(terrain, {}, {0_px, 100_px}));
  must(rope.move_end(terrain, {100_px, 100_px}));
  return rope;
}

TEST(Rope, WrapsAndUnwraps) {
  const Terrain terrain = ceiling_and_block();
  Rope rope = wrapped_rope(terrain);
  EXPECT_EQ(line_of(rope), (Line{{}, {20_px, 60_px}, {100_px, 100_px}}));
  const Line round{{100_px, 20_px}, {10_px, 20_px}, {10_px, 100_px}};
  for (const Point to : round) must(rope.move_end(terrain, to));
  EXPECT_EQ(line_of(rope), (Line{{}, {20_px, 60_px}, {40_px, 60_px}, {40_px, 40_px}, {20_px, 40_px}, round[2]}));
  for (const Point to : {round[1], round[0], Point{100_px, 100_px}, Point{0_px, 100_px}})
    must(rope.move_end(terrain, to));
  EXPECT_EQ(line_of(rope), (Line{{}, {0_px, 100_px}}));
  EXPECT_EQ(rope.taut_length(), 100_px);
}

TEST(Rope, StopsAtAWallThatItIsPulledInto) {
  const Terrain terrain = ceiling_and_block();
  Rope rope;
  must(rope.attach(terrain, {}, {0_px, 50_px}));
  EXPECT_TRUE(must(rope.move_end(terrain, {100_px, 50_px})).blocked);
  EXPECT_EQ(line_of(rope), (Line{{}, {20_px, 50_px}}));
}

TEST(Rope, DegenerateStartsHaveDefinedResults) {
  const Terrain terrain = ceiling_and_block();
  Rope rope;
  EXPECT_EQ(must(rope.move_end(terrain, {5_px, 5_px})), RopeEvents{});
  EXPECT_FALSE(rope.attached());
  must(rope.attach(terrain, {30_px, -10_px}, {30_px, 100_px}));
  EXPECT_EQ(line_of(rope), (Line{{30_px, 60_px}, {30_px, 100_px}}));
  EXPECT_TRUE(must(rope.attach(terrain, {30_px, 10_px}, {30_px, 50_px})).blocked);
  EXPECT_EQ(line_of(rope), (Line{{30_px, 10_px}, {30_px, 40_px}}));
  must(rope.attach(terrain, {5_px, 5_px}, {5_px, 5_px}));
  EXPECT_EQ(rope.taut_length(), 0_px);

  const std::uint64_t before = rope.checksum();
  EXPECT_EQ(rope.attach(terrain, {0_px, -5_px}, {30_px, 50_px}).error().code, ErrorCode::no_room);
  EXPECT_EQ(rope.attach(terrain, Point{0, 2 * coordinate_limit}, {}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(rope.move_end(terrain, Point{0, 2 * coordinate_limit}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(rope.checksum(), before);
}

TEST(Rope, SlipsOffACornerThatIsDugAway) {
  Terrain terrain = ceiling_and_block();
  Rope rope = wrapped_rope(terrain);
  must(terrain.dig(slab(0, 50, 50, 70)));
  EXPECT_EQ(must(rope.update(terrain)), RopeEvents{});
  EXPECT_EQ(line_of(rope), (Line{{}, {20_px, 50_px}, {100_px, 100_px}}));
  must(terrain.dig(slab(0, 30, 50, 70)));
  must(rope.update(terrain));
  EXPECT_EQ(line_of(rope), (Line{{}, {100_px, 100_px}}));
}

TEST(Rope, LetsGoWhenItsAnchorIsDugAwayButAPegDoesNot) {
  Terrain terrain = ceiling_and_block();
  Rope rope = wrapped_rope(terrain);
  Rope pegged;
  must(pegged.attach(terrain, {0_px, 5_px}, {0_px, 100_px}));
  must(blast(terrain, {}, 10_px));
  EXPECT_TRUE(must(rope.update(terrain)).let_go);
  EXPECT_FALSE(rope.attached());
  EXPECT_EQ(must(pegged.update(terrain)), RopeEvents{});
}

TEST(Rope, IsCaughtByGroundThatIsLaidAcrossIt) {
  Terrain terrain = ceiling_and_block();
  Rope rope;
  must(rope.attach(terrain, {}, {0_px, 100_px}));
  rope.pay_out(7_px);
  must(terrain.fill(slab(-10, 20, 10, 30)));
  EXPECT_TRUE(must(rope.update(terrain)).caught);
  EXPECT_EQ(line_of(rope), (Line{{0_px, 30_px}, {0_px, 100_px}}));
  EXPECT_EQ(rope.length(), 77_px);
  must(terrain.fill(slab(-10, 90, 10, 110)));
  EXPECT_TRUE(must(rope.update(terrain)).let_go);
}

TEST(Rope, IsNudgedByGroundThatGrowsByAHair) {
  Terrain terrain = ceiling_and_block();
  Rope rope = wrapped_rope(terrain);
  must(terrain.fill(offset(slab(20, 40, 40, 60), units(20), Join::miter)));
  EXPECT_EQ(must(rope.update(terrain)), RopeEvents{});
  EXPECT_EQ(line_of(rope), (Line{{}, {20_px - units(20), 60_px + units(20)}, {100_px, 100_px}}));
}

TEST(Rope, SwingsAWeightAndReelsItIn) {
  const Terrain terrain = ceiling_and_block();
  Rope rope;
  must(rope.attach(terrain, {-100_px, 0_px}, {-160_px, 80_px}));
  Velocity velocity;
  std::int32_t farthest = INT32_MIN;
  for (int tick = 0; tick < 160; ++tick) {
    if (tick >= 100) rope.pay_out(-1_px);
    velocity = rope.restrain({velocity.x, velocity.y + units(64)});
    const Point step{units(velocity.x.fine / Speed::per_unit), units(velocity.y.fine / Speed::per_unit)};
    must(rope.move_end(terrain, rope.points().back() + step));
    ASSERT_NEAR(rope.taut_length().units(), rope.length().units(), 3);
    farthest = std::max(farthest, rope.points().back().x);
  }
  EXPECT_EQ(rope.length(), 40_px);
  EXPECT_NEAR(farthest, (-40_px).units(), 256);
  for (int tick = 0; tick < 10; ++tick) rope.pay_out(-1_px);
  EXPECT_EQ(rope.length(), rope.taut_length() - 2_px);
}

/// A character with a rope, in a world of one terrain.
struct Swinger {
  Swinger(Terrain ground, Point feet, const CharacterOptions& options = {})
      : terrain(std::make_shared<Terrain>(std::move(ground))), hero{must(Hull::upright(8_px, 16_px)), feet, options} {
    must(world.add(terrain));
  }
  SwingEvents tick(const CharacterInput& input = {}) {
    const SwingEvents events = must(rope.swing(mover, world, *terrain, hero, input));
    must(world.step());
    return events;
  }

  std::shared_ptr<Terrain> terrain;
  Character hero;
  World world;
  Mover mover;
  Rope rope;
};

TEST(Swing, KeepsItsHeightAndFliesOnWhenTheAnchorGoes) {
  for (const CharacterOptions& options : {CharacterOptions(), platformer_preset(), runner_preset()}) {
    Swinger swinger(ceiling_and_block(), {-160_px, 88_px}, options);
    must(swinger.rope.attach(*swinger.terrain, {-100_px, 0_px}, grip_of(swinger.hero)));
    std::int32_t farthest_of_late = INT32_MIN;
    for (int tick = 0; tick < 1000; ++tick) {
      ASSERT_EQ(swinger.tick(), SwingEvents{});
      ASSERT_EQ(swinger.rope.points().back(), grip_of(swinger.hero));
      ASSERT_NEAR(swinger.rope.taut_length().units(), (100_px).units(), 4);
      if (tick > 800) farthest_of_late = std::max(farthest_of_late, swinger.hero.position.x);
    }
    EXPECT_NEAR(farthest_of_late, (-40_px).units(), (3_px).units());

    while (swinger.hero.velocity.x > Speed(-2_px)) swinger.tick();
    must(blast(*swinger.terrain, {-100_px, 0_px}, 5_px));
    EXPECT_TRUE(swinger.tick().rope.let_go);
    swinger.tick();
    EXPECT_LT(swinger.hero.velocity.x, Speed(-1_px));
  }
}

TEST(Swing, WalksToTheEndOfTheRopeAndIsReeledOffTheGround) {
  Terrain terrain = ceiling_and_block();
  must(terrain.place(slab(-400, 108, 400, 120)));
  Swinger swinger(std::move(terrain), {-50_px, 108_px});
  must(swinger.rope.attach(*swinger.terrain, {-50_px, 0_px}, grip_of(swinger.hero)));
  swinger.rope.pay_out(25_px);
  for (int tick = 0; tick < 200; ++tick) swinger.tick({.run = -100});
  EXPECT_TRUE(swinger.hero.grounded());
  EXPECT_NEAR(swinger.hero.position.x, (-125_px).units(), (4_px).units());

  for (int tick = 0; tick < 300; ++tick) {
    swinger.rope.pay_out(-1_px);
    EXPECT_FALSE(swinger.tick().character.crushed);
  }
  EXPECT_LT(distance_between(grip_of(swinger.hero), {-50_px, 0_px}), 11_px);
  for (int tick = 0; tick < 300; ++tick) {
    swinger.rope.pay_out(1_px);
    swinger.tick();
  }
  EXPECT_TRUE(swinger.hero.grounded());
}

TEST(Swing, IsReeledAlongASlopingCeilingAndRoundItsLip) {
  for (const int side : {1, -1}) {
    for (const int rise : {-60, 0, 80, 170, 260, 350}) {
      for (const Length pace : {0.25_px, 2_px, 4_px}) {
        // A cliff with its lower corner at the origin, and a ceiling that leads away from there.
        Terrain terrain = quarry();
        const std::vector<Point> cliff{{}, {px(300 * side), px(-rise)}, {px(300 * side), -400_px}, {0_px, -400_px}};
        must(terrain.place(polygon(cliff)));
        Swinger swinger(std::move(terrain), {px(25 * side), 40_px});
        Rope& rope = swinger.rope;
        must(rope.attach(*swinger.terrain, {px(-side), -100_px}, {px(-side), 32_px}));
        must(rope.move_end(*swinger.terrain, grip_of(swinger.hero)));
        rope.pay_out(rope.taut_length() - rope.length());
        for (int tick = 0; tick < 600 && rope.length() > 50_px; ++tick) {
          rope.pay_out(-pace);
          swinger.tick();
        }
        EXPECT_LT(swinger.hero.position.y, (-20_px).units()) << side << ' ' << rise << ' ' << pace;
      }
    }
  }
}

TEST(Swing, StaysOnItsRopeAmongShelledGround) {
  Random random(15);
  for (const ShelledMap& map : shelled_maps()) {
    for (int round = 0; round < rounds(10); ++round) {
      SCOPED_TRACE(testing::Message() << map.name << " " << round);
      Swinger swinger(must(Terrain::create(map.ground)), open_spot(map.ground, map.bounds, random));
      const Point grip = grip_of(swinger.hero);
      const Hit hook = must(cast_ray(map.ground, grip, grip + polar(200_px, degrees(random.between(-150, -30)))));
      if (!hook.found || !must(swinger.mover.fits(swinger.world, swinger.hero.hull, swinger.hero.position))) continue;
      must(swinger.rope.attach(*swinger.terrain, hook.point, grip));
      for (int tick = 0; tick < 400; ++tick) {
        swinger.rope.pay_out(px(tick / 50 % 3 - 1));
        const SwingEvents events = swinger.tick({.run = tick / 35 % 2 == 0 ? 100 : -100, .jump = tick % 60 == 0});
        ASSERT_EQ(events.rope, RopeEvents{});
        ASSERT_FALSE(events.character.crushed);
        ASSERT_EQ(swinger.rope.points().back(), grip_of(swinger.hero));
        ASSERT_LT(swinger.rope.taut_length(), swinger.rope.length() + 16_px) << tick;
        ASSERT_LT(std::abs(swinger.hero.velocity.x.fine) + std::abs(swinger.hero.velocity.y.fine), Speed(40_px).fine);
      }
    }
  }
}

TEST(Rope, ComesBackFromBytesAndSnapshots) {
  Terrain terrain = ceiling_and_block();
  Rope rope = wrapped_rope(terrain);
  const Array<std::uint8_t> bytes = must(rope.save());
  const Rope snapshot = must(rope.snapshot());
  Rope loaded;
  EXPECT_NE(loaded.checksum(), rope.checksum());
  must(loaded.load(bytes));
  EXPECT_EQ(loaded.checksum(), rope.checksum());
  EXPECT_EQ(loaded.load(std::span(bytes).first(bytes.size() - 1)).error().code, ErrorCode::damaged_data);
  EXPECT_EQ(line_of(loaded), line_of(rope));

  must(blast(terrain, {}, 5_px));
  EXPECT_TRUE(must(loaded.update(terrain)).let_go);
  must(rope.load(must(loaded.save())));
  EXPECT_FALSE(rope.attached());
  must(rope.restore(snapshot));
  EXPECT_EQ(rope.checksum(), snapshot.checksum());
}

TEST(Rope, IsUnchangedWhenMemoryRunsOut) {
  Terrain terrain = ceiling_and_block();
  FailingAllocator memory;
  Rope rope = wrapped_rope(terrain, memory.get());
  must(terrain.place(circle({30_px, 45_px}, 10_px)));
  const std::uint64_t before = rope.checksum();
  const auto move = [&] { return rope.move_end(terrain, {45_px, 5_px}); };
  must(fail_each_allocation(memory, move, [&] { EXPECT_EQ(rope.checksum(), before); }));
}

/// Leads the end about, often to corners of the ground, and judges the rope after every move.
void expect_wandering_agrees(const TerrainView& terrain, const Shape& outline, Point start, std::int32_t stride,
                             Random& random) {
  Rope rope;
  must(rope.attach(terrain, start, start));
  for (int move = 0; move < 25; ++move) {
    Line way = line_of(rope);
    Point to = way.back() + random.point(stride);
    const Point margin{stride / 4, stride / 4};
    const Array<Occluder> edges = must(occluders(terrain, {to - margin, to + margin}));
    if (!edges.empty() && random.one_in(2)) to = edges[0].from;
    if (random.one_in(8)) to = way[way.size() - 2];
    const bool blocked = must(rope.move_end(terrain, to)).blocked;
    ASSERT_EQ(blocked, !line_of_sight(terrain, way.back(), to));
    way.push_back(rope.points().back());
    ASSERT_EQ(taut_fault(outline, std::span(way).last(2)), "");
    ASSERT_EQ(taut_fault(outline, rope.points()), "") << testing::PrintToString(way);
    ASSERT_TRUE(same_side_of_everything(outline, rope.points(), way)) << testing::PrintToString(way);
  }
}

TEST(Rope, AgreesWithTheOracleAmongSpecks) {
  Random random(8);
  for (int round = 0; round < rounds(300) && !HasFailure(); ++round) {
    const Terrain terrain = tiny_ground(random);
    const Point start = random.point(30);
    if (!contains(terrain, start, Boundary::excluded))
      expect_wandering_agrees(terrain, must(terrain.outline()), start, 20, random);
  }
}

TEST(Rope, AgreesWithTheOracleOnShelledMaps) {
  Random random(9);
  for (const ShelledMap& map : shelled_maps()) {
    SCOPED_TRACE(map.name);
    const Shape outline = must(map.ground.outline());
    for (int round = 0; round < rounds(3) && !HasFailure(); ++round)
      expect_wandering_agrees(map.ground, outline, open_spot(map.ground, map.bounds, random), 20000, random);
  }
}

TEST(Rope, StaysTautAndUncaughtWhileTheGroundBesideItIsShelled) {
  Random random(10);
  int bends = 0;
  for (const ShelledMap& map : shelled_maps()) {
    SCOPED_TRACE(map.name);
    Terrain terrain = must(Terrain::create(map.ground));
    for (int round = 0; round < rounds(10) && !HasFailure(); ++round) {
      Rope rope;
      const Point start = open_spot(terrain, map.bounds, random);
      must(rope.attach(terrain, must(nearest(terrain, start)).point, start));
      for (int move = 0; move < 100; ++move) must(rope.move_end(terrain, rope.points().back() + random.point(15000)));
      bends += static_cast<int>(rope.points().size()) - 2;
      for (int shot = 0; shot < 40 && rope.attached(); ++shot) {
        const Line before = line_of(rope);
        const Point centre = before[random.between(1, static_cast<int>(before.size()) - 1)] + random.point(2000);
        must(blast(terrain, centre, units(random.between(200, 1500))));
        const RopeEvents events = must(rope.update(terrain));
        ASSERT_FALSE(events.caught);
        ASSERT_EQ(events.let_go, !must(nearest(terrain, before[0], units(40))).found);
        if (events.let_go) break;
        for (std::size_t i = 1; i < rope.points().size(); ++i)
          ASSERT_TRUE(line_of_sight(terrain, rope.points()[i - 1], rope.points()[i]));
        ASSERT_LE(distance_between(before[0], rope.points()[0]), 1_px);
      }
      if (round % 5 == 0 && rope.attached()) {
        ASSERT_EQ(taut_fault(must(terrain.outline()), rope.points()), "");
      }
    }
  }
  EXPECT_GT(bends, 5);
}

}  // namespace
}  // namespace karst::test
