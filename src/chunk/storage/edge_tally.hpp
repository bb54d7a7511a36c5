// What a chunk's head records about its edges, summed a vector of edges at a time.
//
// Areas are doubled, and kept modulo 2^32. Each edge bounds a trapezoid down to y = 0, which the material below it
// gains and the one above it loses. What reaches the high-y side has no edge above it, and is left for the caller to
// add.
#pragma once

#include "chunk/storage/local_lanes.hpp"
#include "chunk/storage/side_runs.hpp"
#include "core/hash.hpp"

namespace karst::detail {

inline constexpr std::uint64_t tag_hash_factor = 0x9e3779b97f4a7c15ULL;

/// A sum, so that the terms do not wait for each other, and edges can be taken out. Their order follows from their
/// values.
inline std::uint64_t hash_of(std::span<const ChunkEdge> edges) {
  std::uint64_t sum = 0;
#if defined(__wasm__)  // Processors take several steps for each product of 64-bit lanes, which Clang cannot know.
#pragma clang loop vectorize(disable)
#endif
  for (const ChunkEdge& e : edges) sum += mix((std::uint64_t{e.a} << 32U | e.b) + pack_tag(e.tag) * tag_hash_factor);
  return sum;
}

/// Gives `hash_of` the edges whose vectors it is shown. Four lanes are no quicker than one, so this one reads them
/// itself.
template <class L>
class EdgeHasher {
 public:
  void add(const EdgeLanesOf<L>& /*some*/) {}
  [[nodiscard]] std::uint64_t total(std::span<const ChunkEdge> edges) const { return hash_of(edges); }
};

#if defined(KARST_AVX2)
template <>
class EdgeHasher<EightLanes> {
 public:
  KARST_AVX2 EdgeHasher() : sums_(_mm256_setzero_si256()) {}

  KARST_AVX2 void add(const EdgeLanesOf<EightLanes>& some) {
    // Padding is made all zeros, which `mix` leaves as zero.
    const EightLanes padding = equal32(some.a, EightLanes::splat(nowhere));
    const __m256i a = and_not(some.a, padding).v;
    const __m256i b = and_not(some.b, padding).v;
    add_four(_mm256_unpacklo_epi32(b, a), _mm256_unpacklo_epi32(some.tags.v, _mm256_setzero_si256()));
    add_four(_mm256_unpackhi_epi32(b, a), _mm256_unpackhi_epi32(some.tags.v, _mm256_setzero_si256()));
  }

  KARST_AVX2 std::uint64_t total(std::span<const ChunkEdge> /*edges*/) const {
    const __m128i two = _mm_add_epi64(low_four(sums_).v, high_four(sums_).v);
    return static_cast<std::uint64_t>(_mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))));
  }

 private:
  /// Four 64-bit products, of the low half of each value alone.
  KARST_AVX2 static __m256i low_times(__m256i v, std::uint64_t factor) {
    const __m256i by_high = _mm256_mul_epu32(v, wide::splat(static_cast<std::uint32_t>(factor >> 32U)));
    return _mm256_add_epi64(_mm256_mul_epu32(v, wide::splat(static_cast<std::uint32_t>(factor))),
                            _mm256_slli_epi64(by_high, 32));
  }

  /// Four 64-bit products, from those of the 32-bit halves.
  KARST_AVX2 static __m256i times(__m256i v, std::uint64_t factor) {
    const __m256i low = wide::splat(static_cast<std::uint32_t>(factor));
    const __m256i high = wide::splat(static_cast<std::uint32_t>(factor >> 32U));
    const __m256i across = _mm256_add_epi64(_mm256_mul_epu32(v, high), _mm256_mul_epu32(_mm256_srli_epi64(v, 32), low));
    return _mm256_add_epi64(_mm256_mul_epu32(v, low), _mm256_slli_epi64(across, 32));
  }

  /// The steps of `hash_of` and of `mix`.
  KARST_AVX2 void add_four(__m256i ends, __m256i tags) {
    __m256i v = _mm256_add_epi64(ends, low_times(tags, tag_hash_factor));
    v = times(_mm256_xor_si256(v, _mm256_srli_epi64(v, 30)), 0xbf58476d1ce4e5b9ULL);
    v = times(_mm256_xor_si256(v, _mm256_srli_epi64(v, 27)), 0x94d049bb133111ebULL);
    sums_.v = _mm256_add_epi64(sums_.v, _mm256_xor_si256(v, _mm256_srli_epi64(v, 31)));
  }

  EightLanes sums_;
};
#endif

/// Twice the area between each lane's edge and y = 0: its width times the sum of its ends' y. It is 0 for padding.
template <class L>
L trapezoids(const EdgeLanesOf<L>& some) {
  const L width = shift_right32(sub16(some.b, some.a), 16);
  return add32(dot16(width, some.a), dot16(width, some.b));
}

/// As in `Chunk`.
struct MaterialAreas {
  std::array<MaterialId, 2> materials{};
  std::array<std::uint32_t, 2> areas{};
};

