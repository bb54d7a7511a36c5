// Replaces a few of a chunk's edges and keeps the sweep order, by counting in vector lanes instead of sorting.
#pragma once

#include <array>

#include "chunk/overlay/edge_columns.hpp"

namespace karst::detail {

class Splice {
 public:
  static constexpr std::size_t most_old = 512;
  static constexpr std::size_t most_fresh = 192;
  using OldColumns = EdgeColumns<most_old>;

  /// Leaves out one of the old edges.
  void drop(std::size_t index) {
    dropped_[index / 64] |= std::uint64_t{1} << (index % 64);
    ++dropped_count_;
  }

  /// Adds a fresh edge if it has a length and parts two labels. `left` and `right` are as seen from `from`, and
  /// `history` is a packed tag with only the wear and the error. There must be room for it either way.
  void add(Local from, Local to, std::uint32_t left, std::uint32_t right, std::uint32_t history) {
    // Which end is the lesser is a coin toss, so there is no branch. `flip` is all ones if the edge must be turned
    // round, and xor with the difference of two values exchanges them.
    const std::uint32_t flip = from > to ? ~0U : 0U;
    const std::uint32_t swap_ends = (from ^ to) & flip;
    // The product copies the difference into both label bytes of the packed tag.
    const std::uint32_t swap_labels = (left ^ right) * 0x101U & flip;
    starts_[count_] = from ^ swap_ends;
    ends_[count_] = to ^ swap_ends;
    tags_[count_] = history | ((left | right << 8U) ^ swap_labels);
    // The edge is always written, and is kept only by being counted.
    count_ += static_cast<std::size_t>((from != to) & (left != right));
  }

  [[nodiscard]] std::size_t room() const { return most_fresh - count_; }
  [[nodiscard]] bool changes_nothing() const { return count_ == 0 && dropped_count_ == 0; }

  struct Outcome {
    std::size_t count;
    bool has_straight_vertex;  ///< Whether two fresh edges follow each other in a line.
  };
  /// Writes the old edges that stay and the fresh ones, in sweep order. `columns` holds the old edges too.
  Outcome write(std::span<const ChunkEdge> old, const OldColumns& columns, ChunkEdge* out);
  /// Writes the dropped edges, and then the fresh ones.
  EdgeDifference write_difference(std::span<const ChunkEdge> old, ChunkEdge* out) const;

 private:
  using Column = std::array<std::uint32_t, most_fresh + lane_count>;

  alignas(16) Column starts_;
  alignas(16) Column ends_;
  alignas(16) Column tags_;
  std::size_t count_ = 0;
  std::size_t dropped_count_ = 0;
  std::array<std::uint64_t, most_old / 64> dropped_{};  ///< A bit for each old edge.
};

}  // namespace karst::detail
