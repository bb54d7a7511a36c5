#include <gtest/gtest.h>

#include "karst/karst.hpp"
#include "support/ground.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

/// A ball of radius 6 px that rests at (500, 494) on a floor 10 px thick, with a cave far below that.
class Buried : public testing::Test {
 protected:
  void lay_floor(MaterialId material) {
    ground = soil_clay_bedrock(14);
    must(ground.place(rect({0_px, 500_px}, {1000_px, 10_px}), material));
    must(ground.place(rect({0_px, 900_px}, {1000_px, 10_px}), material));
    earlier = *ground.snapshot();
  }
  void cover(Length height) { must(ground.fill(rect({500_px - height, 500_px - height}, {2 * height, height}))); }
  [[nodiscard]] Lift lift(const LiftOptions& options = {}) const {
    const BodyPart part{centre};
    return must(
        find_lift(ground, earlier, {&part, 1}, {centre - Point{6_px, 6_px}, centre + Point{6_px, 6_px}}, options));
  }

  Terrain ground;
  Snapshot earlier;
  Point centre{500_px, 494_px};
};

TEST_F(Buried, NeverLeavesThroughTheFloorThatItLayOn) {
  for (const MaterialId floor : {soil, clay, bedrock}) {
    for (const bool earlier_is_known : {false, true}) {
      for (const Length height : {40_px, 100_px, 200_px, 300_px}) {
        lay_floor(floor);
        if (!earlier_is_known) earlier = {};
        cover(height);
        const Lift expected = height < 256_px ? Lift{true, {0_px, -height - 2_px}} : Lift{};
        EXPECT_EQ(lift(), expected) << int{floor} << ", " << height << ": " << lift().move;
      }
    }
  }
}

TEST_F(Buried, LeavesThroughTheFillAndNotThroughANearerWall) {
  lay_floor(soil);
  must(ground.fill(rect({510_px, 300_px}, {4_px, 200_px})));
  earlier = *ground.snapshot();
  must(ground.fill(rect({300_px, 400_px}, {210_px, 100_px})));
  EXPECT_EQ(lift(), (Lift{true, {0_px, -102_px}}));
}

TEST_F(Buried, StaysInARoomOfAnotherMaterialEvenIfThatHasACrack) {
  for (const MaterialId walls : {clay, bedrock}) {
    lay_floor(walls);
    must(ground.place(rect({470_px, 460_px}, {60_px, 40_px}), walls));
    must(ground.erase(rect({480_px, 470_px}, {40_px, 30_px})));
    must(ground.erase(rect({498_px, 450_px}, {4_px, 30_px})));
    earlier = *ground.snapshot();
    cover(50_px);
    EXPECT_FALSE(lift().found);
  }
}

TEST_F(Buried, DoesNotPassAGapThatIsTooLowIntoTheGroundBeyond) {
  lay_floor(bedrock);
  must(ground.fill(rect({0_px, 470_px}, {1000_px, 30_px})));
  must(ground.fill(rect({0_px, 455_px}, {1000_px, 10_px})));
  earlier = {};
  EXPECT_FALSE(lift().found);
}

TEST_F(Buried, DropsOutOfACeilingButNotIntoTheVoid) {
  lay_floor(soil);
  must(ground.fill(rect({0_px, 0_px}, {1000_px, 500_px})));
  centre = {500_px, 508.25_px};
  earlier = *ground.snapshot();
  EXPECT_EQ(lift(), (Lift{true, {0_px, 8_px}}));
  must(ground.dig(rect({0_px, 900_px}, {1000_px, 10_px})));
  EXPECT_FALSE(lift().found);
  EXPECT_TRUE(lift({.gravity = {}}).found);
}

TEST_F(Buried, StaysInIndestructibleGroundAndNeedsNoLiftOutsideIt) {
  lay_floor(bedrock);
  EXPECT_FALSE(lift().found);
  must(ground.place(circle(centre, 8_px), bedrock));
  EXPECT_FALSE(lift().found);
}

TEST_F(Buried, BacksOutOfBedrockThatItWasPressedInto) {
  lay_floor(bedrock);
  centre = {500_px, 500.5_px};
  EXPECT_EQ(lift(), (Lift{true, {0_px, -8_px}}));
  cover(40_px);
  EXPECT_EQ(lift(), (Lift{true, {0_px, -48_px}}));
  EXPECT_EQ(lift({.max_lift = 20_px}), (Lift{false, {0_px, -0.5_px - units(3)}}));
  must(ground.place(rect({0_px, 480_px}, {1000_px, 50_px}), bedrock));
  EXPECT_FALSE(lift().found);
}

TEST_F(Buried, BacksOutOfBedrockFromAsDeepAsItsOwnSize) {
  lay_floor(bedrock);
  must(ground.place(rect({0_px, 500_px}, {1000_px, 50_px}), bedrock));
  earlier = *ground.snapshot();
  centre = {500_px, 511.5_px};
  EXPECT_EQ(lift(), (Lift{true, {0_px, -18_px}}));
  centre = {500_px, 512.5_px};
  EXPECT_EQ(lift(), Lift{});
}

TEST_F(Buried, CountsByTheAreaOfThePartsThatCollide) {
  lay_floor(clay);
  const Point inside{500_px, 505_px};
  const auto buried = [&](const std::vector<BodyPart>& parts) { return is_buried(ground, parts); };
  EXPECT_TRUE(buried({{inside, 5}, {centre, 5}}));
  EXPECT_FALSE(buried({{inside, 5}, {centre, 6}}));
  EXPECT_FALSE(buried({{inside, 5, {soil}}}));
  EXPECT_FALSE(buried({{{500_px, 500_px}}}));
  EXPECT_FALSE(buried({}));
}

TEST_F(Buried, RefusesBadBoundsAndOptions) {
  const Box box{{}, Point{1, 1}};
  const BodyPart lost{Point{0, 2 * coordinate_limit}};
  EXPECT_STREQ(find_lift(ground, earlier, {}, box, {.max_lift = -1_px}).error().message, "max_lift: not 0 to 4096 px");
  EXPECT_EQ(find_lift(ground, earlier, {}, {}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(find_lift(ground, earlier, {}, {{}, Point{0, 2 * coordinate_limit}}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(find_lift(ground, earlier, {&lost, 1}, box).error().index, 0);
}

}  // namespace
}  // namespace karst::test
