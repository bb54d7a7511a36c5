// Closing the slivers that a brush leaves along its own outline.
//
// Each crossing bends an edge a little, and simplifying moves it further, so a girder that has been cut is no longer
// quite the shape that filled it. Digging with that shape would leave a hair of ground that nobody can see and that
// stops a walker, and refilling a crater would leave a crack. So an edit also changes what it leaves too thin:
//
//  - A sliver is the stretch between two shores that face each other closely, whatever it is attached to.
//  - A speck is a whole patch that is thin.
//
// Both are gathered into a second brush. A wall that is thin on purpose is neither: it is too thick, or axis-aligned.
//
// Where an edit changes two materials that border on each other along its outline, what it leaves of the inner one is a
// *lining* on the outer. That is no sliver yet, but becomes one when the outer material goes, and then no brush is
// near. So the search is also run for the inner material alone.
//
// A gap between two long edges that nothing has moved is real, however thin, and stays. Otherwise a block that is
// filled and dug again, a little farther from a wall each time, would close the gap at each step and drag the wall
// along.
//
// Closing a real gap makes a leftover in its turn: the gap stays as a spike once the shapes round it are taken back.
// With one limit for all edits, a gap just under it would come back just over it. So most edits close only what
// rounding explains, or what a chord beside the gap has gained. An edit that is taking something back has *slack*, and
// closes all that the tolerance explains. It is known by any of these:
//
//  - A shore retraces its outline.
//  - What it changes has gained much at a chord nearby. Chords gain mostly for the edit that made them.
//  - An edge nearby is marked as in doubt. Such an edit marks its own edges, so that the next one knows too.
#pragma once

#include "chunk/overlay/chunk_brush.hpp"
#include "chunk/overlay/chunk_overlay.hpp"
#include "chunk/storage/chunk_pool.hpp"

namespace karst::detail {

/// How far an edit allows for simplifying to have moved an edge. It is the tolerance, but never enough to be seen.
constexpr std::int32_t sliver_width_for(std::int32_t tolerance, std::int32_t chunk_size) {
  return std::min({tolerance, units_per_pixel / 8, chunk_size / 32});
}

/// Sizes in units, for a given `ChunkBrush::sliver_width`.
struct SliverLimits {
  explicit constexpr SliverLimits(std::int32_t sliver_width)
      : width(sliver_width),
        drift((width + 1) / 2),
        hair((width + 3) / 4),
        most_slack(width + hair),
        window(2 * width + 1),
        longest_mouth(4 * width) {}

  /// An edge that runs beside a piece for this long does not do so by chance.
  static constexpr std::int32_t long_stretch = 4 * units_per_pixel;

  /// How far rounding may have parted an edge from the outline that made it. One with an error has lost count of its
  /// wear.
  [[nodiscard]] constexpr std::int32_t drift_of(EdgeTag tag) const {
    return tag.error != 0 ? hair : std::min(hair, 1 + std::max<std::int32_t>(tag.wear, 1));
  }

  std::int32_t width;          ///< How far simplifying may have moved an edge.
  std::int32_t drift;          ///< How far rounding may have moved a long edge.
  std::int32_t hair;           ///< The same for a short one.
  std::int32_t most_slack;     ///< It is above any chord's gain, so that it undoes what an edit closed for one.
  std::int32_t window;         ///< How far beyond the brush's bounds signs are read and slivers sought.
  std::int32_t longest_mouth;  ///< Of the way across a sliver at one of its ends.
};

/// Whether a segment spans under 8 units each way, so that it may be a side of a speck which rounding has made. The
/// bias brings both halves of such a difference to between 0 and 15, with no borrow. It brings a span of 8 there one
/// way.
constexpr bool is_tiny(Local from, Local to) { return ((to + 0x00080008U - from) & 0xfff0fff0U) == 0; }

/// Whether a stretch of a piece ends at none of the brush's corners. It then cuts something off that is no wider.
constexpr bool is_between_corners(const Arrow& piece, Local from, Local to, std::int32_t size) {
  const auto is_corner = [&](Local p) {
    return (to_point(p) == piece.from || to_point(p) == piece.to) && !on_side(p, size);
  };
  return !is_corner(from) && !is_corner(to);
}

/// An edge of the ground that has what an edit changes on just one side, directed so that this side is its left.
struct Shore : Arrow {
  EdgeTag tag;  ///< As the chunk stores it.
  /// For each search to use: that it runs along the brush's outline, or that a ring has passed it.
  bool noted = false;
};

/// The lists that the search works in.
struct SliverLists {
  explicit SliverLists(Allocator* allocator) : shores(allocator), ring(allocator), edges(allocator) {}

  Array<Shore> shores;
  Array<Shore> ring;       ///< Round one patch.
  Array<ChunkEdge> edges;  ///< The second brush, or a chunk's edges as they are marked.
};

struct Closed {
  ChunkRef chunk;  ///< Null if memory ran out.
  /// How many sides the slivers and specks that were closed have in all.
  std::size_t pieces = 0;
  /// Whether the edit has removed thin ground from inside its brush, which no repeat of an edit does.
  bool took_back = false;
};

/// Keeps its memory from one run to the next.
class SliverCloser {
 public:
  SliverCloser(ChunkPool& pool, ChunkOverlay& overlay) : pool_(pool), overlay_(overlay), lists_(pool.allocator()) {}

  /// Takes a chunk as a brush has found it and as it has left it.
  Closed run(const Chunk& before, ChunkRef after, const ChunkBrush& brush);

 private:
  ChunkPool& pool_;
  ChunkOverlay& overlay_;
  SliverLists lists_;
};

}  // namespace karst::detail
