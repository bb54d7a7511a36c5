// Which of a chunk's sides have other runs than some other chunk, found with hardly a branch.
#pragma once

#include <cstring>

#include "chunk/storage/chunk.hpp"
#include "core/lanes.hpp"

namespace karst::detail {

/// Whether two sides of chunks have different runs.
inline bool runs_differ(std::span<const Run> a, std::span<const Run> b) {
  // Most sides have at most four runs, which one vector holds. It ends with the last run, since a chunk's memory may
  // end there too. The lanes before the first run hold other bytes of the chunk, and are shifted out.
  const auto last_four = [](std::span<const Run> runs) {
    Lanes lanes;
    std::memcpy(&lanes.v, reinterpret_cast<const char*>(runs.data() + runs.size()) - sizeof(Lanes), sizeof(Lanes));
    return lanes;
  };
  if (a.size() > lane_count) return a.size() != b.size() || std::memcmp(a.data(), b.data(), a.size_bytes()) != 0;
  const unsigned unequal = sign_bits(equal32(last_four(a), last_four(b))) ^ 15U;
  return ((a.size() ^ b.size()) | unequal >> (lane_count - a.size())) != 0;
}

/// A bit for each side whose runs are not those that other_runs(side) gives.
template <class OtherRuns>
unsigned sides_unlike(const Chunk& chunk, OtherRuns&& other_runs) {
  unsigned unlike = 0;
  for (const Side side : all_sides) unlike |= (runs_differ(chunk.runs(side), other_runs(side)) ? 1U : 0U) << side;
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
