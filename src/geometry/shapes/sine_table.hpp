// A quarter wave of the sine, worked out by the compiler in integers.
#pragma once

#include <array>
#include <cstdint>

#include "core/int128.hpp"

namespace karst::detail {

inline constexpr int sine_steps = 256;

/// π/2 with 62 bits after the point.
inline constexpr std::int64_t half_pi_q62 = 0x6487ed5110b4611a;

/// Entry i is the sine of i / sine_steps of a quarter turn, with 60 bits after the point, by its Taylor series.
inline constexpr auto sine_table = [] {
  std::array<std::int64_t, sine_steps + 1> table{};
  for (int i = 0; i < sine_steps; ++i) {
    const std::int64_t x = half_pi_q62 / 4 / sine_steps * i;
    const auto square = static_cast<std::int64_t>(wide_product(x, x) >> 60);
    for (std::int64_t term = x, n = 2; term != 0; n += 2) {
      table[i] += term;
      term = -static_cast<std::int64_t>(wide_product(term, square) >> 60) / (n * (n + 1));
    }
  }
  table[sine_steps] = std::int64_t{1} << 60;
  return table;
}();

}  // namespace karst::detail
