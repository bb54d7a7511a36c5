// The sine of a quarter turn or less, which the compiler can work out too. A suffix _qN gives the bits after the point.
#pragma once

#include "geometry/shapes/sine_table.hpp"

namespace karst::detail {

inline constexpr std::uint32_t quarter_turn = 1U << 30U;
inline constexpr std::uint32_t step_turn = quarter_turn / sine_steps;
inline constexpr std::int64_t half_pi_q38 = half_pi_q62 >> 24;

constexpr std::int64_t sine_q31(std::uint32_t step) { return (sine_table[step] + (1 << 28)) >> 29; }
constexpr std::int64_t cosine_q31(std::uint32_t step) { return sine_q31(sine_steps - step); }

/// For 0 to a quarter turn. The rest is below 2^-7 radians, so each product stays below 2^62.
constexpr std::int32_t first_quadrant_sine(std::uint32_t turn) {
  const std::uint32_t step = turn / step_turn;
  // With a the table's angle and r the rest: sin(a + r) = sin a + cos a sin r - sin a (1 - cos r), where sin r is about
  // r - r^3/6, and the versine 1 - cos r is about r^2/2 - r^4/24. Reading a q45 as a q46 halves it.
  const std::int64_t rest_q38 = (turn % step_turn) * half_pi_q38 >> 30;
  const std::int64_t square_q45 = rest_q38 * rest_q38 >> 31;
  const std::int64_t sine_q38 = rest_q38 - (rest_q38 * square_q45 >> 45) / 6;
  const std::int64_t versine_q46 = square_q45 - (square_q45 * square_q45 >> 45) / 12;
  const std::int64_t sum_q60 =
      sine_table[step] + (cosine_q31(step) * sine_q38 >> 9) - (sine_q31(step) * versine_q46 >> 17);
  return static_cast<std::int32_t>((sum_q60 + (1 << 29)) >> 30);
}

}  // namespace karst::detail
