#include "material_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scene_values.hpp"

namespace karst::io {
namespace {

/// A key of a scene's material, and the field of `Material` that it sets.
struct MaterialKey {
  std::string_view name;
  void (*read)(Json value, Material& material);
  void (*copy)(const Material& from, Material& to);
};

template <auto field, auto read_value>
constexpr MaterialKey material_key(std::string_view name) {
  return {name, [](Json value, Material& material) { material.*field = read_value(value); },
          [](const Material& from, Material& to) { to.*field = from.*field; }};
}

bool read_flag(Json value) { return value.boolean(); }
std::uint64_t read_user_data(Json value) { return value.integer(0, (std::int64_t{1} << 53U) - 1); }

Hardness read_hardness(Json value) {
  const double steps = std::round(value.number() * Hardness::steps_per_one);
  if (steps < min_hardness.steps() || steps > max_hardness.steps())
    value.fail_expecting("a number from 1/256 to 16384");
  return Hardness::from_steps(static_cast<std::int64_t>(steps));
}

constexpr std::array material_keys{
    material_key<&Material::color, read_color>("color"),
    material_key<&Material::indestructible, read_flag>("indestructible"),
    material_key<&Material::hazard, read_flag>("hazard"),
    material_key<&Material::user_data, read_user_data>("user_data"),
    material_key<&Material::hardness, read_hardness>("hardness"),
    material_key<&Material::can_fall, read_flag>("can_fall"),
};

MaterialSpec read_material(Json entry) {
  Names known{"name"};
  for (const MaterialKey& key : material_keys) known.push_back(key.name);
  entry.allow_keys(known);
  MaterialSpec spec{entry.at("name").string()};
  if (spec.name.empty()) entry.at("name").fail("the name is empty");
  for (const MaterialKey& key : material_keys) {
    const std::optional<Json> value = entry.find(key.name);
    if (!value) continue;
    key.read(*value, spec.values);
    spec.given.insert(key.name);
  }
  return spec;
}

void complete(MaterialSpec& spec, const MaterialSpec& from) {
  for (const MaterialKey& key : material_keys) {
    if (from.given.contains(key.name) && spec.given.insert(key.name).second) key.copy(from.values, spec.values);
  }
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
  MaterialSpec spec{std::string(material.name), material};
  for (const MaterialKey& key : material_keys) spec.given.insert(key.name);
  return spec;
}

MaterialSpec spec_of(const MapMaterial& material) {
  MaterialSpec spec{material.name};
  const auto give = [&](std::string_view key, const auto& value, auto& field) {
    if (!value) return;
    field = *value;
    spec.given.insert(key);
  };
  give("indestructible", material.indestructible, spec.values.indestructible);
  give("hazard", material.hazard, spec.values.hazard);
  give("color", material.color, spec.values.color);
  return spec;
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
    Material material = spec.values;
    material.name = spec.name;
    if (!spec.given.contains("color")) material.color = default_color(material, i);
    const auto id = static_cast<MaterialId>(i + 1);
    const karst::Error error = id <= terrain.material_count() ? terrain.set_material(id, material).error()
                                                              : terrain.add_material(material).error();
    if (error.code == ErrorCode::none) continue;
    const std::size_t position = std::find(listed_.begin(), listed_.end(), id) - listed_.begin();
    (list_ && position < listed_.size() ? (*list_)[position].where() : Where{}).fail(error);
  }
}

}  // namespace karst::io
