// The connected parts of the ground within one chunk.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "chunk/storage/chunk.hpp"
#include "core/disjoint_sets.hpp"
#include "geometry/sweep.hpp"

namespace karst::detail {

/// Whether an edge has empty space on one side.
constexpr bool on_outline(EdgeTag tag) { return tag.left == no_material || tag.right == no_material; }

/// Scratch memory, and the answer for the last chunk. The parts' numbers depend on the chunk alone.
class ChunkParts {
 public:
  explicit ChunkParts(Allocator* allocator)
      : edges_(allocator),
        parts_(allocator),
        links_(allocator),
        starts_(allocator),
        outer_rings_(allocator),
        sorted_(allocator),
        sets_(allocator),
        sweep_(allocator) {}

  [[nodiscard]] bool label(const Chunk& chunk, std::int32_t size);

  /// The chunk as a closed subdivision, in local coordinates: its inner edges in sweep order, and then the solid runs
  /// of each side in turn.
  [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
  /// Where the runs of a side start in `edges()`. They end where those of the next start.
  [[nodiscard]] std::uint32_t first_run(int side) const { return first_runs_[static_cast<std::size_t>(side)]; }
  /// The part beside an edge. Ground on both sides of an edge is one part.
  [[nodiscard]] std::uint32_t part_of(std::size_t edge) const { return parts_[edge]; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

 private:
  /// An edge of the outline, with the solid on its left.
  struct Link {
    Local from;
    Local to;
    std::uint32_t next = 0;
  };
  struct OuterRing {
    std::int64_t twice_area;
    bool around_hole;
  };
  struct NumberedEdge : Edge {
    std::uint32_t number;
  };

  [[nodiscard]] bool list_edges(const Chunk& chunk, std::int32_t size);
  [[nodiscard]] bool has_one_first_corner() const;
  [[nodiscard]] bool label_by_rings();
  [[nodiscard]] bool index_outline(bool& has_inner_borders);
  [[nodiscard]] std::uint32_t& start_entry(Local from);
  [[nodiscard]] std::uint32_t part_around(Point corner_of_hole);
  [[nodiscard]] bool label_by_sweep();

  Array<Edge> edges_;
  std::array<std::uint32_t, 5> first_runs_{};
  Array<std::uint32_t> parts_;
  std::uint32_t count_ = 0;

  Array<Link> links_;            ///< By edge.
  Array<std::uint32_t> starts_;  ///< The edges of the outline by where they start, with open addressing.
  int start_bits_ = 0;
  Array<OuterRing> outer_rings_;  ///< By part.

  Array<NumberedEdge> sorted_;
  DisjointSets sets_;
  Sweep sweep_;
};

}  // namespace karst::detail
