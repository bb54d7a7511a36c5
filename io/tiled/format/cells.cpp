#include "tiled/format/cells.hpp"

#include <algorithm>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <charconv>
#include <locale>

#include "tiled/format/decompress.hpp"

namespace karst::io::tiled {
namespace {

constexpr std::size_t cell_bytes = 4;

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

std::vector<Gid> parse_csv(std::string_view text, const Element& owner) {
  std::vector<Gid> cells;
  const char* const end = text.data() + text.size();
  for (const char* at = std::find_if_not(end - text.size(), end, is_space); at != end;) {
    Gid gid = 0;
    const std::from_chars_result parsed = std::from_chars(at, end, gid);
    const char* next = std::find_if_not(parsed.ptr, end, is_space);
    const bool is_blank = *at == ',';  // Tiled reads that as 0.
    if ((parsed.ec != std::errc() && !is_blank) || (next != end && *next != ',')) {
      owner.fail("cell " + std::to_string(cells.size()) + ": expected a tile id from 0 to 4294967295 and a comma, " +
                 "found " + in_quotes(std::string_view(at, std::find(at, end, ',') - at)));
    }
    cells.push_back(gid);
    at = next == end ? end : std::find_if_not(next + 1, end, is_space);
  }
  return cells;
}

std::string parse_base64(std::string_view text, const Element& owner) {
  namespace iterators = boost::archive::iterators;
  // Boost takes the digits alone, without white space and padding.
  std::string digits(text.substr(0, text.find_last_not_of("= \t\r\n") + 1));
  std::erase_if(digits, is_space);
  const auto refuse = [&](std::size_t index) {
    owner.fail("character " + std::to_string(index + 1) + " of the data is not base64");
  };
  if (const std::size_t padding = digits.find('='); padding != std::string::npos) refuse(padding);
  iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6> next(digits.c_str());
  std::string bytes;
  bytes.reserve(digits.size() * 3 / 4);
  try {
    while (bytes.size() < digits.size() * 3 / 4) {
      bytes += *next;
      ++next;
    }
  } catch (const iterators::dataflow_exception&) {
    refuse(std::find_if(digits.begin(), digits.end(),
                        [](char c) { return !std::isalnum(c, std::locale::classic()) && c != '+' && c != '/'; }) -
           digits.begin());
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
