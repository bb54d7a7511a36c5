// From what a caller hands back as a report, to the record of its change.
#pragma once

#include "terrain/edit_record.hpp"

namespace karst::detail {

/// The record of a report that has both its ground and its old chunks, or null for one that is only lists.
const EditRecord* full_record(const EditReport& report);

/// The report itself, or the terrain's own of which it is a rebuilt copy.
/// Fails with the report's error, or with `stale_handle` if it is another terrain's and that had other ground.
Result<EditReport> resolve_report(const TerrainView& view, const EditReport& report);

}  // namespace karst::detail
