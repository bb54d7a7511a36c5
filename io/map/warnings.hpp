// What the reader has to tell of a map that it did read.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "files/failure.hpp"

namespace karst::io {

/// Keeps each warning once, in the order of their first occurrence.
class Warnings {
 public:
  explicit Warnings(std::string file) : file_(std::move(file)) {}

  void add(const Error& warning) {
    if (std::string line = warning.message(); seen_.insert(line).second) lines_.push_back(std::move(line));
  }
  void of_map(const std::string& cause) { add({file_, "", cause}); }
  void of_layer(const std::string& path, const std::string& cause) { add({file_, "layer " + in_quotes(path), cause}); }
  void of_tileset(const std::string& name, const std::string& cause) {
    add({file_, "tileset " + in_quotes(name), cause});
  }

  [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }

 private:
  std::string file_;
  std::vector<std::string> lines_;
  std::set<std::string> seen_;
};

}  // namespace karst::io
