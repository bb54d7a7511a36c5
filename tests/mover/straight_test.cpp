// A character moves as if seams and paint had cut no edge, yet it touches, and is stopped by, the real outline.
#include "mover/oracle.hpp"
#include "mover/stage.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

/// A slope through the origin that rises by 113 px in 301, so that no cut of it falls on the grid.
class CutSlope : public EachHull {
 public:
  CutSlope() {
    fill(outline({{-301_px, 113_px}, {602_px, -226_px}, {602_px, 200_px}, {-301_px, 200_px}}));
    hero.position = {0_px, -4_px};
    wait(10);
  }

  void paint(Length from, Length to, MaterialId material) {
    must(terrain->paint(between({from, -300_px}, {to, 300_px}), material));
  }
  void paint_stripes() {
    for (int x = 3; x < 500; x += 14) paint(px(x), px(x + 7), clay);
  }
  /// Runs on until the character is nudged.
  void run_until_nudged() {
    for (int i = 0; i < 100 && hero.memory.nudge == Point{}; ++i) run(2_px, 1);
    ASSERT_NE(hero.memory.nudge, Point{});
  }
  void expect_safe_path(const Oracle& real) const {
    const std::span<const Point> corners = mover.path();
    for (std::size_t leg = 1; leg < corners.size(); ++leg)
      EXPECT_FALSE(real.blocks(hero.hull.corners(), corners[leg - 1], corners[leg])) << corners[leg];
    EXPECT_EQ(corners.back(), hero.position);
  }

  MaterialId clay = must(terrain->add_material({.name = "clay"}));
};
INSTANTIATE_TEST_SUITE_P(Hulls, CutSlope, all_hulls, hull_name);

TEST_P(CutSlope, IsWalkedAtFullSpeedAndRestedOnWithoutOverlap) {
  paint_stripes();
  wait(1);
  const Oracle real(must(terrain->outline()));
  int nudged = 0;
  for (int i = 1; i <= 150; ++i) {
    run(3_px, 1);
    expect_safe_path(real);
    ASSERT_EQ(hero.position.x, px(3 * i).units());
    ASSERT_TRUE(real.blocks(hero.hull.corners(), hero.position, hero.position + Point{0, 1})) << "hovers in tick " << i;
    ASSERT_EQ(hero.ground_normal.x * 301, hero.ground_normal.y * 113);
    nudged += hero.memory.nudge != Point{} ? 1 : 0;
  }
  EXPECT_GT(nudged, 10);
}

TEST_P(CutSlope, HoldsANudgedCharacterStill) {
  paint_stripes();
  run_until_nudged();
  const Point at = hero.position;
  for (int i = 0; i < 5; ++i) {
    tick();
    EXPECT_EQ(hero.position, at);
  }
}

TEST_P(CutSlope, LeavesNoNudgeToACharacterThatTheGameHasMoved) {
  paint_stripes();
  run_until_nudged();
  hero.position = {-200_px, -200_px};
  hero.velocity = {};
  hero.options.gravity = {};
  tick();
  EXPECT_EQ(hero.position, (Point{-200_px, -200_px}));
  EXPECT_EQ(hero.memory.nudge, Point{});
}

TEST_P(CutSlope, LetsACharacterThatIsPlacedOnItJumpAtOnce) {
  paint_stripes();
  for (int x = 0; x < 400; x += 3) {
    hero = {hero.hull, must(mover.move(world, hero.hull, {px(x), -200_px}, {0_px, 300_px}, {.slide = false})).position};
    EXPECT_TRUE(tick({.jump = true}).jumped) << x;
  }
}

TEST_P(CutSlope, HandsANudgedCharacterToAOneWayLiftThatRisesOutOfIt) {
  paint_stripes();
  hero.options.gravity = units(8);
  for (int i = 0; i < 100 && hero.memory.nudge.y >= 0; ++i) run(2_px, 1);
  ASSERT_LT(hero.memory.nudge.y, 0);
  const Point corner = hero.position + Point{-20_px, 0.5_px};
  const ColliderId lift = add_platform(must(rect(corner, {40_px, 5_px})), {0_px, -1_px}, ColliderKind::one_way);
  for (int i = 1; i < 5; ++i) {
    tick();
    EXPECT_EQ(hero.ground, lift);
    EXPECT_EQ(hero.position.y, corner.y - px(i).units());
  }
}

TEST_P(CutSlope, GivesANudgeThatIsSavedAndChecked) {
  paint_stripes();
  run_until_nudged();
  EXPECT_EQ(must(load_characters(must(save_characters({&hero, 1}))))[0], hero);
  hero.memory.nudge.x = units_per_pixel;
  EXPECT_STREQ(mover.step(world, hero).error().message, "character.memory.nudge: more than 1/4 px");
}

