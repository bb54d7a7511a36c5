#include "tiled/traits.hpp"

#include <algorithm>

#include "files/text.hpp"
#include "map/names.hpp"

namespace karst::io::tiled {
namespace {

/// Tiled puts the alpha first, as in "#aarrggbb".
std::optional<std::uint32_t> parse_tiled_color(std::string_view text) {
  std::string digits(trimmed(text).substr(trimmed(text).starts_with('#') ? 1 : 0));
  if (digits.size() == 8) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
  return parse_color('#' + digits);
}

/// A property of the oldest files has no type, and is often there with no value at all, to mean true.
std::optional<bool> flag_of(const Property& property) {
  return property.type == "string" && property.value.empty() ? true : parse_flag(property.value);
}

/// A number that differs for all qualities that do.
std::uint64_t packed(const Qualities& qualities) {
  const auto three_ways = [](std::optional<bool> flag) { return !flag ? 0U : *flag ? 1U : 2U; };
  const std::uint64_t color = qualities.color ? std::uint64_t{*qualities.color} + 1 : 0;
  return (color * 3 + three_ways(qualities.indestructible)) * 3 + three_ways(qualities.hazard);
}

/// What a material's name gains for ground that behaves otherwise than the rest of it. Empty if it behaves alike.
std::string difference(const Qualities& ground, const Qualities& material) {
  std::string words;
  const auto add = [&](std::optional<bool> own, std::optional<bool> usual, const char* yes, const char* no) {
    if (own.value_or(false) != usual.value_or(false)) words += own.value_or(false) ? yes : no;
  };
  add(ground.indestructible, material.indestructible, " indestructible", " destructible");
  add(ground.hazard, material.hazard, " hazard", " harmless");
  return words;
}

}  // namespace

Qualities Qualities::or_else(const Qualities& other) const {
  return {indestructible ? indestructible : other.indestructible, hazard ? hazard : other.hazard,
          color ? color : other.color};
}

Surface Surface::within(const Surface& outer) const {
  if (material.empty()) return {outer.material, outer.declared, local.or_else(outer.local)};
  // What this one says beside its name wins over what lies further out.
  Qualities inherited = outer.local;
  if (declared.indestructible) inherited.indestructible.reset();
  if (declared.hazard) inherited.hazard.reset();
  if (declared.color) inherited.color.reset();
  return {material, declared, local.or_else(inherited)};
}

Traits Traits::within(const Traits& outer) const {
  return {surface.within(outer.surface), mark ? mark : outer.mark, doubt.empty() ? outer.doubt : doubt};
}

Traits read_traits(const Element& element) {
  Traits traits;
  Qualities qualities;
  std::optional<bool> solid;
  for (const Property& property : element.properties()) {
    const auto doubt = [&](const char* wanted) {
      traits.doubt = "the property " + in_quotes(property.name) + " is ignored: it must be " + wanted +
                     ", and is the " + property.type.substr(0, 20) + " " + in_quotes(property.value);
    };
    const auto read_flag = [&](std::optional<bool>& flag) {
      flag = flag_of(property);
      if (!flag) doubt("true or false");
    };
    const std::string name = folded_name(property.name);
    if (name == "material" && property.type == "string") {
      traits.surface.material = trimmed(property.value);
    } else if (name == "material") {
      doubt("a name, of the type string");
    } else if (name == "collides") {
      read_flag(traits.mark);
    } else if (name == "solid") {
      read_flag(solid);
    } else if (name == "indestructible") {
      read_flag(qualities.indestructible);
    } else if (name == "hazard" || name == "hazardous") {
      read_flag(qualities.hazard);
    } else if (name == "color" || name == "colour") {
      qualities.color = parse_tiled_color(property.value);  // Games use this name for much else, so any value passes.
    }
  }
  if (traits.surface.material.size() > max_material_name) {
    element.fail("the material's name is longer than " + std::to_string(max_material_name) + " bytes");
  }
  if (!traits.mark) traits.mark = solid;
  (traits.surface.material.empty() ? traits.surface.local : traits.surface.declared) = qualities;
  return traits;
}

std::size_t Surfaces::number(const Surface& surface) {
  // Colours alone tell no ground apart, and a map may hold thousands of them.
  const auto key_of = [](Qualities qualities, bool matters) {
    if (qualities.color) qualities.color = matters ? std::optional(0U) : std::nullopt;
    return packed(qualities);
  };
  const bool named = !surface.material.empty();
  const auto [entry, fresh] = numbers_.try_emplace(
      {surface.material, key_of(surface.declared, named), key_of(surface.local, named)}, surfaces_.size());
  if (fresh) surfaces_.push_back(surface);
  return entry->second;
}

void Surfaces::name_regions(std::vector<Ground::Region> regions, LevelMap& map) const {
  std::map<std::string, Qualities> declared;
  for (const Surface& surface : surfaces_)
    declared[surface.material] = declared[surface.material].or_else(surface.declared);
  const auto qualities_of = [&](const Surface& surface) {
    return surface.local.or_else(surface.declared).or_else(declared[surface.material]);
  };
  // A named material keeps its name if all of its ground behaves alike.
  std::map<std::string, Qualities> usual;
  for (const Ground::Region& region : regions) {
    const Surface& surface = surfaces_[region.material];
    const auto entry = usual.try_emplace(surface.material, qualities_of(surface)).first;
    if (surface.material.empty() || !difference(qualities_of(surface), entry->second).empty()) {
      entry->second = declared[surface.material];
    }
  }
  for (Ground::Region& region : regions) {
    const Surface& surface = surfaces_[region.material];
    const Qualities qualities = qualities_of(surface);
    std::string name(trimmed(surface.material + difference(qualities, usual[surface.material])));
    if (!name.empty()) describe_material(map, {name, qualities.indestructible, qualities.hazard, qualities.color});
    map.regions.push_back({std::move(name), std::move(region.shape)});
  }
}

}  // namespace karst::io::tiled
