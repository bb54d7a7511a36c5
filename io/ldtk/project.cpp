#include "ldtk/project.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "files/suggest.hpp"
#include "files/text.hpp"
#include "map/names.hpp"

namespace karst::io::ldtk {
namespace {

constexpr std::size_t max_levels = std::size_t{1} << 16U;

std::string text_or_empty(Json object, std::string_view key) {
  const std::optional<Json> value = member(object, key);
  return value ? value->string() : "";
}

LayerDefinition read_definition(Json layer) {
  LayerDefinition definition;
  for (const char* key : {"parallaxFactorX", "parallaxFactorY"}) {
    if (const auto factor = member(layer, key)) definition.has_parallax |= factor->number() != 0;
  }
  std::int64_t position = 0;
  for (const Json value : member(layer, "intGridValues") ? layer.list("intGridValues") : std::vector<Json>()) {
    ++position;  // Old files number the values by their order.
    const std::int64_t number = member(value, "value") ? value.at("value").integer(0, INT32_MAX) : position;
    definition.values[number] = {.name = std::string(trimmed(text_or_empty(value, "identifier"))),
                                 .color = parse_color(text_or_empty(value, "color"))};
  }
  return definition;
}

enum class Layout : std::uint8_t { free, grid, row, column };

/// The levels of a world, in their places. `world` is an entry of `worlds`, or a project that has none.
std::vector<PlacedLevel> lay_out(Json world) {
  constexpr std::array<std::string_view, 4> names{"Free", "GridVania", "LinearHorizontal", "LinearVertical"};
  const std::optional<Json> given = member(world, "worldLayout");
  const Layout layout = given ? static_cast<Layout>(given->choice("world layout", names)) : Layout::free;
  if (world.at("levels").size() > max_levels)
    world.at("levels").fail("more than " + std::to_string(max_levels) + " levels");
  std::vector<PlacedLevel> levels;
  std::int64_t length = 0;
  for (const Json json : world.list("levels")) {
    PlacedLevel& level = levels.emplace_back(PlacedLevel{json, text_or_empty(json, "identifier")});
    level.depth = integer_or_zero(json, "worldDepth", INT32_MAX);
    // A linear layout saves no places, and nor do the oldest files. Their levels follow each other without a gap.
    if (layout == Layout::column) {
      level.y = std::exchange(length, length + json.at("pxHei").integer(0, max_offset));
    } else if (layout == Layout::row || !member(json, "worldX")) {
      level.x = std::exchange(length, length + json.at("pxWid").integer(0, max_offset));
    } else {
      level.x = integer_or_zero(json, "worldX");
      level.y = integer_or_zero(json, "worldY");
    }
  }
  return levels;
}

PlacedLevel lone_level(Json root) {
  PlacedLevel level{root, text_or_empty(root, "identifier"), integer_or_zero(root, "worldX"),
                    integer_or_zero(root, "worldY")};
  if (level.x == -1 && level.y == -1) level.x = level.y = 0;  // That stands for a place in a linear layout.
  return level;
}

struct WorldLevels {
  std::string name;
  std::vector<PlacedLevel> levels;
};

std::vector<WorldLevels> read_worlds(Json root) {
  if (!is_project(root)) return {{"", {lone_level(root)}}};
  if (!member(root, "worlds") || root.at("worlds").size() == 0) return {{"", lay_out(root)}};
  std::vector<WorldLevels> worlds;
  for (const Json world : root.list("worlds")) worlds.push_back({text_or_empty(world, "identifier"), lay_out(world)});
  return worlds;
}

std::vector<PlacedLevel> pick(const std::vector<WorldLevels>& worlds, const std::vector<std::string>& names) {
  const std::set<std::string> wanted(names.begin(), names.end());
  std::set<std::string> missing = wanted;
  Names known;
  std::vector<PlacedLevel> picked;
  for (const WorldLevels& world : worlds) {
    if (!world.name.empty()) known.push_back(world.name);
    missing.erase(world.name);
    for (const PlacedLevel& level : world.levels) {
      known.push_back(level.name);
      bool is_wanted = !world.name.empty() && wanted.contains(world.name);
      for (const std::string& name :
           {level.name, world.name.substr(0, 256) + "/" + level.name, text_or_empty(level.json, "iid")}) {
        is_wanted |= wanted.contains(name);
        missing.erase(name);
      }
      if (is_wanted) picked.push_back(level);
    }
  }
  if (!missing.empty()) Where().fail(unknown_name("level", *missing.begin(), known));
  return picked;
}

}  // namespace

bool is_project(Json root) {
  return root.is_object() &&
         (root.find("jsonVersion") || (root.find("defs") && (root.find("levels") || root.find("worlds"))));
}

bool is_level(Json root) { return root.is_object() && root.find("layerInstances"); }

std::optional<Json> member(Json object, std::string_view key) {
  const std::optional<Json> value = object.find(key);
  return value && value->is_null() ? std::nullopt : value;
}

std::int64_t integer_or_zero(Json object, std::string_view key, std::int64_t most) {
  const std::optional<Json> value = member(object, key);
  return value ? value->integer(-most, most) : 0;
}

Definitions read_definitions(Json project) {
  Definitions definitions;
  for (const Json layer : project.at("defs").list("layers")) {
    definitions[layer.at("uid").integer(INT32_MIN, INT32_MAX)] = read_definition(layer);
  }
  return definitions;
}

std::vector<PlacedLevel> choose_levels(Json root, const std::optional<std::vector<std::string>>& wanted,
                                       Warnings& warnings) {
  const std::vector<WorldLevels> worlds = read_worlds(root);
  std::vector<PlacedLevel> levels = wanted ? pick(worlds, *wanted) : worlds.front().levels;
  std::stable_sort(levels.begin(), levels.end(), [](auto& a, auto& b) { return a.depth < b.depth; });
  if (wanted) return levels;
  if (worlds.size() > 1) {
    std::vector<std::string> others;
    for (std::size_t i = 1; i < worlds.size(); ++i) others.push_back(worlds[i].name);
    warnings.of_map("only the first world, " + in_quotes(worlds.front().name) + ", was read, and not " +
                    listed_names(others) + R"(; a terrain entry's "levels" can choose another)");
  }
  if (!levels.empty() && levels.front().depth != levels.back().depth) {
    warnings.of_map(
        R"(the levels lie at several depths, and were laid over each other; a terrain entry's "levels" can choose among them)");
  }
  return levels;
}

}  // namespace karst::io::ldtk
