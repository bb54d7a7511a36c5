// The value of a failed call is safe to read, and a call that would act on it fails with the first cause.
#include <gtest/gtest.h>

#include <memory>
#include <string>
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
  EXPECT_THE_CAUSE(world.set_options(id, failed<ColliderOptions>()), world.add(box, {}, failed<ColliderOptions>()),
                   mover.move(world, {}, {-5_px, 0_px}, failed<Penetration>().push),
                   mover.move(world, {}, {-5_px, 0_px}, failed<Lift>().move));
}

TEST_F(FailedValues, AnIdReadsAsNone) {
  EXPECT_FALSE(failed<ColliderId>() || failed<FighterId>() || failed<IslandId>());
  EXPECT_EQ(failed<ColliderId>().index, 0U);
  EXPECT_EQ(failed<FighterId>().index, 0U);
  test::must(world.add(box));
  EXPECT_FALSE(world.contains(failed<ColliderId>()));
  EXPECT_EQ(world.remove({0, UINT32_MAX}).error().code, ErrorCode::stale_handle);
}

TEST_F(FailedValues, AColliderIdNamesItsCauseWhereverItIsPut) {
  EXPECT_THE_CAUSE(world.set_position(failed<ColliderId>(), {}));
  test::must(world.add(box));
  const Point outside{-50_px, 0_px};
  for (const ColliderId bad : {failed<ColliderId>(), failed<ColliderHit>().collider, failed<ColliderNearest>().collider,
                               failed<ColliderShapeHit>().collider, failed<Character>().options.ignore}) {
    EXPECT_THE_CAUSE(world.remove(bad), world.set_position(bad, {}), world.set_pose(bad, {}), world.teleport(bad, {}),
                     world.set_shape(bad, box), world.set_options(bad, {}), world.pose(bad), world.options(bad),
                     world.shape(bad), world.terrain(bad));
    const ColliderFilter filter{.ignore = bad};
    EXPECT_THE_CAUSE(world.locate({}, filter), world.relate(box, {}, filter), world.cast_ray({}, {}, filter),
                     world.cast_shape(box, {}, {}, filter), world.nearest({}, any_distance, filter));
    const MoveOptions options{.ignore = bad};
    EXPECT_THE_CAUSE(mover.fits(world, {}, outside, options), mover.move(world, {}, outside, {}, options),
                     mover.push_out(world, {}, outside, 1_px, options));
    Character owner;
    owner.options.ignore = bad;
    Character skater;
    skater.options.surfaces[1].collider = bad;
    EXPECT_THE_CAUSE(mover.step(world, owner), mover.step(world, skater), mover.step_crates(world, {&owner, 1U}, {}));
  }
  EXPECT_EQ(world.size(), 1U);
}

TEST_F(FailedValues, AFighterIdNamesItsCause) {
  Arena arena;
  test::must(arena.add({}));
  const auto bad = failed<FighterId>();
  EXPECT_THE_CAUSE(arena.remove(bad), arena.set_options(bad, {}), arena.set_boxes(bad, {}), arena.set_position(bad, {}),
                   arena.teleport(bad, {}), arena.begin_attack(bad), arena.position(bad));
}

TEST_F(FailedValues, AnIslandIdNamesItsCauseAndIsNotTakenForNoParent) {
  const auto piece = [&] { return test::must(Terrain::create(test::must(ground.snapshot()))); };
  FallingIslands islands;
  const IslandId id = test::must(islands.add(piece(), {}));
  for (const IslandId bad : {failed<IslandId>(), failed<FallingIsland>().id}) {
    EXPECT_THE_CAUSE(islands.add(piece(), {}, bad), islands.move(bad, {}), islands.stamp(ground, bad, {}),
                     islands.remove(bad), islands.island(bad));
  }
  auto none = failed<FallingIslands>();
  EXPECT_THE_CAUSE(islands.move(id, failed<FallingIsland>().body), none.move(id, {}), none.remove(id), none.island(id),
                   none.stamp(ground, id, {}));
  EXPECT_EQ(islands.ids().size(), 1U);
}

