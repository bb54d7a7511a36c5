#include "terrain/history/recall.hpp"

namespace karst::detail {

const EditRecord* full_record(const EditReport& report) {
  const EditRecord* const record = report.record.get();
  assert(!record || record->has_ground || !record->knows_before);
  return owns_lists(report) && record->knows_before ? record : nullptr;
}

Result<EditReport> resolve_report(const TerrainView& view, const EditReport& report) {
  const State& state = TerrainAccess::state(view);
  KARST_TRY(report.status());
  if (const EditRecord* const record = full_record(report)) {
    const bool is_own = !record->lineage || record->lineage == state.lineage;
    if (record->after.shift == state.shift && (is_own || record->after.hash_sum == state.hash_sum)) return report;
    return Error{ErrorCode::stale_handle, "report: it is another terrain's"};
  }
  const Result<EditReport> original = recall_by_lists(view, nullptr, report);
  return original && original->changed.empty() ? report : original;
}

}  // namespace karst::detail
