// The whole edges near the places where characters have been, kept until the ground there changes.
//
// They are kept by *cell*. Cells overlap, and come in all sizes, so any box lies within one that is not much
// larger. Which cell that is depends only on the box, and its edges only on the ground, so the cache changes no result.
#pragma once

#include <array>
#include <bit>

#include "chunk/storage/local_lanes.hpp"
#include "mover/straight/whole_edges.hpp"

namespace karst::detail {

class WholeEdgeCache {
 public:
  explicit WholeEdgeCache(Allocator* allocator)
      : straightener_(allocator), cells_(allocator), edges_(allocator), bounds_(allocator), reads_(allocator) {}

  /// Calls visit(const WholeEdge* first, std::uint64_t bits) with the whole edges that meet a box in the terrain's
  /// frame, and some near it: `first[i]` for each bit i. Says whether there was memory.
  template <class Visit>
  [[nodiscard]] bool pick_edges(const TerrainView& terrain, const Box& box, Visit&& visit) {
    const Box within = common(box, world_box);
    if (within.empty()) return true;
    const Cell* const cell = cell_around(terrain, within);
    if (!cell) return false;
    const Lanes low = splat(cell->coarse(within.min));
    const Lanes high = splat(cell->coarse(within.max));
    const std::size_t end = cell->first_edge + cell->edge_count;
    for (std::size_t first = cell->first_edge; first < end; first += edges_per_mask) {
      const Bounds* four = &bounds_[first / lane_count];
      const std::uint64_t bits = bits_of(std::min(edges_per_mask, end - first), [&](std::size_t) {
        const Bounds& next = *four++;
        return equal32(greater16(load(next.min.data()), high) | greater16(low, load(next.max.data())), splat(0));
      });
      if (bits != 0) visit(&edges_[first], bits);
    }
    return true;
  }

 private:
  struct Cell {
    /// These two name it. The terrain is null in a free place of the table, and may since have been destroyed.
    const TerrainView* terrain = nullptr;
    Box box;
    /// Hashes of the whole terrain when the cell was last found right, and of the ground that it depends on.
    std::uint64_t terrain_hash = 0;
    std::uint64_t read_hash = 0;
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
    std::uint32_t first_read = 0;
    std::uint32_t read_count = 0;
    int coarse_shift = 0;

    /// A point of its box, in steps so long that each coordinate fits 15 bits.
    [[nodiscard]] Local coarse(Point p) const {
      return to_local(Point{(p.x - box.min.x) >> coarse_shift, (p.y - box.min.y) >> coarse_shift});
    }
  };
  /// Of four edges, as `Cell::coarse` gives them.
  struct Bounds {
    std::array<Local, lane_count> min;
    std::array<Local, lane_count> max;
  };

  /// Up to date. Null when memory runs out.
  const Cell* cell_around(const TerrainView& terrain, const Box& box);
  /// The cell's place in the table, or the free one that it would take.
  Cell& place_of(const TerrainView* terrain, const Box& box);
  [[nodiscard]] std::uint64_t hash_of_reads(const Cell& cell) const;
  const Cell* fill_cell(const TerrainView& terrain, const Box& box);
  bool make_room();
  bool append_bounds(const Cell& cell);

  Straightener straightener_;
  /// A hash table with linear probing, at most half full. Its size is a power of two.
  Array<Cell> cells_;
  std::size_t cell_count_ = 0;
  /// Each cell's edges begin at a multiple of four. Those of a cell that has been filled again stay, as waste.
  Array<WholeEdge> edges_;
  Array<Bounds> bounds_;
  /// The `Straightener::further_reads` of each cell.
  Array<ChunkId> reads_;
  std::size_t waste_ = 0;
};

}  // namespace karst::detail
