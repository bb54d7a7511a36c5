#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <functional>

#include "support/allocation_failures.hpp"
#include "world/stage.hpp"
#include "world/state.hpp"

namespace karst::test {
namespace {

/// All that can be seen of a world, as numbers.
std::vector<std::uint64_t> describe(const World& world) {
  const detail::WorldState& state = detail::WorldAccess::state(world);
  std::vector<std::uint64_t> words{world.frame(), world.size(), state.changed.size()};
  state.for_each_near(detail::world_box, all_layers, [&](const detail::Collider& c) {
    for (const std::int32_t v :
         {c.pose().position.x, c.pose().position.y, c.pose(detail::When::before).position.x, c.bounds().max.y})
      words.push_back(static_cast<std::uint64_t>(v));
    words.insert(words.end(),
                 {c.id.index, c.id.generation, c.pose().angle.turn, c.options.user_data, c.outline.points().size()});
  });
  for (const Contact& contact : world.contacts()) words.insert(words.end(), {contact.a.index, contact.b.index});
  return words;
}

RC_GTEST_PROP(WorldRollback, ReplaysWithTheSameIdsAndEvents, (std::uint64_t seed)) {
  Stage stage(seed, {});
  stage.add(20);
  must(stage.world.step());
  stage.stir(20);
  if (seed % 2 == 0) must(stage.world.step());
  const WorldSnapshot saved = must(stage.world.snapshot());

  const auto play = [&](World world) {
    Stage replay(seed + 1, {});
    replay.world = std::move(world);
    replay.items = stage.items;
    std::vector<ContactEvent> events;
    for (int frame = 0; frame < 5; ++frame) {
      replay.stir(12);
      const ContactEvents step = must(replay.world.step());
      events.insert(events.end(), step.ended.begin(), step.ended.end());
      events.insert(events.end(), step.begun.begin(), step.begun.end());
    }
    auto outcome = std::pair(events, describe(replay.world));
    stage.world = std::move(replay.world);
    return outcome;
  };
  const auto first = play(std::move(stage.world));
  must(stage.world.restore(saved));
  RC_ASSERT(play(std::move(stage.world)) == first);
  World other;
  must(other.restore(saved));
  RC_ASSERT(play(std::move(other)) == first);
}

TEST(WorldRollback, FollowsATerrainThatIsRestoredBesideIt) {
  World world;
  const auto ground = fine_terrain();
  must(ground->fill(box(0, 0, 20, 20)));
  must(world.add(ground));
  must(world.add(box(5, -4, 9, 0)));
  must(world.step());
  const Snapshot saved_ground = must(ground->snapshot());
  const WorldSnapshot saved = must(world.snapshot());

  for (int run = 0; run < 2; ++run) {
    EXPECT_TRUE(must(world.step()).ended.empty());
    must(ground->dig(box(0, 0, 20, 1)));
    EXPECT_EQ(must(world.step()).ended.size(), 1U);
    must(ground->restore(saved_ground));
    must(world.restore(saved));
  }
}

TEST(WorldRollback, TheDefaultSnapshotEmptiesAWorld) {
  World world;
  const ColliderId id = must(world.add(box(0, 0, 1, 1)));
  must(world.step());
  must(world.restore({}));
  EXPECT_EQ(describe(world), describe(World()));
  EXPECT_EQ(must(world.add(box(0, 0, 1, 1))), id);
}

template <class T>
Status status_of(const Result<T>& result) {
  return result.error();
}

TEST(WorldMemory, EachFailedAllocationChangesNothing) {
  Stage large(1, {.terrains = true});
  large.add(150);
  const WorldSnapshot saved = must(large.world.snapshot());
  const auto ground = fine_terrain();
  must(ground->fill(box(-9, -9, 9, 9)));
  const Shape hook = must(boolean(BooleanOp::subtract, box(0, 0, 9, 9), box(3, 3, 9, 6)));
  const ColliderId first{0, 1};

  using Call = std::function<Status(World&)>;
  std::vector<Call> calls(20, [&](World& w) { return status_of(w.add(hook, at(0, 0, 20_deg))); });
  calls.insert(calls.end(), {
                                [&](World& w) { return status_of(w.add(ground)); },
                                [&](World& w) { return status_of(w.step()); },
                                [&](World& w) { return w.set_pose(first, at(50, 0, 40_deg)); },
                                [&](World& w) { return w.set_shape(first, box(0, 0, 3, 3)); },
                                [&](World& w) { return w.teleport(first, at(90, 0, 50_deg)); },
                                [&](World& w) { return status_of(w.find_contacts()); },
                                [&](World& w) { return status_of(w.step()); },
                                [&](World& w) { return status_of(w.colliders()); },
                                [&](World& w) { return status_of(w.locate({})); },
                                [&](World& w) { return status_of(w.relate(hook)); },
                                [&](World& w) { return status_of(w.snapshot()); },
                                [&](World& w) { return w.restore(saved); },
                                [&](World& w) { return status_of(w.step()); },
                            });

  FailingAllocator allocator;
  World world(allocator.get());
  World untroubled;
  for (const Call& call : calls) {
    SCOPED_TRACE(&call - calls.data());
    const auto expect_alike = [&] { EXPECT_EQ(describe(world), describe(untroubled)); };
    must(fail_each_allocation(
        allocator, [&] { return call(world); }, expect_alike));
    must(call(untroubled));
    expect_alike();
  }
}

TEST(WorldMemory, MovingRemovingAndCastingNeedNone) {
  FailingAllocator allocator;
  World world(allocator.get());
  for (int i = 0; i < 100; ++i) must(world.add(box(0, 0, 9, 9), at(i * 10, 0)));
  const Array<ColliderId> ids = must(world.colliders());
  allocator.fail_after(0);
  for (const ColliderId id : ids) must(world.set_position(id, Point{0, static_cast<int>(id.index) * 1000}));
  EXPECT_EQ(must(world.cast_ray(Point{4, 500}, Point{4, 9000})).collider, ids[1]);
  EXPECT_EQ(must(world.nearest(Point{4, 6900})).collider, ids[7]);
  for (const ColliderId id : ids) must(world.remove(id));
}

}  // namespace
}  // namespace karst::test
