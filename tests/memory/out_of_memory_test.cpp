// Each allocation of each call on a terrain fails in turn.
#include <functional>

#include "karst/karst.hpp"
#include "support/allocation_failures.hpp"
#include "support/ground.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Call = std::function<Status(Terrain&)>;

Bytes bytes_of(const Result<Array<std::uint8_t>>& saved) { return {saved->begin(), saved->end()}; }

/// Plain and layered chunks, loose pieces and a sliver, across seams and the nodes of the tree.
Terrain level(Allocator* allocator = nullptr) {
  Terrain terrain = soil_clay_bedrock(14, {.snap = units(2)}, allocator);
  must(terrain.fill(rect({10_px, 10_px}, {330_px, 20_px})));
  must(terrain.fill(circle({12_px, 8_px}, 5_px, 5), bedrock));
  must(terrain.fill(rect({20_px, 30_px}, {units(10), 9_px}), clay));
  must(terrain.fill(rect({50_px, 50_px}, {1_px, 1_px})));
  return terrain;
}

/// All that a caller can see.
auto state_of(const Terrain& terrain) {
  std::vector<std::uint64_t> revisions;
  for (const ChunkId id : must(terrain.chunks())) revisions.push_back(terrain.revision(id));
  return std::tuple(bytes_of(save(terrain)), revisions, terrain.checksum(), terrain.twice_area());
}

/// A failed call changes nothing, leaks nothing, and can be repeated. Each try has a new terrain, whose pools are empty
/// and whose tree is shared with a snapshot, so that the call makes every allocation that it can.
void expect_atomic(const Call& call) {
  Terrain untroubled = level();
  must(call(untroubled));
  ASSERT_EQ(terrain_fault(untroubled), "");
  with_each_allocation_failing([&](FailingAllocator& memory, auto fail) {
    const Snapshot start = must(level(memory.get()).snapshot());
    Terrain terrain = must(Terrain::create(start));
    const auto before = state_of(terrain);
    if (!fail([&] { return call(terrain); })) {
      ASSERT_EQ(state_of(terrain), before);
      must(call(terrain));
    }
    ASSERT_EQ(bytes_of(save(terrain)), bytes_of(save(untroubled)));
    ASSERT_EQ(bytes_of(save(start)), std::get<0>(before));
  });
}

Shape crater() { return must(circle({62_px, 12_px}, 55_px, 12)); }

Shape tangle() { return must(polygon(Random(1).points(9, px(30).units(), {30_px, 10_px}))); }

/// Crowds one chunk, so that it takes the general kernel and is simplified.
Shape fine_curve() { return must(circle({30_px, 30_px}, 25_px, 600)); }

std::vector<Edit> mixed_edits() {
  return {{EditKind::dig, crater()},
          {EditKind::fill, must(circle({900_px, 0_px}, 9_px, 5)), clay},
          {EditKind::place, tangle(), bedrock},
          {EditKind::erase, must(rect({250_px, 0_px}, {99_px, 99_px}))}};
}

TEST(OutOfMemory, EachKindOfEdit) {
  const Shape hairline = must(convex_hull(std::array{Point{0, 0}, Point{9000, 7000}, Point{9000, 7002}}));
  using enum EditKind;
  for (const EditKind kind : {dig, fill, paint, place, erase}) {
    for (const Shape& shape : {crater(), tangle(), hairline}) {
      const Edit edit{kind, shape, shape.is_convex() ? clay : bedrock};
      expect_atomic([&](Terrain& terrain) { return terrain.apply(edit).error(); });
    }
  }
}

TEST(OutOfMemory, AnEditThatCrowdsAChunk) {
  expect_atomic([shape = fine_curve()](Terrain& terrain) { return terrain.place(shape, clay).error(); });
}

