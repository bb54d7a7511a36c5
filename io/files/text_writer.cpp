#include "text_writer.hpp"

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <ostream>

namespace karst::io {
namespace {

/// Room for a sign, 19 digits, a point and 32 more digits.
using Digits = std::array<char, 56>;

std::string_view format(Exact number, Digits& digits) {
  char* end = digits.data();
  if (number.count < 0) *end++ = '-';
  const auto bits = static_cast<std::uint64_t>(number.count);
  const std::uint64_t magnitude = number.count < 0 ? 0 - bits : bits;
  end = std::to_chars(end, end + 20, magnitude >> number.shift).ptr;
  const std::uint64_t below_one = (std::uint64_t{1} << number.shift) - 1;
  std::uint64_t fraction = magnitude & below_one;
  if (fraction != 0) *end++ = '.';
  for (; fraction != 0; fraction &= below_one) {
    fraction *= 10;
    *end++ = static_cast<char>('0' + (fraction >> number.shift));
  }
  return {digits.data(), end};
}

}  // namespace

std::string to_string(Exact number) {
  Digits digits;
  return std::string(format(number, digits));
}

std::string hex_digits(std::uint64_t value, std::size_t count) {
  std::string text(count, '0');
  for (; count > 0; value >>= 4U) text[--count] = "0123456789abcdef"[value & 15U];
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

TextWriter& TextWriter::operator<<(std::string_view text) {
  constexpr std::size_t block_size = std::size_t{1} << 16U;
  block_ += text;
  if (block_.size() >= block_size) flush();
  return *this;
}

TextWriter& TextWriter::operator<<(Exact number) {
  Digits digits;
  return *this << format(number, digits);
}

void TextWriter::flush() {
  out_ << block_;
  block_.clear();
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

std::string xml_text(std::string_view text) {
  const auto valid = nlohmann::json::parse(json_string(text)).get<std::string>();
  std::string escaped;
  for (std::string_view rest = valid; !rest.empty();) {
    const bool non_character = rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf");
    const char c = rest.front();
    rest.remove_prefix(non_character ? 3 : 1);
    if (std::string_view("<>&\"'\t\n\r").find(c) != std::string_view::npos) {
      escaped += "&#" + std::to_string(static_cast<int>(c)) + ";";
    } else if (non_character || static_cast<unsigned char>(c) < ' ') {
      escaped += "\xef\xbf\xbd";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace karst::io
