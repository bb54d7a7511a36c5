// Which ground in a chunk overlaps an anchor shape or shares a length of outline with it. Exact: nothing is rounded.
#pragma once

#include <cstdint>
#include <span>

#include "islands/chunk_parts.hpp"
#include "karst/shape.hpp"

namespace karst::detail {

class AnchorContact {
 public:
  explicit AnchorContact(Allocator* allocator)
      : near_(allocator),
        batches_(allocator),
        far_(allocator),
        open_edges_(allocator),
        batch_edges_(allocator),
        inside_(allocator) {}

  enum class Cover : std::uint8_t { none, partial, whole };

  /// Turns to one anchor and the square of one chunk.
  [[nodiscard]] bool focus(const Shape& anchor, const Box& square);
  /// Takes one part of another version of the chunk as the anchor.
  [[nodiscard]] bool focus(const ChunkParts& parts, std::uint32_t part, std::int32_t size);
  /// `partial` where the anchor's outline may meet the square.
  [[nodiscard]] Cover cover() const { return cover_; }
  /// After each `focus`, call this until it has `finished`. It sets the flag of each part that touches the anchor.
  /// Parts that have theirs already cost little.
  [[nodiscard]] bool mark_more(const ChunkParts& parts, std::span<std::uint8_t> touching);
  [[nodiscard]] bool finished() const { return stage_ == Stage::finished; }
  /// The work of all calls so far.
  [[nodiscard]] std::int64_t steps() const { return tests_ / tests_per_step; }

 private:
  /// A part touches the anchor if one of its edges reaches that, or if it holds one of the anchor's corners.
  enum class Stage : std::uint8_t { edges, corners, finished };

  struct Segment {
    Point a;
    Point b;
  };

  void start();
  [[nodiscard]] bool add_near(Point a, Point b);
  [[nodiscard]] bool add_far(Point a, Point b);
  [[nodiscard]] std::span<const Segment> batch(std::size_t index) const;
  void count_tests(std::size_t tests) { tests_ += static_cast<std::int64_t>(tests); }

  [[nodiscard]] bool anchor_holds(Point p, Point direction);
  [[nodiscard]] bool reaches_anchor(const Edge& edge);
  /// These stop once `tests_` is beyond a limit.
  [[nodiscard]] bool mark_by_edges(const ChunkParts& parts, std::span<std::uint8_t> touching, std::int64_t limit);
  void mark_by_corners(const ChunkParts& parts, std::span<std::uint8_t> touching, std::int64_t limit);
  void mark_part_holding(const ChunkParts& parts, Point p, Point direction, std::span<std::uint8_t> touching);

  /// In the chunk's coordinates, the anchor's edges that may meet the square, and the bounds of each batch of them.
  Array<Segment> near_;
  Array<Box> batches_;
  /// What a ray from the square towards +x crosses as often as it does the other edges, give or take an even number.
  Array<Segment> far_;
  Box bounds_;  ///< Of the whole anchor.
  Box square_;
  Cover cover_ = Cover::none;
  Stage stage_ = Stage::finished;
  /// The edge of the chunk, or of `near_`, that the stage takes next.
  std::uint32_t next_ = 0;
  /// Of the parts that have no flag yet, the edges that a ray from the anchor may cross, and those from one batch.
  Array<std::uint32_t> open_edges_;
  Array<std::uint32_t> batch_edges_;
  Array<std::uint8_t> inside_;
  std::int64_t tests_ = 0;
};

}  // namespace karst::detail
