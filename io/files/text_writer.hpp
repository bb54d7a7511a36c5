// Fast text output with exact numbers, for results of hundreds of megabytes.
#pragma once

#include <cstdint>
#include <iosfwd>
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

std::string to_string(Exact number);
/// The last `count` hexadecimal digits.
std::string hex_digits(std::uint64_t value, std::size_t count);
/// "1 hole" or "2 holes".
std::string counted(std::size_t count, std::string_view noun);

/// Collects text and hands it to a stream in blocks. Call `flush` at the end.
class TextWriter {
 public:
  explicit TextWriter(std::ostream& out) : out_(out) {}

  TextWriter& operator<<(std::string_view text);
  TextWriter& operator<<(Exact number);
  void flush();

 private:
  std::ostream& out_;
  std::string block_;
};

/// In double quotes, with what JSON requires escaped. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
/// Safe in XML text and attributes. What XML cannot hold becomes U+FFFD.
std::string xml_text(std::string_view text);

}  // namespace karst::io
