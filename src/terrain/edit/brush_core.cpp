#include "terrain/edit/brush_core.hpp"

#include <algorithm>
#include <cstdlib>

#include "chunk/simplify/simplify.hpp"
#include "core/rounding.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "terrain/boundary.hpp"

namespace karst::detail {
namespace {

/// One rounding moves an edge by up to half a unit along each axis, and an edit rounds three times.
constexpr std::int64_t least_inset = 2;
/// In place of `core_inset`, where the ground is thin. No edit leaves an edge this far inside its brush.
constexpr std::int64_t thin_inset = least_inset + 1;

/// How much `orient` changes, at most, when its third point moves a unit along both axes.
std::int64_t step_of(Point from, Point to) { return std::int64_t{std::abs(to.x - from.x)} + std::abs(to.y - from.y); }

bool is_rectangle(const Shape& shape) {
  const Point size = shape.bounds().max - shape.bounds().min;
  return shape.twice_area() == 2 * std::int64_t{size.x} * size.y;
}

/// A point well inside a convex shape: the middle of a large triangle of its corners. It may lie on a low side of the
/// bounds but not on a high one, since the material at a point is the one just past it.
Point deep_point(const Shape& shape) {
  const Box box = shape.bounds();
  if (is_rectangle(shape)) return Point{(box.min.x + box.max.x) >> 1, (box.min.y + box.max.y) >> 1};
  const std::span<const Point> points = shape.points();
  const auto farthest = [&](auto measure) {
    return *std::max_element(points.begin(), points.end(), [&](Point p, Point q) { return measure(p) < measure(q); });
  };
  const Point a = farthest([&](Point p) { return dot(p - points[0], p - points[0]); });
  const Point b = farthest([&](Point p) { return dot(p - a, p - a); });
  const Point sum = a + b + farthest([&](Point p) { return std::abs(orient(a, b, p)); });
  return Point{std::min(round_div(sum.x, 3), box.max.x - 1), std::min(round_div(sum.y, 3), box.max.y - 1)};
}

/// A fraction of the way along a segment, with a positive denominator.
struct Along {
  std::int64_t part;
  std::int64_t whole;

  friend bool operator<(Along s, Along t) { return wide_product(s.part, t.whole) < wide_product(t.part, s.whole); }
};

class Core {
 public:
  explicit Core(const Shape& brush) : corners_(brush.points()), deep_(deep_point(brush)) {}

  [[nodiscard]] Point deep() const { return deep_; }

  /// Whether a segment passes through the inside of the brush once its slanted sides have been moved in by
  /// `slanted_inset`, and all its sides by `extra` more.
  bool entered_by(Point a, Point b, std::int64_t slanted_inset, std::int64_t extra) {
    Along enter{0, 1};
    Along leave{1, 1};
    const std::size_t n = corners_.size();
    const auto wrap = [n](std::size_t i) { return i < n ? i : i - n; };
    for (std::size_t k = 0; k < n; ++k) {
      // Neighbouring segments are mostly ruled out by neighbouring sides, so the search spreads from the last one.
      const std::size_t side = wrap(last_side_ + (k % 2 == 0 ? k / 2 : n - 1 - k / 2));
      const Point from = corners_[side];
      const Point to = corners_[wrap(side + 1)];
      const std::int64_t inset = (from.x != to.x && from.y != to.y ? slanted_inset * step_of(from, to) : 0) +
                                 (extra != 0 ? extra * isqrt(dot(to - from, to - from)) : 0);
      const std::int64_t limit = std::min(inset, std::max<std::int64_t>(orient(from, to, deep_) - 1, 0));
      const std::int64_t a_depth = orient(from, to, a) - limit;
      const std::int64_t b_depth = orient(from, to, b) - limit;
      if (a_depth <= 0 && b_depth > 0) enter = std::max(enter, Along{-a_depth, b_depth - a_depth});
      if (a_depth > 0 && b_depth <= 0) leave = std::min(leave, Along{a_depth, a_depth - b_depth});
      if ((a_depth <= 0 && b_depth <= 0) || !(enter < leave)) {
        last_side_ = side;
        return false;
      }
    }
    return true;
  }

