// The last part of a save or a delta: the back wall and the marks, as far as they differ from what a reader expects.
// In a whole save it expects the wall to be the ground, and no marks. In a delta it expects those of the base.
#pragma once

#include "save/bytes.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// Writes nothing if all is as expected. `base` is null for a whole save.
void write_provenance(ByteWriter& out, const State& state, const State* base);

/// Reads to the end, into a terrain that has its ground and, if it is read from a delta, its base's provenance.
/// On failure the terrain is to be thrown away.
Status read_provenance(ByteReader& in, Terrain& terrain, bool is_delta, const LoadOptions& options);

}  // namespace karst::detail
