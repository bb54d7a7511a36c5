// A world of many terrains: small ones take another way through a step, and edits reach it through watches.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "query/overlap.hpp"
#include "world/stage.hpp"
#include "world/state.hpp"

namespace karst::test {
namespace {

std::set<ColliderId> visited_near(const World& world, const Box& box) {
  std::set<ColliderId> visited;
  detail::WorldAccess::state(world).for_each_near(
      box, all_layers, [&](const detail::Collider& collider) { EXPECT_TRUE(visited.insert(collider.id).second); });
  return visited;
}

RC_GTEST_PROP(ManyTerrains, SmallOnesMeetAsTheirPosedChunksDo, (std::uint64_t seed)) {
  Stage stage(seed, {.size_doublings = 2});
  World& world = stage.world;
  std::vector<std::pair<ColliderId, std::shared_ptr<Terrain>>> pieces;
  for (int i = 0; i < 12; ++i) {
    const auto piece = std::make_shared<Terrain>();
    for (int k = 0; k < 2; ++k) must(piece->fill(scale(stage.shape(), {40}, {40})));
    pieces.emplace_back(must(world.add(piece)), piece);
  }
  for (int frame = 0; frame < 4; ++frame) {
    must(pieces[frame].second->dig(scale(stage.shape(), {20}, {20})));
    for (const auto& [id, piece] : pieces) {
      const Point place = stage.point(20);
      const int angle = seed % 2 == 0 ? 90 * stage.roll(0, 3) : stage.roll(0, 359);
      must(world.set_pose(id, {Point{40 * place.x, 40 * place.y}, degrees(angle), stage.roll(0, 1) == 0}));
    }
    std::vector<Contact> expected;
    for (const auto& [a, first] : pieces) {
      for (const auto& [b, second] : pieces) {
        const detail::PosedTerrain one(*first, must(world.pose(a)));
        const detail::PosedTerrain other(*second, must(world.pose(b)));
        if (a < b && find_overlap(one, other).relation != Relation::apart) expected.push_back({a, b});
      }
    }
    must(world.step());
    RC_ASSERT(listed(world.contacts()) == expected);
  }
}

TEST(ManyTerrains, ASearchVisitsOnlyThoseNearItAndThoseJustEdited) {
  World world;
  std::vector<std::shared_ptr<Terrain>> pieces;
  std::vector<ColliderId> ids;
  for (int i = 0; i < 200; ++i) {
    pieces.push_back(std::make_shared<Terrain>());
    must(pieces.back()->fill(box(-10, -10, 10, 10)));
    ids.push_back(must(world.add(pieces.back(), at(100 * i, 0))));
  }
  const Box at_fifth{Point{495, -5}, Point{505, 5}};
  EXPECT_EQ(visited_near(world, at_fifth), (std::set{ids[5]}));

  // The last terrain takes the removed one's place in the list, with its edit.
  must(pieces[199]->fill(box(-19400, 0, -19390, 9)));
  must(pieces[5]->dig(box(0, 0, 3, 3)));
  must(world.remove(ids[7]));
  must(pieces[7]->dig(box(0, 0, 3, 3)));
  EXPECT_EQ(visited_near(world, at_fifth), (std::set{ids[5], ids[199]}));
  must(world.step());
  *pieces[199] = Terrain();
  must(world.step());
  EXPECT_EQ(visited_near(world, at_fifth), (std::set{ids[5]}));
}

TEST(ManyTerrains, EveryWorldThatShowsATerrainSeesItsEdits) {
  const auto ground = std::make_shared<Terrain>();
  World first;
  World last;
  must(first.add(ground));
  const WorldSnapshot saved = must(first.snapshot());
  {
    World gone;
    must(gone.restore(saved));
    must(last.restore(saved));
  }
  must(ground->fill(box(0, 0, 9, 9)));
  World late;
  must(late.restore(saved));
  for (const World* world : {&first, &last, &late}) EXPECT_EQ(must(world->locate(Point{4, 4})).size(), 1U);
}

TEST(ManyTerrains, AWorldMayOutliveATerrainThatItDoesNotOwn) {
  World world;
  const auto ground = std::make_unique<Terrain>();
  must(ground->fill(box(0, 0, 9, 9)));
  must(world.add(std::shared_ptr<const TerrainView>(std::shared_ptr<void>(), ground.get())));
  EXPECT_EQ(must(world.locate(Point{4, 4})).size(), 1U);
}

}  // namespace
}  // namespace karst::test
