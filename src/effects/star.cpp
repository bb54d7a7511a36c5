#include "effects/star.hpp"

#include <algorithm>
#include <cstdlib>

#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/shape_data.hpp"

namespace karst::detail {
namespace {

/// Whether no step turns back, or by half a turn, and the centre is visited at most once.
bool is_star(std::span<const Point> ring) {
  int visits = 0;
  Point from = ring.back();
  for (const Point to : ring) {
    const std::int64_t turn = cross(from, to);
    if (turn < 0 || (turn == 0 && dot(from, to) < 0)) return false;
    visits += to == Point{} && from != Point{} ? 1 : 0;
    from = to;
  }
  return visits <= 1;
}

/// Drops the corners that are in line with their neighbours: repeats, straight ones and the tips of spikes.
std::span<const Point> without_flat_corners(std::span<Point> ring) {
  std::size_t end = 0;
  for (const Point p : ring) {
    while (end >= 2 && orient(ring[end - 2], ring[end - 1], p) == 0) --end;
    if (end == 0 || ring[end - 1] != p) ring[end++] = p;
  }
  std::size_t first = 0;
  while (end - first >= 3) {
    if (orient(ring[end - 2], ring[end - 1], ring[first]) == 0) {
      --end;
    } else if (orient(ring[end - 1], ring[first], ring[first + 1]) == 0) {
      ++first;
    } else {
      break;
    }
  }
  return ring.subspan(first, end - first);
}

}  // namespace

Point round_beside(FinePoint place, Point direction, RaySide side) {
  const auto allowed = [&](Point p) { return cross(direction, p) * static_cast<int>(side) >= 0; };
  const Point nearest = place.rounded();
  if (allowed(nearest)) return nearest;

  // The other corners of the cell lie towards the place. Where it is on a grid line, there is no step off that line.
  const std::int64_t dx = place.x - std::int64_t{nearest.x} * (std::int64_t{1} << FinePoint::bits);
  const std::int64_t dy = place.y - std::int64_t{nearest.y} * (std::int64_t{1} << FinePoint::bits);
  const Point x_step{sign(dx), 0};
  const Point y_step{0, sign(dy)};
  const bool x_first = std::abs(dx) >= std::abs(dy);
  for (const Point step : {x_first ? x_step : y_step, x_first ? y_step : x_step, x_step + y_step})
    if (allowed(nearest + step)) return nearest + step;

  // The place itself was rounded, onto the wrong side of the ray.
  const int way = static_cast<int>(side);
  const bool wide = std::abs(direction.x) >= std::abs(direction.y);
  return nearest + (wide ? Point{0, way * sign(direction.x)} : Point{-way * sign(direction.y), 0});
}

Result<Shape> star_shape(Array<Point>& ring, Point centre) {
  if (ring.size() < 3) return Shape();
  const bool simple = is_star(ring);
  for (Point& p : ring) p += centre;
  if (!std::all_of(ring.begin(), ring.end(), in_range)) return corner_out_of_range;
  if (!simple) return polygon(ring, FillRule::positive, ring.allocator());
  const std::span<const Point> corners = without_flat_corners(ring);
  assert(corners.size() < 3 || twice_area(corners) > 0);
  return make_simple_shape(corners, ring.allocator());
}

}  // namespace karst::detail