 private:
  std::span<const Point> corners_;
  Point deep_;  ///< No inset goes past this point, so the core is never empty.
  std::size_t last_side_ = 0;
};

}  // namespace

bool is_hairline(const Shape& brush) {
  const Point size = brush.bounds().max - brush.bounds().min;
  constexpr std::int64_t surely_thick = 256;
  if (brush.twice_area() > surely_thick * (std::int64_t{size.x} + size.y) || is_rectangle(brush)) return false;
  const Point deep = deep_point(brush);
  bool thin = false;
  for_each_edge(brush, [&](Point from, Point to) {
    thin |= from.x != to.x && from.y != to.y && orient(from, to, deep) <= least_inset * step_of(from, to);
  });
  return thin;
}

bool changes_core(const State& state, const Shape& brush, std::span<const Replacement> changed,
                  const MaterialMap& map) {
  Core core(brush);
  const auto changes = [&](MaterialId material) { return map[material] != material; };

  const Box box = brush.bounds();
  // Where the ground in the rim is thin it must not be left standing, and the core then reaches as far out as it can.
  bool has_far_side = false;
  bool enters_rim = false;
  const auto bounds_change = [&](const Edge& edge) {
    const auto [least, most] = std::minmax(edge.a.y, edge.b.y);
    const bool beside = (edge.b.x <= box.min.x) | (edge.a.x >= box.max.x) | (most <= box.min.y) | (least >= box.max.y);
    if (beside || !(changes(edge.tag.left) || changes(edge.tag.right))) return false;
    // An earlier edit's own outline has the ground on its outer side. With the ground on its inner side and nothing to
    // change beyond, this is the far side of something thin.
    const bool deep_on_left = orient(edge.a, edge.b, core.deep()) > 0;
    if (!changes(deep_on_left ? edge.tag.right : edge.tag.left))
      has_far_side = has_far_side || core.entered_by(edge.a, edge.b, 0, -core_inset);
    if (!core.entered_by(edge.a, edge.b, thin_inset, 0)) return has_far_side && enters_rim;
    enters_rim = true;
    // What simplifying has given back to a material is no reason to edit it again.
    const Gains gains = is_chord(edge.tag) ? gains_of(edge.tag, state.options.tolerance.units()) : Gains{};
    const std::int32_t gain =
        std::max(changes(edge.tag.left) ? gains.left : 0, changes(edge.tag.right) ? gains.right : 0);
    return has_far_side || core.entered_by(edge.a, edge.b, core_inset, gain);
  };
  const auto has_inner_edge = [&](const Replacement& chunk) {
    const Point origin = state.origin(chunk.id);
    return std::any_of(chunk.before->edges().begin(), chunk.before->edges().end(), [&](const ChunkEdge& edge) {
      return origin.x + to_point(edge.b).x > box.min.x && bounds_change(edge.at(origin));
    });
  };
  const auto is_deep_inside = [&](const Replacement& chunk) {
    return state.chunk_at(core.deep()) == chunk.id &&
           changes(material_at(*chunk.before, core.deep() - state.origin(chunk.id)));
  };
  const auto has_edge_on_seam = [&](const Replacement& chunk) {
    const Point origin = state.origin(chunk.id);
    const std::int32_t size = state.chunk_size();
    bool found = false;
    for (const Side side : all_sides) {
      const auto look = [&](std::int32_t start, std::int32_t end, MaterialId mine, MaterialId theirs) {
        if (found || mine == theirs || !changes(mine)) return;
        found = bounds_change(
            side_edge(side, origin + point_on(side, start, size), origin + point_on(side, end, size), mine, theirs));
      };
      for_each_stretch(chunk.before->runs(side), state.tree.find(neighbour(chunk.id, side)).runs(opposite(side)), size,
                       look);
    }
    return found;
  };
  const auto any_chunk = [changed](auto&& test) { return std::any_of(changed.begin(), changed.end(), test); };
  // Ground to change in the core has an edge there, or else fills it. The first test is the quickest, and mostly true.
  return any_chunk(has_inner_edge) || any_chunk(is_deep_inside) || any_chunk(has_edge_on_seam);
}

}  // namespace karst::detail
