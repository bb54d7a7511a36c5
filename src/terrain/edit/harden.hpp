// Making a material indestructible after it has been put down.
#pragma once

#include "terrain/edit/editor.hpp"

namespace karst::detail {

/// Sorts each chunk that holds the material into a soft and a hard layer anew, as if the material had always been
/// indestructible. What the chunks show stays the same. It changes all of them or none, and the caller then marks the
/// material in the state. Fails only with `out_of_memory`.
Status harden_material(Editor& editor, MaterialId material);

}  // namespace karst::detail
