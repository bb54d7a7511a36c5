// The pieces of a brush in one chunk, laid out so that an edge of the ground can be tested against a vector of them.
//
// The pieces form chains, in each of which a piece starts where the one before it ends. A chain runs from one side of
// the chunk to another, or round a ring that lies wholly inside. A set of pieces is a word with a bit for each.
#pragma once

#include "chunk/overlay/chunk_brush.hpp"
#include "chunk/overlay/edge_columns.hpp"

namespace karst::detail {

inline constexpr std::size_t most_brush_pieces = 64;

/// How an edge of the ground and a piece lie to each other. Each of their four ends has a lane, in which it is measured
/// against the other's line.
class Contact {
 public:
  /// The edge's ends and the piece's, in the order of the lanes.
  enum End : std::uint8_t { a, from, b, to };

  Contact(const ChunkEdge& edge, Local piece_from, Local piece_to) {
    const auto pair = [](Local first, Local second) {
      return static_cast<std::int64_t>(std::uint64_t{second} << 32U | first);
    };
    const Lanes own = from_pairs(pair(edge.a, edge.b), pair(piece_from, piece_to));
    const Lanes other = from_pairs(pair(piece_from, piece_to), pair(edge.a, edge.b));
    const Lanes points = even_lanes(own, next_lanes(own, own));
    const Lanes starts = even_lanes(other, other);
    const Lanes ends = odd_lanes(other, other);
    normals_ = normals_of(starts, ends);
    sides_ = dot16(sub16(points, starts), normals_);
    shared_ = equal32(points, starts) | equal32(points, ends);
  }

  /// As `Arrow::side` measures it, which for the edge's ends is positive towards the brush.
  [[nodiscard]] std::int64_t side(End end) const {
    std::array<std::uint32_t, lane_count> sides;
    store(sides.data(), sides_);
    return static_cast<std::int32_t>(sides[end]);
  }

  /// Whether they cross at a point that is an end of neither.
  [[nodiscard]] bool crosses() const {
    const unsigned right = sign_bits(sides_);
    const unsigned left = sign_bits(greater32(sides_, splat(0)));
    return ((right & left >> 2U) | (left & right >> 2U)) == 3;  // The two ends of each are two lanes apart.
  }

  [[nodiscard]] bool shares_end() const { return sign_bits(shared_) != 0; }

  /// Whether an end that they do not share lies within half a unit of the other's line.
  [[nodiscard]] bool may_graze() const {
    return sign_bits(beyond(shift_right32(taxicab_lengths(normals_, 1), 1)) | shared_) != 15;
  }

  /// Whether both ends of one of them may lie within a distance of the other's line.
  [[nodiscard]] bool may_run_along(std::uint32_t distance) const {
    const unsigned far = sign_bits(beyond(add32(taxicab_lengths(normals_, distance), splat(distance))));
    return ((far | far >> 2U) & 3U) != 3;
  }

 private:
  /// Negative for each end whose side is greater in size than its limit.
  [[nodiscard]] Lanes beyond(Lanes limits) const { return sub32(limits, sides_) | add32(limits, sides_); }

  Lanes normals_;
  Lanes sides_;
  Lanes shared_;
};

template <class L>
class BrushColumns {
 public:
  using Columns = EdgeColumns<L, most_brush_pieces>;

