// What the records that a terrain still keeps say about the reports that a caller hands back.
#pragma once

#include <optional>

#include "terrain/edit_record.hpp"

namespace karst::detail {

/// For a report that a caller has put together, the latest one of the terrain's with the same chunks and areas, if it
/// keeps any.
std::optional<EditReport> recall_report(const State& state, const EditReport& report);

/// The terrain as it was just after a change, if it keeps the records of all the later ones. Costs their chunks.
Result<std::optional<Terrain>> recall_ground(const State& state, const EditRecord& record);

}  // namespace karst::detail
