// Which ground in a chunk overlaps an anchor shape or shares a length of outline with it. Exact: nothing is rounded.
#pragma once

#include <cstdint>
#include <span>

#include "islands/chunk_parts.hpp"
#include "karst/shape.hpp"

namespace karst::detail {

class AnchorContact {
 public:
  explicit AnchorContact(Allocator* allocator) : outline_(allocator), inside_(allocator) {}

  enum class Cover : std::uint8_t { none, partial, whole };

  /// Turns to one anchor and the square of one chunk.
  [[nodiscard]] bool focus(const Shape& anchor, const Box& square);
  /// Takes one part of another version of the chunk as the anchor.
  [[nodiscard]] bool focus(const ChunkParts& parts, std::uint32_t part, std::int32_t size);
  /// `partial` where the anchor's outline may meet the square.
  [[nodiscard]] Cover cover() const { return cover_; }
  /// Sets the flag of each part that touches the anchor.
  [[nodiscard]] bool mark(const ChunkParts& parts, std::span<std::uint8_t> touching);

 private:
  struct Segment {
    Point a;
    Point b;
  };

  [[nodiscard]] bool anchor_holds(Point p, Point direction) const;
  [[nodiscard]] bool reaches_anchor(const Edge& edge) const;
  void mark_part_holding(const ChunkParts& parts, Point p, Point direction, std::span<std::uint8_t> touching);

  /// In the chunk's coordinates, the anchor's edges that meet its row. The first `near_` may meet the square.
  Array<Segment> outline_;
  std::size_t near_ = 0;
  Box bounds_;  ///< Of the whole anchor.
  Box square_;
  Cover cover_ = Cover::none;
  Array<std::uint8_t> inside_;
};

}  // namespace karst::detail
