// Four 32-bit lanes, each also readable as two 16-bit or four 8-bit ones: SSE2, NEON, WebAssembly, or plain loops.
// All arithmetic wraps, and every version gives the same bits. Comparisons are signed and give all ones or zero.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#if defined(KARST_NO_SIMD)
#elif defined(__SSE2__) || defined(_M_X64)
#define KARST_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define KARST_NEON
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define KARST_WASM_SIMD
#include <wasm_simd128.h>
#endif

namespace karst::detail {

inline constexpr std::size_t lane_count = 4;

#if defined(KARST_SSE2)

struct Lanes {
  __m128i v;
};
inline Lanes splat(std::uint32_t value) { return {_mm_set1_epi32(static_cast<int>(value))}; }
inline Lanes operator&(Lanes a, Lanes b) { return {_mm_and_si128(a.v, b.v)}; }
inline Lanes operator|(Lanes a, Lanes b) { return {_mm_or_si128(a.v, b.v)}; }
inline Lanes operator^(Lanes a, Lanes b) { return {_mm_xor_si128(a.v, b.v)}; }
inline Lanes and_not(Lanes a, Lanes b) { return {_mm_andnot_si128(b.v, a.v)}; }
inline Lanes add8(Lanes a, Lanes b) { return {_mm_add_epi8(a.v, b.v)}; }
inline Lanes sub16(Lanes a, Lanes b) { return {_mm_sub_epi16(a.v, b.v)}; }
inline Lanes min16(Lanes a, Lanes b) { return {_mm_min_epi16(a.v, b.v)}; }
inline Lanes max16(Lanes a, Lanes b) { return {_mm_max_epi16(a.v, b.v)}; }
inline Lanes greater16(Lanes a, Lanes b) { return {_mm_cmpgt_epi16(a.v, b.v)}; }
inline Lanes dot16(Lanes a, Lanes b) { return {_mm_madd_epi16(a.v, b.v)}; }
inline Lanes add32(Lanes a, Lanes b) { return {_mm_add_epi32(a.v, b.v)}; }
inline Lanes sub32(Lanes a, Lanes b) { return {_mm_sub_epi32(a.v, b.v)}; }
inline Lanes greater32(Lanes a, Lanes b) { return {_mm_cmpgt_epi32(a.v, b.v)}; }
inline Lanes equal32(Lanes a, Lanes b) { return {_mm_cmpeq_epi32(a.v, b.v)}; }
inline Lanes shift_right32(Lanes a, int bits) { return {_mm_sra_epi32(a.v, _mm_cvtsi32_si128(bits))}; }
inline Lanes swap16(Lanes a) { return {_mm_or_si128(_mm_slli_epi32(a.v, 16), _mm_srli_epi32(a.v, 16))}; }
inline Lanes narrow(Lanes a, Lanes b) { return {_mm_packs_epi32(a.v, b.v)}; }
inline Lanes next_lanes(Lanes a, Lanes b) { return {_mm_or_si128(_mm_srli_si128(a.v, 4), _mm_slli_si128(b.v, 12))}; }
inline Lanes even_lanes(Lanes a, Lanes b) {
  return {_mm_castps_si128(_mm_shuffle_ps(_mm_castsi128_ps(a.v), _mm_castsi128_ps(b.v), 0x88))};
}
inline Lanes odd_lanes(Lanes a, Lanes b) {
  return {_mm_castps_si128(_mm_shuffle_ps(_mm_castsi128_ps(a.v), _mm_castsi128_ps(b.v), 0xdd))};
}
inline Lanes from_pairs(std::int64_t low, std::int64_t high) { return {_mm_set_epi64x(high, low)}; }
inline unsigned sign_bits(Lanes a) { return static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(a.v))); }

#elif defined(KARST_NEON)

