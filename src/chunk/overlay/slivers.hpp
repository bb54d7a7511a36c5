// Closing the slivers that a brush leaves along its own outline.
//
// Each crossing bends an edge a little, and simplifying moves it further, so a girder that has been cut is no longer
// quite the shape that filled it. Digging with that shape would leave a hair of ground that nobody can see and that
// stops a walker, and refilling a crater would leave a crack. So an edit also changes two kinds of leftover:
//
//  - A sliver lies between a piece of the outline and a back edge. That is an edge just outside the brush which has,
//    towards the brush, what the edit changes, and beyond it what the edit does not.
//  - A speck is a thin patch of what the edit changes, which lies beside the outline.
//
// Closing a real gap makes a leftover in its turn: the gap stays as a spike once the shapes round it are taken back.
// With one limit for all edits, a gap just under it would come back just over it. So an ordinary edit closes only what
// rounding explains, and one that takes back an earlier edit closes all that the tolerance does. It is known by an edge
// of the ground that retraces its outline, or by a doubtful edge near it; see `doubts`.
//
// A wall that is thin on purpose is no leftover: it is too thick, or axis-aligned, or it leads away from the brush.
// Only tags change, and edges are drawn between vertices that exist. So nothing is rounded, and no new sliver arises.
#pragma once

#include <optional>

#include "chunk/overlay/chunk_brush.hpp"

namespace karst::detail {

/// The width below which a leftover is closed. It is the tolerance, but never enough to be seen.
constexpr std::int32_t sliver_width_for(std::int32_t tolerance, std::int32_t chunk_size) {
  return std::min({tolerance, units_per_pixel / 8, chunk_size / 32});
}

/// Sizes in units, for a given `ChunkBrush::sliver_width`.
struct SliverLimits {
  explicit constexpr SliverLimits(std::int32_t sliver_width)
      : width(sliver_width), drift((sliver_width + 1) / 2), hair((sliver_width + 3) / 4) {}

  /// An edge that runs beside a piece for this long does not do so by chance.
  static constexpr std::int32_t long_stretch = 4 * units_per_pixel;

  /// How far rounding may have parted an edge from the outline that made it. One with an error has lost count of its
  /// wear.
  [[nodiscard]] constexpr std::int32_t drift_of(EdgeTag tag) const {
    return tag.error != 0 ? hair : std::min(hair, 1 + tag.wear);
  }

  std::int32_t width;  ///< How far simplifying may have moved an edge.
  std::int32_t drift;  ///< How far rounding may have moved a long edge.
  std::int32_t hair;   ///< The same for a short one.
};

/// Four pieces of a brush's outline, laid out for vector lanes.
struct FourPieces {
  std::array<Local, 4> low;  ///< The corners of their boxes.
  std::array<Local, 4> high;
  std::array<std::uint32_t, 4> run;  ///< As two 16-bit halves, in the direction that has the brush on the left.
};

/// The lists that the search for slivers and specks works in.
struct SliverLists {
  explicit SliverLists(Allocator* allocator)
      : pieces(allocator), edges(allocator), starts(allocator), traced(allocator), ring(allocator) {}

  Array<FourPieces> pieces;
  Array<Edge> edges;
  Array<std::uint64_t> starts;  ///< For each boundary edge, the `Local` point where it starts above its index. Sorted.
  Array<std::uint8_t> traced;   ///< For each edge, whether the search for specks has passed it.
  Array<std::uint32_t> ring;    ///< The indices of the edges round one patch.
};

struct Closed {
  /// Nothing if the chunk stays as the brush left it. Valid until the closer's next run.
  std::optional<Layer> layer;
  /// Whether the edit did nothing but remove whole leftovers of its own shape.
  bool took_back = false;
};

/// Keeps its memory from one run to the next.
class SliverCloser {
 public:
  explicit SliverCloser(Allocator* allocator) : lists_(allocator), out_(allocator) {}

  /// Takes a chunk as a brush has found it and as it has left it.
  Result<Closed> run(const Chunk& before, const Chunk& after, const ChunkBrush& brush);

 private:
  SliverLists lists_;
  Array<ChunkEdge> out_;
};

}  // namespace karst::detail
