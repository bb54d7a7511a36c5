#include "query/chunk_reading.hpp"

#include <algorithm>
#include <bit>

#include "core/wide_lanes.hpp"

namespace karst::detail {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(ChunkEdge) == 12);

struct EdgeLanes {
  Lanes a;
  Lanes b;
  Lanes tag;
};

/// Four edges from an index on. Past the end comes the last one again, with a tag that changes nothing.
EdgeLanes load_edges(std::span<const ChunkEdge> edges, std::size_t first) {
  static constexpr std::array<std::uint32_t, lane_count> ordinals{0, 1, 2, 3};
  const std::size_t left = edges.size() - first;
  const auto at = [&](std::size_t k) { return &edges[first + std::min(k, left - 1)]; };
  const Lanes low = load_pairs(at(0), at(1));
  const Lanes high = load_pairs(at(2), at(3));
  const Lanes tags = odd_lanes(load_pairs(&at(0)->b, &at(1)->b), load_pairs(&at(2)->b, &at(3)->b));
  const Lanes real = greater32(splat(static_cast<std::uint32_t>(left)), load(ordinals.data()));
  return {even_lanes(low, high), odd_lanes(low, high), tags & real};
}

/// Set in the lanes whose edge, from `a` to `b`, has a box that meets the one from `low` to `high`.
Lanes boxes_meet(Lanes a, Lanes b, Lanes low, Lanes high) {
  return equal32(greater16(min16(a, b), high) | greater16(low, max16(a, b)), splat(0));
}

/// Takes four edges at a time, and stops at the first group that starts beyond the box. Without `in_box` that is just
/// the point, and only an edge whose line passes through it is near.
///
/// Crossing an edge turns the material into its exclusive or with both of the edge's, so the order of the crossings
/// does not matter. The path crosses an edge that passes below the point, and each end that an edge has on the low-y
/// side before the point's column. Each test gives a lane of all ones or all zeros, which keeps or drops a tag.
template <bool in_box>
ChunkReading read_in_lanes(const Chunk& chunk, Local point, LocalBox around) {
  const std::span<const ChunkEdge> edges = chunk.edges();
  const Local last_in_column = point | 0xffffU;
  const Lanes zero = splat(0);
  const Lanes low_half = splat(0xffffU);
  const Lanes column = splat(last_in_column);
  // Swapping the halves and complementing one turns (x, y) into (y, -x - 1). The 1 cancels in a difference, and a dot
  // product with such a difference is a cross product.
  const Lanes turned_point = swap16(splat(point)) ^ low_half;
  Lanes tags = zero;
  Lanes nearby = zero;
  for (std::size_t i = 0; i < edges.size() && edges[i].a <= (around.high | 0xffffU); i += lane_count) {
    const auto [a, b, tag] = load_edges(edges, i);
    const Lanes side = dot16(sub16(b, a), sub16(turned_point, swap16(a) ^ low_half));
    const Lanes spans_column = greater32(b, column);
    const Lanes passed = (spans_column & greater32(side, zero)) | and_not(equal32(b & low_half, zero), spans_column);
    tags = tags ^ (and_not(tag, greater32(a, column)) & (passed ^ equal32(a & low_half, zero)));
    nearby = nearby | (in_box ? boxes_meet(a, b, splat(around.low), splat(around.high)) : equal32(side, zero));
  }
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(tags);
  return {material_past(chunk, halves[0] ^ halves[1]), sign_bits(nearby) != 0};
}

}  // namespace

ChunkReading read_chunk(const Chunk& chunk, Local point) { return read_in_lanes<false>(chunk, point, {point, point}); }

ChunkReading read_chunk(const Chunk& chunk, Local point, LocalBox around) {
  return read_in_lanes<true>(chunk, point, around);
}

std::uint64_t edges_meeting(std::span<const ChunkEdge> edges, Local low, Local high) {
  assert(!edges.empty());
  const std::size_t count = std::min(edges.size(), edges_per_mask);
  const auto group = [low = splat(low), high = splat(high)](Lanes first_two, Lanes last_two) {
    return std::uint64_t{
        sign_bits(boxes_meet(even_lanes(first_two, last_two), odd_lanes(first_two, last_two), low, high))};
  };
  std::uint64_t bits = 0;
  std::size_t i = 0;
  for (; i + lane_count < count; i += lane_count)
    bits |= group(load_pairs(&edges[i], &edges[i + 1]), load_pairs(&edges[i + 2], &edges[i + 3])) << i;
  // The last group repeats the last edge to fill its lanes, and the bits of those repeats are masked off.
  const auto at = [&](std::size_t k) { return &edges[std::min(i + k, count - 1)]; };
  bits |= group(load_pairs(at(0), at(1)), load_pairs(at(2), at(3))) << i;
  return bits & ~std::uint64_t{0} >> (edges_per_mask - count);
}