struct Lanes {
  int32x4_t v;
};
inline int16x8_t halves(Lanes a) { return vreinterpretq_s16_s32(a.v); }
inline Lanes splat(std::uint32_t value) { return {vdupq_n_s32(static_cast<std::int32_t>(value))}; }
inline Lanes operator&(Lanes a, Lanes b) { return {vandq_s32(a.v, b.v)}; }
inline Lanes operator|(Lanes a, Lanes b) { return {vorrq_s32(a.v, b.v)}; }
inline Lanes operator^(Lanes a, Lanes b) { return {veorq_s32(a.v, b.v)}; }
inline Lanes and_not(Lanes a, Lanes b) { return {vbicq_s32(a.v, b.v)}; }
inline Lanes add8(Lanes a, Lanes b) {
  return {vreinterpretq_s32_u8(vaddq_u8(vreinterpretq_u8_s32(a.v), vreinterpretq_u8_s32(b.v)))};
}
inline Lanes sub16(Lanes a, Lanes b) {
  return {vreinterpretq_s32_u16(vsubq_u16(vreinterpretq_u16_s32(a.v), vreinterpretq_u16_s32(b.v)))};
}
inline Lanes min16(Lanes a, Lanes b) { return {vreinterpretq_s32_s16(vminq_s16(halves(a), halves(b)))}; }
inline Lanes max16(Lanes a, Lanes b) { return {vreinterpretq_s32_s16(vmaxq_s16(halves(a), halves(b)))}; }
inline Lanes greater16(Lanes a, Lanes b) { return {vreinterpretq_s32_u16(vcgtq_s16(halves(a), halves(b)))}; }
inline Lanes dot16(Lanes a, Lanes b) {
  return {
      vpaddq_s32(vmull_s16(vget_low_s16(halves(a)), vget_low_s16(halves(b))), vmull_high_s16(halves(a), halves(b)))};
}
inline Lanes add32(Lanes a, Lanes b) {
  return {vreinterpretq_s32_u32(vaddq_u32(vreinterpretq_u32_s32(a.v), vreinterpretq_u32_s32(b.v)))};
}
inline Lanes sub32(Lanes a, Lanes b) {
  return {vreinterpretq_s32_u32(vsubq_u32(vreinterpretq_u32_s32(a.v), vreinterpretq_u32_s32(b.v)))};
}
inline Lanes greater32(Lanes a, Lanes b) { return {vreinterpretq_s32_u32(vcgtq_s32(a.v, b.v))}; }
inline Lanes equal32(Lanes a, Lanes b) { return {vreinterpretq_s32_u32(vceqq_s32(a.v, b.v))}; }
inline Lanes shift_right32(Lanes a, int bits) { return {vshlq_s32(a.v, vdupq_n_s32(-bits))}; }
inline Lanes swap16(Lanes a) { return {vreinterpretq_s32_s16(vrev32q_s16(halves(a)))}; }
inline Lanes narrow(Lanes a, Lanes b) { return {vreinterpretq_s32_s16(vqmovn_high_s32(vqmovn_s32(a.v), b.v))}; }
inline Lanes next_lanes(Lanes a, Lanes b) { return {vextq_s32(a.v, b.v, 1)}; }
inline Lanes even_lanes(Lanes a, Lanes b) { return {vuzp1q_s32(a.v, b.v)}; }
inline Lanes odd_lanes(Lanes a, Lanes b) { return {vuzp2q_s32(a.v, b.v)}; }
inline Lanes from_pairs(std::int64_t low, std::int64_t high) {
  return {vreinterpretq_s32_s64(vcombine_s64(vdup_n_s64(low), vdup_n_s64(high)))};
}
inline unsigned sign_bits(Lanes a) {
  constexpr std::array<std::uint32_t, lane_count> weights{1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(vcltzq_s32(a.v), vld1q_u32(weights.data())));
}

#elif defined(KARST_WASM_SIMD)

