// A terrain's edges as they were before they were cut.
//
// A seam, or the border of a paint, cuts an edge into pieces at a point that is rounded to the grid. So the same ground
// has an outline that differs by a unit wherever the chunks or the paint lie otherwise, and a unit can tip a landing.
// Leaving those *cuts* out gives back the *whole edges*, which are the same either way. Together they are the
// *straight outline*, as opposed to the *real* one.
//
// Nothing records which vertices are cuts, and they outlive their cause when ground is painted over, or copied to
// another place. So every vertex is left out that rounding can explain, and that goes by its place alone. Seams, paint
// and wear only settle which of two neighbours goes, if either could.
#pragma once

#include <optional>
#include <span>

#include "karst/memory.hpp"
#include "query/spatial/boxes.hpp"

namespace karst::detail {

/// No piece is further than this from its whole edge, in x and in y. It allows for a pose that rounds both.
inline constexpr std::int32_t most_bend = 4;

/// In the terrain's own frame, with the solid on its left.
struct WholeEdge {
  Point from;
  Point to;
  /// `no_material` if its pieces have several.
  MaterialId material = no_material;
  /// Its pieces are alike in this.
  bool hazard = false;
  /// Whether they lie off it.
  bool is_bent = false;
};

/// Keeps its memory from one run to the next.
class Straightener {
 public:
  explicit Straightener(Allocator* allocator)
      : pieces_(allocator), by_ends_(allocator), chain_(allocator), choices_(allocator), reads_(allocator) {}

  static ChunkRange chunks_around(const State& state, const Box& box) {
    return state.chunks_meeting(grown(box, most_bend));
  }

  /// Appends the whole edges that meet a box, and some near it, to `edges`. One along an axis may end early, well
  /// outside the box. This depends on the `chunks_around` the box, and on `further_reads`.
  /// Says whether there was memory.
  [[nodiscard]] bool run(const TerrainView& terrain, const Box& box, Array<WholeEdge>& edges);
  /// Of the last run, each chunk once.
  [[nodiscard]] std::span<const ChunkId> further_reads() const { return reads_; }

 private:
  /// An edge of the real outline.
  struct Piece {
    Point from;
    Point to;
    MaterialId material = no_material;
    std::uint8_t wear = 0;
    /// In a chain, whether its start still counts as a corner.
    bool starts_edge = true;
    /// Whether a chain has yet to be traced from it, and whether whole edges have taken its place.
    bool is_to_trace = false;
    bool is_replaced = false;

    [[nodiscard]] bool is_same(const Piece& other) const { return from == other.from && to == other.to; }
  };
  /// The best way to cover a chain's first pieces with whole edges.
  struct Choice {
    /// INT32_MAX where no edge can end.
    std::int32_t edges = 0;
    /// How much their corners look like cuts, plus how far the vertices that are left out lie off them.
    std::int64_t cost = 0;
    /// The piece with which the last of those edges begins.
    std::size_t first = 0;
  };

  template <class Visit>
  void for_each_piece(const Box& box, Visit&& visit) const;
  bool list_pieces();
  template <class Visit>
  void for_each_listed_at(Point joint, Visit&& visit);
  [[nodiscard]] int suspicion_of(const Piece& before, const Piece& after) const;
  [[nodiscard]] bool may_be_cut(const Piece& before, const Piece& after) const;
  [[nodiscard]] std::optional<Piece> piece_beyond(const Piece& piece, bool forwards);
  void find_pieces_to_trace();
  void note_reads(Point joint);
  bool extend_chain(bool forwards);
  [[nodiscard]] std::optional<std::int64_t> misfit(std::size_t first, std::size_t end, int slack) const;
  void join_edges(int slack);
  void choose_corners();
  void append_chain(Array<WholeEdge>& edges) const;

  const TerrainView* terrain_ = nullptr;
  const State* state_ = nullptr;
  /// A little larger than the one that was asked for.
  Box box_;
  /// Those that meet it.
  Array<Piece> pieces_;
  /// A hash table with linear probing, in which each of them is found under both its ends. Its size is a power of two.
  Array<Piece*> by_ends_;
  /// Pieces in a row, each joint of which may be a cut.
  Array<Piece> chain_;
  Array<Choice> choices_;
  /// The chunks further off into which chains have led.
  Array<ChunkId> reads_;
};

/// Whether the line through two points passes within so many half units of a place, in x and in y.
constexpr bool passes_near(Point from, Point to, Point place, std::int64_t half_units) {
  const auto size = [](std::int64_t v) { return v < 0 ? -v : v; };
  return 2 * size(orient(from, to, place)) <= half_units * (size(to.x - from.x) + size(to.y - from.y));
}

}  // namespace karst::detail
