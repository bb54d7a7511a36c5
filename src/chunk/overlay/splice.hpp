// Replaces a few of a chunk's edges and keeps the sweep order, by counting in vector lanes instead of sorting.
#pragma once

#include <array>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

inline constexpr std::size_t most_old_edges = 512;
inline constexpr std::size_t most_fresh_edges = 192;

template <class L>
class Splice {
 public:
  explicit Splice(std::span<const ChunkEdge> old) : old_(old) { assert(old.size() <= most_old_edges); }

  /// Leaves out old edge `first + k` for each bit k of `which`. `first` is a multiple of 64.
  void drop(std::size_t first, std::uint64_t which) {
    dropped_[first / 64] |= which;
    drops_any_ |= which != 0;
  }
  void drop(std::size_t index) { drop(index / 64 * 64, std::uint64_t{1} << (index % 64)); }

  /// Adds a fresh edge with a < b, if it parts two labels. `history` is a packed tag with only the wear and the error.
  /// There must be room for it either way.
  void add_forwards(Local a, Local b, std::uint32_t left, std::uint32_t right, std::uint32_t history) {
    put(a, b, history | left | right << 8U, left != right);
  }

  /// The same for an edge in either direction, which is left out too if it has no length. `left` and `right` are as
  /// seen from `from`.
  void add(Local from, Local to, std::uint32_t left, std::uint32_t right, std::uint32_t history) {
    // Xor with the difference of two values exchanges them. The product copies a byte into the one above it.
    const std::uint32_t backwards = 0U - static_cast<std::uint32_t>(from > to);
    const Local swap_ends = (from ^ to) & backwards;
    const std::uint32_t swap_labels = (left ^ right) * 0x101U & backwards;
    put(from ^ swap_ends, to ^ swap_ends, (history | left | right << 8U) ^ swap_labels, (from != to) & (left != right));
  }

  /// Adds the first `count` lanes as they are.
  void add_lanes(const EdgeLanesOf<L>& edges, std::size_t count) {
    assert(count <= room());
    store(&starts_[count_], edges.a);
    store(&ends_[count_], edges.b);
    store(&tags_[count_], edges.tags);
    count_ += count;
  }

  [[nodiscard]] std::size_t room() const { return most_fresh_edges - count_; }
  [[nodiscard]] bool changes_nothing() const { return (count_ == 0) & !drops_any_; }

  /// Writes the old edges that stay and the fresh ones, in sweep order, and says how many that is. Fresh edges are
  /// first joined as `join_collinear` would join them.
  std::size_t write(ChunkEdge* out) {
    Column places;
    Column straight_ends;
    // Joining leaves nothing more to join, so the second round is the last.
    while (find_places(places, straight_ends) && join_at(straight_ends)) {
    }

    const std::size_t count = count_;
    std::array<std::uint64_t, (most_old_edges + most_fresh_edges) / 64 + 1> taken{};
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t place = places[i];
      out[place] = fresh(i);
      taken[place / 64] |= std::uint64_t{1} << (place % 64);
    }