struct Lanes {
  v128_t v;
};
inline Lanes splat(std::uint32_t value) { return {wasm_u32x4_splat(value)}; }
inline Lanes operator&(Lanes a, Lanes b) { return {wasm_v128_and(a.v, b.v)}; }
inline Lanes operator|(Lanes a, Lanes b) { return {wasm_v128_or(a.v, b.v)}; }
inline Lanes operator^(Lanes a, Lanes b) { return {wasm_v128_xor(a.v, b.v)}; }
inline Lanes and_not(Lanes a, Lanes b) { return {wasm_v128_andnot(a.v, b.v)}; }
inline Lanes add8(Lanes a, Lanes b) { return {wasm_i8x16_add(a.v, b.v)}; }
inline Lanes sub16(Lanes a, Lanes b) { return {wasm_i16x8_sub(a.v, b.v)}; }
inline Lanes min16(Lanes a, Lanes b) { return {wasm_i16x8_min(a.v, b.v)}; }
inline Lanes max16(Lanes a, Lanes b) { return {wasm_i16x8_max(a.v, b.v)}; }
inline Lanes greater16(Lanes a, Lanes b) { return {wasm_i16x8_gt(a.v, b.v)}; }
inline Lanes dot16(Lanes a, Lanes b) { return {wasm_i32x4_dot_i16x8(a.v, b.v)}; }
inline Lanes add32(Lanes a, Lanes b) { return {wasm_i32x4_add(a.v, b.v)}; }
inline Lanes sub32(Lanes a, Lanes b) { return {wasm_i32x4_sub(a.v, b.v)}; }
inline Lanes greater32(Lanes a, Lanes b) { return {wasm_i32x4_gt(a.v, b.v)}; }
inline Lanes equal32(Lanes a, Lanes b) { return {wasm_i32x4_eq(a.v, b.v)}; }
inline Lanes shift_right32(Lanes a, int bits) { return {wasm_i32x4_shr(a.v, static_cast<std::uint32_t>(bits))}; }
inline Lanes swap16(Lanes a) { return {wasm_i16x8_shuffle(a.v, a.v, 1, 0, 3, 2, 5, 4, 7, 6)}; }
inline Lanes narrow(Lanes a, Lanes b) { return {wasm_i16x8_narrow_i32x4(a.v, b.v)}; }
inline Lanes next_lanes(Lanes a, Lanes b) { return {wasm_i32x4_shuffle(a.v, b.v, 1, 2, 3, 4)}; }
inline Lanes even_lanes(Lanes a, Lanes b) { return {wasm_i32x4_shuffle(a.v, b.v, 0, 2, 4, 6)}; }
inline Lanes odd_lanes(Lanes a, Lanes b) { return {wasm_i32x4_shuffle(a.v, b.v, 1, 3, 5, 7)}; }
inline Lanes from_pairs(std::int64_t low, std::int64_t high) { return {wasm_i64x2_make(low, high)}; }
inline unsigned sign_bits(Lanes a) { return wasm_i32x4_bitmask(a.v); }

#else

