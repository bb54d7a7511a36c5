// What the probes of a scene found, in the result's JSON and in the summary.
#pragma once

#include <string>
#include <vector>

#include "karst/io/run.hpp"
#include "result_writer.hpp"

namespace karst::io {

/// What a result calls each material of a terrain. The names are keys there, so one that is used twice gets its id.
class MaterialNames {
 public:
  explicit MaterialNames(const TerrainView& terrain);

  const std::string& operator[](MaterialId id) const { return names_[id]; }
  /// Writes null for `no_material`.
  void write(ResultWriter& json, MaterialId id) const { id == no_material ? json.null() : json.string(names_[id]); }

 private:
  std::vector<std::string> names_{""};  // By id.
};

/// Writes one object.
void write_answer(ResultWriter& json, const Outcome::Answer& answer, const MaterialNames& names);
/// A few words.
std::string describe_answer(const Outcome::Answer& answer, const MaterialNames& names);

/// "(x, y)", in pixels.
std::string describe_point(Point p);

}  // namespace karst::io
