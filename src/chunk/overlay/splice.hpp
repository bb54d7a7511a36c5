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
    starts_[count_] = from;
    ends_[count_] = to;
    tags_[count_] = history | left | right << 8U;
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
  /// After `write`, writes the dropped edges, and then the fresh ones.
  EdgeDifference write_difference(std::span<const ChunkEdge> old, ChunkEdge* out) const;

 private:
  using Column = std::array<std::uint32_t, most_fresh + lane_count>;

  /// Turns each fresh edge to start at its lesser end, and gives the normals.
  void turn_forwards(Column& normals);

  alignas(16) Column starts_;
  alignas(16) Column ends_;
  alignas(16) Column tags_;
  std::size_t count_ = 0;
  std::size_t dropped_count_ = 0;
  std::array<std::uint64_t, most_old / 64> dropped_{};  ///< A bit for each old edge.
};

}  // namespace karst::detail