/// Gives the area of the edges whose vectors it is shown, if they all part one material from empty space.
template <class L>
class SoleArea {
 public:
  explicit SoleArea(MaterialId material) : material_(material) {}

  void add(const EdgeLanesOf<L>& some) {
    const L labels = some.tags & splat<L>(0xffffU);
    // Xor with `above` and subtracting it negates a trapezoid where the material is above the edge.
    const L above = equal32(labels, splat<L>(material_));
    area_ = add32(area_, sub32(trapezoids(some) ^ above, above));
    others_ = others_ | and_not(labels, above | equal32(labels, splat<L>(std::uint32_t{material_} << 8U)));
  }

  [[nodiscard]] MaterialAreas total() const {
    const bool is_sole = sign_bits(greater32(others_, splat<L>(0))) == 0;
    return {{is_sole ? material_ : no_material}, {sum_of(area_)}};
  }

 private:
  MaterialId material_;
  L area_ = splat<L>(0);
  L others_ = splat<L>(0);
};

/// The same for edges that have no more than one material besides the given one.
template <class L>
class TwoAreas {
 public:
  explicit TwoAreas(MaterialId first) : first_(first) {}

  void add(const EdgeLanesOf<L>& some) {
    add_side(some.tags & splat<L>(0xffU), sub32(splat<L>(0), trapezoids(some)));
    add_side(shift_right32(some.tags, 8) & splat<L>(0xffU), trapezoids(some));
  }

  [[nodiscard]] MaterialAreas total() const {
    // The greatest of the other labels is also the least if the two halves add up to 0 modulo 256.
    const std::uint32_t extremes = max16_of(extremes_);
    const auto second = static_cast<MaterialId>(extremes);
    if (static_cast<MaterialId>(second + (extremes >> 16U)) != 0) return {};
    return {{first_, second}, {sum_of(first_area_), sum_of(second_area_)}};
  }

 private:
  /// Takes in the labels on one side of some edges, and what the edges add to those materials.
  void add_side(const L& labels, const L& gains) {
    const L is_first = equal32(labels, splat<L>(first_));
    const L others = and_not(labels, is_first);
    first_area_ = add32(first_area_, gains & is_first);
    second_area_ = add32(second_area_, and_not(gains, equal32(others, splat<L>(0))));
    extremes_ = max16(extremes_, others | (sub16(splat<L>(0), swap16(others)) & splat<L>(0xff0000U)));
  }

  MaterialId first_;
  L first_area_ = splat<L>(0);
  L second_area_ = splat<L>(0);
  /// The greatest label but the first in the low halves, and 256 less the least in the high ones. Empty space is 0.
  L extremes_ = splat<L>(0);
};

struct EdgeTally {
  std::uint64_t hash;
  bool has_worn_edge;
  MaterialAreas areas;    ///< It has no material if the edges have others than were looked for.
  std::size_t end_count;  ///< How many `SideEnd` were written.
};

/// Writes the edges' ends on the sides to `ends`, which has room for two for each edge, in no order. It looks for one
/// material, and for any second one if `several` is set.
template <class L>
EdgeTally tally_edges(std::span<const ChunkEdge> edges, MaterialId material, bool several, std::int32_t size,
                      SideEnd* ends) {
  SoleArea<L> sole(material);
  TwoAreas<L> two(material);
  const L sizes = splat<L>(static_cast<std::uint32_t>(size));
  EdgeHasher<L> hasher;
  L wear = splat<L>(0);
  std::size_t count = 0;
  for (std::size_t first = 0; first < edges.size(); first += 32) {
    // For 32 edges, their ends `a` and then their ends `b`, and a bit for each that is on a side.
    std::array<SideEnd, 64> candidates;
    std::uint64_t found = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(32, edges.size() - first); i += width_of<L>) {
      const EdgeLanesOf<L> some = load_edges<L>(edges, first + i);
      hasher.add(some);
      several ? two.add(some) : sole.add(some);
      wear = max16(wear, some.tags & splat<L>(0xff0000U));

      const L changes = (some.tags ^ shift_right32(some.tags, 8)) & splat<L>(0xffU);
      store(&candidates[i], side_ends(some.a, sizes, changes));
      store(&candidates[i + 32], side_ends(some.b, sizes, changes));
      const L b_counts = and_not(on_sides(some.b, sizes), equal32(some.b, splat<L>(to_local(Point{size, size}))));
      found |= (sign_bits(on_sides(some.a, sizes)) | std::uint64_t{sign_bits(b_counts)} << 32U) << i;
    }
    for_each_bit(found, [&](int k) { ends[count++] = candidates[k]; });
  }
  return {hasher.total(edges), sign_bits(greater32(wear, splat<L>(std::uint32_t{most_wear} << 16U))) != 0,
          several ? two.total() : sole.total(), count};
}

/// A second pass, for edges that turn out to have no sole material.
template <class L>
MaterialAreas tally_two_materials(std::span<const ChunkEdge> edges, MaterialId first) {
  TwoAreas<L> areas(first);
  for (std::size_t i = 0; i < edges.size(); i += width_of<L>) areas.add(load_edges<L>(edges, i));
  return areas.total();
}

}  // namespace karst::detail
