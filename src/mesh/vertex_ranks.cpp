#include "mesh/vertex_ranks.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "chunk/storage/local_lanes.hpp"
#include "core/wide_lanes.hpp"

namespace karst::detail {
namespace {

/// Up to this many edges, comparing each with all is quickest. Buckets give the same ranks.
constexpr std::size_t most_counted = 64;
static_assert(most_counted % ring_block == 0);

/// Equal keys share the lower rank, so the ranks add up to this only if all differ.
constexpr std::size_t sum_of_ranks(std::size_t count) { return count * (count - 1) / 2; }

/// The order of the sweep: by 12u + v and then by v, where (u, v) is (x, y) or (y, x). The slant keeps apart the many
/// points that share a u, on walls and circles.
class SweepDirection {
 public:
  static constexpr std::uint32_t highest_key = 13U << max_chunk_shift << 12U | 0xfffU;

  /// A sweep across a rough wall splits at every bump. So it goes the way in which the outline runs furthest, if there
  /// are enough edges to pay for asking.
  explicit SweepDirection(const RingEdges& rings) {
    if (rings.count <= most_counted) return;
    std::int32_t lead_of_y = 0;
    for (std::size_t i = 0; i < in_whole_blocks(rings.count); ++i) {
      const Point along = to_point(rings.to[i]) - to_point(rings.from[i]);
      lead_of_y += std::abs(along.y) - std::abs(along.x);
    }
    if (lead_of_y > 0) u_shift_ = 0;
  }

  /// Orders points as the sweep does, in 30 bits. Each has its own: those with the same 12u + v are at least 12 apart
  /// in v.
  [[nodiscard]] std::uint32_t key(Local p) const { return (12 * u(p) + v(p)) << 12U | v(p) >> 3U; }
  /// The top 16 of those bits.
  [[nodiscard]] std::uint32_t short_key(Local p) const { return 3 * u(p) + (v(p) >> 2U); }

 private:
  static_assert(max_chunk_shift <= 14);

  [[nodiscard]] std::uint32_t u(Local p) const { return p >> u_shift_ & 0xffffU; }
  [[nodiscard]] std::uint32_t v(Local p) const { return p >> (16 - u_shift_) & 0xffffU; }

  unsigned u_shift_ = 16;
};

/// Two short keys for each edge, in the order of `EdgeRanks`. They are less 2^15, since lanes compare with signs.
struct ShortKeys {
  std::array<std::uint32_t, most_counted> of_ends;
  /// The key of its start, twice.
  std::array<std::uint32_t, most_counted> of_starts;
  /// With the padding.
  std::size_t count;
};

/// Writes how many starts have a lower key than each end of each edge, and returns the sum of that for the starts.
std::uint32_t count_lower_keys(const ShortKeys& keys, EdgeRanks* ranks) {
  static_assert(ring_block == 2 * lane_count);
  Lanes total = splat(0);
  for (std::size_t first = 0; first < keys.count; first += ring_block) {
    const std::array<Lanes, 2> own{load(&keys.of_ends[first]), load(&keys.of_ends[first + lane_count])};
    std::array<Lanes, 2> lower{splat(0), splat(0)};
    for (std::size_t others = 0; others < keys.count; others += ring_block) {
      for (std::size_t k = 0; k < ring_block; ++k) {
        const Lanes other = splat(keys.of_starts[others + k]);
        lower = {sub16(lower[0], greater16(own[0], other)), sub16(lower[1], greater16(own[1], other))};
      }
    }
    std::memcpy(ranks + first, &lower, sizeof lower);
    total = add32(total, add32(shift_right32(lower[0], 16), shift_right32(lower[1], 16)));
  }
  return sum_of(total);
}

#if defined(KARST_AVX2)

KARST_AVX2 std::uint32_t count_lower_keys_in_avx2(const ShortKeys& keys, EdgeRanks* ranks) {
  __m256i total = _mm256_setzero_si256();
  for (std::size_t first = 0; first < keys.count; first += ring_block) {
    const __m256i own = wide::load(&keys.of_ends[first]);
    __m256i lower = _mm256_setzero_si256();
    for (std::size_t others = 0; others < keys.count; others += ring_block) {
      for (std::size_t k = 0; k < ring_block; ++k)
        lower = _mm256_sub_epi16(lower, _mm256_cmpgt_epi16(own, wide::splat(keys.of_starts[others + k])));
    }
    std::memcpy(ranks + first, &lower, sizeof lower);
    total = _mm256_add_epi32(total, _mm256_srli_epi32(lower, 16));
  }
  return sum_of(Lanes{_mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1))});
}

#endif

