// Applies one brush to the ground of one chunk, and gives a new chunk.
//
// The quick cut of brush_cut.hpp is tried first. If it declines, the general overlay of chunk_overlay.hpp does the
// work, with the same result. Then the slivers that the brush left along its outline are closed; see slivers.hpp.
#pragma once

#include "chunk/overlay/chunk_overlay.hpp"
#include "chunk/overlay/slivers.hpp"
#include "chunk/simplify/simplify_and_split.hpp"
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
  /// How many sides the slivers and specks that were closed have in all.
  std::size_t sliver_pieces = 0;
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
  /// Only those that show signs of wear: they change little of what is under their brush, as a drill's do, or the chunk
  /// is full of tiny edges or thin stripes. A level is placed piece by piece, and a piece that was simplified would no
  /// longer meet the next one.
  if_worn,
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
  ChunkRef cut_and_simplify(const Chunk& ground, const ChunkBrush& brush, Simplifying when, SideEffects& effects);

  ChunkOverlay& overlay() { return overlay_; }

 private:
  ChunkRef made(const Result<Layer>& layer, std::int32_t size);
  Result<bool> is_nibble(const Chunk& before, const Chunk& after, const ChunkBrush& brush);
  Result<Simplify> how_to_simplify(const Chunk& before, const Chunk& after, const ChunkBrush& brush, Simplifying when);
  ChunkRef close_slivers(const Chunk& before, ChunkRef after, const ChunkBrush& brush, SideEffects& effects);

  ChunkPool& pool_;
  ChunkOverlay overlay_;
  SliverCloser slivers_;
  Array<ChunkEdge> edges_;
};

}  // namespace karst::detail
