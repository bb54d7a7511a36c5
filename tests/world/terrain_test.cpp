#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "geometry/predicates.hpp"
#include "world/stage.hpp"
#include "world/state.hpp"

namespace karst::test {
namespace {

TEST(TerrainCollider, EditsAreSeenAtOnceAndChangeContacts) {
  World world;
  const auto ground = fine_terrain();
  const ColliderId id = must(world.add(ground, at(100, 0)));
  const ColliderId crate = must(world.add(box(0, -4, 4, 0), at(110, 0)));
  EXPECT_TRUE(must(world.step()).begun.empty());

  must(ground->fill(box(0, 0, 40, 20), 2));
  const ColliderHit hit = must(world.cast_ray(Point{130, -10}, Point{130, 30}));
  EXPECT_EQ(hit.collider, id);
  EXPECT_EQ(hit.point, (Point{130, 0}));
  EXPECT_EQ(hit.material, 2);
  EXPECT_EQ(listed(must(world.step()).begun), (std::vector{ContactEvent{id, crate}}));

  must(ground->dig(box(5, 0, 35, 7)));
  EXPECT_EQ(must(world.cast_ray(Point{130, -10}, Point{130, 30})).point, (Point{130, 7}));
  EXPECT_EQ(listed(must(world.step()).ended), (std::vector{ContactEvent{id, crate}}));
}

TEST(TerrainCollider, KeepsItsTerrainAliveUntilNothingCanShowIt) {
  World world;
  auto ground = fine_terrain();
  must(ground->fill(box(0, 0, 9, 9)));
  const std::weak_ptr<Terrain> watch = ground;
  const ColliderId id = must(world.add(std::move(ground)));
  WorldSnapshot saved = must(world.snapshot());
  must(world.remove(id));
  must(world.restore(saved));
  EXPECT_EQ(must(world.locate(Point{4, 4})).size(), 1U);
  EXPECT_EQ(world.set_shape(id, box(0, 0, 1, 1)).error().code, ErrorCode::invalid_argument);

  saved = {};
  must(world.remove(id));
  EXPECT_TRUE(watch.expired());
}

TEST(TerrainCollider, AQuarterTurnIsExact) {
  World world;
  const auto plank = fine_terrain();
  must(plank->fill(box(0, 0, 30, 4)));
  must(world.add(plank, at(100, 100, 90_deg, true)));  // Covers x from 96 to 100, and y from 70 to 100.
  EXPECT_EQ(must(world.cast_ray(Point{98, 0}, Point{98, 200})).point, (Point{98, 70}));
  EXPECT_EQ(must(world.cast_shape(box(0, 0, 2, 2), Point{0, 80}, Point{200, 80})).stop, (Point{94, 80}));
  EXPECT_EQ(must(world.locate(Point{96, 75}))[0].where, Where::boundary);
}

TEST(TerrainCollider, WorksAtTheEdgeOfTheRange) {
  World world;
  const int far = coordinate_limit - 1;
  const auto ground = std::make_shared<Terrain>();
  must(ground->fill(box(-1000, -1000, 1000, 1000)));
  must(ground->fill(box(far - 1000, far - 1000, far, far)));
  const ColliderId id = must(world.add(ground, at(far, far, 45_deg)));
  EXPECT_EQ(must(world.cast_ray(Point{-far, -far}, Point{far, far})).point, (Point{far - 707, far - 707}));
  EXPECT_EQ(must(world.nearest(Point{-far, -far})).collider, id);
  EXPECT_EQ(world.set_position(id, Point{far + 1, 0}).error().code, ErrorCode::out_of_range);
}

/// Terrains are moved, replaced, and grown far beyond where the world last saw them.
RC_GTEST_PROP(TerrainCollider, AmongManyIsFoundWhereverItsGroundIsOrWas, (std::uint64_t seed)) {
  Stage stage(seed, {});
  World& world = stage.world;
  const auto patch = [&](int reach) { return rect(stage.point(reach), Point{stage.roll(1, 30), stage.roll(1, 30)}); };
  for (int i = 0; i < 30; ++i) {
    Stage::Item item{.terrain = fine_terrain(), .pose = {stage.point(150), degrees(90 * stage.roll(0, 3))}};
    if (i % 8 != 0) must(item.terrain->fill(patch(10)));
    stage.items[must(world.add(item.terrain, item.pose))] = item;
  }
  for (int frame = 0; frame < 4; ++frame) {
    const WorldSnapshot start = must(world.snapshot());
    std::map<ColliderId, std::array<Shape, 2>> now_and_before;
    for (auto& [id, item] : stage.items) {
      const int change = stage.roll(0, 11);
      if (change == 0) *item.terrain = std::move(*fine_terrain());
      if (change <= 1) must(item.terrain->fill(patch(150)));
      const Shape before = item.covered();
      if (change == 1 || change == 2) must(world.set_position(id, item.pose.position = stage.point(150)));
      if (change == 3) must(world.teleport(id, item.pose = {stage.point(150)}));
      now_and_before[id] = {item.covered(), change == 3 ? item.covered() : before};
    }
    if (frame == 2) {
      const WorldSnapshot middle = must(world.snapshot());
      must(world.restore(start));
      must(world.restore(middle));
    }
    for (int i = 0; i < 20; ++i) {
      const Shape probe = must(patch(170));
      const auto meets = [&](const Shape& shape) { return relate(shape, probe) != Relation::apart; };
      std::set<ColliderId> related;
      std::set<ColliderId> visited;
      for (const ColliderRelation& found : must(world.relate(probe))) related.insert(found.collider);
      detail::WorldAccess::state(world).for_each_near(probe.bounds(), all_layers,
                                                      [&](const detail::Collider& c) { visited.insert(c.id); });
      for (const auto& [id, covered] : now_and_before) {
        RC_ASSERT(related.contains(id) == meets(covered[0]));
        RC_ASSERT(visited.contains(id) || !(meets(covered[0]) || meets(covered[1])));
      }
    }
    must(world.step());
  }
}

TEST(TerrainCollider, IsPassedOverAgainOnceAStepHasSeenWhereItWent) {
  World world;
  const auto ground = fine_terrain();
  const ColliderId id = must(world.add(ground));
  const auto is_visited = [&] {
    bool visited = false;
    detail::WorldAccess::state(world).for_each_near(Box{Point{}, Point{9, 9}}, all_layers,
                                                    [&](const detail::Collider&) { visited = true; });
    return visited;
  };
  must(ground->fill(box(0, 0, 9, 9)));
  must(world.step());
  must(world.set_position(id, Point{500, 0}));
  EXPECT_TRUE(is_visited());
  must(world.step());
  EXPECT_FALSE(is_visited());
}

struct Segment {
  Point from;
  Point to;
};

/// Counts the edges to the left of a point just past `p`, where the library counts those to the right.
int winding(const std::vector<Segment>& edges, Point p) {
  constexpr int scale = 1 << 20;
  const auto scaled = [](Point q) { return Point{q.x * scale, q.y * scale}; };
  const Point past = scaled(p) + Point{1, 1 << 10};
  int total = 0;
  for (const Segment& edge : edges) {
    const std::int64_t side = detail::orient(scaled(edge.from), scaled(edge.to), past);
    if (edge.from.y > p.y && edge.to.y <= p.y && side > 0) ++total;
    if (edge.from.y <= p.y && edge.to.y > p.y && side < 0) --total;
  }
  return total;
}

RC_GTEST_PROP(TerrainCollider, AtAnyAngleIsSolidExactlyWithinItsRoundedEdges, (std::uint64_t seed)) {
  Stage stage(seed, {.size_doublings = 2});
  const auto ground = fine_terrain();
  for (int i = 0; i < 4; ++i) must(ground->place(stage.shape(), static_cast<MaterialId>(stage.roll(1, 2))));
  must(ground->dig(stage.shape()));
  const Angle angle = seed % 3 == 0 ? degrees(90 * stage.roll(0, 3)) : degrees(stage.roll(0, 359));
  const ColliderId id = must(stage.world.add(ground, {stage.point(9), angle, seed % 2 == 0}));
  const detail::Collider& collider = *detail::WorldAccess::state(stage.world).find(id);

  std::vector<Segment> edges;
  collider.for_each_edge(detail::When::now, detail::world_box, [&](Point from, Point to, MaterialId) {
    edges.push_back({from, to});
  });
  for (int i = 0; i < 150; ++i) {
    const Point p = stage.point(24);
    const bool solid = winding(edges, p) > 0;
    RC_ASSERT((collider.material_at(detail::When::now, p) != no_material) == solid);
    const bool on_edge =
        std::any_of(edges.begin(), edges.end(), [p](const Segment& e) { return detail::on_segment(e.from, e.to, p); });
    const Array<ColliderLocation> found = must(stage.world.locate(p));
    RC_ASSERT((found.empty() ? Where::outside : found[0].where) == (on_edge ? Where::boundary
                                                                    : solid ? Where::inside
                                                                            : Where::outside));
  }
}

RC_GTEST_PROP(TerrainCollider, WithinOneChunkAnswersAsItsTurnedOutline, (std::uint64_t seed)) {
  Stage stage(seed, {});
  const auto ground = std::make_shared<Terrain>();
  must(ground->fill(box(100, 100, 900, 400)));
  must(ground->dig(circle(Point{500, 100}, units(150), 9)));
  const Pose pose{stage.point(100), degrees(stage.roll(0, 359)), seed % 2 == 0};
  must(stage.world.add(ground, pose));
  const Shape turned = must(transform(ground->outline(), pose));
  for (int i = 0; i < 40; ++i) {
    const Point from = stage.point(1200);
    const Point to = stage.point(1200);
    const Shape probe = box(0, 0, stage.roll(1, 99), stage.roll(1, 99));
    RC_ASSERT(must(stage.world.cast_ray(from, to)).point == must(cast_ray(turned, from, to)).point);
    RC_ASSERT(must(stage.world.cast_shape(probe, from, to)).stop == must(cast_shape(turned, probe, from, to)).stop);
    RC_ASSERT(must(stage.world.nearest(from)).distance == must(nearest(turned, from)).distance);
  }
}

}  // namespace
}  // namespace karst::test