/// False also if two starts only share a short key, which is rare.
bool rank_by_counting(const RingEdges& rings, SweepDirection direction, EdgeRanks* ranks) {
  ShortKeys keys;
  const std::size_t count = keys.count = in_whole_blocks(rings.count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t start = direction.short_key(rings.from[i]) ^ 0x8000U;
    keys.of_ends[i] = start << 16U | (direction.short_key(rings.to[i]) ^ 0x8000U);
    keys.of_starts[i] = start << 16U | start;
  }
  // Each edge of the padding has all the real ones below it.
  const std::size_t total = sum_of_ranks(rings.count) + (count - rings.count) * rings.count;
#if defined(KARST_AVX2)
  if (has_avx2()) return count_lower_keys_in_avx2(keys, ranks) == total;
#endif
  return count_lower_keys(keys, ranks) == total;
}

/// Keys dealt into buckets by their top bits, and not sorted within them.
class KeyBuckets {
 public:
  explicit KeyBuckets(std::span<const std::uint32_t> keys) {
    // Each key learns its place in its bucket while they are counted, so that dealing one need not wait for the last.
    RingColumn<std::uint16_t> places;
    for (std::size_t i = 0; i < keys.size(); ++i) places[i] = firsts_[keys[i] >> bucket_shift]++;
    turn_sizes_into_firsts();
    for (std::size_t i = 0; i < keys.size(); ++i)
      dealt_[std::size_t{firsts_[keys[i] >> bucket_shift]} + places[i]] = keys[i];
    store(&dealt_[keys.size()], splat(INT32_MAX));
  }

  /// The keys of later buckets are all higher, so it does no harm to compare a few too many.
  [[nodiscard]] std::uint16_t count_lower(std::uint32_t key) const {
    static constexpr std::array<std::uint8_t, 1U << lane_count> bits_set{0, 1, 1, 2, 1, 2, 2, 3,
                                                                         1, 2, 2, 3, 2, 3, 3, 4};
    const std::size_t bucket = key >> bucket_shift;
    std::size_t place = firsts_[bucket];
    std::size_t lower = place;
    do {
      lower += bits_set[sign_bits(greater32(splat(key), load(&dealt_[place])))];
      place += lane_count;
    } while (place < firsts_[bucket + 1]);
    return static_cast<std::uint16_t>(lower);
  }

 private:
  static constexpr unsigned bucket_shift = 21;
  /// At least one more than are used, in whole fours.
  static constexpr std::size_t bucket_count = ((SweepDirection::highest_key >> bucket_shift) + 5) / 4 * 4;

  /// Four at a time. Multiplying by `ones` adds to each 16 bits all those below them.
  void turn_sizes_into_firsts() {
    constexpr std::uint64_t ones = 0x0001000100010001ULL;
    std::uint64_t before = 0;
    for (std::size_t i = 0; i < bucket_count; i += 4) {
      std::uint64_t sizes = 0;
      std::memcpy(&sizes, &firsts_[i], sizeof sizes);
      const std::uint64_t firsts = (sizes << 16U | before) * ones;
      std::memcpy(&firsts_[i], &firsts, sizeof firsts);
      before += sizes * ones >> 48U;
    }
  }

  /// Where each bucket starts in `dealt_`.
  std::array<std::uint16_t, bucket_count> firsts_{};
  RingColumn<std::uint32_t> dealt_;
};

bool rank_by_buckets(const RingEdges& rings, SweepDirection direction, EdgeRanks* ranks) {
  const std::size_t count = rings.count;
  RingColumn<std::uint32_t> starts;
  RingColumn<std::uint32_t> ends;
  for (std::size_t i = 0; i < in_whole_blocks(count); ++i) {
    starts[i] = direction.key(rings.from[i]);
    ends[i] = direction.key(rings.to[i]);
  }
  const KeyBuckets buckets({starts.data(), count});
  std::size_t total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint16_t start = buckets.count_lower(starts[i]);
    ranks[i].start = start;
    ranks[i].end = buckets.count_lower(ends[i]);
    total += start;
  }
  return total == sum_of_ranks(count);
}

}  // namespace

bool rank_vertices(RingEdges& rings, RingColumn<EdgeRanks>& ranks) {
  // The sweep meets this after every point of a chunk.
  constexpr Local beyond = to_local(Point{(1 << max_chunk_shift) + 1, (1 << max_chunk_shift) + 1});
  std::fill_n(&rings.from[rings.count], ring_block, beyond);
  std::fill_n(&rings.to[rings.count], ring_block, beyond);
  const SweepDirection direction(rings);
  return (rings.count <= most_counted && rank_by_counting(rings, direction, ranks.data())) ||
         rank_by_buckets(rings, direction, ranks.data());
}

}  // namespace karst::detail
