// What an LDtk project says about its levels and layers, apart from their cells. All of it throws `Failure`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "files/json.hpp"
#include "karst/io/ldtk.hpp"
#include "map/warnings.hpp"

namespace karst::io::ldtk {

/// The farthest that a level or a layer may be placed, in px.
inline constexpr std::int64_t max_offset = coordinate_limit / units_per_pixel;

bool is_project(Json root);
bool is_level(Json root);

/// A member of an object. LDtk writes null for one that has no value.
std::optional<Json> member(Json object, std::string_view key);
std::int64_t integer_or_zero(Json object, std::string_view key, std::int64_t most = max_offset);

struct LayerDefinition {
  bool has_parallax = false;
  /// By IntGrid value. A name is empty where the value has no identifier.
  std::map<std::int64_t, MapMaterial> values;
};

/// By the layers' UIDs.
using Definitions = std::map<std::int64_t, LayerDefinition>;
Definitions read_definitions(Json project);

struct PlacedLevel {
  /// Its entry in the project, which may only refer to a file, or the root of such a file.
  Json json;
  std::string name;
  // In px.
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t depth = 0;
};

/// The levels of a project, or the one of a level file, that `wanted` names, from the lowest depth up.
std::vector<PlacedLevel> choose_levels(Json root, const std::optional<std::vector<std::string>>& wanted,
                                       Warnings& warnings);

/// As `load_ldtk`, for a file that has been parsed.
LevelMap read_map(const std::filesystem::path& path, Json root, const LdtkOptions& options);

}  // namespace karst::io::ldtk
