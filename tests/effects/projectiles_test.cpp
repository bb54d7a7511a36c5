#include <gtest/gtest.h>

#include <cmath>

#include "grounds.hpp"
#include "karst/karst.hpp"
#include "support/allocation_failures.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

/// Its surface is y = 0.
Terrain level_floor() {
  Terrain terrain = quarry();
  must(terrain.place(slab(-2000, 0, 2000, 50)));
  return terrain;
}

Projectiles batch_of(const Projectile& projectile, const ProjectileOptions& options = {}) {
  Projectiles batch;
  must(batch.set_options(options));
  must(batch.add(projectile));
  return batch;
}

std::vector<ProjectileHit> fly(Projectiles& batch, const TerrainView& terrain, int ticks) {
  std::vector<ProjectileHit> all;
  for (int tick = 0; tick < ticks; ++tick)
    for (const ProjectileHit& hit : must(batch.step(terrain))) all.push_back(hit);
  return all;
}

TEST(Projectiles, FlyOnAnExactParabola) {
  Projectiles batch = batch_of({.velocity = {3_px, -5_px}}, {.wind = {speed(-1_px, 512), Speed()}});
  EXPECT_TRUE(fly(batch, Terrain(), 100).empty());
  EXPECT_EQ(batch.list()[0].position, (Point{300_px - units(2500), -500_px + 1250_px}));
}

TEST(Projectiles, BounceByTheirMaterialAndComeToRest) {
  for (const Length radius : {0_px, 5_px}) {
    Terrain terrain = level_floor();
    must(terrain.paint(slab(100, 0, 200, 50), rock));
    Projectiles batch = batch_of({.position = {0_px, -200_px - radius}, .radius = radius, .user_data = 7});
    must(batch.add({.position = {150_px, -200_px - radius}, .radius = radius}));
    must(batch.set_rebound(rock, {.bounce = 0}));
    const std::vector<ProjectileHit> hits = fly(batch, terrain, 300);
    ASSERT_GE(hits.size(), 5U);
    EXPECT_EQ(hits[0].user_data, 7U);
    EXPECT_EQ(hits[0].normal, (Point{0, -trig_one}));
    EXPECT_EQ(hits[0].speed, Speed(10_px));
    EXPECT_EQ(hits[1].material, rock);
    EXPECT_NEAR(static_cast<double>(hits[2].speed.fine) / static_cast<double>(hits[0].speed.fine), 0.5, 0.01);
    EXPECT_EQ(std::count_if(hits.begin(), hits.end(), [](const ProjectileHit& hit) { return hit.index == 1; }), 1);
    for (const Projectile& projectile : batch.list()) {
      EXPECT_EQ(projectile.state, ProjectileState::resting);
      EXPECT_NEAR(projectile.position.y, -radius.units(), 1);
    }
    const std::uint64_t at_rest = batch.checksum();
    EXPECT_TRUE(fly(batch, terrain, 10).empty());
    EXPECT_EQ(batch.checksum(), at_rest);

    must(terrain.dig(slab(-20, 0, 20, 30)));
    fly(batch, terrain, 200);
    EXPECT_NEAR(batch.list()[0].position.y, (30_px - radius).units(), 1);
  }
}

TEST(Projectiles, APerfectBounceGainsNoHeight) {
  const Terrain terrain = level_floor();
  Projectiles batch = batch_of({.position = {0_px, -77_px}}, {.rebound = {100, 0}});
  std::int32_t highest_of_late = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    must(batch.step(terrain));
    ASSERT_GT(batch.list()[0].position.y, (-78_px).units());
    if (tick > 2900) highest_of_late = std::min(highest_of_late, batch.list()[0].position.y);
  }
  EXPECT_LT(highest_of_late, (-72_px).units());
}

TEST(Projectiles, FrictionBrakesAndHoldsAsCoulombSays) {
  for (const Length radius : {0_px, 3_px}) {
    Projectiles slider = batch_of({.position = {0_px, -radius}, .velocity = {5_px, Speed()}, .radius = radius});
    EXPECT_TRUE(fly(slider, level_floor(), 100).empty());
    EXPECT_NEAR(slider.list()[0].position.x / 256.0, 5 * 5 / (2 * 0.5 * 0.25), 4);

    for (const int slope : {20, 35}) {
      Terrain terrain;
      must(terrain.place(transform(slab(-2000, 0, 2000, 50), {.angle = degrees(slope)})));
      Projectiles batch = batch_of({.position = {0_px, -radius * 5 / 4 - units(2)}, .radius = radius});
      fly(batch, terrain, 200);
      const double angle = slope * std::acos(-1.0) / 180;
      const double slid = std::max(0.0, 0.25 * (std::sin(angle) - 0.5 * std::cos(angle))) * 200 * 200 / 2;
      EXPECT_NEAR(length_of(batch.list()[0].position).units() / 256.0, slid, 5 + slid / 30) << slope;
    }
  }
}

