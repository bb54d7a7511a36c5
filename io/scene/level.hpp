// The ground of a scene. All of it throws `Failure`.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "file_kind.hpp"
#include "karst/io/map.hpp"
#include "karst/io/scene.hpp"
#include "material_table.hpp"
#include "scene_values.hpp"

namespace karst::io {

/// Works in two steps. Constructing it reads the files, which settles the materials. The rest of the scene can then
/// be checked before `build` spends time on the ground.
class Level {
 public:
  /// From the `materials`, `options` and `terrain` of a scene whose first source is its own file.
  Level(Scene& scene, Json root, ShapeReader& shapes);
  /// From a scene's first source alone, which is not a scene file.
  Level(Scene& scene, const LevelFile& file);

  [[nodiscard]] const MaterialTable& materials() const { return *materials_; }

  /// Fills in the scene's terrain and layers.
  void build();

 private:
  using Picture = std::shared_ptr<const Image>;

  struct Entry {
    std::optional<Json> json;
    std::optional<FileKind> kind;  ///< Nothing for a shape.
    Point at;
    MaterialId material = default_material;
    std::variant<Shape, Picture, LevelMap, Terrain> content;

    [[nodiscard]] std::optional<Json> find(std::string_view key) const { return json ? json->find(key) : std::nullopt; }
  };

  Entry read_entry(Json json, ShapeReader& shapes);
  void open(Entry& entry, const std::filesystem::path& path);
  void decode(Entry& entry, const LevelFile& file);
  void settle_materials(const std::optional<Json>& list, const std::optional<Json>& options);

  void lay(const Entry& entry, const Shape& shape);
  void lay(const Entry& entry, const Picture& picture);
  void lay(const Entry& entry, const LevelMap& map);
  void lay(const Entry& entry, const Terrain& saved);
  void place_together(std::span<const Scene::Layer> layers);
  void place(const Scene::Layer& layer);

  Scene& scene_;
  std::vector<Entry> entries_;
  std::unique_ptr<MaterialTable> materials_;
  std::map<std::filesystem::path, Picture> pictures_;
};

}  // namespace karst::io
