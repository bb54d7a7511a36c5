// Snap rounding inside one chunk, by brute force in vector lanes.
#pragma once

#include <span>

#include "chunk/storage/chunk.hpp"
#include "geometry/boolean/snap_round.hpp"

namespace karst::detail {

/// An edge of either layer, with steps in place of labels. `tag.left` is the change of the ground's label across it,
/// from right to left, and `tag.right` that of the upper layer's, both modulo 256.
using StepEdge = ChunkEdge;

/// Where the edges of an upper layer may meet each other, apart from their ends.
enum class Tangles : std::uint8_t {
  /// Only where one of the two ends on a side: those are the pieces of a valid shape that splitting has moved.
  at_sides,
  anywhere,
};

/// Leads two layers' edges through each other's crossings, so that they meet only at their ends.
class ChunkNoder {
 public:
  explicit ChunkNoder(Allocator* allocator)
      : still(allocator),
        fresh(allocator),
        edges_(allocator),
        columns_(allocator),
        involved_(allocator),
        crossings_(allocator),
        stops_(allocator) {}

  /// The ground's edges do not meet each other.
  [[nodiscard]] bool run(std::span<const ChunkEdge> ground, std::span<const ChunkEdge> upper, std::int32_t size,
                         Tangles tangles);

  Array<StepEdge> still;  ///< The ground's edges that stay as they are, in sweep order.
  Array<StepEdge> fresh;  ///< All other edges, in no order. Some may have the same ends as others.

 private:
  bool load(std::span<const ChunkEdge> ground, std::span<const ChunkEdge> upper);
  template <class Visit>
  void for_each_meeting(Local low, Local high, std::size_t count, Visit&& visit) const;
  bool find_contacts(std::size_t ground_count, std::int32_t size, Tangles tangles);
  void test_pair(std::size_t i, std::size_t j);
  void find_attracted();
  bool reroute(const StepEdge& edge);

  Array<StepEdge> edges_;  ///< The ground's, then the upper layer's.
  /// Each edge's ends and the corners of its box, in columns that are padded to whole vectors.
  Array<Local> columns_;
  const Local* a_ = nullptr;
  const Local* b_ = nullptr;
  const Local* low_ = nullptr;
  const Local* high_ = nullptr;
  Array<bool> involved_;  ///< Whether an edge has a hot pixel that splits or bends it.
  Array<HotPixel> crossings_;
  Array<HotPixel> stops_;
};

}  // namespace karst::detail
