// Tests on a chunk's points, a vector at a time. Coordinates are at most 2^14, so `orient` fits 32 bits.
#pragma once

#include <algorithm>
#include <bit>

#include "chunk/storage/chunk.hpp"
#include "core/bit_set.hpp"
#include "core/eight_lanes.hpp"

namespace karst::detail {

/// Pads a column of points: it is beyond every chunk, and sorts last.
inline constexpr Local nowhere = 0x7fff7fffU;

/// The length of a column with room for `count` values and at least one of padding, in whole vectors.
constexpr std::size_t padded(std::size_t count) { return (count / lane_count + 1) * lane_count; }

/// The value n for which dot16(p - a, n) is orient(a, b, p): a.y - b.y in its x half, and b.x - a.x in its y half.
/// It needs a <= b.
constexpr std::uint32_t normal_of(Local a, Local b) { return (a - b) << 16U | ((b >> 16U) - (a >> 16U)); }

/// `normal_of` for each lane's edge, either way round. Xor with `high` and subtracting it negates each x half.
template <class L>
L normals_of(const L& a, const L& b) {
  const L high = splat<L>(0xffff0000U);
  return sub16(swap16(sub16(b, a)) ^ high, high);
}

/// `factor` times |dx| + |dy| for each lane's edge, given its normal. The factor is below 2^15.
template <class L>
L taxicab_lengths(const L& normals, std::uint32_t factor) {
  // The product copies the factor into both halves.
  return dot16(max16(normals, sub16(splat<L>(0), normals)), splat<L>(factor * 0x10001U));
}

template <class L>
struct EdgeLanesOf {
  L a;
  L b;
  L tags;
};
using EdgeLanes = EdgeLanesOf<Lanes>;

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

/// `load_edges_at` for a vector of any width. The tag of a padding lane is 0 or that of the last edge.
template <class L>
EdgeLanesOf<L> load_edges(std::span<const ChunkEdge> edges, std::size_t first) {
  return load_edges_at(edges, first);
}

#if defined(KARST_AVX2)
template <>
KARST_AVX2 inline EdgeLanesOf<EightLanes> load_edges(std::span<const ChunkEdge> edges, std::size_t first) {
  // Eight edges are three vectors of words. Masks keep the loads from reading past the last edge.
  const auto* words = reinterpret_cast<const int*>(edges.data() + first);
  const __m256i count = wide::splat(static_cast<std::uint32_t>(edges.size() - first));
  const __m256i u = _mm256_maskload_epi32(words, _mm256_cmpgt_epi32(count, _mm256_setr_epi32(0, 0, 0, 1, 1, 1, 2, 2)));
  const __m256i v =
      _mm256_maskload_epi32(words + 8, _mm256_cmpgt_epi32(count, _mm256_setr_epi32(2, 3, 3, 3, 4, 4, 4, 5)));
  const __m256i w =
      _mm256_maskload_epi32(words + 16, _mm256_cmpgt_epi32(count, _mm256_setr_epi32(5, 5, 6, 6, 6, 7, 7, 7)));
  // The eight words of a column lie in different lanes of the three, so blends collect them, and a permutation puts
  // them in order. The masks 0x49, 0x92 and 0x24 select every third lane, from lane 0, 1 and 2.
  const __m256i a = _mm256_blend_epi32(_mm256_blend_epi32(u, v, 0x92), w, 0x24);
  const __m256i b = _mm256_blend_epi32(_mm256_blend_epi32(u, v, 0x24), w, 0x49);
  const __m256i tags = _mm256_blend_epi32(_mm256_blend_epi32(u, v, 0x49), w, 0x92);
  const EightLanes past(_mm256_cmpgt_epi32(_mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8), count));
  return {EightLanes(_mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5))) |
              (past & EightLanes::splat(nowhere)),
          EightLanes(_mm256_permutevar8x32_epi32(b, _mm256_setr_epi32(1, 4, 7, 2, 5, 0, 3, 6))) |
              (past & EightLanes::splat(nowhere - 1)),
          EightLanes(_mm256_permutevar8x32_epi32(tags, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7)))};
}
#endif