TEST_P(CutSlope, ReportsTheMaterialOfThePieceThatIsTouched) {
  paint(100_px, 200_px, clay);
  for (int i = 0; i < 90; ++i) {
    run(3_px, 1);
    const Length x = units(hero.position.x);
    if (std::min(std::abs(in_px(hero.position.x) - 100), std::abs(in_px(hero.position.x) - 200)) <= 6) continue;
    const MaterialId expected = x > 100_px && x < 200_px ? clay : default_material;
    EXPECT_EQ(hero.ground_material, expected) << x;
    ASSERT_EQ(mover.contacts().size(), 1U);
    EXPECT_EQ(mover.contacts()[0].material, expected) << x;
  }
}

TEST_P(CutSlope, HurtsOnlyWhereAHazardIsPaintedHoweverNarrow) {
  paint(100_px, 100_px + units(3), add_spikes());
  run(9_px, 10);
  EXPECT_EQ(hazards, 0);
  run(30_px, 1);
  EXPECT_EQ(hazards, 1);
}

TEST_P(CutSlope, StopsACharacterAtABladeOneUnitThick) {
  fill(outline({{90_px, 0_px}, {90_px + one_unit, 0_px}, {101_px + one_unit, -200_px}, {101_px, -200_px}}));
  paint_stripes();
  wait(1);
  const Oracle real(must(terrain->outline()));
  for (int i = 0; i < 60; ++i) {
    run(px(1 + i), 1, i % 20 == 10);
    expect_safe_path(real);
  }
  EXPECT_LT(hero.position.x, (101_px).units());
}

TEST_F(MoverTest, APassageThatOnlyTheStraightOutlineLeavesOpenIsSafe) {
  // The roof is as far above the floor as the box needs, and their cuts bulge into the passage.
  hero.hull = box_hull(10_px, 20_px);
  fill(outline({{-100_px, 0_px}, {0_px, 0_px}, {1000_px, -310_px}, {1000_px, 50_px}, {-100_px, 50_px}}));
  const Length gap = 23.1_px + one_unit;
  fill(outline({{0_px, -gap}, {0_px, -400_px}, {1000_px, -400_px}, {1000_px, -310_px - gap}}));
  const MaterialId clay = must(terrain->add_material({.name = "clay"}));
  for (int i = 0; i < 60; ++i)
    must(terrain->paint(circle({px(13 * i), px(-4 * i)}, px(25 + i % 7)), i % 2 == 0 ? clay : default_material));
  const Oracle real(must(terrain->outline()));
  hero.position = {-30_px, 0_px};
  for (int i = 0; i < 300; ++i) {
    run(3_px, 1);
    const std::span<const Point> corners = mover.path();
    for (std::size_t leg = 1; leg < corners.size(); ++leg)
      ASSERT_FALSE(real.blocks(hero.hull.corners(), corners[leg - 1], corners[leg]));
  }
  EXPECT_GT(hero.position.x, 0);
  EXPECT_EQ(crushes, 0);
}

TEST_F(MoverTest, AStepOfOneUnitIsNotTakenForASlope) {
  fill(between({-50_px, 0_px}, {64_px, 9_px}));
  fill(between({64_px, one_unit}, {170_px, 9_px}));
  for (int i = 0; i < 40; ++i) {
    run(3_px, 1);
    EXPECT_EQ(hero.ground_normal.x, 0);
    EXPECT_EQ(hero.memory.nudge, Point{});
  }
}

TEST_F(MoverTest, WhatAMoverRemembersOfTheGroundChangesNoStep) {
  Random random(2);
  fill(outline({{-900_px, 301_px}, {900_px, -300_px}, {900_px, 500_px}, {-900_px, 500_px}}));
  const MaterialId spikes = add_spikes();
  const Snapshot fresh = must(terrain->snapshot());
  hero.position = {0_px, -9_px};
  for (int i = 0; i < 400; ++i) {
    // Most edits are far along the edge that it walks on, and move only an end of that.
    const int x = random.between(-800, 800);
    const Shape brush = must(circle({px(x), px(-x / 3)}, px(random.between(2, 9))));
    if (i % 3 == 0) must(random.one_in(3) ? terrain->paint(brush, spikes) : terrain->dig(brush));
    if (i % 20 == 19) must(terrain->restore(fresh));
    const CharacterInput input{.run = i / 50 % 2 == 0 ? 100 : -100, .jump = random.one_in(40)};
    Character expected = hero;
    const CharacterEvents events = must(Mover().step(world, expected, input));
    ASSERT_EQ(tick(input), events) << "tick " << i;
    ASSERT_EQ(hero, expected) << "tick " << i;
  }
}

}  // namespace
}  // namespace karst::test
