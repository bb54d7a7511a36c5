// Works out on which side of each edge every corner of the other ring lies. Two edges cross if the ends of each are on
// both sides of the other. Differences fit 16 bits, and each product is twice the area of a triangle in a square of
// under 2^15, so below 2^30.
#include "query/ring_crossing.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/wide_lanes.hpp"

#if defined(KARST_AVX2)
namespace karst::detail::wide {
namespace {

/// A point or a direction for each corner of a ring, with x and y in the halves of a lane.
struct Sixteen {
  __m256i outer;  ///< Corners 0 to 3, and 8 to 11.
  __m256i inner;  ///< Corners 4 to 7, and 12 to 15.
};

KARST_AVX2 inline __m256i spread(Point p) { return _mm256_set1_epi64x(std::bit_cast<long long>(p)); }

/// Where four corners from `first` on are loaded from, so that the load ends within a ring of at least four.
constexpr std::size_t load_start(std::size_t first, std::size_t count) { return std::min(first, count - 4); }

/// For each length of ring and each half of a `Sixteen`, the lane of two packed loads that each corner is in.
/// It is negative past the ring's end.
constexpr auto packed_lanes = [] {
  std::array<std::array<std::array<std::int32_t, 8>, 2>, most_ring_points + 1> lanes{};
  for (std::size_t count = 4; count <= most_ring_points; ++count) {
    for (std::size_t corner = 0; corner < most_ring_points; ++corner) {
      const std::size_t loaded = corner - load_start(corner / 4 * 4, count);
      const auto lane = static_cast<std::int32_t>(loaded % 2 + loaded / 2 * 4 + corner / 8 * 2);
      lanes[count][corner / 4 % 2][corner % 4 + corner / 8 * 4] = corner < count ? lane : -1;
    }
  }
  return lanes;
}();

/// One half of the `Sixteen` of a ring of at least four corners.
KARST_AVX2 inline __m256i load_half(std::span<const Point> ring, std::size_t half) {
  const __m256i origin = spread(ring[0]);
  const __m256i low = _mm256_sub_epi32(load(&ring[load_start(4 * half, ring.size())]), origin);
  const __m256i high = _mm256_sub_epi32(load(&ring[load_start(4 * half + 8, ring.size())]), origin);
  const __m256i lanes = load(packed_lanes[ring.size()][half].data());
  return _mm256_andnot_si256(_mm256_srai_epi32(lanes, 31),
                             _mm256_permutevar8x32_epi32(_mm256_packs_epi32(low, high), lanes));
}

/// A ring's corners, measured from its first. That also stands for those past the end, so their edges have no length.
KARST_AVX2 inline Sixteen load_corners(std::span<const Point> ring) {
  if (ring.size() > 3) return {load_half(ring, 0), load_half(ring, 1)};
  const std::array<Point, 4> triangle{ring[0], ring[1], ring[2], ring[0]};
  return {load_half(triangle, 0), _mm256_setzero_si256()};
}

KARST_AVX2 inline __m256i swap128(__m256i v) { return _mm256_permute2x128_si256(v, v, 1); }

/// Of the edges that start at the corners.
KARST_AVX2 inline Sixteen normals_of(const Sixteen& from) {
  return {turned(_mm256_sub_epi16(_mm256_alignr_epi8(from.inner, from.outer, 4), from.outer)),
          turned(_mm256_sub_epi16(_mm256_alignr_epi8(swap128(from.outer), from.inner, 4), from.inner))};
}

KARST_AVX2 inline Sixteen minus(const Sixteen& corners, __m256i corner) {
  return {_mm256_sub_epi16(corners.outer, corner), _mm256_sub_epi16(corners.inner, corner)};
}

/// The cross products, clamped to 16 bits and in the order of the corners.
KARST_AVX2 inline __m256i sides(const Sixteen& gaps, const Sixteen& normals) {
  return _mm256_packs_epi32(_mm256_madd_epi16(gaps.outer, normals.outer), _mm256_madd_epi16(gaps.inner, normals.inner));
}

KARST_AVX2 inline std::array<std::uint32_t, most_ring_points> in_order(const Sixteen& lanes) {
  std::array<std::uint32_t, most_ring_points> words;
  _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(&words[8]), reinterpret_cast<__m128i*>(&words[0]), lanes.outer);
  _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(&words[12]), reinterpret_cast<__m128i*>(&words[4]), lanes.inner);
  return words;
}

