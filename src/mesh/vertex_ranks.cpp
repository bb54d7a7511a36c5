#include "mesh/vertex_ranks.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {
namespace {

/// Up to this many edges, comparing each with all is quickest. Buckets give the same ranks.
template <class L>
constexpr std::size_t most_counted = width_of<L> == most_lanes ? 96 : 64;
static_assert(ring_block % most_lanes == 0);

/// The rings of one material, with a block of padding after them.
struct Region {
  const Local* from;
  const Local* to;
  std::size_t count;
  std::uint32_t first_rank;
};

/// Equal keys share the lower rank, so the ranks add up to this only if all differ.
constexpr std::size_t sum_of_ranks(std::size_t count) { return count * (count - 1) / 2; }

/// The order of the sweep: by 12u + v and then by v, where (u, v) is (x, y) or (y, x). The slant keeps apart the many
/// points that share a u, on walls and circles.
class SweepDirection {
 public:
  static constexpr std::uint32_t highest_key = 13U << max_chunk_shift << 12U | 0xfffU;

  /// A sweep across a rough wall splits at every bump. So it goes the way in which the outline runs furthest, if there
  /// are enough edges to pay for asking.
  explicit SweepDirection(const Region& rings) {
    constexpr std::size_t few_edges = 64;
    if (rings.count <= few_edges) return;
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
  /// The top 16 of those bits for each lane's point, less 2^15, since lanes compare with signs.
  template <class L>
  [[nodiscard]] L short_keys(const L& points) const {
    const L weights = splat<L>(12U << u_shift_ | 1U << (16 - u_shift_));
    return shift_right32(dot16(points, weights), 2) ^ splat<L>(0x8000U);
  }

 private:
  static_assert(max_chunk_shift <= 14);

  [[nodiscard]] std::uint32_t u(Local p) const { return p >> u_shift_ & 0xffffU; }
  [[nodiscard]] std::uint32_t v(Local p) const { return p >> (16 - u_shift_) & 0xffffU; }

  unsigned u_shift_ = 16;
};

/// Counts, for both ends of each edge at once, the starts that have a lower short key. False also if two starts only
/// share one of those, which is rare.
template <class L>
bool rank_by_counting(const Region& rings, SweepDirection direction, EdgeRanks* ranks) {
  const std::size_t count = in_whole_blocks(rings.count);
  // For each edge: the keys of its ends in the order of `EdgeRanks`, and the key of its start twice.
  RingColumn<std::uint32_t> ends;
  RingColumn<std::uint32_t> starts;
  for (std::size_t i = 0; i < count; i += width_of<L>) {
    const L start = direction.short_keys(load<L>(&rings.from[i]));
    store(&ends[i], swap16(start) | direction.short_keys(load<L>(&rings.to[i])));
    store(&starts[i], swap16(start) | start);
  }

  L total = splat<L>(0);
  // A block takes two vectors of four lanes, which so share the cost of spreading each start over one.
  constexpr bool takes_two = width_of<L> < ring_block;
  static_assert(ring_block == (takes_two ? 2 : 1) * width_of<L>);
  const auto finish = [&](std::size_t first, const L& lower) {
    const L both = add32(lower, splat<L>(rings.first_rank * 0x10001U));  // The product copies it into both halves.
    std::memcpy(ranks + first, &both.v, sizeof both.v);
    total = add32(total, shift_right32(lower, 16));
  };
  for (std::size_t i = 0; i < count; i += ring_block) {
    const std::size_t second = i + ring_block - width_of<L>;
    const L own = load<L>(&ends[i]);
    [[maybe_unused]] const L second_own = load<L>(&ends[second]);
    L lower = splat<L>(0);
    [[maybe_unused]] L second_lower = splat<L>(0);
    for (std::size_t block = 0; block < count; block += ring_block) {
      for (std::size_t k = 0; k < ring_block; ++k) {
        const L start = splat<L>(starts[block + k]);
        lower = sub16(lower, greater16(own, start));
        if constexpr (takes_two) second_lower = sub16(second_lower, greater16(second_own, start));
      }
    }
    finish(i, lower);
    if constexpr (takes_two) finish(second, second_lower);
  }
  // Each edge of the padding has all the real ones below it.
  return sum_of(total) == sum_of_ranks(rings.count) + (count - rings.count) * rings.count;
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

bool rank_by_buckets(const Region& rings, SweepDirection direction, EdgeRanks* ranks) {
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
    ranks[i].start = static_cast<std::uint16_t>(rings.first_rank + start);
    ranks[i].end = static_cast<std::uint16_t>(rings.first_rank + buckets.count_lower(ends[i]));
    total += start;
  }
  return total == sum_of_ranks(count);
}

}  // namespace

bool rank_vertices(RingEdges& rings, std::size_t first, RingColumn<EdgeRanks>& ranks) {
  // The sweep meets this after every point of a chunk.
  constexpr Local beyond = to_local(Point{(1 << max_chunk_shift) + 1, (1 << max_chunk_shift) + 1});
  std::fill_n(&rings.from[rings.count], ring_block, beyond);
  std::fill_n(&rings.to[rings.count], ring_block, beyond);
  return run_in_lanes(fastest_width, [&]<class L>(std::type_identity<L>) {
    const Region region{&rings.from[first], &rings.to[first], rings.count - first, static_cast<std::uint32_t>(first)};
    const SweepDirection direction(region);
    return (region.count <= most_counted<L> && rank_by_counting<L>(region, direction, &ranks[first])) ||
           rank_by_buckets(region, direction, &ranks[first]);
  });
}

}  // namespace karst::detail