TEST_F(FailedValues, PointsAndCharactersAreNotTakenForAnEmptyList) {
  auto characters = failed<Array<Character>>();
  Character crate = test::must(add_crate(world, test::must(Hull::upright(4_px, 4_px)), {}));
  const auto pusher = failed<Character>();
  Match match;
  EXPECT_THE_CAUSE(convex_pieces(failed<Mesh>().vertices, {}), convex_pieces(failed<TexturedMesh>().vertices, {}),
                   convex_hull(failed<Mesh>().vertices), polygon(failed<ConvexPieces>().points),
                   match.add("heroes", characters), mover.step_crates(world, characters, {}),
                   mover.step_crates(world, {&crate, 1U}, characters),
                   mover.step_crates(world, {&crate, 1U}, {&pusher, 1U}));
}

/// The calls on a terrain that take a material, or a set of them, and do not refuse `bad` with that message.
std::vector<int> calls_that_take(Terrain& terrain, MaterialId bad, const char* message) {
  const Shape box = *rect({}, {10_px, 10_px});
  const MaterialSet only{default_material, bad};
  const Edit edits[] = {{EditKind::dig, box}, {EditKind::dig, box, default_material, only}};
  const Snapshot snapshot = test::must(terrain.snapshot());
  const BodyPart parts[] = {{.solid = only}};
  Projectiles shots;
  test::must(shots.set_options({.only = only}));
  const Error errors[] = {
      terrain.fill(box, bad).error(),
      terrain.paint(box, bad).error(),
      terrain.set_material(bad, {}).error(),
      terrain.outline(bad).error(),
      terrain.dig(box, only).error(),
      terrain.erase(box, {bad}).error(),
      terrain.place(box, default_material, only).error(),
      terrain.apply(edits).error(),
      blast(terrain, {}, 5_px, {.scorch = bad}).error(),
      blast(terrain, {}, 5_px, {.scorch = default_material, .scorches = only}).error(),
      cast_ray(snapshot, {}, {}, Boundary::excluded, only).error(),
      cast_shape(terrain, box, {}, {}, only).error(),
      nearest(terrain, {}, any_distance, only).error(),
      locate(terrain, Path(), {}, only).error(),
      sight(terrain, {}, 1_px, {.only = only}).error(),
      occluders(terrain, {}, only).error(),
      Rope().attach(terrain, {}, {}, only).error(),
      shots.step(terrain).error(),
      shots.preview(terrain, {}, {}).error(),
      DrawingBuilder().strip(terrain, {}, {.materials = only}).error(),
      test::must(ColliderTracker::create({.only = only})).update(terrain).error(),
      test::must(EdgeTracker::create({.only = only})).update(snapshot).error(),
      find_lift(terrain, terrain, parts, box.bounds()).error(),
  };
  std::vector<int> missed;
  for (int call = 0; const Error& error : errors) {
    if (error.code != ErrorCode::unknown_material || error.message != message) missed.push_back(call);
    ++call;
  }
  return missed;
}

TEST_F(FailedValues, ATerrainNamesWhyAMaterialIdFailed) {
  const std::string overlong(max_material_name + 1, 'a');
  for (const Material& material : {Material{.name = overlong}, Material{.hardness = 0}}) {
    const Result<MaterialId> bad = ground.add_material(material);
    EXPECT_EQ(calls_that_take(ground, *bad, bad.error().message), std::vector<int>());
  }
  while (ground.material_count() < max_materials) test::must(ground.add_material({}));
  const Result<MaterialId> bad = ground.add_material({});
  EXPECT_EQ(calls_that_take(ground, *bad, bad.error().message), std::vector<int>());

  MaterialSet all_but_soil = MaterialSet::all();
  all_but_soil.erase(default_material);
  EXPECT_TRUE(ground.dig(box, all_but_soil));
  EXPECT_TRUE(blast(ground, {-50_px, 0_px}, 5_px));
  EXPECT_TRUE(DrawingBuilder().strip(ground, {}));
}

TEST_F(FailedValues, NoMaterialIsHarmlessInASetUntilAMaterialHasFailed) {
  EXPECT_TRUE(ground.dig(box, {ground.find_material("gold")}));
  EXPECT_TRUE(blast(ground, {-50_px, 0_px}, 5_px, {.scorch = no_material}));
  for (const Error& error :
       {ground.fill(box, no_material).error(), world.add(box, {}, {.material = no_material}).error(),
        Projectiles().set_rebound(no_material, {}).error(), FallingIslands().set_density(no_material, 1).error(),
        mask_from_image({}, {.material = no_material}).error()})
    EXPECT_NE(std::string(error.message).find("when add_material has failed"), std::string::npos) << error.message;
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