    // The old edges that stay go, in order, to the places that are left.
    const std::uint64_t* word = taken.data();
    std::uint64_t vacant = ~*word;
    std::size_t kept = 0;
    for_each_old(false, [&](const ChunkEdge& edge) {
      for (; vacant == 0; out += 64) vacant = ~*++word;
      out[std::countr_zero(vacant)] = edge;
      vacant &= vacant - 1;
      ++kept;
    });
    return kept + count;
  }

  /// Writes the dropped edges, and then the fresh ones.
  EdgeDifference write_difference(ChunkEdge* out) const {
    ChunkEdge* added = out;
    for_each_old(true, [&](const ChunkEdge& edge) { *added++ = edge; });
    const std::size_t count = count_;
    for (std::size_t i = 0; i < count; ++i) added[i] = fresh(i);
    return {{out, added}, {added, count}};
  }

 private:
  using Column = std::array<std::uint32_t, most_fresh_edges + most_lanes>;

  /// The edge is always written, and is kept only by being counted, which takes no branch.
  void put(Local a, Local b, std::uint32_t tag, bool keep) {
    assert(room() > 0);
    starts_[count_] = a;
    ends_[count_] = b;
    tags_[count_] = tag;
    count_ += static_cast<std::size_t>(keep);
  }

  [[nodiscard]] ChunkEdge fresh(std::size_t i) const { return {starts_[i], ends_[i], unpack_tag(tags_[i])}; }

  /// Calls visit(edge), in order, for the old edges that are dropped, or for those that stay.
  template <class Visit>
  void for_each_old(bool dropped, Visit&& visit) const {
    const std::span<const ChunkEdge> old = old_;
    for (std::size_t first = 0; first < old.size(); first += 64) {
      const std::uint64_t word = dropped ? dropped_[first / 64] : ~dropped_[first / 64] & low_bits(old.size() - first);
      for_each_bit(word, [&](int k) { visit(old[first + k]); });
    }
  }

  /// A fresh edge's place is the number of edges, old and fresh, that come before it. Its entry in `straight_ends` is
  /// its end if it goes straight on into another there, with the same labels, and otherwise 0. Says whether any does.
  bool find_places(Column& places, Column& straight_ends) {
    add_lanes({splat<L>(nowhere - 1), splat<L>(nowhere), splat<L>(0)}, 0);  // Pads the last vector.
    unsigned any_straight = 0;
    for (std::size_t first = 0; first < count_; first += width_of<L>) {
      const L starts = load<L>(&starts_[first]);
      const L ends = load<L>(&ends_[first]);
      const L tags = load<L>(&tags_[first]);
      const L normals = normals_of(starts, ends);
      const L on_line = dot16(starts, normals);
      L before = splat<L>(0);
      L straight = splat<L>(0);
      // Another edge comes first if its start is less, or is the same and its end lies on the right. A comparison gives
      // -1 for true. So subtracting the inner one turns "less" into "less or equal", and subtracting the outer one
      // counts.
      const auto count_in = [&](const L& a, const L& b_side) {
        before = sub32(before, greater32(sub32(starts, greater32(on_line, b_side)), a));
      };
      for_each_old(false, [&](const ChunkEdge& edge) { count_in(splat<L>(edge.a), dot16(splat<L>(edge.b), normals)); });
      for (std::size_t i = 0; i < count_; ++i) {
        const L a = splat<L>(starts_[i]);
        const L b_side = dot16(splat<L>(ends_[i]), normals);
        count_in(a, b_side);
        // Zero where edge i starts at a lane's end, ends on its line, and has its labels.
        const L unlike = (a ^ ends) | (b_side ^ on_line) | ((splat<L>(tags_[i]) ^ tags) & splat<L>(0xffffU));
        straight = straight | equal32(unlike, splat<L>(0));
      }
      store(&places[first], before);
      store(&straight_ends[first], ends & straight);
      any_straight |= sign_bits(straight);
    }
    return any_straight != 0;
  }

  /// Joins the two fresh edges at each of those vertices, unless a third meets them there. Says whether it joined any.
  bool join_at(const Column& straight_ends) {
    const std::size_t count_before = count_;
    for (const Local vertex : std::span(straight_ends).first(count_before)) {
      if (vertex == 0) continue;
      std::size_t meeting = 0;
      std::size_t in = 0;
      std::size_t out = 0;
      const auto ends_there = [vertex](const ChunkEdge& e) {
        return static_cast<std::size_t>((e.a == vertex) | (e.b == vertex));
      };
      for_each_old(false, [&](const ChunkEdge& edge) { meeting += ends_there(edge); });
      for (std::size_t i = 0; i < count_; ++i) {
        meeting += ends_there(fresh(i));
        in = ends_[i] == vertex ? i : in;
        out = starts_[i] == vertex ? i : out;
      }
      if (meeting != 2) continue;
      const EdgeTag first = fresh(in).tag;
      const EdgeTag second = fresh(out).tag;
      ends_[in] = ends_[out];
      tags_[in] =
          pack_tag({first.left, first.right, std::max(first.wear, second.wear), std::max(first.error, second.error)});
      --count_;
      for (Column* column : {&starts_, &ends_, &tags_}) (*column)[out] = (*column)[count_];
    }
    return count_ != count_before;
  }

  std::span<const ChunkEdge> old_;
  std::size_t count_ = 0;  ///< Of the fresh edges.
  bool drops_any_ = false;
  std::array<std::uint64_t, most_old_edges / 64> dropped_{};  ///< A bit for each old edge.
  alignas(sizeof(L)) Column starts_;
  alignas(sizeof(L)) Column ends_;
  alignas(sizeof(L)) Column tags_;
};

}  // namespace karst::detail
