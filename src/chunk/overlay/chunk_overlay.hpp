// The overlay of two layers of a chunk: the step that every edit spends its time in.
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
        fragments_(allocator),
        passing_(allocator),
        out_(allocator),
        plain_(allocator) {}

  /// The layer whose faces have the labels that the rule gives, valid until the next call. `upper` is a layer or a
  /// split brush, and its edges may come in any order.
  Result<Layer> run(Layer ground, Layer upper, Rule rule, std::int32_t size);
  /// The same for a span of a convex brush, and mostly much faster. If nothing changes, it may give the ground's own
  /// layer.
  Result<Layer> run_convex(const Chunk& ground, Layer brush, const MaterialMap& map, std::int32_t size);

 private:
  /// An edge that the labelling sweep has not left behind.
  struct Passing {
    Local b;
    std::uint32_t normal;
    std::uint32_t threshold;
    std::uint32_t change;
  };

  bool sort_fresh();
  bool merge();
  bool sum_changes_below();
  MaterialId label(MaterialId ground_base, std::uint8_t upper_base, Rule rule, std::int32_t size);
  bool join();

  ChunkNoder noder_;
  Array<std::uint32_t> words_;  ///< Each step's scratch.
  Array<Fragment> sorted_;
  Array<Fragment> fragments_;
  Array<Passing> passing_;
  Array<ChunkEdge> out_;
  Array<Edge> plain_;
};

}  // namespace karst::detail
