#include "chunk/overlay/simplify.hpp"

#include <algorithm>

#include "chunk/overlay/detour.hpp"
#include "core/rounding.hpp"

namespace karst::detail {
namespace {

/// At least the distance from p to the segment.
std::int64_t distance_bound(Point a, Point b, Point p) {
  if (dot(p - a, b - a) <= 0) return isqrt(dot(p - a, p - a)) + 1;
  if (dot(p - b, a - b) <= 0) return isqrt(dot(p - b, p - b)) + 1;
  return ceil_div(std::abs(orient(a, b, p)), isqrt(dot(b - a, b - a)));
}

class Simplifier {
 public:
  Simplifier(Array<Edge>& edges, std::int32_t tolerance, std::int32_t size)
      : edges_(edges), ends_(edges.allocator()), quantum_(error_quantum(tolerance)), size_(size) {}

  bool index_ends() {
    if (!ends_.reserve(2 * edges_.size())) return false;
    for (std::uint32_t e = 0; e < edges_.size(); ++e) {
      ends_.push_reserved({edges_[e].a, e});
      ends_.push_reserved({edges_[e].b, e});
    }
    std::sort(ends_.begin(), ends_.end(),
              [](const End& p, const End& q) { return p.at != q.at ? p.at < q.at : p.edge < q.edge; });
    return true;
  }

  /// Removes the vertices that leave an error of at most `allowed` units.
  void pass(std::int32_t allowed) {
    for (std::size_t i = 0, next = 0; i < ends_.size(); i = next) {
      while (next < ends_.size() && ends_[next].at == ends_[i].at) ++next;
      if (next - i == 2 && ends_[i].edge != gone) try_remove(ends_[i], ends_[i + 1], allowed / quantum_);
    }
  }

 private:
  static constexpr std::uint32_t gone = UINT32_MAX;

  struct End {
    Point at;
    std::uint32_t edge;
  };

  static Point far_end(const Edge& edge, Point near) { return edge.a == near ? edge.b : edge.a; }
  static bool slanted(const Edge& edge) { return edge.a.x != edge.b.x && edge.a.y != edge.b.y; }

  [[nodiscard]] std::span<End> ends_between(Point low, Point high) {
    End* first = std::partition_point(ends_.begin(), ends_.end(), [&](const End& end) { return end.at < low; });
    return {first, std::partition_point(first, ends_.end(), [&](const End& end) { return end.at <= high; })};
  }

  /// No edge crosses u-v or v-w, so none can cross u-w without a vertex in the triangle, or lie on it but as u-w.
  bool can_shortcut(Point u, Point v, Point w) {
    if (along_side(u, w, size_)) return false;
    if (orient(u, v, w) == 0) return true;
    const std::span<End> near = ends_between(std::min({u, v, w}), std::max({u, v, w}));
    return std::none_of(near.begin(), near.end(), [&](const End& end) {
      if (end.edge == gone || end.at == v || end.at == w) return false;
      return end.at == u ? far_end(edges_[end.edge], u) == w : in_triangle(u, v, w, end.at);
    });
  }

  void try_remove(End& in, End& out, std::int32_t allowed_steps) {
    const Point v = in.at;
    const Edge first = edges_[in.edge];
    const Edge second = edges_[out.edge];
    if (on_side(to_local(v), size_) || !slanted(first) || !slanted(second)) return;
    const Point u = far_end(first, v);
    const Point w = far_end(second, v);
    const std::int64_t error =
        std::max(first.tag.error, second.tag.error) + ceil_div<std::int64_t>(distance_bound(u, w, v), quantum_);
    if (error > allowed_steps || !can_shortcut(u, v, w)) return;

    Edge& merged = edges_[in.edge];
    merged = first.a == u ? directed_edge(u, w, first.tag.left, first.tag.right)
                          : directed_edge(w, u, first.tag.left, first.tag.right);
    merged.tag.wear = std::max(first.tag.wear, second.tag.wear);
    merged.tag.error = static_cast<std::uint8_t>(error);
    edges_[out.edge].tag = {};
    for (End& end : ends_between(w, w)) {
      if (end.edge == out.edge) end.edge = in.edge;
    }
    in.edge = out.edge = gone;
  }

  Array<Edge>& edges_;
  Array<End> ends_;  ///< Both ends of each edge, by position.
  std::int32_t quantum_;
  std::int32_t size_;
};

}  // namespace

bool simplify(Array<Edge>& edges, std::int32_t tolerance, std::int32_t size) {
  Simplifier simplifier(edges, tolerance, size);
  if (!simplifier.index_ends()) return false;
  // Errors add up, so the cheap removals go first, which spreads the tolerance evenly.
  constexpr std::int32_t passes = 8;
  for (std::int32_t pass = 1; pass <= passes; ++pass) simplifier.pass(tolerance * pass / passes);
  return true;
}

}  // namespace karst::detail