  /// Pieces and edges that are farther apart than the margin are not *near* each other.
  BrushColumns(Layer outline, std::int32_t size, std::uint32_t margin)
      : base_(outline.base), margin_(margin), columns_(outline.edges.size()) {
    const L sizes = splat<L>(static_cast<std::uint32_t>(size));
    const auto on_low_side = [](const L& points) { return equal32(points & splat<L>(0xffffU), splat<L>(0)); };
    std::uint64_t from_side = 0;
    std::uint64_t to_side = 0;
    std::uint64_t follows = 0;
    to_before_[0] = nowhere;
    for (std::size_t j = 0; j < count(); j += width_of<L>) {
      const auto [a, b, tags] = load_edges<L>(outline.edges, j);
      const L backwards = greater32(tags, splat<L>(1));
      const L swap = (a ^ b) & backwards;  // Xor with it exchanges the ends of those lanes.
      store(&columns_.a[j], a);
      store(&columns_.b[j], b);
      store(&backwards_[j], backwards);
      const L normal = normals_of(a, b);
      store(&normal_[j], normal);
      // Xor with `backwards` and subtracting it negates. Padding gets a depth that all points have.
      const L inwards = sub16(normal ^ backwards, backwards);
      const L depth = add32(dot16(a, inwards), taxicab_lengths(normal, margin + 1));
      const L is_padding = equal32(a, splat<L>(nowhere));
      store(&inwards_[j], and_not(inwards, is_padding));
      store(&least_depth_[j], and_not(depth, is_padding));
      store(&low_[j], min16(a, b));
      store(&high_[j], max16(a, b));
      // No piece runs along the side, so at most one end is on it. Xor with `nowhere` twice cancels.
      const L none = splat<L>(nowhere);
      store(&foot_[j], none ^ (on_low_side(a) & (a ^ none)) ^ (on_low_side(b) & (b ^ none)));
      store(&from_[j], a ^ swap);
      store(&to_before_[j + 1], b ^ swap);
      from_side |= std::uint64_t{sign_bits(on_sides(a ^ swap, sizes))} << j;
      to_side |= std::uint64_t{sign_bits(on_sides(b ^ swap, sizes))} << j;
      follows |= std::uint64_t{sign_bits(equal32(a ^ swap, load<L>(&to_before_[j])))} << j;
    }
    from_side_ = from_side;
    to_side_ = to_side;
    chain_starts_ = (from_side | ~follows) & low_bits(count());
  }

  [[nodiscard]] std::size_t count() const { return columns_.count; }
  /// A piece's ends, in the direction that has the brush on its left.
  [[nodiscard]] Local from(std::size_t j) const { return from_[j]; }
  [[nodiscard]] Local to(std::size_t j) const { return to_before_[j + 1]; }
  [[nodiscard]] Arrow arrow(std::size_t j) const { return {to_point(from(j)), to_point(to(j))}; }
  [[nodiscard]] bool starts_on_side(std::size_t j) const { return (from_side_ >> j & 1U) != 0; }
  [[nodiscard]] std::uint64_t chain_starts() const { return chain_starts_; }
  [[nodiscard]] const Columns& columns() const { return columns_; }

  /// A vector of pieces from `first` on, as edges between two materials. Lanes past the last piece hold anything.
  [[nodiscard]] EdgeLanesOf<L> as_edges(std::size_t first, std::uint32_t inside, std::uint32_t outside) const {
    // The product copies a byte into the one above it, so xor with that exchanges the labels.
    const L swap = load<L>(&backwards_[first]) & splat<L>((inside ^ outside) * 0x101U);
    return {load<L>(&columns_.a[first]), load<L>(&columns_.b[first]), splat<L>(inside | outside << 8U) ^ swap};
  }

  /// Whether the pieces still bound a valid shape. The brush was one, and then its crossings with the chunk's sides
  /// were rounded, which moved the pieces that end there by up to half a unit. That can do no harm unless one of them
  /// came to a corner other than its own.
  [[nodiscard]] bool is_simple() const {
    return base_ <= 1 && all_bits(from_side_ | to_side_, [this](int j) {
             // Its own two ends, and those of the pieces before and after it, where there are any.
             const std::uint64_t own_ends = 4 - (from_side_ >> j & 1U) - (to_side_ >> j & 1U);
             // The first count is the quicker, and nearly always settles it.
             return count_ends_by_line(j) == own_ends || count_ends_by_piece(j) == own_ends;
           });
  }

  /// Whether an edge lies on the left of every piece's line, by more than the margin. It is then in the brush and near
  /// no piece. That is a quicker test than `survey`, and most edges under a convex brush pass it.
  [[nodiscard]] bool surrounds(const ChunkEdge& edge) const {
    L short_of = splat<L>(0);  // Negative where an end is not far enough inside.
    for (std::size_t j = 0; j < count(); j += width_of<L>) {
      const L inwards = load<L>(&inwards_[j]);
      const L depth = load<L>(&least_depth_[j]);
      short_of =
          short_of | sub32(dot16(splat<L>(edge.a), inwards), depth) | sub32(dot16(splat<L>(edge.b), inwards), depth);
    }
    return count() != 0 && sign_bits(short_of) == 0;
  }

  struct Survey {
    std::uint64_t pieces;  ///< Those that may come within the margin of the edge. No other does.
    bool starts_inside;    ///< Whether the edge's end `a` is in the brush. It means nothing on the outline.
  };

