// A report in C is right or refused, at any age and in any view.
#include "capi/twins.hpp"

namespace karst::test {
namespace {

/// A post on a floor, whose tip has been cut off.
class CReports : public testing::Test {
 protected:
  CReports() {
    edit(KARST_EDIT_FILL, 0, 0, 600, 100);
    edit(KARST_EDIT_FILL, 300, -200, 10, 200);
    cut = edit(KARST_EDIT_DIG, 290, -50, 30, 10);
  }

  karst_edit_report edit(karst_edit_kind kind, int x, int y, int width, int height) {
    const auto shape = c_shape(karst_rect, KARST_PX(x), KARST_PX(y), KARST_PX(width), KARST_PX(height), nullptr);
    return kind == KARST_EDIT_DIG ? answer<karst_edit_report>(karst_terrain_dig, terrain.get(), shape.get(), nullptr)
                                  : answer<karst_edit_report>(karst_terrain_fill, terrain.get(), shape.get(), 1U);
  }
  /// Each edit lists hundreds of chunks, so the terrain soon uses the memory of old lists again.
  void play_on(int edits) {
    for (int i = 0; i < edits; ++i) edit(i % 2 == 0 ? KARST_EDIT_FILL : KARST_EDIT_DIG, 1024, 0, 2048, 1024);
  }
  /// The number of islands, or minus the status.
  static int loose(const karst_view* view, const karst_edit_report& report) {
    karst_loose_islands found{};
    const karst_status status = karst_find_loose(view, &report, nullptr, 0, nullptr, &found);
    karst_free(found.islands);
    return status == KARST_OK ? static_cast<int>(found.island_count) : -status;
  }
  [[nodiscard]] Held<karst_snapshot> snapshot() const {
    return hold(karst_snapshot_destroy, karst_snapshot_create, terrain.get());
  }

  Held<karst_terrain> terrain = hold(karst_terrain_destroy, karst_terrain_create, nullptr, nullptr);
  karst_edit_report cut{};
};

TEST_F(CReports, ASnapshotKeepsOneThroughAllEditsOfItsTerrainAndAfterItsEnd) {
  const Held<karst_snapshot> kept = snapshot();
  for (int round = 0; round < 20; ++round) {
    play_on(20);
    EXPECT_EQ(loose(karst_snapshot_view(kept.get()), cut), 1) << round;
    EXPECT_EQ(loose(karst_terrain_view(terrain.get()), cut), -KARST_STALE_HANDLE) << round;
  }
  terrain.reset();
  EXPECT_EQ(loose(karst_snapshot_view(kept.get()), cut), 1);
  --cut.changed_count;
  EXPECT_EQ(loose(karst_snapshot_view(kept.get()), cut), -KARST_INVALID_ARGUMENT);
}

TEST_F(CReports, NeitherARestoreNorATerrainMadeFromASnapshotRevivesOne) {
  const Held<karst_snapshot> kept = snapshot();
  play_on(20);
  ok(karst_terrain_restore(terrain.get(), kept.get(), nullptr));
  EXPECT_EQ(loose(karst_terrain_view(terrain.get()), cut), -KARST_STALE_HANDLE);
  EXPECT_EQ(loose(karst_snapshot_view(snapshot().get()), cut), -KARST_STALE_HANDLE);
  const Held<karst_terrain> copy = hold(karst_terrain_destroy, karst_terrain_create_from, kept.get());
  EXPECT_EQ(loose(karst_terrain_view(copy.get()), cut), -KARST_STALE_HANDLE);
}

TEST_F(CReports, OneThatIsRebuiltAroundTheLentArraysIsRefusedOnceTheyExpire) {
  const karst_edit_report rebuilt{cut.changed, cut.changed_count, cut.areas, cut.area_count};
  EXPECT_EQ(loose(karst_terrain_view(terrain.get()), rebuilt), 1);
  play_on(20);
  EXPECT_EQ(loose(karst_terrain_view(terrain.get()), rebuilt), -KARST_STALE_HANDLE);
}

}  // namespace
}  // namespace karst::test
