// Tells by its content what a file is.
#include <algorithm>

#include "files/json.hpp"
#include "files/text.hpp"
#include "tiled/format/decompress.hpp"
#include "tiled/format/detect.hpp"
#include "tiled/format/element.hpp"

namespace karst::io {
namespace {

constexpr std::size_t max_unpacked_bytes = std::size_t{64} << 20U;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

bool is_xml(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())).starts_with('<');
}

/// Whether JSON has a key at its top that only Tiled's files have.
bool has_tiled_key(Json root) {
  constexpr std::string_view keys[] = {"compressionlevel", "nextobjectid", "orientation", "tiledversion",
                                       "tileheight",       "tilesets",     "tilewidth"};
  return root.is_object() && std::any_of(std::begin(keys), std::end(keys), [&](auto key) { return root.find(key); });
}

}  // namespace

bool is_tiled_map(std::string_view bytes, const std::string& file) {
  if (is_gzip(bytes)) return true;
  const std::string text = decode_text(bytes, file);
  return is_xml(text) || has_tiled_key(JsonDocument(text, file).root());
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
