#include "tiled/format/cells.hpp"

#include <algorithm>
#include <charconv>

#include "tiled/format/decompress.hpp"

namespace karst::io::tiled {
namespace {

constexpr std::size_t cell_bytes = 4;

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

std::vector<Gid> parse_csv(std::string_view text, const Element& owner) {
  std::vector<Gid> cells;
  const char* const end = text.data() + text.size();
  for (const char* at = std::find_if_not(text.data(), end, is_space); at != end;) {
    Gid gid = 0;
    const std::from_chars_result parsed = std::from_chars(at, end, gid);
    const char* next = std::find_if_not(parsed.ptr, end, is_space);
    if (parsed.ec != std::errc() || (next != end && *next != ',')) {
      owner.fail("cell " + std::to_string(cells.size()) + ": expected a tile id from 0 to 4294967295 and a comma, " +
                 "found " + in_quotes(std::string_view(at, std::find(at, end, ',') - at)));
    }
    cells.push_back(gid);
    at = next == end ? end : std::find_if_not(next + 1, end, is_space);
  }
  return cells;
}

int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  return c == '+' ? 62 : c == '/' ? 63 : -1;
}

std::string parse_base64(std::string_view text, const Element& owner) {
  text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  std::uint32_t held = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_space(text[i])) continue;
    const int digit = base64_digit(text[i]);
    if (digit < 0) owner.fail("character " + std::to_string(i + 1) + " of the data is not base64");
    bits = bits << 6U | static_cast<std::uint32_t>(digit);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes += static_cast<char>(bits >> held);
  }
  return bytes;
}

std::vector<Gid> little_endian_cells(std::string_view bytes, const Element& owner) {
  if (bytes.size() % cell_bytes != 0) {
    owner.fail("the data holds " + std::to_string(bytes.size()) + " bytes, which is no whole number of 4-byte cells");
  }
  std::vector<Gid> cells(bytes.size() / cell_bytes);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto byte = [&](std::size_t k) { return Gid{static_cast<unsigned char>(bytes[cell_bytes * i + k])}; };
    cells[i] = byte(0) | byte(1) << 8U | byte(2) << 16U | byte(3) << 24U;
  }
  return cells;
}

std::string unpack(std::string bytes, Encoding encoding, std::size_t count, const Element& owner) {
  if (encoding == Encoding::base64) return bytes;
  Unpacked unpacked = (encoding == Encoding::zstd ? unzstd : inflate)(bytes, count * cell_bytes);
  if (!unpacked.fault.empty()) {
    owner.fail("the compressed data of " + std::to_string(count) + " cells " + unpacked.fault);
  }
  return std::move(unpacked.bytes);
}

}  // namespace

Encoding read_encoding(const Element& element) {
  constexpr Encoding packings[] = {Encoding::base64, Encoding::zlib, Encoding::gzip, Encoding::zstd};
  if (element.choice("encoding", {"csv", "base64"}) == 0) return Encoding::plain;
  return packings[element.choice("compression", {"", "zlib", "gzip", "zstd"})];
}

std::vector<Gid> decode_cells(std::string_view text, Encoding encoding, std::size_t count, const Element& owner) {
  std::vector<Gid> cells = encoding == Encoding::plain
                               ? parse_csv(text, owner)
                               : little_endian_cells(unpack(parse_base64(text, owner), encoding, count, owner), owner);
  check_cell_count(cells.size(), count, owner);
  return cells;
}

void check_cell_count(std::size_t found, std::size_t count, const Element& owner) {
  if (found == count) return;
  owner.fail("the data holds " + std::to_string(found) + " cells, but the width and height call for " +
             std::to_string(count));
}

}  // namespace karst::io::tiled
