// Numbers as text, with nothing rounded.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "karst/units.hpp"

namespace karst::io {

/// `count / 2^shift`, with `shift` at most 32. Such a number has a finite decimal form, and all of it is printed.
struct Exact {
  std::int64_t count = 0;
  unsigned shift = 0;
};

/// The shift from units to pixels.
inline constexpr unsigned pixel_shift = 8;
static_assert(1 << pixel_shift == units_per_pixel);

constexpr Exact pixels(std::int64_t unit_count) { return {unit_count, pixel_shift}; }
constexpr Exact square_pixels(std::int64_t twice_area) { return {twice_area, 2 * pixel_shift + 1}; }

/// Room for a sign, 19 digits, a point and 32 more digits.
using Digits = std::array<char, 56>;
/// The number's text, which is kept in `digits`.
std::string_view spell(Exact number, Digits& digits);
std::string to_string(Exact number);
/// The last `count` hexadecimal digits.
std::string hex_digits(std::uint64_t value, std::size_t count);
/// "1 hole" or "2 holes".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace karst::io
