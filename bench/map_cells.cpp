#include "map_cells.hpp"

#include <map>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "painted.hpp"

namespace karst::bench {
namespace {

/// Cuts the ground in a square into quarters, again and again, down to squares of `size`.
void quarter(const Shape& ground, Point corner, std::int32_t side, std::int32_t size, std::vector<MapCell>& cells) {
  if (ground.empty()) return;
  if (side == size) return cells.push_back({corner, ground});
  const std::int32_t half = side / 2;
  for (const Point part : {corner, corner + Point{half, 0}, corner + Point{0, half}, corner + Point{half, half}}) {
    quarter(must(boolean(BooleanOp::intersect, ground, rect(part, Point{half, half}))), part, half, size, cells);
  }
}

}  // namespace

const std::vector<MapCell>& painted_cells(Length size) {
  static std::map<Length, std::vector<MapCell>> made;
  std::vector<MapCell>& cells = made[size];
  if (cells.empty()) {
    const Point far = painted_map().bounds().max;
    std::int32_t side = size.units();
    while (side < far.x || side < far.y) side *= 2;
    quarter(must(painted_map().outline()), {}, side, size.units(), cells);
  }
  return cells;
}

}  // namespace karst::bench
