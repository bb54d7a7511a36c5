// A test that most craters pass, and that spares them the search.
#pragma once

#include "islands/loose/change.hpp"

namespace karst::detail {

/// Proves that a change only removes ground, and that within its chunks all that it touched still reaches an anchor, or
/// is still connected and has lost none. If so, it gives the steps that it took; if it cannot tell, -1.
Result<std::int64_t> prove_nothing_loose(const EditRecord& record, std::span<const Shape> anchors,
                                         const MaterialSet& holding);

}  // namespace karst::detail
