// Replaces a few of a chunk's edges and keeps the sweep order, by counting in vector lanes instead of sorting.
#pragma once

#include <array>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

/// Up to `Most` edges in columns, with room for a vector of padding. Nothing is initialised.
template <std::size_t Most>
struct EdgeColumns {
  using Column = std::array<std::uint32_t, Most + lane_count>;

  alignas(16) Column a;
  alignas(16) Column b;
  alignas(16) Column normal;  ///< `normal_of(a, b)`.
};

class Splice {
 public:
  static constexpr std::size_t most_old = 256;
  static constexpr std::size_t most_fresh = 192;

  /// Drops the old edges from `first`, a multiple of 64, whose bits are set.
  void drop(std::size_t first, std::uint64_t edges) { dropped_[first / 64] |= edges; }

  /// Adds an edge if it has a length and parts two labels. `left` and `right` are as seen from `from`, and
  /// `history` is wear << 16 | error << 24. There must be room for it either way.
  void add(Local from, Local to, std::uint32_t left, std::uint32_t right, std::uint32_t history) {
    const std::uint32_t flip = from > to ? ~0U : 0U;
    const std::uint32_t ends = (from ^ to) & flip;
    fresh_.a[count_] = from ^ ends;
    fresh_.b[count_] = to ^ ends;
    tags_[count_] = history | ((left | right << 8U) ^ ((left ^ right) * 0x101U & flip));
    count_ += static_cast<std::size_t>((from != to) & (left != right));
  }

  [[nodiscard]] std::size_t room() const { return most_fresh - count_; }
  [[nodiscard]] bool changes_nothing() const {
    return (count_ | dropped_[0] | dropped_[1] | dropped_[2] | dropped_[3]) == 0;
  }

  struct Outcome {
    std::size_t count;
    bool has_straight_vertex;  ///< Whether two fresh edges follow each other in a line.
  };
  /// Writes the edges that stay and the fresh ones. `starts` and `normals` are columns of the old edges, padded.
  Outcome write(std::span<const ChunkEdge> old, const Local* starts, const std::uint32_t* normals, ChunkEdge* out);

 private:
  EdgeColumns<most_fresh> fresh_;
  std::array<std::uint32_t, most_fresh + 1> tags_;
  std::size_t count_ = 0;
  std::array<std::uint64_t, most_old / 64> dropped_{};
};

}  // namespace karst::detail
