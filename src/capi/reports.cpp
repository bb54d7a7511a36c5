#include "capi/reports.hpp"

#include <algorithm>
#include <atomic>

#include "capi/convert.hpp"
#include "core/hash.hpp"

namespace karst::capi {
namespace {

/// Counts the reports of all terrains, so that none is taken for another terrain's. No result depends on its value.
std::atomic<std::uint32_t> last_serial{0};

/// Never 0, so a report that a caller has zeroed is not sealed.
std::uint32_t seal_of(const karst_edit_report& report) {
  const std::uint64_t address = reinterpret_cast<std::uintptr_t>(report.changed);
  return static_cast<std::uint32_t>(detail::hash_next(detail::mix(address), report.serial)) | 1U;
}

}  // namespace

karst_edit_report lend_report(karst_terrain* terrain, const EditReport& report) {
  if (report.changed.empty()) return {};
  terrain->newest = (terrain->newest + 1) % terrain->reports.size();
  KeptReport& kept = terrain->reports[terrain->newest];
  kept = {report, last_serial.fetch_add(1, std::memory_order_relaxed) + 1, terrain->lent_chunks.lend(report.changed)};
  karst_edit_report lent{.changed = mirror<karst_chunk_id>(kept.lent.data()),
                         .changed_count = report.changed.size(),
                         .areas = mirror<karst_area_change>(report.areas.data()),
                         .area_count = report.areas.size(),
                         .serial = kept.serial};
  lent.seal = seal_of(lent);
  return lent;
}

karst_status give_report(karst_terrain* terrain, const Result<EditReport>& result, karst_edit_report* report) {
  KARST_CHECK(result);
  if (report) *report = lend_report(terrain, *result);
  return KARST_OK;
}

Result<EditReport> read_report(const karst_view& view, const karst_edit_report& changes) {
  if (!changes.changed && changes.changed_count > 0) return invalid("changes.changed: must not be null");
  if (!changes.areas && changes.area_count > 0) return invalid("changes.areas: must not be null");
  const std::span<const ChunkId> changed = from_c(changes.changed, changes.changed_count);
  const std::span<const KeptReport> kept = view.kept_reports;
  const auto found = std::find_if(kept.begin(), kept.end(), [&](const KeptReport& report) {
    return report.serial == changes.serial && !report.value.changed.empty();
  });
  if (found == kept.end() && changes.seal == seal_of(changes))
    return Error{ErrorCode::stale_handle, "changes: the report is too old, or is another terrain's"};
  if (found != kept.end() && changed.size() == found->lent.size() &&
      (changed.data() == found->lent.data() ||
       std::equal(changed.begin(), changed.end(), found->value.changed.begin())))
    return found->value;
  return EditReport{changed, {mirror<AreaChange>(changes.areas), changes.area_count}};
}

}  // namespace karst::capi
