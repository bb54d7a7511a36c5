// Making a material indestructible after it has been put down.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "karst/brush.hpp"
#include "karst/save.hpp"
#include "support/allocation_failures.hpp"
#include "support/ground.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

constexpr Material fired_clay{.name = "brick", .indestructible = true};

RC_GTEST_PROP(Hardening, MovesNoGroundAndThenWithstandsDigging, (std::uint32_t seed)) {
  Random random(seed);
  Terrain terrain = worn_terrain(random, 12, 12, true);
  const Snapshot before = must(terrain.snapshot());
  must(terrain.set_material(clay, fired_clay));
  RC_ASSERT(terrain_fault(terrain).empty());
  for (const MaterialId id : {soil, clay, bedrock}) RC_ASSERT(must(terrain.outline(id)) == must(before.outline(id)));

  // The loader checks the layers of every chunk.
  RC_ASSERT(must(load(must(save(terrain)))).checksum() == terrain.checksum());
  Terrain peer = must(Terrain::create(before));
  must(apply_delta(peer, must(save_delta(before, terrain))));
  RC_ASSERT(peer.checksum() == terrain.checksum());

  must(terrain.dig(rect({-500_px, -500_px}, {1000_px, 1000_px})));
  RC_ASSERT(terrain.twice_area(soil) == 0);
  RC_ASSERT(terrain.twice_area(clay) == before.twice_area(clay));
  must(terrain.restore(before));
  RC_ASSERT(!terrain.material(clay).indestructible && terrain.checksum() == before.checksum());
}

TEST(Hardening, IsAtomicWhenMemoryRunsOut) {
  FailingAllocator memory;
  Random random(1);
  Terrain terrain = worn_terrain(random, 12, 20, true, memory.get());
  const Snapshot before = must(terrain.snapshot());
  ASSERT_TRUE(fail_each_allocation(
      memory, [&] { return terrain.set_material(clay, fired_clay); },
      [&] {
        EXPECT_EQ(terrain.checksum(), before.checksum());
        EXPECT_FALSE(terrain.material(clay).indestructible);
      }));
  EXPECT_NE(terrain.checksum(), before.checksum()) << "no chunk got new layers";
}

}  // namespace
}  // namespace karst::test
