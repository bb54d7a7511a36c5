// Walks the IntGrid layers of the chosen levels, and gathers the ground that they give.
#include <algorithm>
#include <set>

#include "files/input_file.hpp"
#include "files/suggest.hpp"
#include "files/text.hpp"
#include "ldtk/project.hpp"
#include "map/ground.hpp"
#include "map/names.hpp"

namespace karst::io {
namespace ldtk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_level_file_bytes = std::size_t{1} << 30U;

bool is_int_grid(Json layer) { return layer.at("__type").string() == "IntGrid"; }
bool is_visible(Json layer) { return !member(layer, "visible") || layer.at("visible").boolean(); }
std::string name_of(Json layer) { return layer.at("__identifier").string(); }

/// The cells of an IntGrid layer, row after row, with 0 for an empty one.
std::vector<std::int32_t> read_cells(Json layer, std::size_t count) {
  if (!member(layer, "intGridCsv") && member(layer, "intGrid")) {
    // Old files list only the cells that are set, and count their values from 0.
    std::vector<std::int32_t> cells(count);
    for (const Json cell : layer.list("intGrid")) {
      const auto index = static_cast<std::size_t>(cell.at("coordId").integer(0, static_cast<std::int64_t>(count) - 1));
      cells[index] = static_cast<std::int32_t>(cell.at("v").integer(-1, INT32_MAX - 1) + 1);
    }
    return cells;
  }
  const Json list = layer.at("intGridCsv");
  if (list.size() != count) {
    list.fail("holds " + std::to_string(list.size()) + " cells, but __cWid and __cHei call for " +
              std::to_string(count));
  }
  std::vector<std::int32_t> cells(count);
  for (std::size_t i = 0; i < count; ++i) cells[i] = static_cast<std::int32_t>(list[i].integer(0, INT32_MAX));
  return cells;
}

class LevelReader {
 public:
  LevelReader(const fs::path& path, const LdtkOptions& options)
      : path_(path), options_(options), warnings_(to_utf8(path)) {
    if (options.layers) wanted_layers_.insert(options.layers->begin(), options.layers->end());
  }

  LevelMap read(Json root) {
    if (!is_project(root) && !is_level(root)) root.fail("is not an LDtk project or level");
    definitions_ = is_project(root) ? read_definitions(root) : definitions_of_lone_level();
    const std::vector<PlacedLevel> levels = choose_levels(root, options_.levels, warnings_);
    for (const PlacedLevel& level : levels) add_level(level);
    for (const std::string& name : wanted_layers_) {
      if (levels.empty() || seen_layers_.contains(name)) continue;
      Where().fail(unknown_name("layer", name, Names(seen_layers_.begin(), seen_layers_.end())));
    }
    for (Ground::Region& region : Where().take(ground_.finish())) {
      map_.regions.push_back({map_.materials[region.material].name, std::move(region.shape)});
    }
    if (map_.regions.empty()) warnings_.of_map("the chosen levels give no ground; only the cells of IntGrid layers do");
    map_.warnings = warnings_.lines();
    return std::move(map_);
  }

 private:
  JsonDocument open(const fs::path& file) {
    const std::string name = to_utf8(file);
    const std::string bytes = read_file(file);
    bytes_read_ += bytes.size();
    if (bytes_read_ > max_level_file_bytes) {
      Where{name, ""}.fail("the level files hold more than " + std::to_string(max_level_file_bytes >> 20U) +
                           " MiB in all");
    }
    map_.files.push_back(file);
    return {decode_text(bytes, name), name};
  }

  /// Only the project names the values. LDtk keeps the levels of NAME.ldtk in a folder NAME beside it.
  Definitions definitions_of_lone_level() {
    std::error_code ignored;
    const fs::path folder = fs::absolute(path_, ignored).lexically_normal().parent_path();
    for (const char* suffix : {".ldtk", ".json"}) {
      const fs::path file = fs::path(folder) += suffix;
      if (!fs::is_regular_file(file, ignored)) continue;
      const JsonDocument project = open(file);
      if (is_project(project.root())) return read_definitions(project.root());
    }
    warnings_.of_map("its project, " + in_quotes(to_utf8(folder.filename()) + ".ldtk") +
                     ", is not beside its folder, so the materials are named by layer and value");
    return {};
  }

  void add_level(const PlacedLevel& level) {
    if (member(level.json, "layerInstances") || !member(level.json, "externalRelPath"))
      return add_layers(level.json, level);
    const Json reference = level.json.at("externalRelPath");
    const fs::path file = referenced_path(path_.parent_path(), reference.string());
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) reference.fail("there is no file \"" + to_utf8(file) + '"');
    const JsonDocument document = open(file);
    if (!is_level(document.root())) document.root().fail("is not an LDtk level");
    add_layers(document.root(), level);
  }

