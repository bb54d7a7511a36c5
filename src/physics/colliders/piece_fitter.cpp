#include "physics/colliders/piece_fitter.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/rounding.hpp"
#include "physics/outline/weld.hpp"

namespace karst::detail {
namespace {

using Ear = std::array<Point, 3>;

Ear ear_at(std::span<const Point> piece, std::size_t i) {
  return {piece[(i + piece.size() - 1) % piece.size()], piece[i], piece[(i + 1) % piece.size()]};
}

/// The two ends of a polygon's longest edge.
std::pair<Point, Point> longest_edge(std::span<const Point> piece) {
  Point start;
  Point longest;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const Point edge = piece[(i + 1) % piece.size()] - piece[i];
    if (dot(edge, edge) <= dot(longest, longest)) continue;
    start = piece[i];
    longest = edge;
  }
  return {start, start + longest};
}

/// The square of how far a piece reaches from its longest edge, rounded down. For an ear that is the width of the
/// narrowest strip around it. Pieces are smaller than 2^16 units, so twice an area is below 2^32.
std::int64_t squared_width(std::span<const Point> piece) {
  const auto [from, to] = longest_edge(piece);
  std::uint64_t twice = 0;
  for (const Point p : piece) twice = std::max(twice, static_cast<std::uint64_t>(orient(from, to, p)));
  return static_cast<std::int64_t>(twice * twice / static_cast<std::uint64_t>(dot(to - from, to - from)));
}

std::size_t thinnest_ear(std::span<const Point> piece) {
  std::size_t thinnest = 0;
  for (std::size_t i = 1; i < piece.size(); ++i)
    if (squared_width(ear_at(piece, i)) < squared_width(ear_at(piece, thinnest))) thinnest = i;
  return thinnest;
}

/// A parallelogram with two sides along y, in a frame that is turned so that its other two are the flatter.
class Band {
 public:
  /// The least one around some points that is at least `length` long.
  Band(std::span<const Point> points, std::int32_t length) {
    const auto [from, to] = longest_edge(points);
    const Point longest = to - from;
    turned_ = std::abs(longest.y) > std::abs(longest.x);
    Box bounds;
    for (const Point p : points) bounds.include(into(p));
    const Point extent = bounds.max - bounds.min;
    const Point slope = into(longest).x > 0 ? into(longest) : -into(longest);
    run_.x = std::max(extent.x, length);
    run_.y = static_cast<std::int32_t>(mul_div(slope.y, run_.x, slope.x));
    start_ = bounds.min.x - (run_.x - extent.x) / 2;
    for (const Point p : points) {
      const std::int64_t height = cross(run_, into(p) - Point{start_, 0});
      low_ = std::min(low_, static_cast<std::int32_t>(floor_div<std::int64_t>(height, run_.x)));
      high_ = std::max(high_, static_cast<std::int32_t>(ceil_div<std::int64_t>(height, run_.x)));
    }
  }

  /// Thickens it a little, on the left of a direction; on both sides for none.
  void thicken(Point direction) {
    const std::int32_t step = 1 + (high_ - low_) / 16;
    if (into(direction).x >= 0) high_ += step;
    if (into(direction).x <= 0) low_ -= step;
  }

  [[nodiscard]] std::array<Point, 4> corners() const {
    const Point low{start_, low_};
    const Point high{start_, high_};
    return {out_of(low), out_of(low + run_), out_of(high + run_), out_of(high)};
  }

 private:
  [[nodiscard]] Point into(Point p) const { return turned_ ? Point{p.y, -p.x} : p; }
  [[nodiscard]] Point out_of(Point p) const { return turned_ ? Point{-p.y, p.x} : p; }

  bool turned_ = false;
  Point run_;
  std::int32_t start_ = 0;
  std::int32_t low_ = INT32_MAX;
  std::int32_t high_ = INT32_MIN;
};

}  // namespace

bool PieceFitter::add(std::span<const Point> piece, MaterialId material) {
  assert(piece.size() >= 3 && piece.size() <= max_convex_corners && twice_area(piece) > 0);
  std::array<Point, max_convex_corners> storage;
  std::span<Point> core = std::span(storage).first(piece.size());
  std::copy(piece.begin(), piece.end(), core.begin());
  // The core is what remains as ears are cut off. One that is thin all over needs one cover, and not one for each ear.
  const std::int64_t thin = std::max(options_.min_edge, options_.min_width).units();
  while (core.size() > 3 && !has_sound_corners(core) && squared_width(core) >= thin * thin) {
    const std::size_t corner = thinnest_ear(core);
    const Ear ear = ear_at(core, corner);
    if (!is_flat_bulge(ear[0], ear[1], ear[2]) && !cover(ear, material)) return false;
    for (std::size_t i = corner; i + 1 < core.size(); ++i) core[i] = core[i + 1];
    core = core.first(core.size() - 1);
  }
  return is_sound(core) ? out_.add_closed(core, material) : cover(core, material);
}

bool PieceFitter::is_open(Point from, Point to) const {
  return std::binary_search(open_edges_.begin(), open_edges_.end(), OpenEdge{from, to});
}

bool PieceFitter::has_sound_corners(std::span<const Point> piece) const {
  const std::int64_t width = options_.min_width.units();
  for (std::size_t i = 0; i < piece.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      if (closer_than(piece[i], piece[j], options_.min_edge.units())) return false;
    if (squared_width(ear_at(piece, i)) < width * width) return false;
  }
  return true;
}

bool PieceFitter::is_sound(std::span<const Point> piece) const {
  return twice_area(piece) >= 2 * options_.min_area && has_sound_corners(piece);
}

/// Whether cutting the ear off only smooths the open surface, so that it needs no cover.
bool PieceFitter::is_flat_bulge(Point a, Point b, Point c) const {
  return dot(a - b, c - b) <= 0 && is_open(a, b) && is_open(b, c);
}

bool PieceFitter::cover(std::span<const Point> sliver, MaterialId material) {
  // Growing to the left of the sliver's open edges keeps the cover under the surface.
  Point surface;
  for (std::size_t i = 0; i < sliver.size(); ++i) {
    const Point to = sliver[(i + 1) % sliver.size()];
    if (is_open(sliver[i], to)) surface = surface + (to - sliver[i]);
  }

  // A band as thick as it is long has ears of at least 1/√5 of that width, so at this length it gets sound in time.
  const bool triangles = options_.max_corners == 3;
  const auto side = static_cast<std::int32_t>(isqrt(options_.min_area * (triangles ? 2 : 1)));
  Band band(sliver, std::max({options_.min_edge.units(), options_.min_width.units() * 9 / 4, side}) + 1);
  for (;; band.thicken(surface)) {
    const std::array<Point, 4> corners = band.corners();
    const Ear half = ear_at(corners, 1);
    if (triangles && is_sound(half))
      return out_.add_closed(half, material) && out_.add_closed(ear_at(corners, 3), material);
    if (!triangles && is_sound(corners)) return out_.add_closed(corners, material);
  }
}

}  // namespace karst::detail
