#include "capi/reports.hpp"

#include <algorithm>
#include <atomic>

#include "capi/convert.hpp"
#include "core/hash.hpp"

namespace karst::capi {
namespace {

static_assert(KARST_KEPT_REPORTS == detail::fewest_recalled);

/// Each terrain's serial numbers start far from the others', so that no report is taken for another terrain's. No
/// result depends on its value.
std::atomic<std::uint32_t> terrains_made{0};

}  // namespace

Status start_reports(karst_terrain& handle, Terrain& terrain) {
  if (!handle.lent_chunks.prepare(handle.allocator)) return detail::out_of_memory;
  const std::uint32_t number = terrains_made.fetch_add(1, std::memory_order_relaxed) + 1;
  return detail::start_recalling(terrain, static_cast<std::uint32_t>(detail::mix(number)));
}

karst_edit_report lend_report(karst_terrain* terrain, const EditReport& report) {
  if (report.changed.empty()) return {};
  const std::uint32_t serial = detail::serial_of(report);
  return {.changed = mirror<karst_chunk_id>(terrain->lent_chunks.lend(report.changed).data()),
          .changed_count = report.changed.size(),
          .areas = mirror<karst_area_change>(report.areas.data()),
          .area_count = report.areas.size(),
          .serial = serial,
          .seal = ~serial};
}

karst_status give_report(karst_terrain* terrain, const Result<EditReport>& result, karst_edit_report* report) {
  KARST_CHECK(result);
  if (report) *report = lend_report(terrain, *result);
  return KARST_OK;
}

Result<EditReport> read_report(const karst_view& view, const karst_edit_report& changes) {
  if (!changes.changed && changes.changed_count > 0) return invalid("changes.changed: must not be null");
  if (!changes.areas && changes.area_count > 0) return invalid("changes.areas: must not be null");
  const EditReport lists{from_c(changes.changed, changes.changed_count),
                         {mirror<AreaChange>(changes.areas), changes.area_count}};
  const detail::RecentReports* const recent =
      view.is_snapshot ? &static_cast<const karst_snapshot&>(view).reports : nullptr;
  if (changes.seal == ~changes.serial) {
    Result<EditReport> named = detail::recall_by_serial(*view.ground, recent, changes.serial);
    KARST_TRY(named);
    if (named->changed.empty())
      return Error{ErrorCode::stale_handle, "changes: the report is too old, or is another terrain's"};
    // A snapshot outlasts the arrays that its terrain lent, so they are not read for one.
    if (view.is_snapshot && lists.changed.size() != named->changed.size())
      return invalid("changes.changed: it is not the report's own list, so `serial` and `seal` must be 0");
    if (view.is_snapshot ||
        std::equal(lists.changed.begin(), lists.changed.end(), named->changed.begin(), named->changed.end()))
      return named;
  }
  if (!view.is_snapshot && static_cast<const karst_terrain&>(view).lent_chunks.is_stale(lists.changed))
    return Error{ErrorCode::stale_handle, "changes.changed: they are those of a report that is too old"};
  const Result<EditReport> copied = detail::recall_by_lists(*view.ground, recent, lists);
  return copied && copied->changed.empty() ? lists : copied;
}

}  // namespace karst::capi
