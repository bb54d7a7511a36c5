#include "text.hpp"

#include <fast_float/fast_float.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <charconv>
#include <cmath>

#include "failure.hpp"

namespace karst::io {
namespace {

/// RapidJSON's output stream, over a string.
struct Appender {
  using Ch = char;
  std::string& text;

  void Put(char c) { text += c; }
};

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& file) {
  rapid::MemoryStream memory(bytes.data(), bytes.size());
  rapid::AutoUTFInputStream<unsigned, rapid::MemoryStream> input(memory);
  std::string text;
  text.reserve(bytes.size());
  Appender output{text};
  const auto refuse = [&](const std::string& cause) {
    Where{file, line_and_column(text, text.size() + 1)}.fail(cause + "; save the file as UTF-8");
  };
  // The stream gives 0 at its end, as it does for a NUL.
  for (unsigned character = 0; input.Peek() != 0;) {
    if (!rapid::AutoUTF<unsigned>::Decode(input, &character)) {
      refuse(input.GetType() == rapid::kUTF8
                 ? "not valid UTF-8, and could be of any legacy encoding such as Windows-1252"
                 : "not valid UTF-16 or UTF-32: half of a surrogate pair stands alone, or the code is too large");
    }
    // A tool that does not know the byte-order mark keeps it, and writes another in front.
    if (character != 0xfeff || !text.empty()) rapid::UTF8<>::Encode(output, character);
  }
  if (memory.Tell() < bytes.size()) refuse("a NUL character: this is not text, or it mixes UTF-8 and UTF-16");
  if (input.GetType() != rapid::kUTF8 && bytes.size() % 2 != 0) refuse("the text ends in half a character");
  return text;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    rapid::MemoryStream input(text.data(), text.size());
    unsigned character = 0;
    const bool good = rapid::UTF8<>::Decode(input, &character);
    valid += good ? text.substr(0, input.Tell()) : "\xef\xbf\xbd";
    text.remove_prefix(good ? input.Tell() : 1);
  }
  return valid;
}

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto parsed = fast_float::from_chars(end - text.size(), end, value);
  // Later versions of the library call a number that rounds to 0 out of range.
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<std::uint32_t> parse_color(std::string_view text) {
  if (!text.starts_with('#')) return std::nullopt;
  std::string digits(text.substr(1));
  if (digits.size() == 3) digits = {text[1], text[1], text[2], text[2], text[3], text[3]};
  if (digits.size() == 6) digits += "ff";
  std::uint32_t color = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 8 || std::from_chars(digits.data(), end, color, 16).ptr != end) return std::nullopt;
  return color;
}

std::string line_and_column(std::string_view text, std::size_t count) {
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t i = 0; i + 1 < count && i < text.size(); ++i) {
    const bool ends_line = text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n");
    line += ends_line ? 1 : 0;
    column = ends_line ? 1 : column + ((text[i] & 0xc0) == 0x80 ? 0 : 1);
  }
  return "line " + std::to_string(line) + ", column " + std::to_string(column);
}

}  // namespace karst::io
