// A report is valid for as long as it is kept, in C++ and in C.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "karst/karst.h"
#include "karst/karst.hpp"
#include "support/failing_allocator.hpp"
#include "support/must.hpp"

namespace karst {
namespace {

using test::must;

TEST(KeptReports, FindTheirIslandAfterAnotherEdit) {
  Terrain terrain;
  const MaterialId burnt = must(terrain.add_material({.name = "burnt"}));
  must(terrain.fill(rect({}, {900_px, 300_px})));
  must(terrain.fill(rect({700_px, -200_px}, {10_px, 200_px})));
  const EditReport dug = must(terrain.dig(circle({705_px, -50_px}, 20_px)));
  must(terrain.paint(circle({100_px, 100_px}, 40_px), burnt));
  EXPECT_EQ(must(find_loose(terrain, dug)).islands.size(), 1U);
}

TEST(KeptReports, OutliveEveryKindOfChangeAndTheTerrain) {
  test::FailingAllocator memory;
  std::vector<EditReport> reports;
  std::vector<std::vector<ChunkId>> expected;
  const auto keep = [&](const EditReport& report) {
    reports.push_back(report);
    expected.emplace_back(report.changed.begin(), report.changed.end());
  };
  {
    Terrain terrain = must(Terrain::create({}, memory.get()));
    for (int i = 0; i < 20; ++i) {
      const Snapshot before = must(terrain.snapshot());
      const Edit batch[] = {{EditKind::fill, *circle({px(100 * i), 500_px}, 30_px)}};
      keep(must(terrain.fill(circle({px(100 * i), 0_px}, 40_px))));
      keep(must(terrain.apply(batch)));
      keep(must(split(terrain)).report);
      keep(must(terrain.restore(before)));
    }
  }
  for (std::size_t i = 0; i < reports.size(); ++i) {
    EXPECT_EQ(std::vector(reports[i].changed.begin(), reports[i].changed.end()), expected[i]);
    EXPECT_EQ(reports[i].areas[0].twice_area > 0, i % 4 < 2);
  }
}

TEST(KeptReports, AllocateNothingInSteadyPlay) {
  for (const std::size_t held : {1U, 2U, 100U}) {
    test::FailingAllocator memory;
    Terrain terrain = must(Terrain::create({}, memory.get()));
    must(terrain.fill(rect({}, {100_px, 100_px})));
    const EditReport kept_for_good = must(terrain.fill(rect({3000_px, 0_px}, {100_px, 100_px})));
    const Shape hole = must(rect({50_px, 50_px}, {20_px, 20_px}));
    std::vector<EditReport> window(held);
    std::int64_t warm = 0;
    for (std::size_t i = 0; i < 1000; ++i) {
      window[i % held] = must(i % 2 == 0 ? terrain.dig(hole) : terrain.fill(hole));
      if (i == 500) warm = memory.allocations();
    }
    EXPECT_EQ(memory.allocations(), warm) << held;
  }
}

TEST(KeptReports, InCAListOfChunksIsRightUntilItIsRefused) {
  // Each edit lays a row of so many chunks, and the first leaves a crumb in them.
  for (const int chunks : {1, 65, 3000}) {
    karst_terrain* terrain = nullptr;
    ASSERT_EQ(karst_terrain_create(nullptr, nullptr, &terrain), KARST_OK);
    const auto fill_row = [&](int row, int thickness) {
      karst_shape* shape = nullptr;
      karst_edit_report report{};
      EXPECT_EQ(karst_rect(256, (64 * row + 1) * 256, (64 * chunks - 2) * 256, thickness, nullptr, &shape), KARST_OK);
      EXPECT_EQ(karst_terrain_fill(terrain, shape, 1, &report), KARST_OK);
      karst_shape_destroy(shape);
      return report;
    };
    const karst_edit_report first = fill_row(0, 256);
    const karst_crumb_options options{.min_twice_area = INT64_C(2) * 64 * 256 * 256 * chunks};
    const int edits = std::min(2000, 60000 / chunks);
    for (int later = 1; later <= edits; ++later) {
      fill_row(later, 256);
      if (later != 15 && later < std::min(256, edits)) continue;
      karst_edit_report cleared{};
      const karst_status status = karst_remove_crumbs(terrain, first.changed, first.changed_count, &options, &cleared);
      ASSERT_EQ(status, later == 15 ? KARST_OK : KARST_STALE_HANDLE) << chunks << " " << later;
      ASSERT_EQ(cleared.changed_count, later == 15 ? first.changed_count : 0U);
      ASSERT_TRUE(later != 15 || cleared.changed[0].y == 0);
    }
    karst_terrain_destroy(terrain);
  }
}

TEST(KeptReports, InCAreRightUntilTheyAreRefused) {
  karst_terrain* terrain = nullptr;
  ASSERT_EQ(karst_terrain_create(nullptr, nullptr, &terrain), KARST_OK);
  const auto edit = [&](bool fill, std::array<int, 4> box) {
    karst_shape* shape = nullptr;
    karst_edit_report report{};
    EXPECT_EQ(karst_rect(box[0] * 256, box[1] * 256, box[2] * 256, box[3] * 256, nullptr, &shape), KARST_OK);
    EXPECT_EQ(
        fill ? karst_terrain_fill(terrain, shape, 1, &report) : karst_terrain_dig(terrain, shape, nullptr, &report),
        KARST_OK);
    karst_shape_destroy(shape);
    return report;
  };
  edit(true, {0, 0, 900, 300});
  edit(true, {700, -200, 10, 200});
  const karst_edit_report cut = edit(false, {690, -60, 30, 20});
  const auto expect_island = [&](const karst_view* view, bool is_kept) {
    karst_loose_islands loose{};
    EXPECT_EQ(karst_find_loose(view, &cut, nullptr, 0, nullptr, &loose), is_kept ? KARST_OK : KARST_STALE_HANDLE);
    EXPECT_EQ(loose.island_count, is_kept ? 1U : 0U);
    karst_free(loose.islands);
  };
  for (int later = 0; later < 300; ++later) {
    expect_island(karst_terrain_view(terrain), later < 256);
    karst_snapshot* snapshot = nullptr;
    EXPECT_TRUE(later % 5 != 1 || karst_snapshot_create(terrain, &snapshot) == KARST_OK);
    edit(true, {2 * later, -5, 1, 5});
    if (snapshot) expect_island(karst_snapshot_view(snapshot), later < KARST_KEPT_REPORTS);
    karst_snapshot_destroy(snapshot);
  }
  karst_terrain_destroy(terrain);
}

}  // namespace
}  // namespace karst
