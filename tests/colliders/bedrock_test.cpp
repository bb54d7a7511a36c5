// Falling islands that an engine presses into indestructible ground. The tests move the bodies.
#include <gtest/gtest.h>

#include "karst/karst.hpp"
#include "support/ground.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

/// An island just above a floor whose top is at y = 0.
class Pressed : public testing::Test {
 protected:
  void set_up(Point size, Length floor_thickness, MaterialId floor = bedrock) {
    ground = soil_clay_bedrock(14);
    must(ground.place(rect({-500_px, 0_px}, {1000_px, floor_thickness}), floor));
    Terrain terrain;
    must(terrain.fill(rect({}, size)));
    islands = {};
    id = must(islands.add(std::move(terrain), Pose{Point{0, -size.y}}));
    must(islands.update());
  }

  [[nodiscard]] IslandBody body() const { return must(islands.island(id)).body; }
  [[nodiscard]] Length lowest() const {
    return units(must(transform(islands.terrain(id)->outline(), must(islands.island(id)).pose)).bounds().max.y);
  }

  /// Says whether the engine is told to put the body elsewhere.
  bool push(Point by, Angle turn = {}, const MaterialSet& solid = MaterialSet::all()) {
    const IslandBody wanted{.position = body().position + by, .angle = body().angle + turn, .velocity = by};
    must(islands.move_against(ground, id, wanted, solid));
    const IslandChanges changes = must(islands.update());
    EXPECT_EQ(changes.changed.empty(), body() == wanted);
    return !changes.changed.empty() && changes.changed[0].moved;
  }

  Terrain ground;
  FallingIslands islands;
  IslandId id;
};

TEST_F(Pressed, StopsWithinTheRestGapWhetherItCreepsOrLeaps) {
  const std::pair<Point, Length> cases[] = {
      {{120_px, 60_px}, 16_px}, {{120_px, 60_px}, 1_px}, {{1_px, 60_px}, 16_px}, {{4_px, 4_px}, 100_px}};
  for (const auto& [size, floor] : cases) {
    for (const Length step : {0.25_px, 5_px, 40_px}) {
      set_up(size, floor);
      bool stopped = false;
      for (int i = 0; i < 40; ++i) stopped |= push({0_px, step});
      EXPECT_TRUE(stopped);
      EXPECT_LE(lowest(), 3_px) << size << ", " << step;
      EXPECT_GT(lowest(), 0_px) << size << ", " << step;
    }
  }
}

TEST_F(Pressed, DoesNotTurnThroughTheFloorAndLeavesNothingBeyondIt) {
  set_up({200_px, 20_px}, 16_px);
  for (int i = 0; i < 10; ++i) EXPECT_TRUE(push({}, 20_deg));
  EXPECT_LE(lowest(), 3_px);
  must(islands.stamp(ground, id, Point{0, 1}));
  EXPECT_EQ(units(ground.bounds().max.y), 16_px);
}

TEST_F(Pressed, KeepsItsMotionOnlyWhileItGetsAnywhere) {
  set_up({120_px, 60_px}, 16_px);
  EXPECT_TRUE(push({0_px, 6_px}));
  EXPECT_EQ(body().velocity, Point(0_px, 6_px));
  EXPECT_TRUE(push({0_px, 6_px}));
  EXPECT_EQ(body().velocity, Point());
  EXPECT_FALSE(push({50_px, 0_px}));
}

TEST_F(Pressed, ComesOutOfBedrockThatWasPutOnItButGoesNoDeeper) {
  set_up({120_px, 60_px}, 16_px);
  must(ground.place(rect({-500_px, -8_px}, {1000_px, 8_px}), bedrock));
  EXPECT_TRUE(push({0_px, 2_px}));
  EXPECT_EQ(lowest(), 0_px);
  for (int i = 0; i < 10; ++i) EXPECT_FALSE(push({0_px, -1_px}));
}

TEST_F(Pressed, SlidesDownAShaftThatItOverlapsOnBothSides) {
  set_up({120_px, 60_px}, 16_px);
  must(ground.erase(rect({0.5_px, 0_px}, {119_px, 16_px})));
  for (int i = 0; i < 20; ++i) EXPECT_FALSE(push({0_px, 5_px}));
}

TEST_F(Pressed, IsNotHeldByGroundThatCanBeDugOrIsNotSolidToIt) {
  set_up({120_px, 60_px}, 16_px, clay);
  EXPECT_FALSE(push({0_px, 30_px}));
  set_up({120_px, 60_px}, 16_px);
  EXPECT_FALSE(push({0_px, 30_px}, {}, {soil, clay}));
}

}  // namespace
}  // namespace karst::test
