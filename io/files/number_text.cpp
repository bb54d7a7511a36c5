#include "number_text.hpp"

#include <charconv>

namespace karst::io {

std::string_view spell(Exact number, Digits& digits) {
  char* end = digits.data();
  if (number.count < 0) *end++ = '-';
  const auto bits = static_cast<std::uint64_t>(number.count);
  const std::uint64_t magnitude = number.count < 0 ? 0 - bits : bits;
  end = std::to_chars(end, end + 20, magnitude >> number.shift).ptr;
  const std::uint64_t below_one = (std::uint64_t{1} << number.shift) - 1;
  std::uint64_t fraction = magnitude & below_one;
  if (fraction != 0) *end++ = '.';
  // Times ten, the next digit moves above the binary point.
  for (; fraction != 0; fraction &= below_one) {
    fraction *= 10;
    *end++ = static_cast<char>('0' + (fraction >> number.shift));
  }
  return {digits.data(), static_cast<std::size_t>(end - digits.data())};
}

std::string to_string(Exact number) {
  Digits digits;
  return std::string(spell(number, digits));
}

std::string hex_digits(std::uint64_t value, std::size_t count) {
  std::string text(count, '0');
  for (; count > 0; value >>= 4U) text[--count] = "0123456789abcdef"[value & 15U];
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace karst::io