  /// How the brush lies to an edge of the ground.
  [[nodiscard]] Survey survey(const ChunkEdge& edge) const {
    const L start = splat<L>(edge.a);
    const L end = splat<L>(edge.b);
    // The product copies the margin into both the x half and the y half.
    const L margins = splat<L>(margin_ * 0x10001U);
    const L low = sub16(min16(start, end), margins);
    const L high = add32(max16(start, end), margins);
    const L normal = normals_of(start, end);
    const L left_of_band = add32(dot16(start, normal), taxicab_lengths(normal, margin_));
    const L right_of_band = sub32(dot16(start, normal), taxicab_lengths(normal, margin_));

    std::uint64_t pieces = 0;
    L flips = splat<L>(0);
    for (std::size_t j = 0; j < count(); j += width_of<L>) {
      const L a = load<L>(&columns_.a[j]);
      const L b = load<L>(&columns_.b[j]);
      const L a_side = dot16(a, normal);
      const L b_side = dot16(b, normal);
      // A piece is apart if its box misses the edge's grown box, or both its ends lie on one side of the band round the
      // edge's line.
      const L apart = greater16(load<L>(&low_[j]), high) | greater16(low, load<L>(&high_[j])) |
                      (greater32(a_side, left_of_band) & greater32(b_side, left_of_band)) |
                      (greater32(right_of_band, a_side) & greater32(right_of_band, b_side));
      pieces |= std::uint64_t{sign_bits(equal32(apart, splat<L>(0)))} << j;
      // A path from the chunk's first corner along the low-y side, and then straight up to `start`, enters or leaves
      // the brush at each foot that it passes and each piece below `start`. A piece is below if just one of its ends
      // sorts after that point, and the point is on its left. The lanes are an even number, so counting the feet that
      // are not passed gives the same parity.
      const L spans_start = greater32(a, start) ^ greater32(b, start);
      const L below = spans_start & greater32(dot16(sub16(start, a), load<L>(&normal_[j])), splat<L>(0));
      flips = flips ^ below ^ greater32(load<L>(&foot_[j]), start);
    }
    return {pieces, ((std::popcount(sign_bits(flips)) ^ base_) & 1U) != 0};
  }

 private:
  using Column = typename Columns::Column;

  /// The ends of pieces that lie within about a unit of the whole line through piece j. Padding may count too.
  [[nodiscard]] std::uint32_t count_ends_by_line(std::size_t j) const {
    const L normal = splat<L>(normal_[j]);
    const L reach = add32(shift_right32(taxicab_lengths(normal, 1), 1), splat<L>(1));
    const auto band = ProductRange<L>::beside(splat<L>(columns_.a[j]), normal, reach);
    L ends = splat<L>(0);
    // A true lane is -1, so subtracting it adds one.
    for (std::size_t k = 0; k < count(); k += width_of<L>)
      ends = sub32(sub32(ends, band.holds(load<L>(&columns_.a[k]))), band.holds(load<L>(&columns_.b[k])));
    return sum_of(ends);
  }

  /// Those of them that lie beside the piece itself.
  [[nodiscard]] std::uint32_t count_ends_by_piece(std::size_t j) const {
    const Arrow piece = arrow(j);
    const auto is_near = [&](Local end) {
      const Point p = to_point(end);
      return box_holds(piece.from, piece.to, p, 1) && std::abs(piece.side(p)) <= reach_of(piece.run()) + 1;
    };
    std::uint32_t ends = 0;
    for (std::size_t k = 0; k < count(); ++k) ends += (is_near(from(k)) ? 1 : 0) + (is_near(to(k)) ? 1 : 0);
    return ends;
  }

  unsigned base_;
  std::uint32_t margin_;
  std::uint64_t from_side_;  ///< The pieces that start on a side of the chunk.
  std::uint64_t to_side_;    ///< Those that end on one.
  std::uint64_t chain_starts_;
  Columns columns_;
  alignas(sizeof(L)) Column backwards_;    ///< All ones where the brush is on the right of a→b.
  alignas(sizeof(L)) Column normal_;       ///< `normal_of(a, b)`.
  alignas(sizeof(L)) Column inwards_;      ///< `normal_`, turned towards the brush.
  alignas(sizeof(L)) Column least_depth_;  ///< The product with `inwards_` of a point just past the margin.
  alignas(sizeof(L)) Column low_;          ///< The corners of each piece's box.
  alignas(sizeof(L)) Column high_;
  alignas(sizeof(L)) Column foot_;  ///< A piece's *foot* is its end on the low-y side. Most have `nowhere`.
  alignas(sizeof(L)) Column from_;
  alignas(sizeof(L)) Column to_before_;  ///< Entry j is where piece j - 1 ends.
};

}  // namespace karst::detail
