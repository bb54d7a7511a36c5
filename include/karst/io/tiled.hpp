// Ground from maps of the Tiled editor. docs/levels.md says what each part of a map gives.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "karst/io/map.hpp"

namespace karst::io {

/// What becomes of a tile that has neither a collision shape nor a `collides` or `solid` property.
enum class PlainTiles : std::uint8_t { automatic, solid, empty };

struct TiledOptions {
  /// The layers to read, hidden or not, each by its name or by a path such as "group/layer". A group stands for its
  /// visible layers. Without the list, the visible layers and those for collision. A name that the map lacks is an
  /// error.
  std::optional<std::vector<std::string>> layers;
  /// Where the map's origin goes.
  Point at;
  PlainTiles plain_tiles = PlainTiles::automatic;
};

using TiledRegion = MapRegion;
using TiledMap = LevelMap;

/// Reads a map as TMX or JSON, gzipped or not, with the tilesets and templates that it refers to. Reads no image.
/// Fails for a damaged or missing file and beyond the limits in docs/limits.md. Any thread may call it.
Result<TiledMap> load_tiled(const std::filesystem::path& path, const TiledOptions& options = {});
/// The same for a map that is already in memory. `path` names it in messages, and its references start there.
Result<TiledMap> load_tiled(const std::filesystem::path& path, std::string_view bytes, const TiledOptions& options);

}  // namespace karst::io
