#include <cmath>

#include "stage.hpp"

namespace karst::test {
namespace {

constexpr float square_metre = 32 * 32;

TEST_P(EitherWayUp, ACutBridgeFallsWithTheRightMass) {
  const MaterialId steel = *ground.add_material({.name = "steel"});
  ASSERT_TRUE(adapter.set_surface(default_material, {.density = 2}));
  ASSERT_TRUE(adapter.set_surface(steel, {.density = 8}));
  ASSERT_TRUE(ground.fill(rect({0_px, 100_px}, {600_px, 300_px})));
  ASSERT_TRUE(ground.dig(rect({100_px, 130_px}, {400_px, 170_px})));
  ASSERT_TRUE(ground.paint(rect({100_px, 120_px}, {400_px, 10_px}), steel));
  const std::vector<Shape> anchors{*rect({0_px, 390_px}, {600_px, 10_px})};
  const Body passenger = crate({300_px, 85_px}, 10_px);
  run(120);
  ASSERT_FALSE(passenger.awake());

  ASSERT_TRUE(adapter.drop_loose(ground, *ground.dig(rect({100_px, 90_px}, {20_px, 50_px})), anchors));
  EXPECT_TRUE(adapter.islands().empty());
  ASSERT_TRUE(adapter.drop_loose(ground, *ground.dig(rect({480_px, 90_px}, {20_px, 50_px})), anchors));
  ASSERT_EQ(adapter.islands().size(), 1U);
  const Body bridge = body_of(adapter.islands()[0]);

  // A deck of 360 x 20 px at density 2 on one of 360 x 10 px at density 8, whose centres are 15 px apart.
  const float soil = 2 * 360 * 20 / square_metre;
  const float metal = 8 * 360 * 10 / square_metre;
  const float inertia =
      soil * ((360 * 360 + 20 * 20) / 12.0F + 10 * 10) + metal * ((360 * 360 + 10 * 10) / 12.0F + 5 * 5);
  EXPECT_FLOAT_EQ(bridge.mass(), soil + metal);
  EXPECT_FLOAT_EQ(bridge.inertia(), inertia / square_metre);
  EXPECT_EQ(where(bridge), Point(300_px, 120_px));

  run(30);
  EXPECT_NEAR(length(bridge.velocity()), 5, 0.01);
  run(210);
  EXPECT_NEAR(pixels(where(bridge).y), 290, 1);
  EXPECT_NEAR(pixels(where(passenger).y), 260, 2);
}

TEST_P(EitherWayUp, AnIslandCutInTwoKeepsTheVelocityOfEveryPoint) {
  const IslandId whole = slab({300_px, 20_px}, {{500_px, 200_px}, 30_deg});
  const Body body = body_of(whole);
  body.set_velocity({3, -2});
  body.set_spin(1.5F);
  body.set_damping(0.25F);
  run(20);
  const b2Vec2 centre = body.centre();
  const b2Vec2 velocity = body.velocity();
  const Pose pose = *adapter.pose(whole);

  ASSERT_TRUE(adapter.dig_islands(transform(rect({90_px, -5_px}, {10_px, 30_px}), pose)));
  ASSERT_EQ(adapter.islands().size(), 2U);
  const float lengths[] = {200, 90};
  const Point middles[] = {{200_px, 10_px}, {45_px, 10_px}};
  for (int i = 0; i < 2; ++i) {
    const Body part = body_of(adapter.islands()[i]);
    EXPECT_NEAR(part.mass(), lengths[i] * 20 / square_metre, 0.001);
    const Point miss = where(part) - to_world(pose, middles[i]);
    EXPECT_LE(std::abs(miss.x) + std::abs(miss.y), 6);
    const b2Vec2 arm = part.centre() - centre;
    EXPECT_LT(length(part.velocity() - velocity - 1.5F * b2Vec2{-arm.y, arm.x}), 1e-4F);
    EXPECT_EQ(part.spin(), 1.5F);
    EXPECT_EQ(part.damping(), 0.25F);
  }
  EXPECT_TRUE(body.is(adapter.body(whole)));
}

TEST_P(EitherWayUp, AFallenIslandIsStampedWhereItLies) {
  ASSERT_TRUE(ground.fill(rect({0_px, 300_px}, {600_px, 50_px})));
  const IslandId island = slab({100_px, 20_px}, {{200_px, 200_px}, 20_deg});
  run(240);
  const Point rest = where(body_of(island));
  EXPECT_NEAR(pixels(rest.y), 290, 1);

  const std::int64_t before = ground.twice_area();
  ASSERT_TRUE(adapter.stamp(ground, island));
  EXPECT_NEAR(static_cast<double>(ground.twice_area() - before) / (2 * 65536), 1996, 4);
  EXPECT_EQ(locate(ground, rest + Point{48_px, -8_px}).where, Where::inside);
  EXPECT_FALSE(body_of(island).exists());
  const Body body = ball(rest - Point{0_px, 50_px}, 5_px);
  run(90);
  EXPECT_NEAR(pixels(where(body).y), 275, 1.5);
}

TEST_P(EitherWayUp, AStampedPileJoinsTheGroundAndStaysWhenThatIsDug) {
  ASSERT_TRUE(ground.fill(rect({0_px, 300_px}, {600_px, 50_px})));
  const std::vector<Shape> anchors{*rect({0_px, 340_px}, {600_px, 10_px})};
  const IslandId lower = slab({100_px, 20_px}, {{200_px, 250_px}, 10_deg});
  const IslandId upper = slab({60_px, 20_px}, {{220_px, 200_px}});
  run(300);
  ASSERT_TRUE(adapter.stamp(ground, lower));
  ASSERT_TRUE(adapter.stamp(ground, upper));
  EXPECT_EQ(find_islands(ground)->size(), 1U);
  EXPECT_EQ(ground.outline()->rings().size(), 1U);

  for (const Length x : {200_px, 300_px}) {
    ASSERT_TRUE(adapter.drop_loose(ground, *ground.dig(circle({x, 300_px}, 15_px)), anchors));
    EXPECT_TRUE(adapter.islands().empty());
  }
}

TEST(Islands, JoinSlopesAndValleysAtAnyScaleWhenStamped) {
  for (const Length metre : {8_px, 32_px, 100_px}) {
    for (const Length depth : {40_px, 300_px}) {
      Stage stage({.scale = {metre}});
      ASSERT_TRUE(stage.ground.fill(rect({0_px, 0_px}, {600_px, 400_px})));
      const std::vector<Point> valley{{0_px, 0_px}, {600_px, 0_px}, {300_px, depth}};
      ASSERT_TRUE(stage.ground.dig(polygon(valley)));
      const IslandId island = stage.slab({80_px, 30_px}, {{150_px, -50_px}, 7_deg});
      stage.run(900);
      ASSERT_FALSE(stage.body_of(island).awake());
      ASSERT_TRUE(stage.adapter.stamp(stage.ground, island));
      EXPECT_EQ(find_islands(stage.ground)->size(), 1U) << metre.units() << ", " << depth.units();
    }
  }
}

TEST_P(EitherWayUp, AnIslandInMidAirOrAgainstTheGroundIsStampedAtItsPose) {
  for (const Length top : {275_px, 280_px}) {
    ground = Terrain();
    ASSERT_TRUE(ground.fill(rect({0_px, 300_px}, {600_px, 50_px})));
    ASSERT_TRUE(adapter.stamp(ground, slab({100_px, 20_px}, {{200_px, top}})));
    EXPECT_EQ(ground.bounds().min.y, top.units());
  }
}

TEST_P(EitherWayUp, AnIslandThatHasNotMovedIsStampedBackExactly) {
  ASSERT_TRUE(ground.fill(circle({700_px, -90_px}, 77_px)));
  const Shape before = *ground.outline();
  Detached detached = *detach(ground, *find_islands(ground));
  const Pose pose{detached.fragments[0].origin};
  const IslandId island = *adapter.add_island(std::move(detached.fragments[0].terrain), pose);
  EXPECT_EQ(*adapter.pose(island), pose);
  ASSERT_TRUE(adapter.stamp(ground, island));
  EXPECT_EQ(*ground.outline(), before);
}

TEST(Islands, FollowEditsOfTheirTerrainAndVanishWithIt) {
  Stage stage;
  const IslandId island = stage.slab({200_px, 20_px}, {});
  stage.run(1);
  ASSERT_TRUE(stage.adapter.terrain(island)->dig(rect({195_px, 0_px}, {5_px, 20_px})));
  const Frame frame = stage.run(1);
  EXPECT_EQ(std::pair(frame.fixtures_created, frame.fixtures_destroyed), std::pair(1, 1));
  EXPECT_FLOAT_EQ(stage.body_of(island).mass(), 195 * 20 / square_metre);

  ASSERT_TRUE(stage.adapter.set_surface(default_material, {.density = 3}));
  stage.run(1);
  EXPECT_FLOAT_EQ(stage.body_of(island).mass(), 3 * 195 * 20 / square_metre);
  stage.body_of(island).fix_rotation();
  EXPECT_NEAR(stage.body_of(island).mass(), 3 * 195 * 20 / square_metre, 0.001);

  ASSERT_TRUE(stage.adapter.dig_islands(circle({}, 500_px)));
  EXPECT_TRUE(stage.adapter.islands().empty());
  EXPECT_EQ(stage.world.body_count(), 0);
}

TEST(Islands, PassTheirMotionToWhatIsSlicedOff) {
  Stage stage;
  const IslandId parent = stage.slab({100_px, 100_px}, {{0_px, 0_px}, 90_deg});
  stage.body_of(parent).set_velocity({4, 0});
  Detached cut = *slice(*stage.adapter.terrain(parent), {0_px, 60_px}, {100_px, 60_px});
  ASSERT_EQ(cut.fragments.size(), 1U);
  const IslandId part =
      *stage.adapter.add_island(std::move(cut.fragments[0].terrain), {cut.fragments[0].origin}, parent);
  EXPECT_EQ(stage.where(stage.body_of(part)), Point(-80_px, 50_px));
  EXPECT_EQ(stage.body_of(part).velocity().x, 4);
}

TEST(Islands, KeepTheirInertiaWhenOnlyAFarTipIsLeft) {
  Stage stage;
  const IslandId island = stage.slab({4000_px, 2_px}, {});
  ASSERT_TRUE(stage.adapter.dig_islands(rect({2_px, -1_px}, {4000_px, 4_px})));
  const Body body = stage.body_of(island);
  EXPECT_FLOAT_EQ(body.inertia(), 4 * (8 / 12.0F) / square_metre / square_metre);
  EXPECT_EQ(*stage.adapter.pose(island), Pose{});
  EXPECT_EQ(stage.where(body), Point(1_px, 1_px));
}

TEST(Islands, VanishBelowTheLeastAreaAndPastTheCoordinateLimit) {
  Stage stage({.min_area = 16 * 65536});
  stage.slab({100_px, 4_px}, {});
  ASSERT_TRUE(stage.adapter.dig_islands(rect({3_px, -1_px}, {4_px, 10_px})));
  EXPECT_EQ(stage.adapter.islands().size(), 1U);
  stage.slab({10_px, 10_px}, {{0_px, 1048500_px}});
  stage.run(120);
  EXPECT_EQ(stage.adapter.islands().size(), 1U);
}

TEST_P(EitherWayUp, AThinPlankAndACrateredRockLandOnTheFloor) {
  must(ground.fill(rect({-2000_px, 400_px}, {4000_px, 100_px})));
  Terrain rock;
  must(rock.fill(rect({}, {300_px, 200_px})));
  for (int i = 0; i < 30; ++i)
    must(rock.dig(circle({between(0_px, 300_px), px(i % 2 * 200) + between(-30_px, 30_px)}, between(10_px, 30_px))));
  const IslandId islands[] = {must(adapter.add_island(std::move(rock), {})), slab({40_px, 0.5_px}, {{-500_px, 0_px}})};
  run(300);
  EXPECT_NEAR(pixels(where(body_of(islands[0])).y), 310, 40);
  EXPECT_NEAR(pixels(where(body_of(islands[1])).y), 399.5, 0.6);
}

TEST_P(EitherWayUp, LaterFramesFinishALongSearchOrElseDropLooseDoes) {
  must(ground.fill(rect({}, {6000_px, 100_px})));
  const auto cut_at = [this](Length x) {
    return must(adapter.drop_loose(ground, must(ground.dig(rect({x, 0_px}, {10_px, 100_px}))), {}, {.budget = 10}));
  };
  must(adapter.sync(ground));
  EXPECT_TRUE(cut_at(1000_px).changed.empty());
  EXPECT_FALSE(run(1).dropped.changed.empty());
  EXPECT_EQ(adapter.islands().size(), 1U);
  EXPECT_TRUE(run(1).dropped.changed.empty());

  must(adapter.sync(std::as_const(ground)));
  EXPECT_FALSE(cut_at(2000_px).changed.empty());
  EXPECT_EQ(adapter.islands().size(), 2U);
}

TEST_P(EitherWayUp, UndoingACutTakesItsIslandBackAndRedoingItLetsItFallOn) {
  must(ground.fill(rect({}, {600_px, 20_px})));
  const std::vector<Shape> anchors{*rect({}, {10_px, 20_px})};
  const std::pair whole(must(adapter.snapshot()), must(ground.snapshot()));
  must(adapter.drop_loose(ground, must(ground.dig(rect({100_px, 0_px}, {10_px, 20_px}))), anchors));
  const IslandId island = adapter.islands()[0];
  body_of(island).set_spin(0.5F);
  run(30);
  const std::pair falling(must(adapter.snapshot()), must(ground.snapshot()));
  const Array<std::uint8_t> bytes = must(adapter.save());
  const std::uint64_t checksum = adapter.checksum();
  run(30);
  const Point later = where(body_of(island));
  EXPECT_NE(adapter.checksum(), checksum);

  const auto expect_the_same_fall = [&] {
    run(30);
    EXPECT_LE(length_of(where(body_of(island)) - later), units(3));
    EXPECT_NEAR(body_of(island).spin(), 0.5, 1e-4);
  };
  const Body body = body_of(island);
  must(adapter.restore(falling.first, ground, falling.second));
  EXPECT_TRUE(body.is(adapter.body(island)));
  expect_the_same_fall();

  must(adapter.restore(whole.first, ground, whole.second));
  run(1);
  EXPECT_TRUE(adapter.islands().empty());
  EXPECT_EQ(world.body_count(), 10);
  must(ground.restore(falling.second));
  must(adapter.load(bytes));
  expect_the_same_fall();
}

TEST(Islands, ShatteredWholeGiveEachFragmentTheirMotion) {
  Stage stage;
  const IslandId parent = stage.slab({100_px, 100_px}, {});
  stage.body_of(parent).set_velocity({4, 0});
  Detached broken = must(shatter(*stage.adapter.terrain(parent), circle({50_px, 50_px}, 80_px)));
  for (Fragment& fragment : broken.fragments) {
    const IslandId part = must(stage.adapter.add_island(std::move(fragment.terrain), {fragment.origin}, parent));
    EXPECT_EQ(stage.body_of(part).velocity().x, 4);
  }
  must(stage.adapter.sync(stage.ground));
  EXPECT_EQ(stage.adapter.islands().size(), broken.fragments.size());
}

TEST(Islands, ThatHaveSettledAnywhereOnRoughGroundJoinIt) {
  Stage stage;
  must(stage.ground.fill(rect({0_px, 100_px}, {3000_px, 300_px})));
  for (int i = 0; i < 150; ++i)
    must(stage.ground.dig(circle({stage.between(99_px, 2900_px), 95_px}, stage.between(10_px, 60_px))));
  for (int i = 0; i < 60; ++i)
    stage.slab({stage.between(4_px, 50_px), stage.between(2_px, 30_px)},
               {{px(200 + i / 2 * 80), px(-80 * (i % 2))}, degrees(37 * i)});
  const std::size_t before = find_islands(stage.ground)->size();
  for (int frame = 0; frame < 1200; ++frame) {
    stage.run(1);
    while (const IslandId settled = must(stage.adapter.find_settled(stage.ground))) {
      must(stage.adapter.stamp(stage.ground, settled));
      ASSERT_EQ(find_islands(stage.ground)->size(), before) << settled.serial;
    }
  }
  // Box2D 2.4 lets no body sleep that is squeezed, as one can be by a neighbour that was stamped.
  EXPECT_LE(stage.adapter.islands().size(), is_version_3 ? 0U : 6U);
  for (const IslandId left : stage.adapter.islands()) EXPECT_TRUE(stage.body_of(left).awake()) << left.serial;
}

TEST(Islands, ThatAreTooLargeStayInTheGround) {
  Stage stage({.scale = {1_px}});
  ASSERT_TRUE(stage.ground.fill(rect({}, {3000_px, 10_px})));
  const std::vector<Shape> anchors{*rect({}, {5_px, 10_px})};
  const EditReport cut = *stage.ground.dig(rect({20_px, 0_px}, {5_px, 10_px}));
  const std::int64_t area = stage.ground.twice_area();
  ASSERT_TRUE(stage.adapter.drop_loose(stage.ground, cut, anchors));
  EXPECT_EQ(stage.ground.twice_area(), area);
  EXPECT_EQ(stage.adapter.add_island(std::move(stage.ground), {}).error().code, ErrorCode::too_large);
  EXPECT_EQ(stage.ground.twice_area(), area);
}

}  // namespace
}  // namespace karst::test
