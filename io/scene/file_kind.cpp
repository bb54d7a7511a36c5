#include "file_kind.hpp"

#include <array>

#include "files/failure.hpp"
#include "files/save_file.hpp"
#include "karst/save.hpp"
#include "png/png_file.hpp"
#include "tiled/format/detect.hpp"

namespace karst::io {
namespace {

struct Signature {
  std::string_view start;
  std::string_view complaint;
};

constexpr std::array foreign{
    Signature{"\xff\xd8\xff", "is a JPEG image; export it as a PNG"},
    Signature{"\x89", "is a PNG or a saved terrain whose first bytes are damaged or cut off"},
    Signature{"GIF8", "is a GIF image; export it as a PNG"},
    Signature{"BM", "is a BMP image; export it as a PNG"},
    Signature{"II*", "is a TIFF image; export it as a PNG"},
    Signature{"RIFF", "is a WebP image or another RIFF file; export it as a PNG"},
    Signature{"8BPS", "is a Photoshop document; export it as a PNG"},
    Signature{"gimp xcf", "is a GIMP document; export it as a PNG"},
    Signature{"PK\x03\x04", "is a ZIP archive; unpack it first"},
    Signature{"version https://git-lfs", "is a Git LFS pointer and not the file itself; run git lfs pull"},
};

}  // namespace

FileKind file_kind(std::string_view bytes, const std::string& file) {
  if (is_png(bytes)) return FileKind::png;
  if (save_kind(as_octets(bytes)) != SaveKind::none) return FileKind::save;
  for (const Signature& signature : foreign) {
    if (bytes.starts_with(signature.start)) Where{file, ""}.fail(std::string(signature.complaint));
  }
  return is_tiled_map(bytes, file) ? FileKind::tiled : FileKind::scene;
}

}  // namespace karst::io
