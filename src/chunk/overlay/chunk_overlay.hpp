// The overlay of any two layers of a chunk, by brute force in vector lanes. It takes what the cut of brush_cut.hpp
// declines, and lays indestructible ground over the rest. It hands very large tasks on to the general kernel.
//
// The noder leads the edges through their crossings. They are then sorted, and those that coincide are summed. The
// labels on both sides of each follow from the steps of all that pass below it, and it is kept if they differ.
#pragma once

#include "chunk/overlay/chunk_noder.hpp"
#include "chunk/overlay/rule.hpp"

namespace karst::detail {

/// Keeps its memory from one run to the next.
class ChunkOverlay {
 public:
  explicit ChunkOverlay(Allocator* allocator)
      : noder_(allocator),
        words_(allocator),
        sorted_(allocator),
        edges_(allocator),
        passing_(allocator),
        out_(allocator),
        plain_(allocator) {}

  /// The layer whose faces have the labels that the rule gives, valid until the next call. `upper` is a layer or a
  /// split brush, and its edges may come in any order.
  Result<Layer> run(Layer ground, Layer upper, Rule rule, std::int32_t size, Tangles tangles = Tangles::at_sides);

 private:
  /// An edge that the labelling sweep has not left behind.
  struct Passing {
    Local b;
    std::uint32_t normal;
    std::uint32_t threshold;  ///< A point is on or above its line if `dot16(point, normal)` is more than this.
    std::uint32_t change;
  };

  bool sort_fresh();
  bool merge();
  bool sum_changes_below();
  MaterialId label(MaterialId ground_base, std::uint8_t upper_base, Rule rule, std::int32_t size);
  bool has_straight_vertex();
  bool join();

  ChunkNoder noder_;
  Array<std::uint32_t> words_;  ///< Each step's scratch.
  Array<StepEdge> sorted_;
  Array<StepEdge> edges_;
  Array<Passing> passing_;
  Array<ChunkEdge> out_;
  Array<Edge> plain_;
};

}  // namespace karst::detail