TEST(Projectiles, ComeToRestInADipWithNoFriction) {
  for (const int width : {3, 30, 100, 300}) {
    for (const Length radius : {0_px, 1_px}) {
      Terrain terrain = quarry();
      must(terrain.place(slab(-400, 0, 400, 200)));
      must(terrain.dig(polygon(std::array<Point, 3>{{{px(-width), 0_px}, {px(width), 0_px}, {1_px, 100_px}}})));
      Projectiles batch = batch_of({.position = {px(width) / 3, 10_px}, .radius = radius}, {.rebound = {20, 0}});
      fly(batch, terrain, 2000);
      EXPECT_EQ(batch.list()[0].state, ProjectileState::resting) << width << " " << radius.units();
      EXPECT_GT(batch.list()[0].position.y, (99_px - radius * 110 / std::min(width, 50)).units());
    }
  }
}

/// They meet its two sides in different ticks.
TEST(Projectiles, StopRockingInAShallowDip) {
  for (const Length width : {1000_px, 3000_px}) {
    for (const Length radius : {0_px, 1_px}) {
      Terrain terrain = quarry();
      must(terrain.place(
          polygon(std::array<Point, 5>{{{-width, -20_px}, {}, {width, -21_px}, {width, 50_px}, {-width, 50_px}}})));
      Projectiles batch = batch_of({.position = {1_px, -8_px}, .radius = radius}, {.rebound = {0, 0}});
      fly(batch, terrain, 300);
      EXPECT_EQ(batch.list()[0].state, ProjectileState::resting) << width.units() << " " << radius.units();
    }
  }
}

TEST(Projectiles, NeverPassOneUnitOfGroundOrCornersThatTouch) {
  Terrain terrain = quarry();
  must(terrain.place(rect({1000_px, -100_px}, {units(1), 200_px}), steel));
  must(terrain.place(slab(-20, -10, -10, 0)));
  must(terrain.place(slab(-10, -20, 0, -10)));
  for (const Length radius : {0_px, units(1), 4_px}) {
    Projectiles batch = batch_of({.velocity = {max_projectile_speed, Speed()}, .radius = radius, .sticky = true});
    must(batch.set_options({.gravity = {}}));
    must(batch.add({.velocity = {-50_px, -50_px}, .radius = radius, .sticky = true}));
    EXPECT_EQ(fly(batch, terrain, 3).size(), 2U);
    EXPECT_NEAR(batch.list()[0].position.x, (1000_px - radius).units(), 1);
    EXPECT_NEAR(batch.list()[1].position.x, (-10_px + radius).units(), 1);
    EXPECT_EQ(batch.list()[1].state, ProjectileState::stuck);
  }
}

TEST(Projectiles, DegenerateStartsHaveDefinedResults) {
  Terrain terrain = level_floor();
  Projectiles batch = batch_of({.position = {0_px, 10_px}});
  must(batch.add({.position = Point{25600, 1}}));
  must(batch.add({.position = {200_px, -1_px}, .radius = 5_px}));
  must(batch.add({.position = Point{coordinate_limit - 9, 0}, .velocity = {1_px, Speed()}}));
  must(batch.add({.position = {300_px, -1_px}, .sticky = true}));
  const std::vector<ProjectileHit> hits = fly(batch, terrain, 20);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(hits[0], (ProjectileHit{.position = {0_px, 10_px}, .material = loam}));
  EXPECT_EQ(batch.list()[0].state, ProjectileState::buried);
  EXPECT_EQ(batch.list()[1].position, (Point{25600, -1}));
  EXPECT_EQ(batch.list()[2].position, (Point{200_px, -1_px}));
  EXPECT_EQ(batch.list()[3].state, ProjectileState::lost);

  must(terrain.dig(slab(-10, 0, 400, 20)));
  fly(batch, terrain, 100);
  EXPECT_EQ(batch.list()[0].position, (Point{0_px, 20_px - units(1)}));
  EXPECT_EQ(batch.list()[4].position, (Point{300_px, 20_px - units(1)}));
}

