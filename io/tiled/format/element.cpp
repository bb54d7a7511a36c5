#include "tiled/format/element.hpp"

#include <algorithm>
#include <cmath>

#include "files/suggest.hpp"
#include "files/text.hpp"
#include "map/names.hpp"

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
  if (!value || value->empty()) return 0;
  const auto* found = std::find(names.begin(), names.end(), *value);
  if (found == names.end()) where(attribute).fail(unknown_name(attribute, *value, names));
  return found - names.begin();
}

std::size_t Element::choice_or_first(const char* attribute, std::initializer_list<std::string_view> names) const {
  return (std::find(names.begin(), names.end(), text(attribute).value_or("")) - names.begin()) % names.size();
}

std::optional<double> parse_padded_number(std::string_view text) {
  text = trimmed(text);
  return parse_number(text.substr(text.starts_with('+') ? 1 : 0));
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = folded_name(text);
  if (word == "true" || word == "yes") return true;
  if (word == "false" || word == "no") return false;
  const std::optional<double> number = parse_padded_number(word);
  return number ? std::optional(*number != 0) : std::nullopt;
}

}  // namespace karst::io::tiled
