#include "level.hpp"

#include <algorithm>

#include "files/input_file.hpp"
#include "files/save_file.hpp"
#include "karst/mask.hpp"
#include "karst/transform.hpp"
#include "png/image_mask.hpp"
#include "png/png_file.hpp"
#include "scene_steps.hpp"

namespace karst::io {
namespace {

namespace fs = std::filesystem;

/// A scene that was written on Windows may separate folders with backslashes.
fs::path resolve(const fs::path& folder, Json name) {
  std::string text = name.string();
  if (text.empty() || text.find('\0') != std::string::npos) name.fail_expecting("the path of a file");
  fs::path path = folder / from_utf8(text);
  std::replace(text.begin(), text.end(), '\\', '/');
  std::error_code ignored;
  return fs::exists(path, ignored) ? path : folder / from_utf8(text);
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

std::vector<MappedColor> read_colors(Json json, const MaterialTable& materials) {
  std::vector<MappedColor> colors;
  for (const std::string_view key : json.keys()) {
    const Json name = json.at(key);
    const std::optional<std::uint32_t> color = parse_color(key);
    if (!color || (*color & 0xffU) != 0xff) name.fail(R"(the key must be an opaque color such as "#b5793a")");
    const std::uint32_t rgb = *color >> 8U;
    const auto same = [&](const MappedColor& other) { return other.rgb == rgb; };
    if (std::any_of(colors.begin(), colors.end(), same)) name.fail("this color is listed twice");
    if (colors.size() == 1024) json.fail("too many colors: the limit is 1024");
    colors.push_back({rgb, name.is_null() ? no_material : materials.id(name)});
  }
  return colors;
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

Level::Level(Scene& scene, FileKind kind, std::string_view bytes) : scene_(scene) {
  scene.sources.front().is_save = kind == FileKind::save;
  decode(entries_.emplace_back(), scene.sources.front().path, kind, bytes);
  settle_materials({}, {});
}

Level::Entry Level::read_entry(Json json, ShapeReader& shapes) {
  json.allow_keys({"file", "shape", "material", "at", "layers", "colors"});
  Entry entry{json};
  if (const auto at = json.find("at")) entry.at = read_point(*at);
  if (json.which_key({"file", "shape"}) == "shape") {
    entry.content = shapes.read(json.at("shape"));
  } else {
    const fs::path path = resolve(scene_.sources.front().path.parent_path(), json.at("file"));
    at_entry(json, [&] { open(entry, path); });
  }
  if (json.find("layers") && !std::holds_alternative<TiledMap>(entry.content)) {
    json.at("layers").fail("only a Tiled map has layers");
  }
  if (json.find("colors") && !std::holds_alternative<Picture>(entry.content)) {
    json.at("colors").fail("only a PNG has colors to map");
  }
  return entry;
}

void Level::open(Entry& entry, const fs::path& path) {
  if (const auto known = pictures_.find(path); known != pictures_.end()) {
    entry.content = known->second;
    return;
  }
  const std::string bytes = read_file(path);
  const FileKind kind = file_kind(bytes, to_utf8(path));
  scene_.sources.push_back({path, kind == FileKind::save});
  decode(entry, path, kind, bytes);
}

void Level::decode(Entry& entry, const fs::path& path, FileKind kind, std::string_view bytes) {
  const Where where{to_utf8(path), ""};
  if (kind == FileKind::png) {
    entry.content = pictures_[path] = std::make_shared<const Image>(decode_png(bytes, where.file));
  } else if (kind == FileKind::save) {
    entry.content = decode_save(bytes, where.file);
  } else if (kind == FileKind::tiled) {
    TiledOptions options{.at = entry.at};
    if (const auto layers = entry.find("layers")) {
      std::vector<std::string>& names = options.layers.emplace();
      for (const Json name : layers->items()) names.push_back(name.string());
    }
    TiledMap map = take(load_tiled(path, bytes, options));
    scene_.warnings.insert(scene_.warnings.end(), map.warnings.begin(), map.warnings.end());
    entry.content = std::move(map);
  } else {
    where.fail("is not a PNG, a Tiled map or a saved terrain");
  }
}

void Level::settle_materials(const std::optional<Json>& list, const std::optional<Json>& options) {
  Terrain* first = entries_.empty() ? nullptr : std::get_if<Terrain>(&entries_.front().content);
  const bool adopt = first && !entries_.front().find("at");
  if (adopt && options && read_options(options, first->options()) != first->options()) {
    options->fail(R"(these differ from the options of the saved terrain; give that an "at" to lay it down anew)");
  }
  scene_.terrain = adopt ? std::move(*first) : Where{}.take(Terrain::create(read_options(options, {})));
  MaterialTable& table = materials_.emplace(list, adopt ? &scene_.terrain : nullptr);
  if (adopt) entries_.front().content = Shape();

  for (const Entry& entry : entries_) {
    at_entry(entry.json, [&] {
      if (const auto* map = std::get_if<TiledMap>(&entry.content)) {
        for (const TiledRegion& region : map->regions) {
          if (!region.material.empty()) table.merge({region.material});
        }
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
  const std::optional<Json> colors = entry.find("colors");
  const std::vector<MaterialId> pixels =
      colors ? colors->within([&] { return mapped_pixels(*picture, read_colors(*colors, materials())); })
             : solid_pixels(*picture, entry.material);
  const Mask mask = as_mask(pixels, *picture, entry.at);
  Where{}.take(place_mask(scene_.terrain, mask));
  scene_.layers.push_back(colors ? Scene::Layer{Where{}.take(trace_mask(mask))}
                                 : Scene::Layer{{}, entry.material, picture, entry.at});
  scene_.image_bounds.include(entry.at);
  scene_.image_bounds.include(entry.at + Point{px(picture->width), px(picture->height)});
  if (std::all_of(pixels.begin(), pixels.end(), [](MaterialId id) { return id == no_material; })) {
    const Where where = entry.json ? entry.json->at("file").where() : Where{to_utf8(scene_.sources.front().path), ""};
    scene_.warnings.push_back(where.says("no pixel of the image is solid"));
  }
}

void Level::lay(const Entry& entry, const TiledMap& map) {
  std::vector<Scene::Layer> layers;
  for (const TiledRegion& region : map.regions) {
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