/// Lanes 4k to 4k + 3.
inline Lanes four_of(Lanes v, std::size_t /*k*/) { return v; }

#if defined(KARST_AVX2)
KARST_AVX2 inline Lanes four_of(const EightLanes& v, std::size_t k) { return k == 0 ? low_four(v) : high_four(v); }

/// These two work on the low four lanes and on the high four apart.
KARST_AVX2 inline EightLanes even_lanes(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_castps_si256(_mm256_shuffle_ps(_mm256_castsi256_ps(a.v), _mm256_castsi256_ps(b.v), 0x88)));
}
KARST_AVX2 inline EightLanes odd_lanes(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_castps_si256(_mm256_shuffle_ps(_mm256_castsi256_ps(a.v), _mm256_castsi256_ps(b.v), 0xdd)));
}
#endif

/// `on_side` for each lane's point.
template <class L>
L on_sides(const L& points, const L& size) {
  const L inner = sub32(size, splat<L>(1));
  return equal32(points & inner, splat<L>(0)) | equal32(shift_right32(points, 16) & inner, splat<L>(0));
}

/// The lowest `count` bits, or all 64.
constexpr std::uint64_t low_bits(std::size_t count) { return (std::uint64_t{count < 64} << (count % 64)) - 1; }

/// Bit i is the sign of lane i in test(first index of its vector), for i below `count`, which is at most 64.
template <class Test>
std::uint64_t bits_of(std::size_t count, Test&& test) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < count; i += width_of<decltype(test(i))>) bits |= std::uint64_t{sign_bits(test(i))} << i;
  return bits & low_bits(count);
}

/// Lane k of vector i is lane i of vector k. Wider vectors are taken as several of four lanes, side by side.
template <class L>
std::array<L, lane_count> transposed(const std::array<L, lane_count>& vectors) {
  // Each round makes a new array. Assigning to one in a loop is no option: GCC 12 then writes wide vectors in place,
  // while it still has to read them.
  const auto round = [](const std::array<L, lane_count>& v) {
    return std::array<L, lane_count>{even_lanes(v[0], v[1]), even_lanes(v[2], v[3]), odd_lanes(v[0], v[1]),
                                     odd_lanes(v[2], v[3])};
  };
  return round(round(vectors));
}

/// Combines all lanes into one value, by an operation on two vectors whose order does not matter.
template <class L, class Combine>
std::uint32_t fold_lanes(const L& v, Combine combine) {
  if constexpr (width_of < L >> lane_count) {
    return fold_lanes(combine(low_four(v), high_four(v)), combine);
  } else {
    const Lanes pairs = combine(even_lanes(v, v), odd_lanes(v, v));
    std::array<std::uint32_t, lane_count> all;
    store(all.data(), combine(pairs, odd_lanes(pairs, pairs)));
    return all[0];
  }
}

template <class L>
std::uint32_t sum_of(const L& v) {
  return fold_lanes(v, [](Lanes a, Lanes b) { return add32(a, b); });
}
/// The least, and the greatest, of the lanes' high halves and of their low halves.
template <class L>
std::uint32_t min16_of(const L& v) {
  return fold_lanes(v, [](Lanes a, Lanes b) { return min16(a, b); });
}
template <class L>
std::uint32_t max16_of(const L& v) {
  return fold_lanes(v, [](Lanes a, Lanes b) { return max16(a, b); });
}

/// Calls visit(i) for each i below `count` whose lane is set in test(first index of its vector).
template <class Test, class Visit>
void for_each_lane(std::size_t count, Test&& test, Visit&& visit) {
  constexpr std::size_t word_bits = 64;
  for (std::size_t first = 0; first < count; first += word_bits) {
    const auto from_first = [&](std::size_t i) { return test(first + i); };
    for_each_bit(bits_of(std::min(word_bits, count - first), from_first), [&](int k) { visit(first + k); });
  }
}

}  // namespace karst::detail
