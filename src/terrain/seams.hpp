// Which of a chunk's sides have other runs than some other chunk, found with hardly a branch.
#pragma once

#include <algorithm>
#include <bit>

#include "chunk/storage/chunk.hpp"

namespace karst::detail {

/// A bit for each side whose runs are not those that other_runs(side) gives.
template <class OtherRuns>
unsigned sides_unlike(const Chunk& chunk, OtherRuns&& other_runs) {
  unsigned unlike = 0;
  for_each_side([&](auto side) {
    const std::span<const Run> mine = chunk.runs(side);
    const std::span<const Run> theirs = other_runs(side);
    const std::size_t last = std::min(mine.size(), theirs.size()) - 1;
    const auto difference = [&](std::size_t i) {
      return std::bit_cast<std::uint32_t>(mine[i]) ^ std::bit_cast<std::uint32_t>(theirs[i]);
    };
    // Most sides have at most three runs, which this covers without a branch.
    std::size_t differs = (mine.size() ^ theirs.size()) | difference(0) | difference(last / 2) | difference(last);
    for (std::size_t i = 1; last > 2 && i < last; ++i) differs |= difference(i);
    unlike |= (differs != 0 ? 1U : 0U) << side();
  });
  return unlike;
}

/// A bit for each side whose runs differ between two states of a chunk.
inline unsigned changed_sides(const Chunk& before, const Chunk& after) {
  return sides_unlike(before, [&](Side side) { return after.runs(side); });
}

/// A bit for each side whose runs differ from those that face it across the seam.
inline unsigned uneven_seams(const Chunk& chunk, const std::array<const Chunk*, 4>& beside) {
  return sides_unlike(chunk, [&](Side side) { return beside[side]->runs(opposite(side)); });
}

}  // namespace karst::detail
