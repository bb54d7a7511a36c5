// A terrain's edges within a small box, for callers that ask many times a tick. `TerrainSolid` finds the same ones, but
// is made for regions of any size and looks at each seam from both sides, which doubles the cost of a small search.
#pragma once

#include <array>

#include "chunk/storage/local_lanes.hpp"
#include "query/terrain_solid.hpp"

namespace karst::detail {

/// Some of a chunk's edges: `first[i]` for each bit i of `bits`.
struct PickedEdges {
  const ChunkEdge* first = nullptr;
  std::uint64_t bits = 0;
  /// Of the chunk.
  Point origin;
};

/// Calls visit(const PickedEdges&) with the edges of a chunk whose bounds meet a box, as the chunk itself does.
template <class L, class Visit>
void pick_edges(const Chunk& chunk, Point origin, std::int32_t size, const Box& box, Visit& visit) {
  const Box within = moved(box, -origin);
  const Local last = to_local(Point{std::min(within.max.x, size), std::min(within.max.y, size)});
  const L low = splat<L>(to_local(Point{std::max(within.min.x, 0), std::max(within.min.y, 0)}));
  const L high = splat<L>(last);
  const std::span<const ChunkEdge> edges = chunk.edges();
  for (std::size_t first = 0; first < edges.size(); first += edges_per_mask) {
    // Edges are sorted by their low-x end, so those that start beyond the box's last column need not be read.
    if (first > 0 && edges[first].a > (last | 0xffffU)) break;
    const std::uint64_t bits = bits_of(std::min(edges_per_mask, edges.size() - first), [&](std::size_t i) {
      const EdgeLanesOf<L> ends = load_edges<L>(edges, first + i);
      return equal32(greater16(min16(ends.a, ends.b), high) | greater16(low, max16(ends.a, ends.b)), splat<L>(0));
    });
    if (bits != 0) visit(PickedEdges{&edges[first], bits, origin});
  }
}

/// Calls visit(const Edge&) for each stretch of a chunk's low side that meets a box, and where the neighbour has
/// another material. Null stands for an empty chunk.
template <class Visit>
void for_each_seam_edge(const Chunk* chunk, const Chunk* neighbour, Side side, Point origin, std::int32_t size,
                        const Box& box, Visit& visit) {
  static constexpr std::array<Run, 1> empty_side{};
  const std::span<const Run> runs = chunk ? chunk->runs(side) : std::span<const Run>(empty_side);
  const std::span<const Run> facing = neighbour ? neighbour->runs(opposite(side)) : std::span<const Run>(empty_side);
  if (same_runs(runs, facing)) return;
  for_each_stretch(runs, facing, size, [&](std::int32_t start, std::int32_t end, MaterialId mine, MaterialId theirs) {
    const Box ends{origin + point_on(side, start, size), origin + point_on(side, end, size)};
    if (mine != theirs && ends.meets(box)) visit(side_edge(side, ends.min, ends.max, mine, theirs));
  });
}

/// Finds each border of any material whose bounds meet a box. Those inside chunks go to on_inner(const PickedEdges&),
/// and the few on seams to on_seam(const Edge&). If the box spans more than a few chunks it does nothing, and says so.
/// `L` is the type of lanes, as `run_in_lanes` gives it.
template <class L, class OnInner, class OnSeam>
[[nodiscard]] bool find_near_edges(const State& state, const Box& box, OnInner&& on_inner, OnSeam&& on_seam) {
  constexpr std::int32_t most_chunks = 4;
  const auto [low, high] = state.chunks_meeting(box);
  if (high.x - low.x >= most_chunks || high.y - low.y >= most_chunks) return false;

  // All chunks are looked up before any is read, so that their cache misses overlap.
  constexpr std::uintptr_t usual_lines = 8;
  std::array<const Chunk*, most_chunks * most_chunks> chunks;
  const Chunk** next = chunks.data();
  for (ChunkId id = low; id.y <= high.y; ++id.y) {
    for (id.x = low.x; id.x <= high.x; ++id.x, ++next) {
      *next = state.tree.slot(id).chunk;
      if (*next) prefetch(*next, usual_lines);
    }
  }

  // A box that touches a seam meets the chunks on both sides, so each seam that matters lies between two of these.
  const std::int32_t size = state.chunk_size();
  const std::ptrdiff_t row = high.x - low.x + 1;
  next = chunks.data();
  for (ChunkId id = low; id.y <= high.y; ++id.y) {
    for (id.x = low.x; id.x <= high.x; ++id.x, ++next) {
      const Point origin{id.x * size, id.y * size};
      if (*next) pick_edges<L>(**next, origin, size, box, on_inner);
      if (id.x > low.x) for_each_seam_edge(*next, next[-1], low_x, origin, size, box, on_seam);
      if (id.y > low.y) for_each_seam_edge(*next, next[-row], low_y, origin, size, box, on_seam);
    }
  }
  return true;
}

}  // namespace karst::detail
