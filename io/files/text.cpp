#include "text.hpp"

#include <cstdint>

#include "failure.hpp"

namespace karst::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::string_view remedy = "; save the file as UTF-8";

std::uint32_t byte_at(std::string_view bytes, std::size_t i) { return static_cast<unsigned char>(bytes[i]); }

[[noreturn]] void fail_after(std::string_view good, const std::string& file, const std::string& cause) {
  Where{file, line_and_column(good, good.size() + 1)}.fail(cause);
}

bool is_surrogate(std::uint32_t code) { return code >= 0xd800 && code < 0xe000; }

/// The length of the multi-byte sequence that the text starts with, or 0 if that is not valid UTF-8.
std::size_t sequence_length(std::string_view text) {
  const std::uint32_t lead = byte_at(text, 0);
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc0 || lead >= 0xf8 || text.size() < length) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte_at(text, i) & 0xc0U) != 0x80) return 0;
    code = code << 6U | (byte_at(text, i) & 0x3fU);
  }
  constexpr std::uint32_t least[] = {0x80, 0x800, 0x10000};
  return code >= least[length - 2] && code <= 0x10ffff && !is_surrogate(code) ? length : 0;
}

void check_utf8(std::string_view text, const std::string& file) {
  for (std::size_t i = 0; i < text.size();) {
    const std::uint32_t byte = byte_at(text, i);
    if (byte == 0) fail_after(text.substr(0, i), file, "a NUL byte: this is not text, or it mixes UTF-8 and UTF-16");
    const std::size_t length = byte < 0x80 ? 1 : sequence_length(text.substr(i));
    if (length == 0) {
      constexpr std::string_view digits = "0123456789ABCDEF";
      std::string cause = "the byte 0x";
      cause += {digits[byte / 16], digits[byte % 16]};
      cause += " is not valid UTF-8, and could be of any legacy encoding such as Windows-1252";
      fail_after(text.substr(0, i), file, cause.append(remedy));
    }
    i += length;
  }
}

void append_utf8(std::string& text, std::uint32_t code) {
  const std::uint32_t tail = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80 ? 1 : 0;
  constexpr std::uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(lead[tail] | code >> (6 * tail));
  for (std::uint32_t i = tail; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3fU));
}

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& file) {
  const std::size_t count = bytes.size() / 2;
  const auto unit = [&](std::size_t i) {
    return byte_at(bytes, 2 * i + (big_endian ? 0 : 1)) << 8U | byte_at(bytes, 2 * i + (big_endian ? 1 : 0));
  };
  std::string text;
  text.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t code = unit(i);
    if (code == 0xfeff && text.empty()) continue;
    if (code >> 10U == 0x36 && i + 1 < count && unit(i + 1) >> 10U == 0x37) {
      code = 0x10000 + ((code & 0x3ffU) << 10U | (unit(++i) & 0x3ffU));
    }
    if (code == 0) fail_after(text, file, "a NUL character: this is not text");
    if (is_surrogate(code)) fail_after(text, file, "not valid UTF-16: half of a surrogate pair stands alone");
    append_utf8(text, code);
  }
  if (bytes.size() % 2 != 0) {
    fail_after(text, file, "the UTF-16 text ends in half a character: it is cut off, or mixed with another encoding");
  }
  return text;
}

bool is_utf32(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) return true;
  if (bytes.size() < 4 || bytes[1] != 0 || bytes[2] != 0) return false;
  return (bytes[0] == 0) != (bytes[3] == 0);
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& file) {
  if (is_utf32(bytes)) Where{file, ""}.fail("looks like UTF-32, which is not supported" + std::string(remedy));
  if (bytes.starts_with("\xff\xfe")) return from_utf16(bytes, false, file);
  if (bytes.starts_with("\xfe\xff")) return from_utf16(bytes, true, file);
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0, file);

  // A tool that does not know the mark keeps it, and writes another in front.
  while (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  check_utf8(bytes, file);
  return std::string(bytes);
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
