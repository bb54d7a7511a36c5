// The ground of a map from a level editor. tiled.hpp and ldtk.hpp read one, and docs/levels.md has the rules.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "karst/io/error.hpp"
#include "karst/terrain.hpp"

namespace karst::io {

struct MapRegion {
  /// The name of its material, or empty if the map names none.
  std::string material;
  Shape shape;
};

/// A material that a map names, with as much as the map says about it.
struct MapMaterial {
  std::string name;
  std::optional<bool> indestructible;
  std::optional<bool> hazard;
  std::optional<std::uint32_t> color;  ///< 0xRRGGBBAA.
};

struct LevelMap : Fallible {
  /// Place them in this order: a later one covers an earlier one. None is empty.
  std::vector<MapRegion> regions;
  /// What the reader chose, and what gave no ground or not as the editor shows it. Each is a line to show the user.
  std::vector<std::string> warnings;
  /// One for each name among the regions, in the order of their first use.
  std::vector<MapMaterial> materials;
  /// The other files that were read: tilesets, templates, levels or a project.
  std::vector<std::filesystem::path> files;
};

/// Adds the map's materials that the terrain lacks, and places all of its regions. A material that the terrain already
/// has keeps its description, and a region that names none is of `unnamed`. Shared borders stay exact, whatever the
/// terrain's options. A failure leaves the ground and the materials as they were.
Status place_map(Terrain& terrain, const LevelMap& map, MaterialId unnamed = default_material);

}  // namespace karst::io
