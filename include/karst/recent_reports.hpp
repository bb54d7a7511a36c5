// Internal, for the C API, whose callers cannot hold an `EditReport`: a terrain that recalls its latest reports itself.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "karst/terrain.hpp"

namespace karst::detail {

/// The most reports that it recalls, the fewest, and the most chunks that it lists to recall more than the fewest.
inline constexpr std::size_t most_recalled = 256;
inline constexpr std::size_t fewest_recalled = 16;
inline constexpr std::size_t most_recalled_chunks = 2048;

/// Whether it forgets its oldest report before it takes another.
constexpr bool recalls_too_much(std::size_t reports, std::size_t chunks) {
  return reports >= most_recalled || (reports >= fewest_recalled && chunks > most_recalled_chunks);
}

/// Makes a terrain recall its reports from now on, and number them.
Status start_recalling(Terrain& terrain, std::uint32_t first_serial);
/// Of a report that a terrain gave, and that has changes.
std::uint32_t serial_of(const EditReport& report);

/// What a snapshot needs to recall the reports from just before it. The latest is first, and the last may be null.
using RecentReports = std::array<EditRecordRef, fewest_recalled>;
RecentReports recent_reports(const Terrain& terrain);

/// The report with a serial number, or of which some lists are a copy; or else one of no changes. Costs the chunks of
/// the later reports. `recent` is null for a terrain, and for a snapshot it is what its terrain gave when it was taken.
Result<EditReport> recall_by_serial(const TerrainView& view, const RecentReports* recent, std::uint32_t serial);
Result<EditReport> recall_by_lists(const TerrainView& view, const RecentReports* recent, const EditReport& lists);

}  // namespace karst::detail
