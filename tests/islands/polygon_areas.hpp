// The islands' areas, as the terrain's outline gives them and as `find_islands` does.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "karst/islands.hpp"
#include "support/must.hpp"

namespace karst::test {

/// Twice the area of each outer ring less its holes, largest first.
inline std::vector<std::int64_t> polygon_areas(const Terrain& terrain) {
  const Shape outline = must(terrain.outline());
  std::vector<std::int64_t> areas;
  for (const Ring& ring : outline.rings()) {
    if (!ring.is_hole()) areas.push_back(0);
    Point from = outline.points(ring).back();
    for (const Point to : outline.points(ring)) {
      areas.back() += std::int64_t{from.x} * to.y - std::int64_t{from.y} * to.x;
      from = to;
    }
  }
  std::sort(areas.rbegin(), areas.rend());
  return areas;
}

inline std::vector<std::int64_t> island_areas(const Terrain& terrain) {
  std::vector<std::int64_t> areas;
  for (const Island& island : must(find_islands(terrain))) areas.push_back(island.twice_area);
  return areas;
}

}  // namespace karst::test
