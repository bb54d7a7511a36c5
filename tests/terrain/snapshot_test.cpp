#include <gtest/gtest.h>

#include <set>

#include "karst/brush.hpp"
#include "support/failing_allocator.hpp"
#include "support/printers.hpp"
#include "support/random_edits.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

void mangle(Terrain& terrain, std::uint64_t seed, int edits, std::int32_t reach = 100) {
  Random random(seed);
  for (int i = 0; i < edits; ++i) ASSERT_TRUE(terrain.apply(random_edit(random, reach, 40)).ok());
}

TEST(Snapshot, StaysAsItWasAndOutlivesItsTerrain) {
  Snapshot snapshot;
  std::uint64_t checksum = 0;
  {
    Terrain terrain = three_material_terrain(4);
    mangle(terrain, 1, 100);
    snapshot = *terrain.snapshot();
    checksum = terrain.checksum();
    mangle(terrain, 2, 100);
    ASSERT_TRUE(terrain.set_material(sand, {.name = "gravel"}).ok());
  }
  EXPECT_EQ(snapshot.checksum(), checksum);
  EXPECT_EQ(snapshot.material(sand).name, "sand");
  EXPECT_EQ(terrain_fault(snapshot), "");
}

TEST(Snapshot, ARingOfThemKeepsItsGroundAndLittleElse) {
  FailingAllocator with_ring;
  FailingAllocator without;
  Terrain terrain = three_material_terrain(4, {}, with_ring.get());
  Terrain plain = three_material_terrain(4, {}, without.get());
  std::vector<std::pair<Snapshot, Shape>> ring(4);
  for (int frame = 0; frame < 200; ++frame) {
    auto& [snapshot, outline] = ring[frame % 4];
    ASSERT_EQ(*snapshot.outline(soil), outline) << frame;
    snapshot = *terrain.snapshot();
    outline = *plain.outline(soil);
    mangle(terrain, frame, 1);
    mangle(plain, frame, 1);
  }
  ring.clear();
  EXPECT_EQ(terrain.checksum(), plain.checksum());
  EXPECT_LT(with_ring.live_bytes(), without.live_bytes() * 3 / 2);
  for (Terrain* each : {&terrain, &plain}) ASSERT_TRUE(each->erase(rect(Point{-200, -200}, Point{400, 400})).ok());
  EXPECT_TRUE(terrain.chunks()->empty());
}

// The ground is so many chunks wide that the tree has branches, whose copies borrow from each other.
TEST(Snapshot, AnyCanBeRestoredInAnyOrderAndTheReportNamesWhatDiffers) {
  FailingAllocator memory;
  Random random(3);
  Terrain terrain = three_material_terrain(4, {}, memory.get());
  std::vector<std::pair<Snapshot, Shape>> kept(5);
  for (int step = 0; step < 150; ++step) {
    mangle(terrain, step, random.between(1, 12), step < 50 ? 300 : 1500);
    auto& [snapshot, outline] = kept[random.between(0, 4)];
    if (snapshot.twice_area() == 0 || random.one_in(2)) {
      snapshot = *terrain.snapshot();
      outline = *terrain.outline();
      continue;
    }
    std::set<ChunkId> differing;
    for (const Array<ChunkId>& ids : {*terrain.chunks(), *snapshot.chunks()}) {
      std::copy_if(ids.begin(), ids.end(), std::inserter(differing, differing.end()),
                   [&, &then = snapshot](ChunkId id) { return terrain.revision(id) != then.revision(id); });
    }
    const EditReport report = *terrain.restore(snapshot);
    ASSERT_TRUE(std::equal(report.changed.begin(), report.changed.end(), differing.begin(), differing.end())) << step;
    ASSERT_EQ(*terrain.outline(), outline) << step;
  }
  kept.clear();
  terrain = Terrain();
  EXPECT_EQ(memory.live_bytes(), 0U);
}

TEST(Snapshot, ARestoredTerrainGoesOnAsTheOriginalDid) {
  Terrain terrain = three_material_terrain(4);
  mangle(terrain, 1, 100);
  const Snapshot before = *terrain.snapshot();
  mangle(terrain, 2, 100);
  const std::uint64_t after = terrain.checksum();
  // Far edits make the tree taller than the snapshot's.
  mangle(terrain, 3, 100, 1 << 27);
  ASSERT_TRUE(terrain.restore(before).ok());
  EXPECT_EQ(terrain.checksum(), before.checksum());
  Terrain twin = *Terrain::create(before);
  for (Terrain* each : {&terrain, &twin}) {
    mangle(*each, 2, 100);
    EXPECT_EQ(each->checksum(), after);
  }
}

TEST(Snapshot, ARestoreReportsOnlyWhatDiffers) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({}, {4000_px, 4000_px})).ok());
  const Snapshot whole = *terrain.snapshot();
  ASSERT_TRUE(terrain.dig(rect({1000_px, 1000_px}, {units(3), units(5)})).ok());
  const EditReport report = *terrain.restore(whole);
  ASSERT_EQ(report.changed.size(), 1U);
  EXPECT_EQ(report.changed[0], terrain.chunk_at({1000_px, 1000_px}));
  ASSERT_EQ(report.areas.size(), 1U);
  EXPECT_EQ(report.areas[0].twice_area, 30);
}

TEST(Snapshot, OfAnotherTerrainIsCopiedInWithItsMaterials) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(circle({}, 100_px)).ok());
  const std::uint64_t revision = terrain.revision({0, 0});
  {
    FailingAllocator memory;
    Terrain other = three_material_terrain(14, {.snap = units(2)}, memory.get());
    mangle(other, 1, 50);
    ASSERT_TRUE(terrain.restore(*other.snapshot()).ok());
    EXPECT_EQ(terrain.checksum(), other.checksum());
  }
  EXPECT_TRUE(terrain.material(bedrock).indestructible);
  EXPECT_NE(terrain.revision({0, 0}), revision);
  EXPECT_EQ(terrain_fault(terrain), "");
  ASSERT_TRUE(terrain.restore(Snapshot()).ok());
  EXPECT_EQ(terrain.checksum(), Terrain().checksum());
  EXPECT_EQ(terrain.restore(*three_material_terrain(4).snapshot()).error().code, ErrorCode::invalid_argument);
}

TEST(Memory, AnEditAllocatesNothingWhileThePoolsHaveRoom) {
  FailingAllocator memory;
  Terrain terrain = *Terrain::create({}, memory.get());
  const Shape ground = *rect({}, {200_px, 200_px});
  const Shape hole = *circle({64_px, 64_px}, 30_px);
  MeshBuilder builder(memory.get());
  for (int round = 0; round < 4; ++round) {
    if (round == 2) memory.fail_after(0);
    ASSERT_TRUE(terrain.fill(ground).ok());
    const Result<EditReport> report = terrain.dig(hole);
    ASSERT_TRUE(report.ok());
    for (const ChunkId id : report->changed) ASSERT_TRUE(builder.build(terrain, id).ok());
  }
}

}  // namespace
}  // namespace karst::test
