#include "terrain/history/recall.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/history/draft.hpp"

namespace karst::detail {
namespace {

std::span<EditRecord* const> recent_records(const State& state) {
  return state.recorder ? state.recorder->recent() : std::span<EditRecord* const>();
}

bool has_lists_of(const EditRecord& record, const EditReport& report) {
  const auto same = [](const AreaChange& a, const AreaChange& b) {
    return a.material == b.material && a.twice_area == b.twice_area;
  };
  return std::equal(report.areas.begin(), report.areas.end(), record.areas.begin(), record.areas.end(), same) &&
         std::equal(report.changed.begin(), report.changed.end(), record.changed.begin(), record.changed.end());
}

bool undo(Editor& editor, const EditRecord& record) {
  EditStager& stager = editor.stager;
  bool fits = true;
  record.for_each_replaced([&](ChunkId id, const Chunk& before) {
    fits = fits && stager.stage(editor.state, id, {stager.pool, retain(&before)});
  });
  return fits && editor.commit_unreported({});
}

}  // namespace

std::optional<EditReport> recall_report(const State& state, const EditReport& report) {
  // Chunks alone could be any list of the caller's.
  if (report.areas.empty() || (owns_lists(report) && report.record.get()->shift != 0)) return std::nullopt;
  const std::span<EditRecord* const> records = recent_records(state);
  const auto found =
      std::find_if(records.rbegin(), records.rend(), [&](EditRecord* record) { return has_lists_of(*record, report); });
  if (found == records.rend()) return std::nullopt;
  EditRecord* const record = *found;
  record->refs.retain();
  return EditReport{record->changed, record->areas, EditRecordRef(record)};
}

Result<std::optional<Terrain>> recall_ground(const State& state, const EditRecord& record) {
  const std::span<EditRecord* const> records = recent_records(state);
  const auto found = std::find(records.rbegin(), records.rend(), &record);
  if (found == records.rend()) return std::optional<Terrain>();
  Result<Terrain> past = create_from(state);
  KARST_TRY(past);
  Editor& editor = *TerrainAccess::editor(*past);
  for (auto later = records.rbegin(); later != found; ++later) {
    if (!undo(editor, **later)) return out_of_memory;
  }
  assert(editor.state.hash_sum == record.hash_after && "every change to the ground has a record");
  return std::optional(*std::move(past));
}

}  // namespace karst::detail
