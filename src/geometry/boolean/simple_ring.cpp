#include "geometry/boolean/simple_ring.hpp"

#include <algorithm>
#include <utility>

#include "geometry/predicates.hpp"
#include "karst/boolean.hpp"

namespace karst::detail {
namespace {

/// Up to this many edges, comparing all pairs is several times as quick as the overlay.
constexpr std::size_t most_paired_edges = 96;

/// The sign of a ring's area if every edge goes the same way round a point, and all together go round it once.
/// Each then has a sector to itself, so none can meet another. Otherwise 0.
int star_winding(std::span<const Point> ring, Point centre) {
  std::int64_t least = INT64_MAX;
  std::int64_t most = INT64_MIN;
  int half_turns = 0;
  Point from = ring.back() - centre;
  for (const Point corner : ring) {
    const Point to = corner - centre;
    least = std::min(least, cross(from, to));
    most = std::max(most, cross(from, to));
    half_turns += (order_key(from) < 0) != (order_key(to) < 0) ? 1 : 0;
    from = to;
  }
  if (half_turns != 2) return 0;
  return least > 0 ? 1 : most < 0 ? -1 : 0;
}

/// Whether two edges that are not neighbours have a point in common. Neighbours cannot, if no vertex is straight.
bool touches_itself(std::span<const Point> ring) {
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Point a = ring[i];
    const Point b = ring[i + 1 < ring.size() ? i + 1 : 0];
    // The last edge is a neighbour of the first.
    const std::size_t first = i + 1 < ring.size() ? 0 : 1;
    int side = sign(orient(a, b, ring[first]));
    for (std::size_t k = first; k + 1 < i; ++k) {
      const Point c = ring[k];
      const Point d = ring[k + 1];
      const int side_before = std::exchange(side, sign(orient(a, b, d)));
      if (side_before * side > 0) continue;
      const bool meet = side_before == 0 && side == 0
                            ? std::min(a, b) <= std::max(c, d) && std::min(c, d) <= std::max(a, b)
                            : sign(orient(c, d, a)) * sign(orient(c, d, b)) <= 0;
      if (meet) return true;
    }
  }
  return false;
}

}  // namespace

int simple_winding(std::span<const Point> ring) {
  if (ring.size() < 3 || ring.size() > max_boolean_size) return 0;
  Box bounds;
  for (const Point p : ring) bounds.include(p);
  if (!in_range(bounds.min) || !in_range(bounds.max)) return 0;

  Point a = ring[ring.size() - 2];
  Point b = ring.back();
  for (const Point c : ring) {
    if (orient(a, b, c) == 0) return 0;
    a = std::exchange(b, c);
  }
  const Point middle{(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2};
  if (const int winding = star_winding(ring, middle); winding != 0) return winding;
  return ring.size() <= most_paired_edges && !touches_itself(ring) ? sign(twice_area(ring)) : 0;
}

}  // namespace karst::detail
