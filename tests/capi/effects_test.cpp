// Blasts, sight, ropes and projectiles give in C what they give in C++.
#include <gtest/gtest.h>

#include "capi/stage.hpp"
#include "karst/karst.hpp"
#include "support/must.hpp"

namespace karst::test {
namespace {

TEST(Effects, BlastsAndSightMatch) {
  Stage stage;
  Terrain twin = must(load(stage.saved));
  auto rim = made_by(karst_blast_options_init);
  rim.scorch = KARST_DEFAULT_MATERIAL;
  ok(karst_blast(stage.own.terrain, 9000, 100, 5000, &rim, nullptr));
  must(blast(twin, Point{9000, 100}, units(5000), {.scorch = default_material}));
  ok(karst_view_checksum(stage.view, &stage.out.u64));
  EXPECT_EQ(stage.out.u64, twin.checksum());

  auto cone = made_by(karst_sight_options_init);
  cone.direction = KARST_DEGREES(80);
  cone.half_angle = KARST_DEGREES(40);
  ok(karst_sight(stage.view, 9000, 200, 30000, &cone, nullptr, &stage.out.shape));
  ok(karst_shape_get_info(stage.out.shape, &stage.out.info));
  EXPECT_EQ(stage.out.info.twice_area,
            must(sight(twin, Point{9000, 200}, units(30000), {80_deg, 40_deg})).twice_area());
}

TEST(Effects, ProjectilesMatch) {
  Stage stage;
  const Terrain ground = must(load(stage.saved));
  ok(karst_projectiles_create(nullptr, &stage.out.projectiles));
  karst_projectiles* batch = stage.out.projectiles;
  auto options = made_by(karst_projectile_options_init);
  options.wind.x = 99;
  options.rebound = {70, 20};
  ok(karst_projectiles_set_options(batch, &options));
  const karst_projectile shell{
      .position = {900, -900}, .velocity = {5, KARST_SPEED(900, 1)}, .sticky = 2, .user_data = 9};
  ok(karst_projectiles_add(batch, &shell, 1));
  Projectiles twin;
  must(twin.set_options({.wind = {Speed(99), Speed()}, .rebound = {70, 20}}));
  must(twin.add({.position = Point{900, -900}, .velocity = {Speed(5), units(900)}, .sticky = true, .user_data = 9}));

  const ProjectileHit expected = must(twin.step(ground))[0];
  ok(karst_projectiles_step(batch, stage.view, &stage.out.projectile_hits, &stage.out.count));
  ASSERT_EQ(stage.out.count, 1U);
  EXPECT_EQ(stage.out.projectile_hits[0].speed, expected.speed.fine);
  EXPECT_EQ(stage.out.projectile_hits[0].user_data, 9U);
  ok(karst_projectiles_checksum(batch, &stage.out.u64));
  EXPECT_EQ(stage.out.u64, twin.checksum());
}

}  // namespace
}  // namespace karst::test
