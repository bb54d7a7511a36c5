// Closing the slivers that a brush leaves along its own outline.
//
// Each crossing bends an edge a little, so a girder that has been cut is no longer quite the shape that filled it.
// Digging with that shape would leave a hair of ground that nobody can see and that stops a walker, and refilling a
// crater would leave a crack. So an edit also changes two kinds of leftover:
//
//  - A sliver lies between a slanted piece of the outline and a back edge. That is an edge just outside the brush which
//    has, towards the brush, what the edit changes, and beyond it what the edit does not.
//  - A speck is a thin patch of what the edit changes, which lies beside the outline and reaches at most 2 px from it.
//
// A wall that is thin on purpose is neither: it is too thick, or axis-aligned, or it leads away from the brush.
// Only labels change, and edges are drawn between vertices that exist. So nothing is rounded, and no new sliver arises.
#pragma once

#include <cstdlib>

#include "chunk/overlay/chunk_brush.hpp"

namespace karst::detail {

/// The width below which a leftover is closed. It is the tolerance, but never enough to be seen.
constexpr std::int32_t sliver_width_for(std::int32_t tolerance, std::int32_t chunk_size) {
  return std::min({tolerance, units_per_pixel / 8, chunk_size / 32});
}

/// Sizes in units, for a given `ChunkBrush::sliver_width`.
///
/// They are no more than drift needs. A real gap that a fill has closed, however small, can stay as a spike when the
/// shapes on both sides of it are dug away again.
struct SliverLimits {
  explicit constexpr SliverLimits(std::int32_t sliver_width)
      : width(sliver_width), hair((sliver_width + 3) / 4), speck_reach(16 * sliver_width) {}

  /// Whether two directions differ by at most 14 degrees, given their cross and dot products.
  static constexpr bool is_shallow(std::int64_t across, std::int64_t along) {
    return 4 * std::max(across, -across) <= along;
  }

  /// How far from the outline a back edge may lie.
  [[nodiscard]] constexpr std::int32_t depth(bool has_error, bool shallow) const {
    return !shallow ? hair : has_error ? width : (width + 1) / 2;
  }

  /// The most for twice a speck's area over its perimeter, which is the thickness of a strip and half that of a disc.
  /// It is far more for a pinhole in simplified ground, where chords have cut across the corners between craters.
  [[nodiscard]] constexpr std::int32_t speck_thickness(bool has_error, bool removes_ground) const {
    return has_error && !removes_ground ? width + width / 2 : hair - hair / 4;
  }

  std::int32_t width;        ///< The most depth at a shallow angle to the outline.
  std::int32_t hair;         ///< The most at any other.
  std::int32_t speck_reach;  ///< How far from the outline a speck may reach.
};

/// Where to look.
struct Suspects {
  Box box;              ///< Every sliver and speck has a back edge that meets it.
  bool specks = false;  ///< Whether there may be specks, other than those that closing a sliver cuts off.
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
      : pieces(allocator), back_edges(allocator), traced(allocator), ring(allocator) {}

  Array<FourPieces> pieces;
  Array<std::size_t> back_edges;  ///< The indices of the suspected edges that face the brush.
  Array<std::uint8_t> traced;     ///< For each edge, whether the search for specks has passed it.
  Array<Arrow> ring;
};

/// Keeps its memory from one run to the next.
class SliverCloser {
 public:
  explicit SliverCloser(Allocator* allocator) : near_(allocator), all_(allocator), lists_(allocator), out_(allocator) {}

  /// Takes a chunk as a brush has left it. Gives the chunk's own layer if it has no slivers or specks, and otherwise a
  /// new one that is valid until the next call.
  Result<Layer> run(const Chunk& chunk, const ChunkBrush& brush, const Suspects& suspects);

 private:
  Array<Edge> near_;
  Array<Edge> all_;
  SliverLists lists_;
  Array<ChunkEdge> out_;
};

}  // namespace karst::detail
