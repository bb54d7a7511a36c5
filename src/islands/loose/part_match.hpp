// Which parts of a chunk come from which parts of its earlier version, and which of either a change touched.
#pragma once

#include "islands/anchor_contact.hpp"

namespace karst::detail {

/// Scratch memory, and the answer for the last chunk.
class PartMatch {
 public:
  /// Two parts, by their numbers in the chunk, that share ground.
  struct Pair {
    std::uint32_t before;
    std::uint32_t after;
  };
  struct Fate {
    bool paired = false;
    /// Whether it has an edge within reach that the other version lacks. Of parts that pairs link, it may be
    /// set in only one.
    bool touched = false;
  };

  explicit PartMatch(Allocator* allocator)
      : pairs(allocator), before_fates(allocator), after_fates(allocator), contact_(allocator), touching_(allocator) {}

  /// Pairs the parts that keep an edge or a stretch of a side, which nearly all do. It keeps references to both
  /// versions. `reach` is in the chunk's coordinates. Unless ground may have been added, each new part lies within one
  /// old one, so an old part need not be looked for among the new.
  [[nodiscard]] bool start(const ChunkParts& before, const ChunkParts& after, std::int32_t size, const Box& reach,
                           bool may_add);
  /// Whether no other part is left to be looked for.
  [[nodiscard]] bool finished() const { return next_ == end_; }
  /// Pairs the next of those with all that it overlaps. That takes a pass over the edges of both versions, and in a
  /// crowded chunk several calls.
  [[nodiscard]] bool pair_next();
  /// The same for one new part, out of turn, if it has no pair yet. Repeat the call for as long as it `is_pairing`.
  [[nodiscard]] bool pair_new_part(std::uint32_t part) {
    return after_fates[part].paired || pair_by_overlap(part, false);
  }
  [[nodiscard]] bool is_pairing() const { return !contact_.finished(); }
  /// The work of all calls so far.
  [[nodiscard]] std::int64_t steps() const { return steps_ + contact_.steps(); }

  /// Some may be listed twice.
  Array<Pair> pairs;
  Array<Fate> before_fates;
  Array<Fate> after_fates;

 private:
  struct Stretch {
    const ChunkParts& parts;
    std::uint32_t next;
    std::uint32_t end;

    [[nodiscard]] bool done() const { return next == end; }
    [[nodiscard]] const ChunkEdge& edge() const { return parts.edges()[next]; }
    [[nodiscard]] std::uint32_t part() const { return parts.part_of(next); }
  };

  [[nodiscard]] bool is_settled() const { return has_one_source_ && before_fates[0].touched; }
  [[nodiscard]] bool pair(std::uint32_t before, std::uint32_t after);
  [[nodiscard]] bool match_edges(Stretch before, Stretch after, const Box& reach);
  [[nodiscard]] bool match_runs(Stretch before, Stretch after);
  [[nodiscard]] bool pair_by_overlap(std::uint32_t part, bool is_old);
  void skip_paired();

  const ChunkParts* before_ = nullptr;
  const ChunkParts* after_ = nullptr;
  std::int32_t size_ = 0;
  /// The parts that are still to be looked for, counting through the new ones and then the old.
  std::uint32_t next_ = 0;
  std::uint32_t end_ = 0;
  std::int64_t steps_ = 0;
  bool has_one_source_ = false;
  AnchorContact contact_;
  Array<std::uint8_t> touching_;
};

}  // namespace karst::detail
