// One source for four lanes and for eight.
//
// A template over the lane type `L` calls the functions of lanes.hpp, with `splat<L>` and `load<L>` to make values, and
// steps its loops by `width_of<L>`. `run_in_lanes` runs it with `EightLanes` where the processor has AVX2, and with
// `Lanes` anywhere else. Both must give the same result.
#pragma once

#include <type_traits>

#include "core/tuned.hpp"
#include "core/wide_lanes.hpp"

namespace karst::detail {

template <class L>
inline constexpr std::size_t width_of = sizeof(L) / sizeof(std::uint32_t);
/// No lane type is wider, so this much padding suits all.
inline constexpr std::size_t most_lanes = 8;

template <class L>
L splat(std::uint32_t value) {
  if constexpr (std::is_same_v<L, Lanes>) {
    return splat(value);
  } else {
    return L::splat(value);
  }
}

template <class L>
L load(const std::uint32_t* from) {
  if constexpr (std::is_same_v<L, Lanes>) {
    return load(from);
  } else {
    return L::load(from);
  }
}

enum class LaneWidth : std::uint8_t { four, eight };

#if defined(KARST_AVX2)

struct EightLanes {
  KARST_AVX2 explicit EightLanes(__m256i value) : v(value) {}
  /// Written out so that a value is passed in memory. Otherwise a template, which is not compiled for AVX2 unless it is
  /// inlined, and a function that is, would disagree about where it is passed.
  EightLanes(const EightLanes& other) : v(other.v) {}
  EightLanes& operator=(const EightLanes&) = default;

  KARST_AVX2 static EightLanes splat(std::uint32_t value) { return EightLanes(wide::splat(value)); }
  KARST_AVX2 static EightLanes load(const std::uint32_t* from) { return EightLanes(wide::load(from)); }

  __m256i v;
};

KARST_AVX2 inline auto operator&(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_and_si256(a.v, b.v));
}
KARST_AVX2 inline auto operator|(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_or_si256(a.v, b.v));
}
KARST_AVX2 inline auto operator^(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_xor_si256(a.v, b.v));
}
KARST_AVX2 inline auto and_not(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_andnot_si256(b.v, a.v));
}
KARST_AVX2 inline auto sub16(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_sub_epi16(a.v, b.v));
}
KARST_AVX2 inline auto min16(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_min_epi16(a.v, b.v));
}
KARST_AVX2 inline auto max16(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_max_epi16(a.v, b.v));
}
KARST_AVX2 inline auto greater16(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_cmpgt_epi16(a.v, b.v));
}
KARST_AVX2 inline auto dot16(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_madd_epi16(a.v, b.v));
}
KARST_AVX2 inline auto add32(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_add_epi32(a.v, b.v));
}
KARST_AVX2 inline auto sub32(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_sub_epi32(a.v, b.v));
}
KARST_AVX2 inline auto greater32(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_cmpgt_epi32(a.v, b.v));
}
KARST_AVX2 inline auto equal32(const EightLanes& a, const EightLanes& b) {
  return EightLanes(_mm256_cmpeq_epi32(a.v, b.v));
}
KARST_AVX2 inline auto shift_right32(const EightLanes& a, int bits) { return EightLanes(_mm256_srai_epi32(a.v, bits)); }
KARST_AVX2 inline auto swap16(const EightLanes& a) { return EightLanes(wide::swap16(a.v)); }
KARST_AVX2 inline unsigned sign_bits(const EightLanes& a) {
  return static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(a.v)));
}
KARST_AVX2 inline void store(std::uint32_t* to, const EightLanes& a) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), a.v);
}
KARST_AVX2 inline Lanes low_four(const EightLanes& a) { return {_mm256_castsi256_si128(a.v)}; }
KARST_AVX2 inline Lanes high_four(const EightLanes& a) { return {_mm256_extracti128_si256(a.v, 1)}; }

/// `flatten` compiles all that the work calls into this function, and so for its target.
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto run_in_eight_lanes(Work& work) {
  return work(std::type_identity<EightLanes>());
}

inline bool has_eight_lanes() { return has_avx2() && __builtin_cpu_supports("bmi2") != 0; }

#endif

/// Eight lanes pay only where the whole work is inlined, and Clang's `flatten` inlines just one level of calls.
#if defined(KARST_AVX2) && defined(__OPTIMIZE__) && !defined(__clang__)
inline constexpr LaneWidth fastest_width = LaneWidth::eight;
#else
inline constexpr LaneWidth fastest_width = LaneWidth::four;
#endif

/// Calls work(std::type_identity<L>()) for the lane type of that width, or for `Lanes` if the processor lacks it.
template <class Work>
auto run_in_lanes([[maybe_unused]] LaneWidth width, Work work) {
#if defined(KARST_AVX2)
  if (width == LaneWidth::eight && has_eight_lanes()) return run_in_eight_lanes(work);
#endif
  const auto in_four = [&] { return work(std::type_identity<Lanes>()); };
  if constexpr (fastest_width == LaneWidth::four) {
    return run_tuned(in_four);
  } else {
    return in_four();
  }
}

}  // namespace karst::detail
