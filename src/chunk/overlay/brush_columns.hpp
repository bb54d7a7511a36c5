// The pieces of a brush in one chunk, laid out so that an edge of the ground can be tested against four at a time.
//
// The pieces form chains, in each of which a piece starts where the one before it ends. A chain runs from one side of
// the chunk to another, or round a ring that lies wholly inside. A set of pieces is a word with a bit for each.
#pragma once

#include "chunk/overlay/chunk_brush.hpp"
#include "chunk/overlay/edge_columns.hpp"

namespace karst::detail {

class BrushColumns {
 public:
  static constexpr std::size_t most_pieces = 64;

  BrushColumns(Layer outline, std::int32_t size) : count_(outline.edges.size()), base_(outline.base) {
    assert(count_ <= most_pieces);
    const Lanes sizes = splat(static_cast<std::uint32_t>(size));
    for (std::size_t j = 0; j < count_; j += lane_count) {
      const auto [a, b, tags] = load_edges_at(outline.edges, j);
      columns_.store_four(j, a, b);
      const Lanes swap = and_not(a ^ b, equal32(tags, splat(1)));  // Xor with it exchanges the ends of those lanes.
      store(&low_[j], min16(a, b));
      store(&high_[j], max16(a, b));
      store(&from_[j], a ^ swap);
      store(&to_[j], b ^ swap);
      from_side_ |= std::uint64_t{sign_bits(on_sides(a ^ swap, sizes))} << j;
      to_side_ |= std::uint64_t{sign_bits(on_sides(b ^ swap, sizes))} << j;
    }
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  /// A piece's ends, in the direction that has the brush on its left.
  [[nodiscard]] Local from(std::size_t j) const { return from_[j]; }
  [[nodiscard]] Local to(std::size_t j) const { return to_[j]; }
  [[nodiscard]] Arrow arrow(std::size_t j) const { return {to_point(from_[j]), to_point(to_[j])}; }
  [[nodiscard]] bool starts_on_side(std::size_t j) const { return (from_side_ >> j & 1U) != 0; }
  [[nodiscard]] bool starts_chain(std::size_t j) const { return j == 0 || starts_on_side(j) || from_[j] != to_[j - 1]; }
  [[nodiscard]] const EdgeColumns<most_pieces>& columns() const { return columns_; }

  /// Whether the pieces still bound a valid shape. The brush was one, and then its crossings with the chunk's sides
  /// were rounded, which moved the pieces that end there by up to half a unit. That can do no harm unless one of them
  /// came to a corner other than its own.
  [[nodiscard]] bool is_simple() const {
    bool simple = base_ <= 1;
    for (std::uint64_t rest = from_side_ | to_side_; rest != 0; rest &= rest - 1) {
      const int j = std::countr_zero(rest);
      const LineBand band(columns_.a[j], columns_.normal[j], columns_.reach[j] + 1);
      Lanes ends = splat(0);
      for (std::size_t k = 0; k < count_; k += lane_count) {
        // Counts the ends of pieces that lie in the band, leaving out the padding. A true lane is -1, so subtracting it
        // adds one.
        const Lanes real = greater32(splat(nowhere - 1), load(&columns_.b[k]));
        ends = sub32(sub32(ends, band.holds(load(&columns_.a[k])) & real), band.holds(load(&columns_.b[k])) & real);
      }
      // Its own two ends, and those of the pieces before and after it, where there are any.
      simple &= sum_of(ends) == 4 - (from_side_ >> j & 1U) - (to_side_ >> j & 1U);
    }
    return simple;
  }

  /// The set that holds the piece with the same ends as an edge. It is empty if there is none.
  [[nodiscard]] std::uint64_t same_as(const ChunkEdge& edge) const {
    return bits_of(count_, [&](std::size_t j) {
      return equal32(load(&columns_.a[j]), splat(edge.a)) & equal32(load(&columns_.b[j]), splat(edge.b));
    });
  }

  struct Survey {
    std::uint64_t pieces;  ///< Those that may come within the margin of the edge. No other does.
    bool odd_below;        ///< Whether an odd number of pieces pass below the edge's end `a`.
  };

  /// How the brush lies to edge `i` of the ground.
  template <std::size_t Most>
  [[nodiscard]] Survey survey(const EdgeColumns<Most>& ground, std::size_t i, std::uint32_t margin) const {
    const Lanes start = splat(ground.a[i]);
    const Lanes end = splat(ground.b[i]);
    // The product copies the margin into both the x half and the y half.
    const Lanes margins = splat(margin * 0x10001U);
    const Lanes low = sub16(min16(start, end), margins);
    const Lanes high = add32(max16(start, end), margins);
    const Lanes normal = splat(ground.normal[i]);
    const Lanes band = splat(margin * (2 * ground.reach[i] + 1));
    const Lanes left_of_band = add32(dot16(start, normal), band);
    const Lanes right_of_band = sub32(dot16(start, normal), band);

    std::uint64_t pieces = 0;
    Lanes flips = splat(0);
    for (std::size_t j = 0; j < count_; j += lane_count) {
      const Lanes a = load(&columns_.a[j]);
      const Lanes b = load(&columns_.b[j]);
      const Lanes a_side = dot16(a, normal);
      const Lanes b_side = dot16(b, normal);
      // A piece is apart if its box misses the edge's grown box, or both its ends lie on one side of the band round the
      // edge's line.
      const Lanes apart = greater16(load(&low_[j]), high) | greater16(low, load(&high_[j])) |
                          (greater32(a_side, left_of_band) & greater32(b_side, left_of_band)) |
                          (greater32(right_of_band, a_side) & greater32(right_of_band, b_side));
      pieces |= std::uint64_t{sign_bits(equal32(apart, splat(0)))} << j;
      // A piece passes below `start` if just one of its ends sorts after that point, and the point is on its left. Each
      // lane keeps the parity of its own count, and the four are combined at the end.
      const Lanes spans_start = greater32(a, start) ^ greater32(b, start);
      flips = flips ^ (spans_start & greater32(dot16(sub16(start, a), load(&columns_.normal[j])), splat(0)));
    }
    constexpr unsigned odd_sets_of_four = 0x6996;  // Bit n is the parity of the bits of n.
    return {pieces, ((odd_sets_of_four >> sign_bits(flips)) & 1U) != 0};
  }

  /// A bit for each of up to 64 points, set if the brush holds the place straight below it on the low-y side. The point
  /// itself is inside if this differs from whether an odd number of pieces pass below it.
  [[nodiscard]] std::uint64_t holds_low_side_below(const Local* points, std::size_t count) const {
    // The side starts as the base does, and enters or leaves the brush wherever a chain ends on it.
    std::uint64_t inside = base_ != 0 ? low_bits(count) : 0;
    const auto pass = [&](Local end) {
      // `end - 1 - point` is negative, and so gives a set bit, for each point whose x is at or past the end's.
      if (to_point(end).y == 0)
        inside ^= bits_of(count, [&](std::size_t i) { return sub32(splat(end - 1), load(points + i)); });
    };
    for (std::uint64_t rest = from_side_; rest != 0; rest &= rest - 1) pass(from_[std::countr_zero(rest)]);
    for (std::uint64_t rest = to_side_; rest != 0; rest &= rest - 1) pass(to_[std::countr_zero(rest)]);
    return inside;
  }

 private:
  std::size_t count_;
  unsigned base_;
  std::uint64_t from_side_ = 0;  ///< The pieces that start on a side of the chunk.
  std::uint64_t to_side_ = 0;    ///< Those that end on one.
  EdgeColumns<most_pieces> columns_;
  /// The corners of each piece's box.
  alignas(16) std::array<Local, most_pieces> low_;
  alignas(16) std::array<Local, most_pieces> high_;
  alignas(16) std::array<Local, most_pieces> from_;
  alignas(16) std::array<Local, most_pieces> to_;
};

}  // namespace karst::detail
