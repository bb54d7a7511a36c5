#include "mover/ground/support.hpp"

#include <tuple>

#include "mover/space/touch.hpp"

namespace karst::detail {
namespace {

/// How far the ground that is touched may curve away under a foot and still count as under it.
constexpr std::int64_t sole_depth = units_per_pixel;

/// The stretch of ground under a hull that rests on a face.
class Sole {
 public:
  Sole(const Space& space, Point position, const Face& face)
      : face_(face), up_(space.stance.up), right_(space.stance.right), drop_(space.near.selection().drop) {
    const Box box = space.swept(position, {});
    const std::int32_t spare = space.hull().is_point() ? 1 : 0;
    left_end_ = dot(box.min, right_) - spare;
    right_end_ = dot(box.max, right_) + spare;
    const std::span<const Point> corners = space.hull().corners();
    const auto deeper = [&](Point a, Point b) { return dot(a - b, face.normal()) < 0; };
    touch_ = position + *std::min_element(corners.begin(), corners.end(), deeper);
  }

  /// How much of the width an edge lies under, on the line of the face.
  [[nodiscard]] std::int64_t share(const NearEdge& edge) const {
    const bool touched = edge.collider == face_.collider;
    if (edge.kind == ColliderKind::hazard || (edge.kind == ColliderKind::one_way && drop_)) return 0;
    const std::int64_t low = std::max(dot(edge.bounds.min, right_), left_end_);
    const std::int64_t high = std::min(dot(edge.bounds.max, right_), right_end_);
    if (low >= high || dot(outward(edge.to - edge.from), up_) <= 0) return 0;
    const auto gap_at = [&](std::int64_t across) {
      return std::abs(height_at(edge.from, edge.to - edge.from, across) -
                      height_at(touch_, face_.to - face_.from, across));
    };
    return std::max(gap_at(low), gap_at(high)) <= (touched ? sole_depth : roughness) ? high - low : 0;
  }

  /// The sum of the shares of the edges that pass a test.
  template <class Test>
  [[nodiscard]] std::int64_t total(std::span<const NearEdge> edges, Test&& test) const {
    std::int64_t sum = 0;
    for (const NearEdge& edge : edges) sum += test(edge) ? share(edge) : 0;
    return sum;
  }

 private:
  /// The height of a line that is not upright, at a place across.
  [[nodiscard]] std::int64_t height_at(Point anchor, Point along, std::int64_t across) const {
    const std::int64_t run = dot(along, right_);
    return dot(anchor, up_) + portion(dot(along, up_), (across - dot(anchor, right_)) * sign(run), std::abs(run));
  }

  const Face& face_;
  Point up_;
  Point right_;
  bool drop_;
  Point touch_;
  std::int64_t left_end_ = 0;
  std::int64_t right_end_ = 0;
};

}  // namespace

MaterialId material_touched(const Space& space, Point position, const Face& face) {
  if (face.material != no_material || !face.collider->terrain) return face.material;
  const Point point = touching_point(space.hull(), position, face);
  std::pair<std::int64_t, MaterialId> nearest{INT64_MAX, no_material};
  const auto consider = [&](Point from, Point to, MaterialId material) {
    const std::int64_t length = std::int64_t{std::abs(to.x - from.x)} + std::abs(to.y - from.y);
    // One that faces away is the far side of a thin wall.
    const std::int64_t handicap = dot(outward(to - from), face.normal()) > 0 ? 0 : sole_depth;
    const std::int64_t distance = steps_to(box_of(from, to), point) + std::abs(orient(from, to, point)) / length;
    nearest = std::min(nearest, std::pair(handicap + distance, material));
  };
  face.collider->for_each_edge(When::now, grown(Box{point, point}, sole_depth), consider);
  return nearest.second;
}

Face support_of(Space& space, Point position, const Face& touched) {
  Box below = space.swept(position, {});
  space.near.edges(below);
  const TerrainView* terrain = touched.collider->terrain.get();
  if (space.near.colliders().size() == 1 && (!terrain || terrain->material_count() == 1)) return touched;
  Face face = touched;
  face.material = material_touched(space, position, touched);

  // On a slope the ground under the far side of the foot is lower than the hull.
  const Stance& stance = space.stance;
  const std::int64_t run = dot(face.normal(), stance.up);
  if (run <= 0) return face;
  if (const std::int64_t rise = std::abs(dot(face.normal(), stance.right)); rise != 0) {
    const std::int64_t depth =
        std::min(dot(space.size(), stance.right) * rise / run, std::int64_t{max_hull_reach.units()});
    below = space.swept(position, scaled(-stance.up, depth));
  }
  const auto is_alike = [&](const NearEdge& edge) {
    return edge.collider == face.collider && edge.material == face.material;
  };
  std::span<const NearEdge> edges = space.near.edges(below);
  if (std::all_of(edges.begin(), edges.end(), is_alike)) return face;

  // Only the real pieces of a whole edge tell its materials' shares.
  std::optional<Selected> real;
  if (std::any_of(edges.begin(), edges.end(), [](const NearEdge& edge) { return edge.material == no_material; })) {
    real.emplace(space, space.near.selection().real());
    edges = space.near.edges(below);
  }
  const Sole sole(space, position, face);
  const auto collider_rank = [&](const NearEdge& edge) {
    const std::int64_t width = sole.total(edges, [&](const NearEdge& e) { return e.collider == edge.collider; });
    const Point motion = motion_of(*edge.collider, position);
    return std::tuple(-width, dot(motion, motion), edge.material, motion, edge.bounds.min, edge.bounds.max);
  };
  const auto material_rank = [&](const NearEdge& edge) {
    return std::pair(-sole.total(edges, [&](const NearEdge& e) { return e.material == edge.material; }), edge.material);
  };
  const NearEdge* by_collider = nullptr;
  const NearEdge* by_material = nullptr;
  for (const NearEdge& edge : edges) {
    if (sole.share(edge) == 0) continue;
    if (!by_collider || (edge.collider != by_collider->collider && collider_rank(edge) < collider_rank(*by_collider)))
      by_collider = &edge;
    if (!by_material || (edge.material != by_material->material && material_rank(edge) < material_rank(*by_material)))
      by_material = &edge;
  }
  if (!by_collider || !by_material) return face;
  return {face.from, face.to, by_material->material, face.at_corner, by_collider->collider};
}

}  // namespace karst::detail
