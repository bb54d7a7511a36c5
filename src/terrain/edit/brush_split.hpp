// Cuts a brush at the grid lines, once for all chunks, so that both sides of a seam round it alike.
#pragma once

#include "chunk/storage/chunk.hpp"

namespace karst::detail {

/// Chunks side by side in one row that the brush treats alike: one that its outline enters, or some that it covers.
/// The brush in them is a layer whose labels are winding numbers, modulo 256; only each edge's left less its right
/// counts.
struct BrushSpan {
  ChunkId first;
  std::int32_t count = 0;
  Layer brush;
};

class BrushSplitter {
 public:
  explicit BrushSplitter(Allocator* allocator)
      : pieces_(allocator), grouped_(allocator), visits_(allocator), spans_(allocator) {}

  /// The spans in the order of their chunks, valid until the next call. Fails with `too_large` or `out_of_memory`.
  Result<std::span<const BrushSpan>> split(const Shape& shape, int shift, std::int32_t most_chunks);

 private:
  /// Pieces that follow each other in one chunk.
  struct Visit {
    std::int64_t chunk;  ///< A key that orders as ids do.
    std::uint32_t first;
    std::uint32_t end;
    std::uint32_t winding = 0;  ///< What they add on the way along the low-y side.
  };

  void split_ring(std::span<const Point> ring);
  const Point* split_short_edges(Point from, const Point* to, const Point* end);
  void split_edge(Point from, Point to);
  void add_piece(Point from, Point to);
  /// Makes the last visit one to that chunk.
  void enter(Point chunk);
  Status refuse_early(const Shape& shape, std::int32_t most_chunks);
  void close_first_visit();
  Status group(std::int32_t most_chunks);

  int shift_ = 0;
  std::uint32_t piece_count_ = 0;
  Array<ChunkEdge> pieces_;
  Array<ChunkEdge> grouped_;
  Array<Visit> visits_;
  Array<BrushSpan> spans_;
};

}  // namespace karst::detail
