// Applies one brush to the ground of one chunk, and gives a new chunk.
//
// The quick cut of brush_cut.hpp is tried first. If it declines, the general overlay of chunk_overlay.hpp does the
// work, with the same result. Then the slivers that the brush left along its outline are closed; see slivers.hpp.
#pragma once

#include "chunk/overlay/chunk_overlay.hpp"
#include "chunk/overlay/slivers.hpp"
#include "chunk/storage/chunk_pool.hpp"

namespace karst::detail {

/// Bounds on what an edit can have changed besides the ground under its brush, summed over its chunks.
struct SideEffects {
  /// Twice the area that the ground's own edges moved over as rounding bent them.
  std::int64_t twice_area = 0;
  /// The most `EdgeTag::error` of the edges that the brush met.
  std::uint8_t most_error = 0;
  /// Set if a chunk was simplified or had a sliver closed, for which there is no bound.
  bool unbounded = false;
  /// Set if simplifying took edges from a chunk.
  bool simplified = false;
  /// Set if the edit removed a whole leftover of its own shape. It is then no repeat, however small that was.
  bool took_back = false;

  /// For the general overlay, which does not say what it bent: counts every edge of the chunk as met and bent, at the
  /// greatest length that an edge can have, which is below twice the size.
  void include_all_of(const Chunk& chunk, std::int32_t size) {
    twice_area += 4 * std::int64_t{chunk.edge_count} * size;
    most_error = UINT8_MAX;
  }
};

/// Which edits simplify the chunk that they have crowded.
enum class Simplifying : std::uint8_t {
  always,
  /// Only those that change little of what is under their brush, as a drill's do. A level is placed piece by piece, and
  /// a piece that was simplified would no longer meet the next one.
  after_nibbles,
};

/// Keeps its memory from one cut to the next. Each call gives a chunk that has no `soft` and `hard` layers, or a null
/// reference when memory runs out.
class ChunkCutter {
 public:
  explicit ChunkCutter(ChunkPool& pool)
      : pool_(pool), overlay_(pool.allocator()), slivers_(pool, overlay_), edges_(pool.allocator()) {}

  /// What the brush leaves of the ground that a chunk shows.
  ChunkRef cut(const Chunk& ground, const ChunkBrush& brush, SideEffects& effects);
  /// The same, but a chunk that gets crowded or worn is first simplified within the tolerance, and has its worn edges
  /// split.
  ChunkRef cut_and_simplify(const Chunk& ground, const ChunkBrush& brush, std::int32_t tolerance, Simplifying when,
                            SideEffects& effects);

  ChunkOverlay& overlay() { return overlay_; }

 private:
  ChunkRef made(const Result<Layer>& layer, std::int32_t size);
  Result<bool> is_nibble(const Chunk& before, const Chunk& after, const ChunkBrush& brush);
  ChunkRef close_slivers(const Chunk& before, ChunkRef after, const ChunkBrush& brush, SideEffects& effects);

  ChunkPool& pool_;
  ChunkOverlay overlay_;
  SliverCloser slivers_;
  Array<ChunkEdge> edges_;
};

}  // namespace karst::detail