struct Lanes {
  std::array<std::uint32_t, lane_count> v;
};
template <class Op>
Lanes each32(Lanes a, Lanes b, Op op) {
  const auto lane = [&](std::size_t i) { return static_cast<std::uint32_t>(op(a.v[i], b.v[i])); };
  return {{lane(0), lane(1), lane(2), lane(3)}};
}
constexpr std::int32_t low16(std::uint32_t v) { return static_cast<std::int16_t>(v); }
constexpr std::int32_t high16(std::uint32_t v) { return static_cast<std::int16_t>(v >> 16U); }
template <class Op>
Lanes each16(Lanes a, Lanes b, Op op) {
  return each32(a, b, [op](std::uint32_t x, std::uint32_t y) {
    return static_cast<std::uint32_t>(op(high16(x), high16(y))) << 16U |
           static_cast<std::uint16_t>(op(low16(x), low16(y)));
  });
}
inline Lanes splat(std::uint32_t value) { return {{value, value, value, value}}; }
inline Lanes operator&(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return x & y; });
}
inline Lanes operator|(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return x | y; });
}
inline Lanes operator^(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return x ^ y; });
}
inline Lanes and_not(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return x & ~y; });
}
inline Lanes add8(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return ((x & 0x7f7f7f7fU) + (y & 0x7f7f7f7fU)) ^ ((x ^ y) & 0x80808080U); });
}
inline Lanes sub16(Lanes a, Lanes b) {
  return each16(a, b, [](auto x, auto y) { return x - y; });
}
inline Lanes min16(Lanes a, Lanes b) {
  return each16(a, b, [](auto x, auto y) { return x < y ? x : y; });
}
inline Lanes max16(Lanes a, Lanes b) {
  return each16(a, b, [](auto x, auto y) { return x > y ? x : y; });
}
inline Lanes greater16(Lanes a, Lanes b) {
  return each16(a, b, [](auto x, auto y) { return x > y ? -1 : 0; });
}
inline Lanes dot16(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return std::int64_t{low16(x)} * low16(y) + high16(x) * high16(y); });
}
inline Lanes add32(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return x + y; });
}
inline Lanes sub32(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return x - y; });
}
inline Lanes greater32(Lanes a, Lanes b) {
  return each32(a, b,
                [](auto x, auto y) { return static_cast<std::int32_t>(x) > static_cast<std::int32_t>(y) ? -1 : 0; });
}
inline Lanes equal32(Lanes a, Lanes b) {
  return each32(a, b, [](auto x, auto y) { return x == y ? -1 : 0; });
}
inline Lanes shift_right32(Lanes a, int bits) {
  return each32(a, a, [bits](auto x, auto) { return static_cast<std::int32_t>(x) >> bits; });
}
inline Lanes swap16(Lanes a) {
  return each32(a, a, [](auto x, auto) { return x << 16U | x >> 16U; });
}
inline Lanes next_lanes(Lanes a, Lanes b) { return {{a.v[1], a.v[2], a.v[3], b.v[0]}}; }
inline Lanes even_lanes(Lanes a, Lanes b) { return {{a.v[0], a.v[2], b.v[0], b.v[2]}}; }
inline Lanes odd_lanes(Lanes a, Lanes b) { return {{a.v[1], a.v[3], b.v[1], b.v[3]}}; }
inline Lanes narrow(Lanes a, Lanes b) {
  return each32(even_lanes(a, b), odd_lanes(a, b), [](auto x, auto y) { return (x & 0xffffU) | y << 16U; });
}
inline Lanes from_pairs(std::int64_t low, std::int64_t high) {
  Lanes lanes;
  std::memcpy(&lanes.v[0], &low, sizeof low);
  std::memcpy(&lanes.v[2], &high, sizeof high);
  return lanes;
}
inline unsigned sign_bits(Lanes a) {
  return a.v[0] >> 31U | a.v[1] >> 31U << 1U | a.v[2] >> 31U << 2U | a.v[3] >> 31U << 3U;
}

#endif

// In every version: and_not(a, b) is a & ~b; dot16 sums the two products of each lane's halves; and sign_bits
// gathers the top bit of lane i into bit i.
// Of the eight lanes of a and then b, next_lanes takes 1 to 4, even_lanes and odd_lanes every other one, and narrow
// all, as 16-bit lanes, which they must fit. shift_right32 keeps the sign, and swap16 swaps each lane's halves.

inline Lanes load(const std::uint32_t* from) {
  Lanes lanes;
  std::memcpy(&lanes.v, from, sizeof lanes.v);
  return lanes;
}
/// Asks for the cache lines from so many bytes past an address on, where the target has a way to. Any address will do,
/// even null.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::uintptr_t lines,
                     [[maybe_unused]] std::uintptr_t offset = 0) {
#if defined(KARST_SSE2)
  for (std::uintptr_t line = 0; line < lines; ++line) {
    const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(address) + offset + 64 * line;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved beyond its object.
    _mm_prefetch(reinterpret_cast<const char*>(place), _MM_HINT_T0);
  }
#if defined(__GNUC__)
  __asm__ volatile("");  // Or GCC takes a function that only prefetches to have no effect, and drops its calls.
#endif
#endif
}
/// The same for an object of a known size, which WebAssembly can do too. It has no prefetch, but a load that nothing
/// waits for does much the same.
inline void prefetch_object(const void* address, [[maybe_unused]] std::size_t size, std::size_t lines) {
#if defined(__wasm__)
  for (std::size_t line = 0; line < lines; ++line)
    (void)static_cast<const volatile char*>(address)[64 * line < size ? 64 * line : 0];
#else
  prefetch(address, lines);
#endif
}
/// Two 32-bit values from each address.
inline Lanes load_pairs(const void* first, const void* second) {
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::memcpy(&low, first, sizeof low);
  std::memcpy(&high, second, sizeof high);
  return from_pairs(low, high);
}
inline void store(std::uint32_t* to, Lanes lanes) { std::memcpy(to, &lanes.v, sizeof lanes.v); }

}  // namespace karst::detail