TEST(Projectiles, RefuseBadFieldsByIndexAndChangeNothing) {
  Projectiles batch = batch_of({});
  must(batch.add(batch.list()));
  batch.list()[1].radius = -1_px;
  const std::uint64_t before = batch.checksum();
  EXPECT_EQ(batch.step(Terrain()).error().index, 1);
  EXPECT_EQ(batch.add({.position = Point{0, 2 * coordinate_limit}}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(batch.add({.velocity = {Speed(INT64_MIN), Speed()}}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(batch.set_options({.rebound = {101, 0}}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(batch.set_rebound(no_material, {}).error().code, ErrorCode::unknown_material);
  EXPECT_EQ(batch.remove(2).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(batch.checksum(), before);

  FailingAllocator memory;
  Projectiles starved(memory.get());
  must(fail_each_allocation(memory, [&] { return starved.add(Projectile()); }));
  must(fail_each_allocation(memory, [&] { return starved.step(Terrain()); }));
  EXPECT_EQ(starved.list()[0].position, (Point{0, 32}));
}

Projectiles scattered(const ShelledMap& map, int count, Random& random) {
  Projectiles batch;
  must(batch.set_rebound(rock, {90, 5}));
  while (batch.list().size() < static_cast<std::size_t>(count)) {
    const Point position = open_spot(map.ground, map.bounds, random);
    const Point way = random.point(random.one_in(10) ? 100000 : 3000);
    const Length radius = random.one_in(2) ? Length() : units(random.between(1, 2000));
    if (radius > Length() && must(nearest(map.ground, position, radius)).found) continue;
    must(batch.add({.position = position, .velocity = {units(way.x), units(way.y)}, .radius = radius}));
  }
  return batch;
}

TEST(Projectiles, StayOutOfShelledMapsAndSettle) {
  Random random(11);
  for (const ShelledMap& map : shelled_maps()) {
    SCOPED_TRACE(map.name);
    const Shape outline = must(map.ground.outline());
    Projectiles batch = scattered(map, rounds(60), random);
    const auto has_settled = [&map](const Projectile& projectile) {
      return projectile.state == ProjectileState::resting || !map.bounds.contains(projectile.position);
    };
    // One that falls from the top of a tall map bounces on rock for over 2,000 ticks.
    for (int tick = 0; tick < 900 || (tick < 4000 && !std::ranges::all_of(batch.list(), has_settled)); ++tick) {
      const std::vector<Projectile> before(batch.list().begin(), batch.list().end());
      must(batch.step(map.ground));
      for (std::size_t i = 0; i < before.size(); ++i) {
        const Projectile& now = batch.list()[i];
        if (before[i].state == ProjectileState::resting) {
          ASSERT_EQ(now, before[i]);
          continue;
        }
        ASSERT_FALSE(contains(outline, now.position, Boundary::excluded));
        ASSERT_TRUE(now.touching != no_material || line_of_sight(outline, before[i].position, now.position));
        const Nearest surface = must(nearest(outline, now.position, now.radius + units(8)));
        ASSERT_TRUE(!surface.found || surface.distance >= now.radius) << tick << " " << i;
        ASSERT_TRUE(surface.found || now.state != ProjectileState::resting);
      }
    }
    for (const Projectile& projectile : batch.list()) {
      EXPECT_TRUE(has_settled(projectile))
          << testing::PrintToString(projectile.position) << " radius " << projectile.radius.units() << " velocity "
          << projectile.velocity.x.fine / 65536 << " " << projectile.velocity.y.fine / 65536;
    }
  }
}

TEST(Projectiles, StayInAThinCage) {
  Random random(12);
  Terrain terrain = quarry({}, 8);
  const Shape inside = must(circle({}, 3_px, 7));
  must(terrain.place(boolean(BooleanOp::subtract, offset(inside, units(3), Join::miter), inside), steel));
  const Shape within_walls = must(offset(inside, units(2), Join::miter));
  Projectiles batch;
  must(batch.set_options({.rebound = {100, 0}}));
  for (int i = 0; i < 60; ++i) {
    const Velocity velocity = launch_velocity(units(1 << (i % 22)), Angle{static_cast<std::uint32_t>(i) << 28U});
    must(batch.add({.position = random.point(100), .velocity = velocity, .radius = units(i % 3 * (i / 3))}));
  }
  for (int tick = 0; tick < rounds(200); ++tick) {
    must(batch.step(terrain));
    for (const Projectile& projectile : batch.list())
      ASSERT_EQ(locate(within_walls, projectile.position), Where::inside);
  }
}

TEST(Projectiles, APreviewAndALateJoinerHaveTheSameFuture) {
  Random random(13);
  const ShelledMap& map = shelled_maps().back();
  Projectiles batch = scattered(map, 20, random);
  fly(batch, map.ground, 17);
  std::array<Point, 50> room;
  const std::span<Point> path = must(batch.preview(map.ground, batch.list()[0], room));
  const Array<std::uint8_t> bytes = must(batch.save());
  Projectiles joiner;
  must(joiner.load(bytes));
  EXPECT_EQ(joiner.load(std::span(bytes).first(bytes.size() - 1)).error().code, ErrorCode::damaged_data);
  const Projectiles snapshot = must(batch.snapshot());
  for (const Point expected : path) {
    EXPECT_EQ(fly(batch, map.ground, 1), fly(joiner, map.ground, 1));
    EXPECT_EQ(batch.list()[0].position, expected);
  }
  EXPECT_EQ(batch.checksum(), joiner.checksum());
  must(batch.restore(snapshot));
  EXPECT_NE(batch.checksum(), joiner.checksum());
  EXPECT_TRUE(std::ranges::equal(must(batch.save()), bytes));
}

}  // namespace
}  // namespace karst::test