TEST(OutOfMemory, PaintWhoseStripesAreMerged) {
  std::vector<Edit> coats;
  for (int i = 0; i < 100; ++i) {
    const Shape brush = must(rect(Point{80_px, 12_px} + Point{8 * i, 4 * i}, {8_px, 8_px}));
    coats.push_back({EditKind::paint, brush, i % 2 == 0 ? clay : default_material});
  }
  expect_atomic([&](Terrain& terrain) { return terrain.apply(coats).error(); });
}

TEST(OutOfMemory, ABatchWithAndWithoutWorkers) {
  const std::vector<Edit> edits = mixed_edits();
  const TaskRunner workers{2, [](void* /*context*/, int count, TaskRunner::Task task, void* argument) {
                             while (count > 0) task(argument, --count);
                           }};
  expect_atomic([&](Terrain& terrain) { return terrain.apply(edits).error(); });
  expect_atomic([&](Terrain& terrain) { return terrain.apply(edits, &workers).error(); });
}

TEST(OutOfMemory, AQueue) {
  EditQueue queue;
  for (const Edit& edit : mixed_edits()) must(queue.push(edit));
  must(queue.push(EditKind::fill, crater(), 9));
  const EditQueueSnapshot waiting = must(queue.snapshot());
  expect_atomic([&](Terrain& terrain) {
    must(queue.restore(waiting));
    const Error error = queue.run(terrain, INT64_MAX).error();
    EXPECT_EQ(queue.pending().size(), error.code == ErrorCode::none ? 0U : 5U);
    return error;
  });
}

TEST(OutOfMemory, AMask) {
  constexpr std::array<MaterialId, 6> pixels{soil, bedrock, no_material, clay, soil, soil};
  expect_atomic([&](Terrain& terrain) {
    return place_mask(terrain, {.pixels = pixels, .width = 3, .height = 2, .pixel_size = 25_px}).error();
  });
}

TEST(OutOfMemory, Materials) {
  expect_atomic([](Terrain& terrain) { return terrain.add_material({.name = "ice"}).error(); });
  expect_atomic([](Terrain& terrain) { return terrain.set_material(clay, {.name = "loam"}); });
}

TEST(OutOfMemory, ARestoreOfItsOwnSnapshot) {
  with_each_allocation_failing([](FailingAllocator& memory, auto fail) {
    Terrain terrain = must(Terrain::create(must(level(memory.get()).snapshot())));
    const Snapshot start = must(terrain.snapshot());
    for (int i = 0; i < 40; ++i) must(terrain.fill(rect({px(640 * i), px(99)}, {px(1), px(1)})));
    const auto before = state_of(terrain);
    if (!fail([&] { return terrain.restore(start); })) {
      ASSERT_EQ(state_of(terrain), before);
      must(terrain.restore(start));
    }
    ASSERT_EQ(terrain.checksum(), start.checksum());
  });
}

TEST(OutOfMemory, AnotherTerrainsSnapshotOrDelta) {
  Terrain other = level();
  must(other.apply(mixed_edits()));
  must(other.add_material({.name = "ice"}));
  const Snapshot snapshot = must(other.snapshot());
  const Bytes delta = bytes_of(save_delta(level(), other));
  expect_atomic([&](Terrain& terrain) { return terrain.restore(snapshot).error(); });
  expect_atomic([&](Terrain& terrain) { return apply_delta(terrain, delta).error(); });
}

TEST(OutOfMemory, SavingAndLoading) {
  const Bytes digest = bytes_of(save_digest(Terrain()));
  expect_atomic([](Terrain& terrain) { return save(terrain).error(); });
  expect_atomic([](Terrain& terrain) { return save_delta(Terrain(), terrain).error(); });
  expect_atomic([](Terrain& terrain) { return save_digest(terrain).error(); });
  expect_atomic([&](Terrain& terrain) { return first_difference(terrain, digest).error(); });

  Terrain wide = level();
  must(wide.fill(rect({0_px, 128_px}, {2560_px, 64_px})));
  const Bytes whole = bytes_of(save(wide));
  with_each_allocation_failing([&](FailingAllocator& memory, auto fail) {
    const Result<Terrain> loaded = fail([&] { return load(whole, {}, memory.get()); });
    EXPECT_TRUE(!loaded || bytes_of(save(*loaded)) == whole);
  });
}

