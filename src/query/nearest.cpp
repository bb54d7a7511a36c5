#include "query/nearest.hpp"

#include <cstdlib>
#include <tuple>

#include "core/errors.hpp"
#include "query/shape_solid.hpp"
#include "query/terrain_solid.hpp"

namespace karst {
namespace detail {
namespace {

/// How far along an edge its nearest point lies.
Fraction foot(const SurfaceEdge& edge, Point point) {
  const std::int64_t square = dot(edge.direction(), edge.direction());
  return {std::clamp<std::int64_t>(dot(point - edge.from, edge.direction()), 0, square), square};
}

bool at_an_end(Fraction along) { return along.numerator == 0 || along.numerator == along.denominator; }

Distance distance_to(const SurfaceEdge& edge, Point point) {
  const Fraction along = foot(edge, point);
  if (!at_an_end(along)) return {std::abs(orient(edge.from, edge.to, point)), along.denominator};
  const Point gap = point - (along.numerator == 0 ? edge.from : edge.to);
  return {dot(gap, gap), std::max<std::int64_t>(dot(gap, gap), 1)};
}

template <class Target>
Result<Nearest> checked_nearest(const Target& target, Point point, Length reach) {
  if (!in_range(point)) return detail::out_of_range(point, "point: it lies beyond the coordinate limit");
  if (reach < Length()) return Error{ErrorCode::invalid_argument, "reach: it must not be negative"};
  NearestSearch search(point, reach);
  search.add_all(target);
  return search.result(target.locate(point).where == Where::inside);
}

}  // namespace

NearestSearch::NearestSearch(Point point, Length reach)
    : point_(point), region_(point), distance_{std::min(reach, any_distance).units(), 1} {
  shrink();
}

void NearestSearch::shrink() {
  const Length radius = distance_.rounded();
  region_.box = {point_ - Point(radius, radius), point_ + Point(radius, radius)};
}

bool NearestSearch::add(const SurfaceEdge& edge) {
  const Distance distance = distance_to(edge, point_);
  const int order = compare_distances(distance, distance_);
  const auto key = [](const SurfaceEdge& e) { return std::tie(e.material, e.from, e.to); };
  if (order > 0 || (order == 0 && edge_ && key(edge) >= key(*edge_))) return false;
  edge_ = edge;
  distance_ = distance;
  shrink();
  return true;
}

Nearest NearestSearch::result(bool inside) const {
  if (!edge_) return {false, inside};
  const Fraction along = foot(*edge_, point_);
  const Point point = point_at(edge_->from, edge_->direction(), along);
  Point outward = edge_->outward();
  if (at_an_end(along) && point != point_) outward = inside ? point - point_ : point_ - point;
  return {true, inside, point, distance_.rounded(), make_normal(outward), edge_->material};
}

}  // namespace detail

Result<Nearest> nearest(const Shape& target, Point point, Length reach) {
  KARST_TRY(target.status());
  return detail::checked_nearest(detail::ShapeSolid(target), point, reach);
}

Result<Nearest> nearest(const TerrainView& target, Point point, Length reach, const MaterialSet& only) {
  KARST_TRY(detail::check_view(target, only));
  return detail::checked_nearest(detail::TerrainSolid(target, only), point, reach);
}

}  // namespace karst
