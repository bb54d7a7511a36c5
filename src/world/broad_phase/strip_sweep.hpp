// All pairs of boxes that meet, by sweep and prune along x within horizontal strips. Boxes are ranked by height, and
// each rank has strips to suit it, in which its own boxes meet each other and those of all lower ranks.
#pragma once

#include <span>

#include "query/spatial/box_lanes.hpp"
#include "world/broad_phase/index_pairs.hpp"
#include "world/broad_phase/proxy.hpp"

namespace karst::detail {

/// Within `world_box`, or empty.
struct SweptBox {
  Box box;
  CollisionFilter filter;
};

/// Keeps its memory from one run to the next.
class StripSweep {
 public:
  explicit StripSweep(Allocator* allocator) : keys_(allocator), spare_(allocator), own_(allocator), lower_(allocator) {}

  /// Appends, once each and in no order, the pairs that interact and meet. There are at most 2^25 boxes.
  [[nodiscard]] bool find_pairs(std::span<const SweptBox> boxes, Array<IndexPair>& pairs);

 private:
  struct Rank;

  /// A box in one of its strips.
  struct Entry {
    Box box;
    CollisionFilter filter;
    std::uint64_t key = UINT64_MAX;
  };

  [[nodiscard]] static bool test_all(std::span<const SweptBox> boxes, const Rank& rank, Array<IndexPair>& pairs);
  [[nodiscard]] bool make_keys(std::span<const SweptBox> boxes, const Rank& rank);
  [[nodiscard]] bool gather_entries(std::span<const SweptBox> boxes, const Rank& rank);
  [[nodiscard]] bool sweep(const Rank& rank, Array<IndexPair>& pairs) const;

  /// From the top: the strip, the column of the low x, whether the box starts in that strip, and its index.
  Array<std::uint64_t> keys_;
  Array<std::uint64_t> spare_;
  /// The rank's own boxes and the lower ones, in the order of their keys. Each list ends in a default entry.
  Array<Entry> own_;
  Array<Entry> lower_;
};

}  // namespace karst::detail
