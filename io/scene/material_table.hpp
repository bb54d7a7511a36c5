// The materials of a scene and of its files, merged by name. All of it throws `Failure`.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "files/json.hpp"
#include "karst/io/map.hpp"
#include "karst/terrain.hpp"

namespace karst::io {

/// What is known of a material. Whoever first says something about it has the last word.
struct MaterialSpec {
  std::string name;
  /// Its name is not used.
  Material values;
  /// The keys of a scene's material that have been given. The other values are defaults.
  std::set<std::string_view> given;
};

MaterialSpec spec_of(const Material& material);
MaterialSpec spec_of(const MapMaterial& material);

class MaterialTable {
 public:
  /// Takes a scene's `materials`, if it has them. The materials of an adopted terrain keep their ids.
  MaterialTable(const std::optional<Json>& list, const TerrainView* adopted);

  /// The id of the material of that name, which is added if it is new. A failure names no place.
  MaterialId merge(const MaterialSpec& spec);

  /// The id that a string names. With no string, that of the first material.
  [[nodiscard]] MaterialId id(const std::optional<Json>& name) const;
  [[nodiscard]] const std::vector<MaterialId>& listed() const { return listed_; }

  /// Defines all of them in a terrain that has none of its own, or in the adopted one.
  void install(Terrain& terrain) const;

 private:
  std::optional<Json> list_;
  std::vector<MaterialSpec> specs_;  // By id, from 1.
  std::vector<MaterialId> listed_;
};

}  // namespace karst::io
