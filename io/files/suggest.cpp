#include "suggest.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "failure.hpp"

namespace karst::io {
namespace {

char folded(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// The fewest insertions, deletions, replacements and swaps of neighbours between two words, whatever their case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  const auto same = [&](std::size_t i, std::size_t j) { return folded(a[i - 1]) == folded(b[j - 1]); };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string alternatives(std::span<const std::string_view> names) {
  constexpr std::size_t most = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += in_quotes(names[i]);
  }
  return names.size() > most ? text + " and more" : text;
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
  std::string text = "unknown " + std::string(what) + " " + in_quotes(name);
  if (known.empty()) return text + "; there are none";
  name = name.substr(0, 256);  // Bounds the time.
  std::string_view nearest;
  std::size_t least = SIZE_MAX;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(name, candidate.substr(0, 256));
    if (distance >= least) continue;
    least = distance;
    nearest = candidate;
  }
  text += "; did you mean " + in_quotes(nearest) + "?";
  const bool close = 3 * least <= name.size() + 2;
  return close || known.size() == 1 ? text : text + " It must be " + alternatives(known);
}

}  // namespace karst::io
