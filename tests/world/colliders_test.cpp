#include "world/stage.hpp"
#include "world/state.hpp"

namespace karst::test {
namespace {

using detail::When;

const detail::WorldState& inside(const World& world) { return detail::WorldAccess::state(world); }

std::vector<ColliderId> passed_near(const World& world, Point p) {
  std::vector<ColliderId> ids;
  inside(world).for_each_near({p, p}, all_layers, [&](const detail::Collider& c) { ids.push_back(c.id); });
  return ids;
}

TEST(Colliders, KeepWhatTheyWereGiven) {
  World world;
  const ColliderOptions options{.kind = ColliderKind::hazard, .layers = 6, .user_data = 77};
  const ColliderId id = must(world.add(box(0, 0, 4, 2), at(5, 6, 30_deg, true), options));
  EXPECT_EQ(must(world.shape(id)), box(0, 0, 4, 2));
  EXPECT_EQ(must(world.pose(id)), at(5, 6, 30_deg, true));
  EXPECT_EQ(must(world.options(id)), options);
  EXPECT_EQ(must(world.terrain(id)), nullptr);
  EXPECT_EQ(listed(must(world.colliders())), std::vector{id});
  EXPECT_EQ(world.size(), 1U);
}

TEST(Colliders, StaleIdsGetErrorsEvenWhenTheSlotIsReused) {
  World world;
  EXPECT_EQ(world.remove({}).error().code, ErrorCode::stale_handle);
  const ColliderId old = must(world.add(box(0, 0, 1, 1)));
  must(world.remove(old));
  const ColliderId reused = must(world.add(box(0, 0, 1, 1)));
  ASSERT_EQ(reused.index, old.index);

  for (const ColliderId id : {old, ColliderId{}, ColliderId{99, 1}}) {
    EXPECT_FALSE(world.contains(id));
    for (const Error& error : std::vector{
             world.remove(id).error(), world.set_position(id, {}).error(), world.set_pose(id, {}).error(),
             world.teleport(id, {}).error(), world.set_shape(id, Shape()).error(), world.set_options(id, {}).error(),
             world.pose(id).error(), world.shape(id).error(), world.options(id).error(), world.terrain(id).error()})
      EXPECT_EQ(error.code, ErrorCode::stale_handle);
  }
  EXPECT_TRUE(world.contains(reused));
}

TEST(Colliders, SlotsAreReusedWithOrWithoutSteps) {
  World world;
  for (int i = 0; i < 100; ++i) {
    const ColliderId id = must(world.add(box(0, 0, 1, 1)));
    EXPECT_LE(id.index, 1U);
    if (i >= 50) must(world.step());
    must(world.remove(id));
  }
}

TEST(Colliders, BadArgumentsAreRefusedAndChangeNothing) {
  World world;
  const Shape square = box(0, 0, 10, 10);
  const ColliderId id = must(world.add(square));
  for (const ColliderOptions& bad :
       {ColliderOptions{.kind = static_cast<ColliderKind>(4)}, ColliderOptions{.facing = Point{}},
        ColliderOptions{.facing = Point{INT32_MIN, 0}}, ColliderOptions{.material = no_material}}) {
    EXPECT_EQ(world.add(square, {}, bad).error().code, ErrorCode::invalid_argument);
    EXPECT_EQ(world.set_options(id, bad).error().code, ErrorCode::invalid_argument);
  }
  for (const Pose& bad :
       {at(coordinate_limit - 10, 0), at(INT32_MAX, INT32_MIN), at(10 - coordinate_limit, 0, 180_deg)}) {
    EXPECT_EQ(world.add(square, bad).error().code, ErrorCode::out_of_range);
    EXPECT_EQ(world.set_pose(id, bad).error().code, ErrorCode::out_of_range);
    EXPECT_EQ(world.teleport(id, bad).error().code, ErrorCode::out_of_range);
  }
  EXPECT_EQ(world.add(circle({}, units(-1))).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(world.set_shape(id, circle({}, units(-1))).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(world.add(nullptr).error().code, ErrorCode::invalid_argument);

  EXPECT_EQ(world.size(), 1U);
  EXPECT_EQ(must(world.pose(id)), Pose{});
  EXPECT_EQ(must(world.options(id)), ColliderOptions{});
  must(world.set_position(id, Point{coordinate_limit - 11, 0}));
  EXPECT_EQ(world.set_shape(id, box(0, 0, 11, 1)).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(must(world.shape(id)), square);
}

TEST(Colliders, MayFillTheWholeCoordinateRange) {
  World world;
  const int far = coordinate_limit - 1;
  const ColliderId all = must(world.add(box(1 - far, -far, far, far)));
  const ColliderId speck = must(world.add(box(0, 0, 1, 1), at(-far, -far)));
  must(world.set_position(all, Point{-1, 0}));
  must(world.set_position(speck, Point{far - 1, far - 1}));
  EXPECT_EQ(listed(must(world.step()).begun), (std::vector{ContactEvent{all, speck}}));
}

TEST(Colliders, AMovedWorldKeepsItsCollidersAndLeavesAnEmptyOne) {
  World first;
  const ColliderId id = must(first.add(box(0, 0, 1, 1)));
  World second = std::move(first);
  EXPECT_TRUE(second.contains(id));
  second = World();
  EXPECT_EQ(second.size(), 0U);
  EXPECT_FALSE(must(second.cast_ray({}, Point{5, 5})).found);
}

TEST(Motion, IsRememberedUntilTheStep) {
  World world;
  const ColliderId id = must(world.add(box(0, 0, 10, 2)));
  must(world.set_position(id, Point{0, 500}));
  must(world.set_shape(id, box(0, 0, 20, 2)));

  const detail::Collider& collider = *inside(world).find(id);
  EXPECT_TRUE(collider.moved());
  EXPECT_EQ(collider.pose(When::before), Pose{});
  EXPECT_EQ(collider.material_at(When::before, Point{5, 1}), default_material);
  EXPECT_EQ(collider.material_at(When::before, Point{15, 1}), no_material);
  EXPECT_EQ(collider.material_at(When::now, Point{15, 501}), default_material);
  EXPECT_EQ(passed_near(world, Point{5, 250}), std::vector{id});

  must(world.step());
  EXPECT_FALSE(collider.moved());
  EXPECT_EQ(collider.previous_outline, box(0, 0, 20, 2));
  EXPECT_TRUE(passed_near(world, Point{5, 250}).empty());
  EXPECT_EQ(world.frame(), 1U);
}

TEST(Motion, ATeleportPassesNothing) {
  World world;
  const ColliderId id = must(world.add(box(0, 0, 10, 2)));
  must(world.teleport(id, at(0, 500, 90_deg)));
  EXPECT_FALSE(inside(world).find(id)->moved());
  EXPECT_TRUE(passed_near(world, Point{0, 250}).empty());
}

TEST(Motion, AnOutlineHoldsThePointsOfItsLowSidesOnly) {
  World world;
  const ColliderId id = must(world.add(box(0, 0, 2, 2)));
  const detail::Collider& square = *inside(world).find(id);
  for (int x = -1; x <= 3; ++x)
    for (int y = -1; y <= 3; ++y)
      EXPECT_EQ(square.material_at(When::now, Point{x, y}) != no_material, x >= 0 && x < 2 && y >= 0 && y < 2);
}

}  // namespace
}  // namespace karst::test
