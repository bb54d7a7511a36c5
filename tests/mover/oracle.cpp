#include "mover/oracle.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace karst::test {
namespace {

std::int64_t turn(Point a, Point b, Point c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

bool opposite(std::int64_t a, std::int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

bool beside(Point a, Point b, std::int32_t low_x, std::int32_t high_x) {
  return std::max(a.x, b.x) < low_x || std::min(a.x, b.x) > high_x;
}

bool lies_on(Point p, Point a, Point b) { return turn(a, b, p) == 0 && std::min(a, b) <= p && p <= std::max(a, b); }

/// Andrew's monotone chain.
std::vector<Point> wrap(std::vector<Point> points) {
  std::sort(points.begin(), points.end());
  std::vector<Point> ring;
  for (int half = 0; half < 2; ++half) {
    const std::size_t base = ring.size();
    for (const Point p : points) {
      while (ring.size() >= base + 2 && turn(ring[ring.size() - 2], ring.back(), p) <= 0) ring.pop_back();
      ring.push_back(p);
    }
    ring.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return ring;
}

bool passes_through(const std::vector<Point>& ring, Point a, Point b) {
  bool left = false;
  bool right = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point next = ring[(i + 1) % ring.size()];
    if (turn(ring[i], next, a) <= 0 && turn(ring[i], next, b) <= 0) return false;
    left = left || turn(a, b, ring[i]) > 0;
    right = right || turn(a, b, ring[i]) < 0;
  }
  return left && right;
}

}  // namespace

Oracle::Oracle(const Shape& solid) {
  for (const Ring& ring : solid.rings()) {
    const std::span<const Point> points = solid.points(ring);
    for (std::size_t i = 0; i < points.size(); ++i) edges_.emplace_back(points[i], points[(i + 1) % points.size()]);
  }
}

Oracle Oracle::band(std::int32_t top, std::int32_t bottom) const {
  Oracle part{Shape()};
  for (const auto& [a, b] : edges_)
    if (std::max(a.y, b.y) >= top && std::min(a.y, b.y) <= bottom) part.edges_.emplace_back(a, b);
  return part;
}

std::string Oracle::describe(Point at) const {
  constexpr std::int32_t reach = 12 * units_per_pixel;
  std::ostringstream text;
  const auto write = [&](Point p) {
    text << 1.0 * (p.x - at.x) / units_per_pixel << ',' << 1.0 * (p.y - at.y) / units_per_pixel;
  };
  for (const auto& [a, b] : band(at.y - 2 * reach, at.y + reach).edges_) {
    if (beside(a, b, at.x - reach, at.x + reach)) continue;
    text << "\n  ";
    write(a);
    text << " to ";
    write(b);
  }
  return text.str();
}

// The first touch is a corner of the body on an edge, or a corner of the solid on a side of the body.
double Oracle::fall(std::span<const Point> body, Point from, double depth) const {
  const auto [left, right] = std::minmax_element(body.begin(), body.end());
  const auto meet = [&](Point corner, Point a, Point b, double down) {
    if (a.x == b.x || corner.x < std::min(a.x, b.x) || corner.x > std::max(a.x, b.x)) return;
    const double gap = down * (a.y + 1.0 * (b.y - a.y) * (corner.x - a.x) / (b.x - a.x) - corner.y);
    if (gap > -1e-6) depth = std::min(depth, gap);
  };
  const int graze = body.size() == 1 ? 0 : 1;  // What only touches the body's side does not hold it.
  for (const auto& [a, b] : edges_) {
    if (b.x <= a.x || beside(a, b, from.x + left->x + graze, from.x + right->x - graze)) continue;
    for (std::size_t i = 0; i < body.size(); ++i) {
      const Point corner = from + body[i];
      meet(corner, a, b, 1);
      for (const Point end : {a, b}) meet(end, corner, from + body[(i + 1) % body.size()], -1);
    }
  }
  return depth;
}

bool Oracle::holds_mean(std::span<const Point> points) const {
  const auto n = static_cast<std::int32_t>(points.size());
  Point sum;
  for (const Point p : points) sum = sum + p;
  bool inside = false;
  for (const auto& [from, to] : edges_) {
    if (std::max(from.y, to.y) * n < sum.y || std::min(from.y, to.y) * n > sum.y) continue;
    const Point a{from.x * n, from.y * n};
    const Point b{to.x * n, to.y * n};
    if (lies_on(sum, a, b)) return false;
    if ((a.y > sum.y) != (b.y > sum.y) && (turn(a, b, sum) > 0) == (b.y > a.y)) inside = !inside;
  }
  return inside;
}

bool Oracle::has_corner_on(Point from, Point to) const {
  return std::any_of(edges_.begin(), edges_.end(), [&](const auto& edge) { return lies_on(edge.first, from, to); });
}

bool Oracle::blocks_point(Point from, Point to) const {
  std::vector<Point> stops{from, to};
  const auto [low, high] = std::minmax(from.x, to.x);
  for (const auto& [a, b] : edges_) {
    if (beside(a, b, low, high)) continue;
    if (opposite(turn(a, b, from), turn(a, b, to)) && opposite(turn(from, to, a), turn(from, to, b))) return true;
    if (lies_on(a, from, to)) stops.push_back(a);
  }
  std::sort(stops.begin(), stops.end());
  for (std::size_t i = 1; i < stops.size(); ++i)
    if (holds_mean(std::array{stops[i - 1], stops[i]})) return true;
  return false;
}

bool Oracle::blocks(std::span<const Point> body, Point from, Point to) const {
  if (body.size() == 1) return blocks_point(body[0] + from, body[0] + to);
  std::vector<Point> ends;
  for (const Point corner : body) ends.insert(ends.end(), {corner + from, corner + to});
  const std::vector<Point> ring = wrap(ends);
  const std::int32_t low = ring.front().x;
  const std::int32_t high = std::max_element(ring.begin(), ring.end())->x;
  for (const auto& [a, b] : edges_)
    if (!beside(a, b, low, high) && passes_through(ring, a, b)) return true;
  return holds_mean(std::span(ring).first(3));
}

}  // namespace karst::test
