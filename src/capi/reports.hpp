// Edit reports as C has them: a serial number that names one of the latest changes, and arrays that are lent.
#pragma once

#include "capi/handles.hpp"

namespace karst::capi {

/// Prepares a handle, and the terrain that it is about to take, to keep reports.
Status start_reports(karst_terrain& handle, Terrain& terrain);

karst_edit_report lend_report(karst_terrain* terrain, const EditReport& report);

/// Ends a C function with a report, which is optional.
karst_status give_report(karst_terrain* terrain, const Result<EditReport>& result, karst_edit_report* report);

/// The kept report that `changes` is, or is a copy of. Failing that, one that lists the caller's own arrays.
/// Fails with `stale_handle`, before it reads them, if it is a report that the view does not keep.
Result<EditReport> read_report(const karst_view& view, const karst_edit_report& changes);

}  // namespace karst::capi
