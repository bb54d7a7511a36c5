// The values that scenes and cases are made of. All of it throws `Failure`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "files/json.hpp"
#include "karst/boolean.hpp"

namespace karst::io {

/// Pixels, rounded to the nearest unit.
Length read_length(Json value);
/// The same, but not negative.
Length read_distance(Json value);
Point read_point(Json value);
FillRule read_fill_rule(Json value);

/// The array itself, once it is known to have `size` items. `form` shows them, as "[x, y]" does.
Json tuple(Json value, std::size_t size, std::string_view form);

/// "#rgb", "#rrggbb" or "#rrggbbaa", as 0xRRGGBBAA.
std::uint32_t read_color(Json value);

using Rings = std::vector<std::vector<Point>>;
Rings read_rings(Json value, Point (*read_corner)(Json));
std::vector<Path> as_paths(const Rings& rings);

/// Reads the shapes of one scene, and keeps them within `max_scene_corners`.
class ShapeReader {
 public:
  Shape read(Json value);

 private:
  std::int64_t corners_ = 0;
};

}  // namespace karst::io
