// Opens one of Tiled's files, in whichever format its content shows.
#include <algorithm>

#include "files/text.hpp"
#include "map/names.hpp"
#include "tiled/format/decompress.hpp"
#include "tiled/format/element.hpp"

namespace karst::io::tiled {
namespace {

constexpr std::size_t max_unpacked_bytes = std::size_t{64} << 20U;

/// Names a document by the kind of its root, which is not the one that was wanted.
std::string wrong_kind(const std::string& found, const std::string& wanted) {
  if (found == "svg" || found.ends_with(":svg")) {
    return "is an SVG drawing, which karst does not read; export it as a PNG with a transparent background";
  }
  std::string cause = "is not a Tiled " + wanted + (found.empty() ? "" : ": it holds " + in_quotes(found));
  if (wanted != "map") return cause;
  if (found == "tileset" || found == "template") return cause + "; open a map that uses this " + found;
  return cause + "; export the level as a PNG, a Tiled map or an LDtk project";
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

bool is_xml(std::string_view text) { return trimmed(text).starts_with('<'); }

bool has_tiled_key(Json root) {
  const Names keys{"compressionlevel", "nextobjectid", "orientation", "tiledversion",
                   "tileheight",       "tilesets",     "tilewidth"};
  return std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return root.find(key).has_value(); });
}

ElementPtr parse_document(std::string_view bytes, const std::string& file, const std::string& kind) {
  const Where whole{file, ""};
  Unpacked unpacked;
  if (is_gzip(bytes)) {
    unpacked = inflate(bytes, max_unpacked_bytes);
    if (!unpacked.fault.empty()) whole.fail("the gzip data " + unpacked.fault);
    bytes = unpacked.bytes;
  }
  std::string text = decode_text(bytes, file);
  ElementPtr root = is_xml(text) ? parse_xml(std::move(text), file) : parse_json(text, file);
  if (const std::string found = root->kind(); found != kind) whole.fail(wrong_kind(found, kind));
  return root;
}

}  // namespace karst::io::tiled
