// Tests on a chunk's points, four at a time. Coordinates are at most 2^14, so `orient` fits 32 bits.
#pragma once

#include <algorithm>
#include <bit>

#include "chunk/storage/chunk.hpp"
#include "core/lanes.hpp"

namespace karst::detail {

/// Pads a column of points: it is beyond every chunk, and sorts last.
inline constexpr Local nowhere = 0x7fff7fffU;

/// The length of a column with room for `count` values and at least one of padding, in whole vectors.
constexpr std::size_t padded(std::size_t count) { return (count / lane_count + 1) * lane_count; }

/// The value n for which dot16(p - a, n) is orient(a, b, p): a.y - b.y in its x half, and b.x - a.x in its y half.
/// It needs a <= b.
constexpr std::uint32_t normal_of(Local a, Local b) { return (a - b) << 16U | ((b >> 16U) - (a >> 16U)); }

/// `normal_of` for four edges, either way round. Xor with `high` and subtracting it negates each x half.
inline Lanes normals_of(Lanes a, Lanes b) {
  const Lanes high = splat(0xffff0000U);
  return sub16(swap16(sub16(b, a)) ^ high, high);
}

struct EdgeLanes {
  Lanes a;
  Lanes b;
  Lanes tags;
};

/// Four edges from `first` on. Any past the end are padding: far from the chunk, on a line that misses it.
inline EdgeLanes load_edges_at(std::span<const ChunkEdge> edges, std::size_t first) {
  static constexpr std::array<std::uint32_t, lane_count> steps{0, 1, 2, 3};
  const std::size_t last = edges.size() - 1 - first;
  const ChunkEdge* e0 = edges.data() + first;
  const ChunkEdge* e1 = e0 + std::min<std::size_t>(1, last);
  const ChunkEdge* e2 = e0 + std::min<std::size_t>(2, last);
  const ChunkEdge* e3 = e0 + std::min<std::size_t>(3, last);
  const Lanes past = greater32(load(steps.data()), splat(static_cast<std::uint32_t>(last)));
  // Each load takes two of an edge's three words, and the even and odd lanes then part them into columns.
  const Lanes low = load_pairs(e0, e1);
  const Lanes high = load_pairs(e2, e3);
  return {even_lanes(low, high) | (past & splat(nowhere)),
          and_not(odd_lanes(low, high), past) | (past & splat(nowhere - 1)),
          odd_lanes(load_pairs(&e0->b, &e1->b), load_pairs(&e2->b, &e3->b))};
}

/// `on_side` for four points.
inline Lanes on_sides(Lanes points, Lanes size) {
  const Lanes inner = sub32(size, splat(1));
  return equal32(points & inner, splat(0)) | equal32(shift_right32(points, 16) & inner, splat(0));
}

/// The lowest `count` bits, or all 64.
constexpr std::uint64_t low_bits(std::size_t count) { return (std::uint64_t{count < 64} << (count % 64)) - 1; }

/// Bit i is the sign of lane i in test(first index of its vector), for i below `count`, which is at most 64.
template <class Test>
std::uint64_t bits_of(std::size_t count, Test&& test) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < count; i += lane_count) bits |= std::uint64_t{sign_bits(test(i))} << i;
  return bits & low_bits(count);
}

/// All ones in the lanes whose bits are set, of the lowest four.
inline Lanes lanes_of_bits(unsigned bits) {
  static constexpr std::array<std::uint32_t, lane_count> weights{1, 2, 4, 8};
  return equal32(splat(bits) & load(weights.data()), load(weights.data()));
}

/// Lane k of vector i is lane i of vector k.
inline std::array<Lanes, lane_count> transposed(std::array<Lanes, lane_count> v) {
  for (int round = 0; round < 2; ++round) {
    v = {even_lanes(v[0], v[1]), even_lanes(v[2], v[3]), odd_lanes(v[0], v[1]), odd_lanes(v[2], v[3])};
  }
  return v;
}

/// Lane i is the sum of the lanes of vector i.
inline Lanes sums_of(const std::array<Lanes, lane_count>& v) {
  const auto pairs = [](Lanes a, Lanes b) { return add32(even_lanes(a, b), odd_lanes(a, b)); };
  return pairs(pairs(v[0], v[1]), pairs(v[2], v[3]));
}

inline std::uint32_t sum_of(Lanes v) {
  std::array<std::uint32_t, lane_count> sums;
  store(sums.data(), sums_of({v, v, v, v}));
  return sums[0];
}

/// Calls visit(i) for each i below `count` whose lane is set in test(first index of its vector).
template <class Test, class Visit>
void for_each_lane(std::size_t count, Test&& test, Visit&& visit) {
  constexpr std::size_t word_bits = 64;
  for (std::size_t first = 0; first < count; first += word_bits) {
    const auto from_first = [&](std::size_t i) { return test(first + i); };
    for (std::uint64_t hits = bits_of(std::min(word_bits, count - first), from_first); hits != 0; hits &= hits - 1) {
      visit(first + static_cast<std::size_t>(std::countr_zero(hits)));
    }
  }
}

}  // namespace karst::detail
