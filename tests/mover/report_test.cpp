// What a game learns from a step.
#include "mover/sided.hpp"

namespace karst::test {
namespace {

class Reports : public Sided {};
INSTANTIATE_TEST_SUITE_P(Hulls, Reports, all_sides, side_name);

TEST_P(Reports, AWallItsSideItsContactAndOneImpact) {
  fill_floor();
  const MaterialId clay = must(terrain->add_material({.name = "clay"}));
  const ColliderId wall = must(world.add(block(20, -90, 30, 0), {}, {.material = clay}));
  for (CharacterOptions options : both_modes(3_px)) {
    options.ground_acceleration = max_speed;
    start(0, -9, options);
    std::vector<Speed> impacts;
    for (int i = 0; i < 12; ++i)
      if (const Speed impact = tick(ahead()).impact_speed; impact != Speed{}) impacts.push_back(impact);
    EXPECT_EQ(impacts, std::vector<Speed>{3_px});
    EXPECT_EQ(hero.velocity, Velocity{});

    must(mover.step(world, hero));
    EXPECT_EQ(std::pair(hero.wall_left, hero.wall_right), std::pair(side() < 0, side() > 0));
    ASSERT_EQ(mover.contacts().size(), 2U);
    const CharacterContact floor = mover.contacts()[0];
    const CharacterContact touch = mover.contacts()[1];
    EXPECT_EQ(std::tuple(floor.collider, floor.material, floor.point),
              std::tuple(ground, default_material, hero.position));
    EXPECT_EQ(std::tuple(touch.collider, touch.material, touch.point),
              std::tuple(wall, clay, at(20, is("point") ? 0 : -12)));
    EXPECT_TRUE(touch.normal.x * side() < 0 && touch.normal.y == 0);
  }
}

TEST_P(Reports, TheSpeedOfALandingRelativeToTheGroundAndOfABlowOnACeiling) {
  add_platform(block(-50, 0, 50, 8), at(0.5, -2));
  hero.position = at(0, -42.25);
  CharacterEvents events;
  int ticks = 0;
  for (; !events.landed; ++ticks) events = tick();
  EXPECT_NEAR(in_px(events.landing_speed), 0.5 * ticks + 2, 0.5);
  EXPECT_EQ(hero.ground_velocity, (Velocity{length(0.5 * side()), -2_px}));
  EXPECT_EQ(hero.velocity, Velocity{});

  add(block(-99, y() - 99, 99, y() + in_px(hero.hull.bounds().min.y) - 5));
  events = tick({.jump = true});
  EXPECT_TRUE(events.hit_ceiling);
  EXPECT_EQ(events.impact_speed, Speed(8_px));
}

TEST_P(Reports, ItsVelocityIsItsMotionOnSlopesAndWritingItStillLiftsItOff) {
  fill(hill({{-400, 200}, {400, -200}}));
  for (const CharacterOptions& options : both_modes(2_px)) {
    start(0, -50, options);
    for (int i = 0; i < 40; ++i) {
      const Point from = hero.position;
      tick(i < 20 ? ahead() : back());
      EXPECT_NEAR(in_px(hero.velocity.x), in_px(hero.position.x - from.x), 0.02);
      EXPECT_NEAR(speed_y(), in_px(hero.position.y - from.y), 0.02);
    }
    EXPECT_EQ(airborne, 0);
    hero.velocity.y = -6_px;
    if (options.follow_surface) hero.ground = {};
    tick();
    EXPECT_FALSE(hero.grounded());
  }
}

TEST_P(Reports, TheMaterialUnderMostOfTheFoot) {
  const MaterialId ice = must(terrain->add_material({.name = "ice"}));
  for (const double slope : {0.0, 0.5}) {
    fill(hill({{-200, 200 * slope}, {200, -200 * slope}}));
    must(terrain->paint(block(10, -200, 110, 200), ice));
    for (const CharacterOptions& options : both_modes(2_px)) {
      for (const int place : {5, 9, 11, 15, 105, 109, 111, 115}) {
        start(place, -150, options);
        EXPECT_EQ(hero.ground_material, place > 10 && place < 110 ? ice : default_material) << slope << ' ' << place;
      }
    }
    dig(block(-300, -300, 300, 999));
  }
}

}  // namespace
}  // namespace karst::test
