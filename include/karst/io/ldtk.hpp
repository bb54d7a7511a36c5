// Ground from the IntGrid layers of the LDtk editor's projects. docs/levels.md says what each part gives.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "karst/io/map.hpp"

namespace karst::io {

struct LdtkOptions {
  /// The IntGrid layers to read, hidden or not. Without the list, the visible ones and any that is named for collision.
  std::optional<std::vector<std::string>> layers;
  /// The levels to read, each by its identifier, its IID or a path such as "World/Level". A world stands for all of
  /// its levels. Without the list, those of the first world. Each keeps its place in its world.
  std::optional<std::vector<std::string>> levels;
  /// Where the world's origin goes.
  Point at;
};

/// Reads a project, with the separate level files that it refers to, or one such level file. Reads no image.
/// Fails for a damaged or missing file, for a name in the options that it lacks, and beyond the limits in
/// docs/limits.md. Any thread may call it.
Result<LevelMap> load_ldtk(const std::filesystem::path& path, const LdtkOptions& options = {});
/// The same for a file that is already in memory. `path` names it in messages, and its references start there.
Result<LevelMap> load_ldtk(const std::filesystem::path& path, std::string_view bytes, const LdtkOptions& options);

}  // namespace karst::io
