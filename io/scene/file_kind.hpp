// What a file is, by its content and never by its name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace karst::io {

enum class FileKind : std::uint8_t { scene, png, tiled, save };

/// Anything unknown is taken for a scene. Throws `Failure` for a well-known format that karst does not read.
FileKind file_kind(std::string_view bytes, const std::string& file);

}  // namespace karst::io
