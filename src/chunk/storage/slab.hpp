// Finds the *slab*: the stretch of a chunk's sorted edges that an edit within a small window has to read.
#pragma once

#include <optional>

#include "chunk/storage/local_lanes.hpp"
#include "geometry/shapes/box_margin.hpp"

namespace karst::detail {

/// A box in a chunk, grown by a margin and kept to the coordinates that a `Local` can hold.
struct LocalWindow {
  LocalWindow(const Box& box, std::int32_t margin)
      : low(to_local(Point{std::max(box.min.x - margin, 0), std::max(box.min.y - margin, 0)})),
        high(to_local(box.max + Point{margin, margin})) {}

  /// All ones for each edge whose box meets it.
  template <class L>
  [[nodiscard]] L meets(const L& a, const L& b) const {
    return equal32(greater16(min16(a, b), splat<L>(high)) | greater16(splat<L>(low), max16(a, b)), splat<L>(0));
  }

  Local low;
  Local high;
};

/// The slab holds each edge that meets the window, and each vertex that bending such an edge could disturb. It is the
/// same for all widths of lanes, since its size can decide how a chunk is cut.
template <class L>
std::span<const ChunkEdge> find_slab(std::span<const ChunkEdge> edges, const LocalWindow& window) {
  // A `Local` has x in its high half. With the y half all zeros or all ones, comparing whole words compares x alone.
  const auto starts_by = [&](std::size_t i, Local limit) {
    return i < edges.size() && edges[i].a <= (limit | 0xffffU);
  };

  // An edge that meets the window may bend along its whole length, so the range of x widens to both its ends.
  L lows = splat<L>(window.low);
  L highs = splat<L>(window.high);
  std::size_t end = 0;
  for (; starts_by(end, window.high); end += width_of<L>) {
    const EdgeLanesOf<L> some = load_edges<L>(edges, end);
    const L meets = window.meets(some.a, some.b);
    lows = min16(lows, some.a | and_not(splat<L>(nowhere), meets));
    highs = max16(highs, some.b & meets);
  }
  end = (end + most_lanes - 1) / most_lanes * most_lanes;
  for (const Local high = max16_of(highs); starts_by(end, high);) end += most_lanes;
  edges = edges.first(std::min(end, edges.size()));

  const L short_of_low = splat<L>((min16_of(lows) & 0xffff0000U) - 1);
  for (std::size_t first = 0; first < edges.size(); first += width_of<L>) {
    const unsigned reaching = sign_bits(greater32(load_edges<L>(edges, first).b, short_of_low));
    if (reaching != 0) return edges.subspan(first + std::countr_zero(reaching));  // Padding reaches it too.
  }
  return edges.last(0);
}

/// A slab spans the whole height of its chunk. This copies only those of its edges that an edit within the window has
/// to read, in order. It gives nothing if they do not fit.
inline std::optional<std::span<const ChunkEdge>> pick_from_slab(std::span<const ChunkEdge> slab,
                                                                const LocalWindow& window, std::span<ChunkEdge> out) {
  const auto box_of_edge = [](const ChunkEdge& edge) { return box_of(to_point(edge.a), to_point(edge.b)); };
  const Box brush{to_point(window.low), to_point(window.high)};
  Box reach = brush;
  for (const ChunkEdge& edge : slab) {
    if (!brush.meets(box_of_edge(edge))) continue;
    reach.include(to_point(edge.a));
    reach.include(to_point(edge.b));
  }
  std::size_t count = 0;
  for (const ChunkEdge& edge : slab) {
    if (!reach.meets(box_of_edge(edge))) continue;
    if (count == out.size()) return std::nullopt;
    out[count++] = edge;
  }
  return out.first(count);
}

}  // namespace karst::detail
