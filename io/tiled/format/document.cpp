// Tells by its content what a file is.
#include <algorithm>

#include "files/text.hpp"
#include "tiled/format/decompress.hpp"
#include "tiled/format/detect.hpp"
#include "tiled/format/element.hpp"

namespace karst::io {
namespace {

constexpr std::size_t max_unpacked_bytes = std::size_t{64} << 20U;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Looks past white space, byte-order marks and the zeros of UTF-16, so that undecodable text can be told too.
bool is_xml(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::size_t first = bytes.find_first_not_of(" \t\r\n\0\xef\xbb\xbf\xfe\xff"sv);
  return first != std::string_view::npos && bytes[first] == '<';
}

/// Whether JSON has a key at its top that only Tiled's files have. It builds nothing, as the text may be a large scene.
bool has_tiled_key(std::string_view json) {
  constexpr std::string_view keys[] = {"compressionlevel", "nextobjectid", "orientation", "tiledversion",
                                       "tileheight",       "tilesets",     "tilewidth"};
  const auto end_of = [&](std::string_view mark, std::size_t from) {
    return std::min(json.find(mark, from), json.size()) + mark.size() - 1;
  };
  std::int64_t depth = 0;
  std::string_view last_string;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
    } else if (c == '/') {
      i = json.substr(i, 2) == "/*" ? end_of("*/", i + 2) : std::min(json.find_first_of("\r\n", i), json.size());
    } else if (c == '"') {
      const std::size_t start = ++i;
      while (i < json.size() && json[i] != '"') i += json[i] == '\\' ? 2 : 1;
      last_string = json.substr(start, i - start);
    } else if (c == ':' && depth == 1 && std::count(std::begin(keys), std::end(keys), last_string) > 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool is_tiled_map(std::string_view bytes) {
  if (is_gzip(bytes) || is_xml(bytes)) return true;
  const Result<bool> found = guarded("", [&] { return has_tiled_key(decode_text(bytes, "")); });
  return *found;
}

tiled::ElementPtr tiled::parse_document(std::string_view bytes, const std::string& file, const std::string& kind) {
  const Where whole{file, ""};
  Unpacked unpacked;
  if (is_gzip(bytes)) {
    unpacked = inflate(bytes, max_unpacked_bytes);
    if (!unpacked.fault.empty()) whole.fail("the gzip data " + unpacked.fault);
    bytes = unpacked.bytes;
  }
  std::string text = decode_text(bytes, file);
  ElementPtr root = is_xml(text) ? parse_xml(std::move(text), file) : parse_json(text, file);
  if (const std::string found = root->kind(); found != kind) {
    whole.fail("is not a Tiled " + kind + (found.empty() ? "" : ": it holds " + in_quotes(found)));
  }
  return root;
}

}  // namespace karst::io
