// Edit reports as C has them: the handle keeps the latest few, and lends their arrays.
#pragma once

#include "capi/handles.hpp"

namespace karst::capi {

/// Keeps a report in place of the terrain's oldest.
karst_edit_report lend_report(karst_terrain* terrain, const EditReport& report);

/// Ends a C function with a report, which is optional.
karst_status give_report(karst_terrain* terrain, const Result<EditReport>& result, karst_edit_report* report);

/// The kept report that `changes` is, or is a copy of. Failing that, one that lists the caller's own arrays.
/// Fails with `stale_handle`, before it reads them, if the arrays were lent and are no longer kept.
Result<EditReport> read_report(const karst_view& view, const karst_edit_report& changes);

}  // namespace karst::capi
