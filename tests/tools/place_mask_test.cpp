#include <gtest/gtest.h>

#include <cmath>
#include <tuple>

#include "karst/brush.hpp"
#include "support/allocation_failures.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"
#include "tools/picture.hpp"

namespace karst::test {
namespace {

/// Wavy strata of three materials, cut by a slanted fault, with no empty pixel.
Picture strata(int width, int height) {
  return {width, height, [](int x, int y) {
            const double depth = y + 12 + 9 * std::sin(x / 17.0) + (3 * x > 400 + y ? 23 : 0);
            return 1 + static_cast<int>(depth / 19) % 3;
          }};
}

Terrain with_three_materials(Allocator* allocator = nullptr) {
  Terrain terrain = *Terrain::create(TerrainOptions(), allocator);
  EXPECT_TRUE(terrain.add_material({"clay"}));
  EXPECT_TRUE(terrain.add_material({.name = "rock", .indestructible = true}));
  return terrain;
}

TEST(PlaceMask, LeavesNoGapBetweenMaterials) {
  const Picture picture = strata(300, 150);
  Mask mask = picture.mask();
  mask.position = Point{-12345, 777};
  Terrain terrain = with_three_materials();
  const Result<EditReport> report = place_mask(terrain, mask);
  ASSERT_TRUE(report);
  EXPECT_EQ(report->areas.size(), 3U);
  EXPECT_EQ(terrain_fault(terrain), "");
  EXPECT_EQ(*terrain.outline(), *rect(mask.position, {300_px, 150_px}));
}

TEST(PlaceMask, RefusesAMaterialInTooManyChunksBeforeItTraces) {
  // At 1 px, each material has ground in 4 × 3 chunks.
  const Picture picture(200, 150, [](int x, int y) { return 1 + (x / 3 + y / 3) % 3; });
  for (const auto& [pixel_size, most, fits] :
       {std::tuple(1_px, 12, true), std::tuple(1_px, 11, false), std::tuple(100_px, 9000, false)}) {
    FailingAllocator memory;
    Terrain terrain = *Terrain::create({.max_edit_chunks = most}, memory.get());
    ASSERT_TRUE(terrain.add_material({"clay"}) && terrain.add_material({"sand"}));
    Mask mask = picture.mask();
    mask.pixel_size = pixel_size;
    const std::int64_t before = memory.peak_bytes();
    EXPECT_EQ(place_mask(terrain, mask).error().code, fits ? ErrorCode::none : ErrorCode::too_large) << most;
    EXPECT_EQ(memory.peak_bytes() - before > 20000, fits) << most;
  }
}

TEST(PlaceMask, LeavesNoGapInNoise) {
  std::uint32_t state = 1;
  const Picture picture(70, 70, [&state](int, int) { return 1 + ((state = state * 1664525 + 1013904223) >> 16U) % 3; });
  Terrain terrain = with_three_materials();
  ASSERT_TRUE(place_mask(terrain, picture.mask()));
  EXPECT_EQ(*terrain.outline(), *rect({}, {70_px, 70_px}));
}

TEST(PlaceMask, ReplacesGroundButNotUnderEmptyPixels) {
  Terrain terrain = with_three_materials();
  ASSERT_TRUE(terrain.place(rect({}, {20_px, 10_px}), 3));
  ASSERT_TRUE(place_mask(terrain, Picture(20, 10, [](int x, int) { return x < 5 ? 2 : 0; }).mask()));
  EXPECT_EQ(*terrain.outline(2), *rect({}, {5_px, 10_px}));
  EXPECT_EQ(*terrain.outline(3), *rect({5_px, 0_px}, {15_px, 10_px}));
}

TEST(PlaceMask, IgnoresTheSnapGrid) {
  Terrain terrain = *Terrain::create({.snap = 16_px});
  ASSERT_TRUE(place_mask(terrain, Picture(9, 9, [](int x, int) { return x == 3; }).mask()));
  EXPECT_EQ(*terrain.outline(), *rect({3_px, 0_px}, {1_px, 9_px}));
  EXPECT_EQ(terrain.options().snap, 16_px);
}

TEST(PlaceMask, ChangesNothingIfAMaterialIsUnknown) {
  Terrain terrain;
  EXPECT_EQ(place_mask(terrain, strata(40, 60).mask()).error().code, ErrorCode::unknown_material);
  EXPECT_EQ(terrain.checksum(), Terrain().checksum());
}

TEST(PlaceMask, ChangesNothingWhenMemoryRunsOut) {
  FailingAllocator memory;
  Terrain terrain = with_three_materials(memory.get());
  Terrain wanted = with_three_materials();
  const Picture picture = strata(80, 40);
  const auto unchanged = [&] { ASSERT_EQ(terrain.checksum(), wanted.checksum()); };
  ASSERT_TRUE(fail_each_allocation(
      memory, [&] { return place_mask(terrain, picture.mask()); }, unchanged));
  ASSERT_TRUE(place_mask(wanted, picture.mask()));
  EXPECT_EQ(terrain.checksum(), wanted.checksum());
}

}  // namespace
}  // namespace karst::test
