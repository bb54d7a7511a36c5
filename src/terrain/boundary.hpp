// The true outline near a chunk: its inner edges, and the stretches of its sides where the neighbour differs.
#pragma once

#include <algorithm>
#include <span>

#include "terrain/state.hpp"

namespace karst::detail {

inline bool same_runs(std::span<const Run> a, std::span<const Run> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

/// Calls visit(start, end, mine, theirs) for each stretch of a seam, split wherever either side starts a run.
template <class Visit>
void for_each_stretch(std::span<const Run> mine, std::span<const Run> theirs, std::int32_t size, Visit&& visit) {
  std::size_t i = 0;
  std::size_t j = 0;
  for (std::int32_t start = 0; start < size;) {
    const std::int32_t my_end = i + 1 < mine.size() ? mine[i + 1].start : size;
    const std::int32_t their_end = j + 1 < theirs.size() ? theirs[j + 1].start : size;
    const std::int32_t end = std::min(my_end, their_end);
    visit(start, end, static_cast<MaterialId>(mine[i].material), static_cast<MaterialId>(theirs[j].material));
    i += my_end == end ? 1 : 0;
    j += their_end == end ? 1 : 0;
    start = end;
  }
}

/// Calls visit(const Edge&), in world coordinates, for each edge of the terrain's subdivision that the chunk owns.
/// A seam edge belongs to the side with the greater material id, so every edge has one owner, which holds ground,
/// and all owners together give a valid subdivision.
template <class Visit>
void for_each_boundary_edge(const State& state, ChunkId id, const Chunk& chunk, Visit&& visit) {
  const Point origin = state.origin(id);
  const std::int32_t size = state.chunk_size();
  for (const ChunkEdge& edge : chunk.edges()) visit(edge.at(origin));
  for (const Side side : all_sides) {
    const std::span<const Run> runs = chunk.runs(side);
    if (runs.size() == 1 && runs[0].material == no_material) continue;
    const std::span<const Run> facing = state.tree.find(neighbour(id, side)).runs(opposite(side));
    for_each_stretch(runs, facing, size, [&](std::int32_t start, std::int32_t end, MaterialId mine, MaterialId theirs) {
      if (mine <= theirs) return;
      visit(side_edge(side, origin + point_on(side, start, size), origin + point_on(side, end, size), mine, theirs));
    });
  }
}

/// The material at a world point; on the outline, the one just past it (see the chunk's `material_at`).
inline MaterialId material_at(const State& state, Point p) {
  const ChunkId id = state.chunk_at(p);
  return material_at(state.tree.find(id), p - state.origin(id));
}

}  // namespace karst::detail
