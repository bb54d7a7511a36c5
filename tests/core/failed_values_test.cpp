// The value of a failed call is safe to read, and a call that would act on it fails with the first cause.
#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "karst/karst.hpp"
#include "support/must.hpp"

namespace karst {
namespace {

constexpr Error cause{ErrorCode::damaged_data, "the first cause", 7};

/// A value that has been moved and assigned on its way out of a failed result.
template <class T>
T failed() {
  T value;
  value = *Result<T>(cause);
  return value;
}

template <class... T>
std::vector<int> calls_without_the_cause(const Result<T>&... results) {
  std::vector<int> missed;
  int call = 0;
  for (const Error& error : {results.error()...}) {
    if (error.code != cause.code || error.message != cause.message) missed.push_back(call);
    ++call;
  }
  return missed;
}

#define EXPECT_THE_CAUSE(...) EXPECT_EQ(calls_without_the_cause(__VA_ARGS__), std::vector<int>())

class FailedValues : public testing::Test {
 protected:
  void SetUp() override { test::must(ground.fill(box)); }
  void TearDown() override { EXPECT_EQ(ground.twice_area(), box.twice_area()); }

  Shape box = *rect({}, {10_px, 10_px});
  Terrain ground;
  World world;
  Mover mover;
};

TEST_F(FailedValues, EffectsRefuseThem) {
  Terrain bad = failed<Terrain>();
  Rope rope;
  Projectiles shots;
  EXPECT_THE_CAUSE(blast(bad, {}, 1_px), blast_shape(bad, {}, 1_px), blast_strength(bad, {}, 1_px, {}),
                   sight(bad, {}, 1_px), sight_fan(failed<Shape>(), {}), occluders(bad, {}));
  EXPECT_THE_CAUSE(rope.attach(bad, {}, {}), rope.update(bad), rope.restore(failed<Rope>()), failed<Rope>().save(),
                   rope.load(failed<Array<std::uint8_t>>()));
  EXPECT_THE_CAUSE(shots.step(bad), shots.preview(bad, {}, {}), shots.restore(failed<Projectiles>()),
                   failed<Projectiles>().save(), shots.load(failed<Array<std::uint8_t>>()));
}

TEST_F(FailedValues, ADamagedSaveIsNotSavedAsAnEmptyLevel) {
  Array<std::uint8_t> bytes = test::must(save(ground));
  bytes.pop_back();
  const Result<Terrain> loaded = load(bytes);
  const auto saved = save(*loaded);
  EXPECT_EQ(loaded->twice_area(), 0);
  EXPECT_EQ(saved.error().code, ErrorCode::damaged_data);
  EXPECT_STREQ(saved.error().message, loaded.error().message);
  EXPECT_EQ(saved.error().index, loaded.error().index);
  EXPECT_STREQ(load(*saved).error().message, loaded.error().message);
}

TEST_F(FailedValues, ATerrainRefusesEveryCallUntilItIsReplaced) {
  auto bad = failed<Terrain>();
  const Edit edits[] = {{EditKind::fill, box}};
  EditQueue queue;
  MeshBuilder meshes;
  ColliderTracker tracker;
  EXPECT_THE_CAUSE(bad.fill(box), bad.apply(edits), apply_unsnapped(bad, edits), bad.add_material({}),
                   bad.set_material(1, {}), bad.snapshot(), bad.restore({}), bad.chunks(), bad.outline(),
                   bad.outline(1), queue.run(bad, 1), place_mask(bad, {}), meshes.build(bad, {}), tracker.update(bad));
  EXPECT_THE_CAUSE(save(bad), save_digest(bad), save_delta(bad, ground), save_delta(ground, bad),
                   apply_delta(bad, *save_delta(Terrain(), ground)), first_difference(bad, *save_digest(ground)));
  EXPECT_THE_CAUSE(find_islands(bad), find_loose(bad, {}), remove_crumbs(bad, *ground.chunks()), detach(bad, {}),
                   split(bad), slice(bad, {}, Point{1, 1}), shatter(bad, box), stamp(bad, ground, {}),
                   stamp(ground, bad, {}));
  EXPECT_THE_CAUSE(cast_ray(bad, {}, {}), cast_shape(bad, box, {}, {}), nearest(bad, {}), locate(bad, Path(), {}),
                   world.add(std::make_shared<Terrain>(failed<Terrain>())));
  bad = Terrain();
  EXPECT_TRUE(bad.fill(box));
}

TEST_F(FailedValues, AShapeIsRefusedWhereverItIsPut) {
  const auto original = failed<Shape>();
  const Shape shapes[] = {box, original};
  const Shape& bad = shapes[1];
  const Edit edits[] = {{EditKind::dig, box}, {EditKind::dig, bad}};
  const Hitbox boxes[] = {{HitboxKind::hit, bad}};
  EditQueue queue;
  Arena arena;
  EXPECT_TRUE(bad.empty());
  EXPECT_THE_CAUSE(ground.dig(bad), ground.apply(edits[1]), ground.apply(edits), queue.push(edits[1]),
                   boolean(BooleanOp::subtract, box, bad), offset(bad, 1_px), transform(bad, {}), triangulate(bad),
                   Hull::convex(bad), world.add(bad), cast_ray(bad, {}, {}), nearest(bad, {}),
                   find_islands(ground, shapes), find_loose(ground, {}, shapes),
                   arena.set_boxes(*arena.add({}), boxes));
  EXPECT_EQ(ground.apply(edits).error().index, 1);
}

TEST_F(FailedValues, ARefusedHullIsNoPoint) {
  Character character;
  EXPECT_THE_CAUSE(mover.set_hull(world, character, failed<Hull>()));
  character.hull = failed<Hull>();
  EXPECT_THE_CAUSE(mover.step(world, character), mover.fits(world, character.hull, {}),
                   mover.move(world, character.hull, {}, {}), mover.push_out(world, character.hull, {}, 1_px));
}

TEST_F(FailedValues, ARefusedCrateIsNoCharacter) {
  auto crate = failed<Character>();
  EXPECT_THE_CAUSE(mover.step(world, crate), save_characters({&crate, 1U}));
}

TEST_F(FailedValues, ASnapshotRestoresNothing) {
  const auto original = failed<Snapshot>();
  const std::vector<Snapshot> copies{original};
  EditQueue queue;
  Arena arena;
  EXPECT_THE_CAUSE(ground.restore(copies[0]), Terrain::create(copies[0]), save(copies[0]),
                   world.restore(failed<WorldSnapshot>()), arena.restore(failed<ArenaSnapshot>()),
                   queue.restore(failed<EditQueueSnapshot>()));
}

TEST_F(FailedValues, AWorldAnArenaAndATrackerRefuseToWork) {
  auto bad = failed<World>();
  auto arena = failed<Arena>();
  EXPECT_THE_CAUSE(bad.add(box), bad.step(), bad.snapshot(), bad.restore({}), bad.set_position({}, {}), bad.locate({}),
                   bad.cast_ray({}, {}), bad.find_contacts(), mover.fits(bad, {}, {}), arena.add({}), arena.step(),
                   arena.snapshot(), failed<ColliderTracker>().update(ground));
}

TEST_F(FailedValues, AListIsNotTakenForAnEmptyOne) {
  const auto report = failed<EditReport>();
  const auto triangles = failed<Triangles>();
  EXPECT_THE_CAUSE(
      find_loose(ground, report), remove_crumbs(ground, report.changed), find_loose(ground, failed<Detached>().report),
      find_loose(ground, failed<QueueReport>().edits), detach(ground, failed<LooseIslands>().islands),
      ground.apply(failed<Array<Edit>>()), apply_delta(ground, failed<Array<std::uint8_t>>()),
      convex_pieces(triangles.vertices, triangles.indices), convex_pieces(failed<ConvexPieces>().points, {}));
}

TEST_F(FailedValues, ASearchForLooseGroundRefusesThem) {
  const auto report = failed<EditReport>();
  LooseSearch search;
  EXPECT_THE_CAUSE(search.add(report), search.run(failed<Terrain>()), failed<LooseIslands>().rest.run(ground),
                   remove_crumbs_near(ground, report));
}

TEST_F(FailedValues, NothingIsPutAtTheOriginInsteadOfAFailedPosition) {
  const ColliderId id = test::must(world.add(box));
  EXPECT_THE_CAUSE(world.set_position(id, failed<MoveResult>().position), world.set_pose(id, failed<Pose>()),
                   world.set_pose(id, failed<FallingIsland>().pose), world.add(box, failed<Pose>()),
                   world.add(std::make_shared<Terrain>(), failed<Pose>()), transform(box, failed<Pose>()),
                   stamp(ground, ground, failed<Pose>()));
  for (const Point point : {failed<Hit>().point, failed<ColliderHit>().point, failed<ShapeHit>().stop,
                            failed<ColliderShapeHit>().stop, failed<Nearest>().point, failed<ColliderNearest>().point})
    EXPECT_THE_CAUSE(ground.dig(circle(point, 5_px)));
  EXPECT_FALSE(world.set_options(id, failed<ColliderOptions>()));
}

TEST_F(FailedValues, APointNamesItsCauseWhereverItIsPut) {
  const auto bad = failed<Point>();
  const Point corners[] = {{}, {1_px, 0_px}, bad};
  Arena arena;
  Rope rope;
  Projectiles shots;
  EXPECT_THE_CAUSE(rect(bad, {}), capsule({}, bad, 1_px), polygon(corners), convex_hull(corners), sweep(box, {}, bad),
                   cast_ray(ground, bad, {}), cast_ray(ground, {}, bad), cast_shape(ground, box, bad, {}),
                   nearest(ground, bad), world.cast_ray({}, bad), slice(ground, {}, bad), blast(ground, bad, 1_px),
                   sight(ground, bad, 1_px), rope.attach(ground, {}, bad), shots.add({.position = bad}), arena.add(bad),
                   mover.move(world, {}, bad, {}), mover.move(world, {}, {}, bad));
  EXPECT_EQ(convex_hull(corners).error().index, 2);
}

TEST_F(FailedValues, EachPointKeepsItsOwnCause) {
  const Result<Hit> first = cast_ray(ground, Point{coordinate_limit, 0}, {});
  const Result<Nearest> second = nearest(ground, {}, -1_px);
  EXPECT_STREQ(circle(first->point, 1_px).error().message, first.error().message);
  EXPECT_STREQ(circle(second->point, 1_px).error().message, second.error().message);
  EXPECT_EQ(circle(second->point, 1_px).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(circle(second->point + Point{1, 0}, 1_px).error().code, ErrorCode::out_of_range);
}

}  // namespace
}  // namespace karst
