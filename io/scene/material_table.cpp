#include "material_table.hpp"

#include <algorithm>
#include <array>

#include "scene_values.hpp"

namespace karst::io {
namespace {

MaterialSpec read_material(Json entry) {
  entry.allow_keys({"name", "color", "indestructible", "hazard", "user_data"});
  MaterialSpec spec{entry.at("name").string()};
  if (spec.name.empty()) entry.at("name").fail("the name is empty");
  if (const auto value = entry.find("indestructible")) spec.indestructible = value->boolean();
  if (const auto value = entry.find("hazard")) spec.hazard = value->boolean();
  if (const auto value = entry.find("color")) spec.color = read_color(*value);
  if (const auto value = entry.find("user_data")) spec.user_data = value->integer(0, (std::int64_t{1} << 53U) - 1);
  return spec;
}

void complete(MaterialSpec& spec, const MaterialSpec& from) {
  if (!spec.indestructible) spec.indestructible = from.indestructible;
  if (!spec.hazard) spec.hazard = from.hazard;
  if (!spec.color) spec.color = from.color;
  if (!spec.user_data) spec.user_data = from.user_data;
}

/// Materials that were given no colour must still be told apart in a picture.
std::uint32_t default_color(const Material& material, std::size_t index) {
  if (material.hazard) return 0xd6453dff;
  if (material.indestructible) return 0x4b4f5cff;
  constexpr std::array<std::uint32_t, 8> palette{Material().color, 0x5f9e4aff, 0xe2c67cff, 0x8d8f98ff,
                                                 0x9a5140ff,       0x3f8f8aff, 0x8a68a8ff, 0xe8eef2ff};
  return palette[index % palette.size()];
}

}  // namespace

MaterialSpec spec_of(const Material& material) {
  return {std::string(material.name), material.indestructible, material.hazard, material.color, material.user_data};
}

MaterialTable::MaterialTable(const std::optional<Json>& list, const TerrainView* adopted) : list_(list) {
  for (int id = 1; adopted && id <= adopted->material_count(); ++id) {
    specs_.push_back({std::string(adopted->material(static_cast<MaterialId>(id)).name)});
  }
  const std::size_t adopted_count = specs_.size();
  if (list && list->size() == 0) list->fail("the list is empty; name a material, or leave the list out");
  for (const Json entry : list ? list->items() : std::vector<Json>()) {
    const MaterialSpec spec = read_material(entry);
    const MaterialId id = entry.at("name").within([&] { return merge(spec); });
    if (std::find(listed_.begin(), listed_.end(), id) != listed_.end()) {
      entry.at("name").fail("duplicate material " + in_quotes(spec.name));
    }
    listed_.push_back(id);
  }
  for (std::size_t i = 0; i < adopted_count; ++i) {
    complete(specs_[i], spec_of(adopted->material(static_cast<MaterialId>(i + 1))));
  }
  if (specs_.empty()) specs_.push_back({"soil"});
}

MaterialId MaterialTable::merge(const MaterialSpec& spec) {
  if (spec.name.size() > max_material_name) {
    Where{}.fail("the material name " + in_quotes(spec.name) + " is over " + std::to_string(max_material_name) +
                 " bytes");
  }
  std::size_t index = 0;
  while (index < specs_.size() && specs_[index].name != spec.name) ++index;
  if (index == max_materials) Where{}.fail("too many materials: the limit is " + std::to_string(max_materials));
  if (index == specs_.size()) specs_.push_back(spec);
  complete(specs_[index], spec);
  return static_cast<MaterialId>(index + 1);
}

MaterialId MaterialTable::id(const std::optional<Json>& name) const {
  if (!name) return listed_.empty() ? default_material : listed_.front();
  std::vector<std::string_view> names;
  names.reserve(specs_.size());
  for (const MaterialSpec& spec : specs_) names.push_back(spec.name);
  return static_cast<MaterialId>(name->choice("material", names) + 1);
}

void MaterialTable::install(Terrain& terrain) const {
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    const MaterialSpec& spec = specs_[i];
    Material material{spec.name, spec.indestructible.value_or(false), spec.hazard.value_or(false)};
    material.color = spec.color.value_or(default_color(material, i));
    material.user_data = spec.user_data.value_or(0);
    const auto id = static_cast<MaterialId>(i + 1);
    const karst::Error error = id <= terrain.material_count() ? terrain.set_material(id, material).error()
                                                              : terrain.add_material(material).error();
    if (error.code == ErrorCode::none) continue;
    const std::size_t position = std::find(listed_.begin(), listed_.end(), id) - listed_.begin();
    (list_ && position < listed_.size() ? (*list_)[position].where() : Where{}).fail(error);
  }
}

}  // namespace karst::io