#if defined(KARST_AVX2)
namespace wide {
namespace {

/// `read_in_lanes` with eight edges at a time, of which there are that many. The last group is moved back to end with
/// the edges.
template <bool in_box>
KARST_AVX2 inline ChunkReading read_in_wide_lanes(const Chunk& chunk, Local point, LocalBox around) {
  const Local last_in_column = point | 0xffffU;
  const __m256i zero = _mm256_setzero_si256();
  const __m256i at = splat(point);
  const __m256i column = splat(last_in_column);
  const __m256i next_x = splat((point >> 16U) + 1);
  __m256i tags = zero;
  __m256i nearby = zero;
  const ChunkEdge* edges = chunk.edges().data();
  const std::uint32_t last_start = chunk.edge_count - 8;
  for (std::uint32_t next = 0;; next += 8) {
    const std::uint32_t start = std::min(next, last_start);
    const auto* group = reinterpret_cast<const std::byte*>(edges + start);
    const __m256i first = load(group);
    const __m256i second = load(group + 32);
    const __m256i third = load(group + 64);
    // Every third word falls in a lane of its own. Those of `b` and the tag then move down to the lane of their `a`.
    const __m256i a = _mm256_blend_epi32(_mm256_blend_epi32(first, second, 0x92), third, 0x24);
    const __m256i b =
        _mm256_permutevar8x32_epi32(_mm256_blend_epi32(_mm256_blend_epi32(first, second, 0x24), third, 0x49),
                                    _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0));
    const __m256i tag =
        _mm256_permutevar8x32_epi32(_mm256_blend_epi32(_mm256_blend_epi32(first, second, 0x49), third, 0x92),
                                    _mm256_setr_epi32(2, 3, 4, 5, 6, 7, 0, 1));

    const __m256i side = _mm256_madd_epi16(_mm256_sub_epi16(b, a), turned(_mm256_sub_epi16(at, a)));
    const __m256i spans_column = _mm256_andnot_si256(_mm256_cmpgt_epi32(a, column), _mm256_cmpgt_epi32(b, column));
    const __m256i ends_on_side = _mm256_cmpgt_epi32(next_x, swap16(a)) ^ _mm256_cmpgt_epi32(next_x, swap16(b));
    // The lanes hold the edges in the order of these numbers. Those that the group before has counted are dropped.
    const __m256i repeated = _mm256_cmpgt_epi32(splat(next - start), _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
    tags ^= _mm256_andnot_si256(repeated, tag) & (ends_on_side ^ (spans_column & _mm256_cmpgt_epi32(side, zero)));
    if constexpr (in_box) {
      const __m256i beyond = _mm256_cmpgt_epi16(_mm256_min_epi16(a, b), splat(around.high)) |
                             _mm256_cmpgt_epi16(splat(around.low), _mm256_max_epi16(a, b));
      nearby |= _mm256_cmpeq_epi32(beyond, zero);
    } else {
      nearby |= _mm256_cmpeq_epi32(side, zero);
    }
    if (next >= last_start || edges[next + 8].a > (around.high | 0xffffU)) break;
  }
  const __m128i halves = _mm256_castsi256_si128(tags) ^ _mm256_extracti128_si256(tags, 1);
  return {material_past(chunk, static_cast<std::uint64_t>(halves[0] ^ halves[1])), _mm256_movemask_epi8(nearby) != 0};
}

}  // namespace

KARST_AVX2 ChunkReading read_chunk(const Chunk& chunk, Local point) {
  if (chunk.edge_count < 8) return detail::read_chunk(chunk, point);
  return read_in_wide_lanes<false>(chunk, point, {point, point});
}

KARST_AVX2 ChunkReading read_chunk(const Chunk& chunk, Local point, LocalBox around) {
  if (chunk.edge_count < 8) return detail::read_chunk(chunk, point, around);
  return read_in_wide_lanes<true>(chunk, point, around);
}

}  // namespace wide
#endif

}  // namespace karst::detail
