// Integer division and roots. Rounding is floor(v + 1/2), which commutes with translation.
#pragma once

#include <bit>
#include <cstdint>

#include "core/int128.hpp"

namespace karst::detail {

/// For int64_t or Int128, and a positive denominator.
template <class Int>
constexpr Int floor_div(Int numerator, Int denominator) {
  const Int quotient = numerator / denominator;
  return quotient - Int{quotient * denominator > numerator ? 1 : 0};
}

template <class Int>
constexpr Int ceil_div(Int numerator, Int denominator) {
  return -floor_div<Int>(-numerator, denominator);
}

template <class Int>
constexpr Int round_div(Int numerator, Int denominator) {
  return floor_div<Int>(numerator + (denominator >> 1), denominator);
}

/// The value between two others that is so far from each: their mean, each weighted by the other's distance, rounded.
/// The type is unsigned, and holds the greater value times the sum of the distances, which is not 0.
template <class Unsigned>
constexpr Unsigned value_between(Unsigned from, Unsigned to, Unsigned from_distance, Unsigned to_distance) {
  const Unsigned whole = from_distance + to_distance;
  return (from * to_distance + to * from_distance + whole / 2) / whole;
}

/// a * b / denominator, rounded. The denominator is positive and the result fits.
constexpr std::int64_t mul_div(std::int64_t a, std::int64_t b, std::int64_t denominator) {
  const Int128 product = wide_product(a, b);
  constexpr std::int64_t narrow = std::int64_t{1} << 62;
  if (product < narrow && product > -narrow) return round_div(static_cast<std::int64_t>(product), denominator);
  return static_cast<std::int64_t>(round_div<Int128>(product, denominator));
}

/// The floor of the square root; 0 for a negative value.
constexpr std::int64_t isqrt(std::int64_t value) {
  if (value <= 0) return 0;
  std::int64_t root = std::int64_t{1} << ((std::bit_width(static_cast<std::uint64_t>(value)) + 1) / 2);
  for (std::int64_t next = (root + value / root) / 2; next < root; next = (root + value / root) / 2) root = next;
  return root;
}

}  // namespace karst::detail