TEST(OutOfMemory, WhatIsDerived) {
  expect_atomic([](Terrain& terrain) { return terrain.snapshot().error(); });
  expect_atomic([](Terrain& terrain) { return terrain.outline().error(); });
  const Terrain terrain = level();
  with_each_allocation_failing([&](FailingAllocator& memory, auto fail) {
    MeshBuilder builder(memory.get());
    Result<Mesh> mesh = fail([&] { return builder.build(terrain, {0, 0}); });
    if (!mesh) mesh = builder.build(terrain, {0, 0});
    MeshBuilder untroubled;
    const Mesh expected = must(untroubled.build(terrain, {0, 0}));
    EXPECT_EQ(triangles_of(mesh->vertices, mesh->indices), triangles_of(expected.vertices, expected.indices));
  });
}

TEST(OutOfMemory, IslandSearches) {
  const Shape anchor = must(circle({80_px, 20_px}, 3_px, 5));
  const std::array<ChunkId, 1> first{};
  expect_atomic([&](Terrain& terrain) { return find_islands(terrain, {&anchor, 1}).error(); });
  expect_atomic([&](Terrain& terrain) { return find_loose(terrain, {first, {}}, {&anchor, 1}).error(); });
}

TEST(OutOfMemory, TakingIslandsOut) {
  const Array<Island> islands = must(find_islands(level()));
  const Shape region = must(circle({60_px, 20_px}, 15_px, 5));
  const std::array<ChunkId, 1> first{};
  expect_atomic([&](Terrain& terrain) { return detach(terrain, islands).error(); });
  expect_atomic([](Terrain& terrain) { return split(terrain).error(); });
  expect_atomic([&](Terrain& terrain) { return remove_crumbs(terrain, first, {.min_thickness = 0.5_px}).error(); });
  expect_atomic([](Terrain& terrain) { return slice(terrain, {0_px, 12_px}, {9_px, 13_px}).error(); });
  expect_atomic([&](Terrain& terrain) { return shatter(terrain, region, {.cells = 2}).error(); });
}

TEST(OutOfMemory, AStamp) {
  expect_atomic([](Terrain& terrain) { return stamp(terrain, terrain, {{3_px, 9_px}, 20_deg}).error(); });
}

TEST(Memory, ALongThinBrushIsRefusedBeforeItsPiecesAreKept) {
  constexpr int turns = 200;
  std::vector<Point> ring;
  ring.reserve(std::size_t{2} * turns);
  for (int i = 0; i < turns; ++i) ring.emplace_back(px(i % 2 == 0 ? 0 : 500'000), px(500 * i));
  for (int i = turns - 1; i >= 0; --i) ring.push_back(ring[i] + Point{0, 9});
  FailingAllocator memory;
  Terrain terrain = must(Terrain::create({.max_edit_chunks = 50'000}, memory.get()));
  EXPECT_EQ(terrain.fill(polygon(ring)).error().code, ErrorCode::too_large);
  EXPECT_LT(memory.peak_bytes(), 2 << 20);
}

TEST(Memory, ABrushWithMorePiecesThanChunksIsTakenUpToTheLimit) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Shape shape = must(polygon(random.points(7, 24)));
    if (shape.is_convex()) continue;
    Terrain free = soil_clay_bedrock(3);
    must(free.fill(shape));
    // Rounding can flatten the ground of a few chunks that the outline enters.
    const auto chunks = static_cast<std::int32_t>(must(free.chunks()).size());
    EXPECT_TRUE(soil_clay_bedrock(3, {.max_edit_chunks = chunks + 8}).fill(shape).ok()) << round;
    EXPECT_FALSE(chunks > 1 && soil_clay_bedrock(3, {.max_edit_chunks = chunks - 1}).fill(shape).ok()) << round;
  }
}

}  // namespace
}  // namespace karst::test
