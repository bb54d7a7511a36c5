#include "map/names.hpp"

#include <algorithm>
#include <locale>

#include "files/failure.hpp"

namespace karst::io {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text = text.substr(0, text.find_last_not_of(spaces) + 1);
  return text.substr(std::min(text.find_first_not_of(spaces), text.size()));
}

std::string folded_name(std::string_view name) {
  std::string folded(trimmed(name));
  for (char& c : folded) c = std::tolower(c, std::locale::classic());
  return folded;
}

bool is_named_for_collision(std::string_view name) {
  const std::string folded = folded_name(name);
  const std::size_t stem = std::min({folded.find("collis"), folded.find("collid"), folded.find("colis")});
  if (stem == std::string::npos) return false;
  // The word before the stem, whatever parts the two.
  constexpr std::string_view separators = " _-.(/";
  std::string_view before = std::string_view(folded).substr(0, stem);
  before = before.substr(0, before.find_last_not_of(separators) + 1);
  before.remove_prefix(before.find_last_of(separators) + 1);
  return before != "no" && before != "non" && before != "not" && before != "un" && before != "without";
}

std::string listed_names(const std::vector<std::string>& names) {
  constexpr std::size_t most = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
    text += in_quotes(names[i]);
  }
  return names.size() > most ? text + " and " + std::to_string(names.size() - most) + " more" : text;
}

}  // namespace karst::io
