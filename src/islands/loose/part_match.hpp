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

  /// `reach` is in the chunk's coordinates. Unless ground may have been added, each new part lies within one old one,
  /// so an old part need not be looked for among the new.
  [[nodiscard]] bool match(const ChunkParts& before, const ChunkParts& after, std::int32_t size, const Box& reach,
                           bool may_add);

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
  [[nodiscard]] bool match_by_overlap(const ChunkParts& own, const ChunkParts& other, bool own_is_before,
                                      std::int32_t size);

  bool has_one_source_ = false;
  AnchorContact contact_;
  Array<std::uint8_t> touching_;
};

}  // namespace karst::detail