KARST_AVX2 inline __m128i load_box(const Box& box) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&box)); }

}  // namespace

KARST_AVX2 Relation relate_rings(const ShortRing& first, const ShortRing& second, Point offset) {
  const __m128i offsets = _mm256_castsi256_si128(spread(offset));
  const __m128i first_box = load_box(first.bounds);
  const __m128i second_box = _mm_add_epi32(load_box(second.bounds), offsets);
  const __m128i span = _mm_sub_epi32(_mm_shuffle_epi32(_mm_max_epi32(first_box, second_box), 0xee),
                                     _mm_shuffle_epi32(_mm_min_epi32(first_box, second_box), 0x44));
  if (_mm_movemask_epi8(_mm_cmpgt_epi32(span, _mm_set1_epi32(INT16_MAX))) != 0) return Relation::touching;

  // The first ring lies across the lanes, and the loop takes the edges of the second.
  const Sixteen own = load_corners(first.points);
  const Sixteen normals = normals_of(own);
  const __m256i apart =
      _mm256_sub_epi32(_mm256_add_epi32(spread(second.points[0]), spread(offset)), spread(first.points[0]));
  const Sixteen corners = minus(own, _mm256_packs_epi32(apart, apart));
  const Sixteen other = load_corners(second.points);
  const auto other_corners = in_order(other);
  const auto other_normals = in_order(normals_of(other));

  __m256i end_sides = sides(corners, normals);
  __m256i crossings = _mm256_setzero_si256();
  __m256i least = splat(~0U);
  for (std::size_t i = second.points.size(); i-- > 0;) {
    const Sixteen gaps = minus(corners, splat(other_corners[i]));
    const __m256i normal = splat(other_normals[i]);
    const __m256i start_sides = sides(gaps, normals);
    const __m256i corner_sides = sides(gaps, {normal, normal});
    const __m256i next_corner_sides = _mm256_alignr_epi8(swap128(corner_sides), corner_sides, 2);
    // The exclusive or of two products has its sign bit set where their signs differ. `least` becomes 0 where one is.
    crossings |= (start_sides ^ end_sides) & (corner_sides ^ next_corner_sides);
    least = _mm256_min_epu16(least, _mm256_min_epu16(start_sides, corner_sides));
    end_sides = start_sides;
  }
  const __m256i edges = _mm256_cmpgt_epi16(_mm256_set1_epi16(static_cast<short>(first.points.size())),
                                           _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
  if (_mm256_testz_si256(_mm256_cmpeq_epi16(least, _mm256_setzero_si256()), edges) == 0) return Relation::touching;

  // A ring that lies within another and does not touch it has its box strictly within the other's.
  // `beyond` has a bit for each of min.x, min.y, max.x and max.y that is greater in the first box. The constant is a
  // table of 16 bits, set for the two patterns of one box within the other.
  const int beyond = _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(first_box, second_box)));
  const unsigned nested = (1U << 0b0011U | 1U << 0b1100U) >> beyond & 1U;
  // The mask keeps the high byte of each 16-bit lane, which has its sign.
  const unsigned cross = (static_cast<unsigned>(_mm256_movemask_epi8(crossings)) & 0xaaaaaaaaU) != 0 ? 1 : 0;
  static_assert(static_cast<int>(Relation::touching) == 1 && static_cast<int>(Relation::overlapping) == 2);
  return static_cast<Relation>(2 * cross | (nested & ~cross));
}

}  // namespace karst::detail::wide
#endif
