// What a file is, by its content and never by its name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "files/json.hpp"

namespace karst::io {

enum class FileKind : std::uint8_t { scene, png, tiled, ldtk, save };

struct LevelFile {
  std::filesystem::path path;
  std::string bytes;
  FileKind kind = FileKind::scene;
  /// Of a scene or of an LDtk file.
  std::unique_ptr<const JsonDocument> json;
};

/// Any JSON that is nothing else is taken for a scene. Throws `Failure` for a file that cannot be read, and for one of
/// a kind that karst does not read, which it names with what to export instead.
LevelFile open_level_file(const std::filesystem::path& path);

}  // namespace karst::io
