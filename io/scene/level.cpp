#include "level.hpp"

#include <algorithm>

#include "files/input_file.hpp"
#include "files/save_file.hpp"
#include "karst/io/tiled.hpp"
#include "karst/transform.hpp"
#include "ldtk/project.hpp"
#include "picture_entry.hpp"
#include "png/png_file.hpp"
#include "scene_steps.hpp"

namespace karst::io {
namespace {

namespace fs = std::filesystem;

fs::path resolve(const fs::path& folder, Json name) {
  const std::string text = name.string();
  if (text.empty() || text.find('\0') != std::string::npos) name.fail_expecting("the path of a file");
  return referenced_path(folder, text);
}

TerrainOptions read_options(const std::optional<Json>& json, TerrainOptions options) {
  if (!json) return options;
  json->allow_keys({"snap", "tolerance"});
  for (const auto& [key, field] : {std::pair{"snap", &options.snap}, std::pair{"tolerance", &options.tolerance}}) {
    const std::optional<Json> value = json->find(key);
    if (!value) continue;
    *field = read_distance(*value);
    value->take(Terrain::create(options));  // The library knows the ranges.
  }
  return options;
}

std::optional<std::vector<std::string>> read_names(const std::optional<Json>& list) {
  if (!list) return std::nullopt;
  std::vector<std::string> names;
  for (const Json name : list->items()) names.push_back(name.string());
  return names;
}

PlainTiles read_plain_tiles(const std::optional<Json>& value) {
  if (!value) return PlainTiles::automatic;
  return value->choice("value", Names{"solid", "empty"}) == 0 ? PlainTiles::solid : PlainTiles::empty;
}

/// Refuses the keys of an entry that its kind of file has no use for. A shape has no kind.
void refuse_unused_keys(Json entry, std::optional<FileKind> kind) {
  const auto require = [&](std::string_view key, bool applies, const char* cause) {
    if (!applies && entry.find(key)) entry.at(key).fail(cause);
  };
  require("layers", kind == FileKind::tiled || kind == FileKind::ldtk, "only a Tiled map or an LDtk file has layers");
  require("plain_tiles", kind == FileKind::tiled, "only a Tiled map has tiles");
  require("levels", kind == FileKind::ldtk, "only an LDtk file has levels");
  require("colors", kind == FileKind::png, "only a PNG has colors to map");
  require("empty", kind == FileKind::png, "only a PNG has a color that is air");
  require("scale", kind == FileKind::png, "only a PNG has pixels to scale");
}

/// Runs `body`, and places its failures at what a `terrain` entry lays down.
template <class Body>
void at_entry(const std::optional<Json>& entry, const Body& body) {
  entry ? entry->at(entry->find("file") ? "file" : "shape").within(body) : body();
}

}  // namespace

Level::Level(Scene& scene, Json root, ShapeReader& shapes) : scene_(scene) {
  for (const Json json : root.list("terrain")) entries_.push_back(read_entry(json, shapes));
  settle_materials(root.find("materials"), root.find("options"));
}

Level::Level(Scene& scene, const LevelFile& file) : scene_(scene) {
  scene.sources.front().is_save = file.kind == FileKind::save;
  decode(entries_.emplace_back(), file);
  settle_materials({}, {});
}

Level::Entry Level::read_entry(Json json, ShapeReader& shapes) {
  json.allow_keys({"file", "shape", "material", "at", "layers", "levels", "plain_tiles", "colors", "empty", "scale"});
  Entry entry{json};
  if (const auto at = json.find("at")) entry.at = read_point(*at);
  if (json.which_key({"file", "shape"}) == "shape") {
    entry.content = shapes.read(json.at("shape"));
  } else {
    const fs::path path = resolve(scene_.sources.front().path.parent_path(), json.at("file"));
    at_entry(json, [&] { open(entry, path); });
  }
  refuse_unused_keys(json, entry.kind);
  return entry;
}

void Level::open(Entry& entry, const fs::path& path) {
  if (const auto known = pictures_.find(path); known != pictures_.end()) {
    entry.kind = FileKind::png;
    entry.content = known->second;
    return;
  }
  const LevelFile file = open_level_file(path);
  scene_.sources.push_back({path, file.kind == FileKind::save});
  decode(entry, file);
}

void Level::decode(Entry& entry, const LevelFile& file) {
  const std::string name = to_utf8(file.path);
  entry.kind = file.kind;
  switch (file.kind) {
    case FileKind::png:
      entry.content = pictures_[file.path] = std::make_shared<const Image>(decode_png(file.bytes, name));
      break;
    case FileKind::save:
      entry.content = decode_save(file.bytes, name);
      break;
    case FileKind::tiled: {
      const TiledOptions options{read_names(entry.find("layers")), entry.at,
                                 read_plain_tiles(entry.find("plain_tiles"))};
      entry.content = take(load_tiled(file.path, file.bytes, options));
      break;
    }
    case FileKind::ldtk: {
      const LdtkOptions options{read_names(entry.find("layers")), read_names(entry.find("levels")), entry.at};
      entry.content = take(guarded(name, [&] { return ldtk::read_map(file.path, file.json->root(), options); }));
      break;
    }
    case FileKind::scene:
      Where{name, ""}.fail("is not a PNG, a Tiled map, an LDtk file or a saved terrain");
  }
  if (const auto* map = std::get_if<LevelMap>(&entry.content)) {
    scene_.warnings.insert(scene_.warnings.end(), map->warnings.begin(), map->warnings.end());
    for (const fs::path& path : map->files) scene_.sources.push_back({path});
  }
}

void Level::settle_materials(const std::optional<Json>& list, const std::optional<Json>& options) {
  Terrain* first = entries_.empty() ? nullptr : std::get_if<Terrain>(&entries_.front().content);
  const bool adopt = first && !entries_.front().find("at");
  if (adopt && options && read_options(options, first->options()) != first->options()) {
    options->fail(R"(these differ from the options of the saved terrain; give that an "at" to lay it down anew)");
  }
  scene_.terrain = adopt ? std::move(*first) : Where{}.take(Terrain::create(read_options(options, {})));
  materials_ = std::make_unique<MaterialTable>(list, adopt ? &scene_.terrain : nullptr);
  MaterialTable& table = *materials_;
  if (adopt) entries_.front().content = Shape();

  for (const Entry& entry : entries_) {
    at_entry(entry.json, [&] {
      if (const auto* map = std::get_if<LevelMap>(&entry.content)) {
        for (const MapMaterial& material : map->materials) table.merge(spec_of(material));
      } else if (const auto* saved = std::get_if<Terrain>(&entry.content)) {
        for (int id = 1; id <= saved->material_count(); ++id)
          table.merge(spec_of(saved->material(static_cast<MaterialId>(id))));
      }
    });
  }
  for (Entry& entry : entries_) entry.material = table.id(entry.find("material"));
  table.install(scene_.terrain);
  scene_.listed_materials = table.listed();
}

void Level::build() {
  for (const Entry& entry : entries_) {
    at_entry(entry.json, [&] { std::visit([&](const auto& content) { lay(entry, content); }, entry.content); });
  }
}

void Level::lay(const Entry& entry, const Shape& shape) {
  place({entry.at == Point() ? shape : Where{}.take(transform(shape, {entry.at})), entry.material});
}

void Level::lay(const Entry& entry, const Picture& picture) {
  lay_picture(scene_, {entry.json, picture, entry.at, entry.material}, materials());
}

void Level::lay(const Entry& entry, const LevelMap& map) {
  std::vector<Scene::Layer> layers;
  layers.reserve(map.regions.size());
  for (const MapRegion& region : map.regions) {
    layers.push_back(
        {region.shape, region.material.empty() ? entry.material : scene_.terrain.find_material(region.material)});
  }
  place_together(layers);
}

void Level::lay(const Entry& entry, const Terrain& saved) {
  std::vector<Scene::Layer> layers;
  for (int number = 1; number <= saved.material_count(); ++number) {
    const auto id = static_cast<MaterialId>(number);
    if (saved.twice_area(id) == 0) continue;
    layers.push_back({Where{}.take(transform(saved.outline(id), {entry.at})),
                      scene_.terrain.find_material(saved.material(id).name)});
  }
  place_together(layers);
}

// A file's regions share borders, which snapping could pull apart.
void Level::place_together(std::span<const Scene::Layer> layers) {
  std::vector<Edit> edits;
  for (const Scene::Layer& layer : layers) {
    if (layer.shape.empty()) continue;
    edits.push_back({EditKind::place, layer.shape, layer.material});
    scene_.layers.push_back(layer);
  }
  if (const auto placed = apply_unsnapped(scene_.terrain, edits); !placed)
    fail_edit({}, placed.error(), scene_.terrain);
}

void Level::place(const Scene::Layer& layer) {
  if (layer.shape.empty()) return;
  const karst::Result<EditReport> placed = scene_.terrain.place(layer.shape, layer.material);
  if (!placed) fail_edit({}, placed.error(), scene_.terrain);
  scene_.layers.push_back(layer);
}

}  // namespace karst::io
