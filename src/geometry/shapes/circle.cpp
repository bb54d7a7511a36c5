// The circle that a game makes anew for each blast, with no division and, for the usual sizes, no trigonometry.
#include <algorithm>

#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/sine.hpp"
#include "karst/transform.hpp"

namespace karst::detail {
namespace {

/// The cosine and the sine of corner k, which lies in the first octant.
constexpr Point corner_direction(int k, int sides) {
  const std::uint32_t turn = turns(k, sides).turn;
  return Point{first_quadrant_sine(quarter_turn - turn), first_quadrant_sine(turn)};
}

/// Enough for a smooth circle of 200 px.
constexpr int most_listed_sides = 64;

/// `corner_direction`, by a quarter of the sides and then by the corner.
constexpr auto listed_directions = [] {
  std::array<std::array<Point, most_listed_sides / 8 + 1>, most_listed_sides / 4 + 1> all{};
  for (int sides = 4; sides <= most_listed_sides; sides += 4) {
    for (int k = 0; 8 * k <= sides; ++k) all[sides / 4][k] = corner_direction(k, sides);
  }
  return all;
}();

}  // namespace

int smooth_sides(std::int32_t radius) {
  // A side sags by less than radius * π² / (2 * sides²). That may be 63 units, which leaves one for rounding.
  int sides = 8;
  while (std::int64_t{63} * sides * sides <= std::int64_t{5} * radius) sides += 4;
  return sides;
}

Result<Shape> symmetric_circle(Point centre, std::int32_t radius, int sides, Point* ring, Allocator* allocator) {
  const int quarter = sides / 4;
  const auto scaled = [radius](std::int32_t factor) {
    return static_cast<std::int32_t>((std::int64_t{radius} * factor + trig_one / 2) >> 30);
  };
  static_assert(trig_one == 1 << 30);
  // Each corner of the first octant gives eight. The ring starts half a turn on, at its least corner.
  Point last{radius, 0};
  std::int64_t twice_octant = 0;
  for (int k = 0; 2 * k <= quarter; ++k) {
    const Point direction = sides <= most_listed_sides ? listed_directions[quarter][k] : corner_direction(k, sides);
    Point way{scaled(direction.x), scaled(direction.y)};
    assert(way == polar(radius, turns(k, sides)));
    twice_octant += cross(std::exchange(last, way), way);
    for (int axis = 0; axis < 4; ++axis, way = Point{-way.y, way.x}) {
      ring[axis * quarter + k] = centre - way;
      ring[sides - axis * quarter - k] = centre - Point{way.x, -way.y};
    }
  }
  // Where no corner lies on the diagonal, a side crosses it, from the last corner to its reflection.
  const std::int64_t twice_area = 8 * twice_octant + 4 * cross(last, Point{last.y, last.x});
  const Point reach{radius, radius};
  return make_convex_shape(std::span(ring, sides), {centre - reach, centre + reach}, twice_area, allocator);
}

}  // namespace karst::detail
