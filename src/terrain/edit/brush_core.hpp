// Telling a real edit from a repeated one.
//
// Rounding leaves slivers along a brush's slanted edges, and cutting again would only shuffle them. So an edit with a
// convex brush counts only if it changes something in the brush's core: the brush with its slanted edges moved in by
// more than rounding reaches. Axis-aligned edges are exact and stay where they are.
#pragma once

#include <span>

#include "chunk/overlay/rule.hpp"
#include "terrain/edit/edit_stager.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// How far the core's slanted edges are moved in, in units, where the brush is thick enough.
inline constexpr std::int32_t core_inset = 8;

/// How much a brush with no core must be grown, on every side, to have one: a hairline would collapse under rounding.
inline constexpr std::int32_t hairline_growth = 4;

/// Whether a convex shape is too thin to have a core. Only slanted edges can make it so.
bool is_hairline(const Shape& brush);

/// Whether the map changes any ground in the core of a convex brush, in the chunks that the edit would replace. The
/// others do not count: a gap that is a fraction of a unit wide, beside indestructible ground, may stay for good.
bool changes_core(const State& state, const Shape& brush, std::span<const Replacement> changed, const MaterialMap& map);

}  // namespace karst::detail
