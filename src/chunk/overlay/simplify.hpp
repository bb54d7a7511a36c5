// Removing vertices from a crowded layer, within an error that each edge carries.
#pragma once

#include "chunk/overlay/rule.hpp"
#include "geometry/edge.hpp"

namespace karst::detail {

/// The units in one step of `EdgeTag::error`.
constexpr std::int32_t error_quantum(std::int32_t tolerance) { return tolerance / 128 + 1; }

/// The `EdgeTag::error` of an edge that must never move.
inline constexpr std::uint8_t immovable = UINT8_MAX;

/// Replaces chains of edges, in local coordinates, with chords, as long as the result lies within `tolerance` of every
/// outline that it has ever replaced. A vertex that is off its chord by no more than rounding puts it there always
/// goes. The topology stays, and so do the vertices on the chunk's sides and the axis-aligned edges, except for the
/// steps of a fine staircase. The edges do not stay in sweep order.
///
/// The map is that of the edit which has crowded the layer. Chords use the whole tolerance to carry on its work, but
/// only part of it to undo it. Otherwise a drill's small bites would be filled in again for ever, at scattered depths
/// that no chord could then join.
[[nodiscard]] bool simplify(Array<Edge>& edges, const MaterialMap& map, std::int32_t tolerance, std::int32_t size);

}  // namespace karst::detail
