#include "tiled/format/element.hpp"

#include <algorithm>
#include <cmath>

#include "files/suggest.hpp"
#include "karst/material.hpp"

namespace karst::io::tiled {

std::int64_t Element::integer(const char* attribute, std::int64_t least, std::int64_t most,
                              std::optional<std::int64_t> fallback) const {
  const std::optional<double> value = number(attribute);
  if (!value) {
    if (fallback) return *fallback;
    fail(in_quotes(attribute) + " is missing");
  }
  if (*value < static_cast<double>(least) || *value > static_cast<double>(most) || *value != std::floor(*value)) {
    where(attribute).fail("expected a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<std::int64_t>(*value);
}

std::size_t Element::choice(const char* attribute, std::initializer_list<std::string_view> names) const {
  const std::optional<std::string> value = text(attribute);
  if (!value) return 0;
  const auto* found = std::find(names.begin(), names.end(), *value);
  if (found == names.end()) where(attribute).fail(unknown_name(attribute, *value, names));
  return found - names.begin();
}

std::string Element::material(const std::string& inherited) const {
  const std::string name = material_property();
  if (name.size() > max_material_name) {
    fail("the material's name is longer than " + std::to_string(max_material_name) + " bytes");
  }
  return first_named(name, inherited);
}

bool is_material_property(std::string_view name) {
  constexpr std::string_view lower = "material";
  return std::equal(name.begin(), name.end(), lower.begin(), lower.end(),
                    [](char given, char wanted) { return given == wanted || given == wanted - 'a' + 'A'; });
}

}  // namespace karst::io::tiled