  void add_layers(Json json, const PlacedLevel& level) {
    const std::vector<Json> layers = json.at("layerInstances").items();
    // Designers hide an IntGrid to see the art that it drives, so one that is hidden still counts if none is shown.
    const bool shows_a_grid =
        std::any_of(layers.begin(), layers.end(), [](Json layer) { return is_int_grid(layer) && is_visible(layer); });
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {  // The file lists the top one first.
      if (is_chosen(*layer, shows_a_grid)) add_layer(*layer, level);
    }
  }

  bool is_chosen(Json layer, bool shows_a_grid) {
    const std::string name = name_of(layer);
    if (options_.layers) {
      seen_layers_.insert(name);
      if (!wanted_layers_.contains(name)) return false;
      if (!is_int_grid(layer)) warnings_.of_layer(name, "only IntGrid layers give ground, and this is none");
      return is_int_grid(layer);
    }
    if (!is_int_grid(layer)) return false;
    if (is_visible(layer) || !shows_a_grid || is_named_for_collision(name)) return true;
    warnings_.of_layer(name, R"(it is hidden, and was left out; a terrain entry's "layers" can choose it)");
    return false;
  }

  void add_layer(Json layer, const PlacedLevel& level) {
    const std::int64_t width = layer.at("__cWid").integer(0, max_block_cells);
    const std::int64_t count = width * layer.at("__cHei").integer(0, max_block_cells);
    if (count > max_block_cells)
      layer.fail(std::to_string(count) + " cells are more than the limit of " + std::to_string(max_block_cells));
    cells_ += count;
    if (cells_ > max_map_cells) layer.fail("the layers hold more than " + std::to_string(max_map_cells) + " cells");
    const std::vector<std::int32_t> cells = read_cells(layer, static_cast<std::size_t>(count));

    const std::int64_t side = layer.at("__gridSize").integer(1, max_offset);
    const auto offset = [&](const std::string& axis) {
      const std::string total = "__pxTotalOffset" + axis;  // Old files have only the instance's own.
      return integer_or_zero(layer, member(layer, total) ? total : "pxOffset" + axis);
    };
    const std::int64_t left = level.x + offset("X");
    const std::int64_t top = level.y + offset("Y");
    // Lengths saturate, so what is too far away stays out of range.
    const auto corner = [&](std::int64_t column, std::int64_t row) {
      return Point{units((left + column * side) * units_per_pixel + options_.at.x),
                   units((top + row * side) * units_per_pixel + options_.at.y)};
    };
    const LayerDefinition& definition = definitions_[integer_or_zero(layer, "layerDefUid", INT32_MAX)];
    if (definition.has_parallax) warnings_.of_layer(name_of(layer), "parallax is ignored");

    layer.take(ground_.start_coat());
    std::map<std::int32_t, std::size_t> materials;
    for (std::int64_t first = 0, end = 0; first < count; first = end) {
      const std::int32_t value = cells[first];
      const std::int64_t row = first / width;
      while (end < (row + 1) * width && cells[end] == value) ++end;
      if (value == 0) continue;
      const auto [material, fresh] = materials.try_emplace(value);
      if (fresh) material->second = layer.within([&] { return material_of(layer, definition, value); });
      layer.take(ground_.add(material->second, {corner(first - row * width, row), corner(end - row * width, row + 1)}));
    }
  }

  /// Its index among the map's materials.
  std::size_t material_of(Json layer, const LayerDefinition& definition, std::int32_t value) {
    const auto defined = definition.values.find(value);
    MapMaterial material = defined == definition.values.end() ? MapMaterial() : defined->second;
    if (material.name.empty()) material.name = name_of(layer) + "_" + std::to_string(value);
    return describe_material(map_, material);
  }

  const fs::path& path_;
  const LdtkOptions& options_;
  Warnings warnings_;
  Definitions definitions_;
  std::set<std::string> wanted_layers_;
  std::set<std::string> seen_layers_;
  Ground ground_;
  LevelMap map_;
  std::int64_t cells_ = 0;
  std::size_t bytes_read_ = 0;
};

}  // namespace

LevelMap read_map(const fs::path& path, Json root, const LdtkOptions& options) {
  return LevelReader(path, options).read(root);
}

}  // namespace ldtk

Result<LevelMap> load_ldtk(const std::filesystem::path& path, std::string_view bytes, const LdtkOptions& options) {
  const std::string file = to_utf8(path);
  return guarded(file,
                 [&] { return ldtk::read_map(path, JsonDocument(decode_text(bytes, file), file).root(), options); });
}

Result<LevelMap> load_ldtk(const std::filesystem::path& path, const LdtkOptions& options) {
  return guarded(to_utf8(path), [&] { return take(load_ldtk(path, read_file(path), options)); });
}

}  // namespace karst::io
