// The latest records do not keep their ground, which would make every edit copy nodes of the tree. It comes back by
// undoing the changes that follow.
#include "karst/recent_reports.hpp"

#include <algorithm>

#include "terrain/edit/editor.hpp"
#include "terrain/history/held_map.hpp"

namespace karst::detail {
namespace {

/// A report of the last of some records, with its ground. They are those of all changes since, the latest first.
Result<EditReport> recall_last(const ChunkMap& now, std::span<EditRecord* const> records) {
  EditRecord& wanted = *records.back();
  if (wanted.has_ground) return report_of(wanted);
  HeldMap ground(now);
  for (const EditRecord* later : records.first(records.size() - 1)) {
    if (!ground.undo(*later)) return out_of_memory;
  }
  assert(ground->hash_sum == wanted.after.hash_sum && "every change to the ground has a record");
  // Other threads may be reading the record, so the ground goes into a copy.
  return compose_report(now.allocator, [&](EditRecord& copy) {
    if (!copy.changed.assign(wanted.changed) || !copy.areas.assign(wanted.areas) ||
        !copy.replaced.assign(wanted.replaced))
      return false;
    for (const Chunk* before : copy.replaced) retain(before);
    copy.scope = wanted.scope;
    copy.keep_ground(*ground, wanted.lineage);
    return true;
  });
}

bool is_rebuilt_from(const EditReport& report, const EditRecord& record) {
  const auto same = [](const AreaChange& a, const AreaChange& b) {
    return a.material == b.material && a.twice_area == b.twice_area;
  };
  // Chunks alone could be any list of the caller's.
  return !report.areas.empty() &&
         std::equal(report.areas.begin(), report.areas.end(), record.areas.begin(), record.areas.end(), same) &&
         std::equal(report.changed.begin(), report.changed.end(), record.changed.begin(), record.changed.end());
}

/// The report of the latest record for which wanted(const EditRecord&) holds.
template <class Wanted>
Result<EditReport> recall(const TerrainView& view, const RecentReports* recent, Wanted&& wanted) {
  const State& state = TerrainAccess::state(view);
  std::array<EditRecord*, most_recalled> records;
  const auto record_at = [&](std::size_t age) -> EditRecord* {
    if (recent) return age < recent->size() ? (*recent)[age].get() : nullptr;
    if (age > 0) return records[age - 1]->older;
    return state.recorder ? state.recorder->latest() : nullptr;
  };
  for (std::size_t age = 0; EditRecord* const record = record_at(age); ++age) {
    records[age] = record;
    if (wanted(*record)) return recall_last(state, std::span(records).first(age + 1));
  }
  return EditReport{};
}

}  // namespace

Status start_recalling(Terrain& terrain, std::uint32_t first_serial) {
  KARST_TRY(terrain.status());
  Editor* const editor = TerrainAccess::editor(terrain);
  if (!editor) return out_of_memory;
  editor->recorder.start_recalling(first_serial);
  return {};
}

std::uint32_t serial_of(const EditReport& report) { return report.record.get()->serial; }

RecentReports recent_reports(const Terrain& terrain) {
  const EditRecorder* const recorder = TerrainAccess::state(terrain).recorder;
  RecentReports recent;
  EditRecord* record = recorder ? recorder->latest() : nullptr;
  for (std::size_t age = 0; record && age < recent.size(); ++age, record = record->older)
    recent[age] = report_of(*record).record;
  return recent;
}

Result<EditReport> recall_by_serial(const TerrainView& view, const RecentReports* recent, std::uint32_t serial) {
  return recall(view, recent, [serial](const EditRecord& record) { return record.serial == serial; });
}

Result<EditReport> recall_by_lists(const TerrainView& view, const RecentReports* recent, const EditReport& lists) {
  return recall(view, recent, [&](const EditRecord& record) { return is_rebuilt_from(lists, record); });
}

}  // namespace karst::detail
