#include "file_kind.hpp"

#include <algorithm>

#include "files/input_file.hpp"
#include "files/save_file.hpp"
#include "files/text.hpp"
#include "karst/save.hpp"
#include "ldtk/project.hpp"
#include "map/names.hpp"
#include "png/png_file.hpp"
#include "tiled/format/element.hpp"

namespace karst::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view as_png = "export it as a PNG";
constexpr std::string_view as_level = "export the level as a PNG, a Tiled map or an LDtk project";
constexpr std::string_view as_tiled = "save the map from Tiled as TMX or JSON";
constexpr std::string_view unpack = "unpack it first";

/// A kind of file that karst does not read, known by what it holds at an offset.
struct Signature {
  std::size_t offset;
  std::string_view content;
  std::string_view what;
  std::string_view remedy;
};

constexpr Signature foreign_bytes[] = {
    {0, "\xff\xd8\xff", "a JPEG image", as_png},
    {0, "\x89", "a PNG or a saved terrain whose first bytes are damaged or cut off", "copy it again, as binary"},
    {0, "GIF8", "a GIF image", as_png},
    {0, "BM", "a BMP image", as_png},
    {0, "II*", "a TIFF image", as_png},
    {0, "MM\0*"sv, "a TIFF image", as_png},
    {8, "WEBP", "a WebP image", as_png},
    {4, "ftyp", "an AVIF or HEIF image, or a video", as_png},
    {0, "\xff\x0a", "a JPEG XL image", as_png},
    {4, "JXL ", "a JPEG XL image", as_png},
    {0, "qoif", "a QOI image", as_png},
    {0, "DDS ", "a DDS texture", as_png},
    {0, "\xabKTX", "a KTX texture", as_png},
    {0, "v/1\x01", "an OpenEXR image", as_png},
    {0, "\0\0\1\0"sv, "a Windows icon", as_png},
    {0, "\x0a\x05\x01", "a PCX image", as_png},
    {8, "ILBM", "an IFF image", as_png},
    {0, "8BPS", "a Photoshop document", as_png},
    {0, "gimp xcf", "a GIMP document", as_png},
    {0, "PDN3", "a Paint.NET document", as_png},
    {4, "\xe0\xa5", "an Aseprite document", as_png},
    {30, "mimetypeapplication/x-krita", "a Krita document", as_png},
    {30, "mimetypeimage/openraster", "an OpenRaster document", as_png},
    {0, "%PDF", "a PDF or Illustrator document", as_png},
    {0, "%!PS", "a PostScript drawing", as_png},
    {0, "BLENDER", "a Blender document", "render it as a PNG"},
    {0, "OpenLieroX", "an OpenLieroX level", as_png},
    {0, "PK\x03\x04", "a ZIP archive", unpack},
    {0, "7z\xbc\xaf", "a 7-Zip archive", unpack},
    {0, "Rar!", "a RAR archive", unpack},
    {257, "ustar", "a tar archive", unpack},
    {1, "7zXZ", "compressed with xz", unpack},
    {0, "BZh", "compressed with bzip2", unpack},
    {0, "\x28\xb5\x2f\xfd", "compressed with Zstandard", unpack},
    {0, "{\\rtf", "rich text", "save it as plain text"},
};

/// These are sought in the decoded text, in lower case.
constexpr Signature foreign_text[] = {
    {0, "version https://git-lfs", "a Git LFS pointer and not the file itself", "run git lfs pull"},
    {0, "<!doctype html", "a web page", "download the raw file instead"},
    {0, "<html", "a web page", "download the raw file instead"},
    {0, "[gd_scene", "a Godot scene", as_level},
    {0, "[gd_resource", "a Godot resource", as_level},
    {0, "%yaml", "YAML, such as a Unity scene", as_level},
    {0, "return {", "Lua, as Tiled exports it", as_tiled},
    {0, "(function(name", "JavaScript, as Tiled exports it", as_tiled},
    {0, "[header]", "a Flare map", as_tiled},
    {0, "(supertux-level", "a SuperTux level", as_level},
    {0, "(pingus-level", "a Pingus level", as_level},
};

