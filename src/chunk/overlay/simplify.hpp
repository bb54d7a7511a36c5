// Removing vertices from a crowded layer, within an error that each edge carries.
#pragma once

#include "geometry/edge.hpp"

namespace karst::detail {

/// The units in one step of `EdgeTag::error`.
constexpr std::int32_t error_quantum(std::int32_t tolerance) { return tolerance / 128 + 1; }

/// Merges slanted edges, in local coordinates, as long as the result lies within `tolerance` of every outline that it
/// has ever replaced. It keeps the topology, the vertices on the chunk's sides, and every axis-aligned edge.
/// A removed edge gets one label on both sides, and the edges do not stay in sweep order.
[[nodiscard]] bool simplify(Array<Edge>& edges, std::int32_t tolerance, std::int32_t size);

}  // namespace karst::detail