/// These are keys at the top of a JSON object.
constexpr Signature foreign_keys[] = {
    {0, "ogmoVersion", "an Ogmo level or project", as_level},
    {0, "maps", "a Tiled world", R"(place each of its maps with a terrain entry's "file" and "at")"},
    {0, "automappingRulesFile", "a Tiled project", "open one of its maps"},
    {0, "propertyTypes", "a Tiled project", "open one of its maps"},
    {0, "neighbourLevels", "a part of LDtk's simplified export", "open the .ldtk project instead"},
    {0, "features", "GeoJSON", R"(write its polygons as a scene's "rings")"},
};

[[noreturn]] void refuse(const std::string& file, std::string_view what, std::string_view remedy) {
  Where{file, ""}.fail("is " + std::string(what) + "; " + std::string(remedy));
}

void refuse_signatures(std::string_view content, std::span<const Signature> signatures, const std::string& file) {
  for (const Signature& signature : signatures) {
    const bool matches = content.substr(std::min(signature.offset, content.size())).starts_with(signature.content);
    if (matches) refuse(file, signature.what, signature.remedy);
  }
}

void refuse_foreign_bytes(std::string_view bytes, const std::string& file) {
  refuse_signatures(bytes, foreign_bytes, file);
  if (bytes.ends_with("TRUEVISION-XFILE.\0"sv)) refuse(file, "a TGA image", as_png);
  if (bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '7') refuse(file, "a Netpbm image", as_png);
}

/// The text of a file that may be anything. A complaint about its encoding helps only if it is meant as text.
std::string text_of_unknown(std::string_view bytes, const std::string& file) {
  try {
    return decode_text(bytes, file);
  } catch (const Failure&) {
    // No text has these control characters so near its start, in any encoding, but binary data nearly always does.
    if (bytes.substr(0, 256).find_first_of("\1\2\3\4\5\6\7\x0e\x0f\x10\x11\x12") == std::string_view::npos) throw;
  }
  refuse(file, "binary data of a kind that karst does not know", as_level);
}

void refuse_foreign_text(std::string_view text, const std::string& file) {
  const std::string_view content = trimmed(text);
  refuse_signatures(folded_name(content.substr(0, 64)), foreign_text, file);
  if (content.empty() || content.find_first_of("{[<") != std::string_view::npos || content.starts_with('/')) return;
  const bool is_table = content.find_first_not_of("0123456789-,; \t\r\n") == std::string_view::npos;
  refuse(file, is_table ? "a table of numbers, such as a CSV export" : "plain text, and neither JSON nor XML",
         as_level);
}

FileKind kind_of_json(Json root, const std::string& file) {
  if (!root.is_object()) return FileKind::scene;
  if (ldtk::is_project(root) || ldtk::is_level(root)) return FileKind::ldtk;
  const std::optional<Json> type = root.find("type");
  if (tiled::has_tiled_key(root) || (type && root.find("object"))) return FileKind::tiled;
  for (const Signature& signature : foreign_keys) {
    if (root.find(signature.content)) refuse(file, signature.what, signature.remedy);
  }
  return FileKind::scene;
}

}  // namespace

LevelFile open_level_file(const std::filesystem::path& path) {
  LevelFile file{path, read_file(path)};
  const std::string name = to_utf8(path);
  if (is_png(file.bytes)) {
    file.kind = FileKind::png;
  } else if (save_kind(as_octets(file.bytes)) != SaveKind::none) {
    file.kind = FileKind::save;
  } else if (tiled::is_gzip(file.bytes)) {
    file.kind = FileKind::tiled;
  } else {
    refuse_foreign_bytes(file.bytes, name);
    const std::string text = text_of_unknown(file.bytes, name);
    refuse_foreign_text(text, name);
    if (!tiled::is_xml(text)) file.json = std::make_unique<const JsonDocument>(text, name);
    file.kind = file.json ? kind_of_json(file.json->root(), name) : FileKind::tiled;
    if (file.kind == FileKind::tiled) file.json.reset();
  }
  return file;
}

}  // namespace karst::io
