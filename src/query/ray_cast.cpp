#include "query/ray_cast.hpp"
#include "core/errors.hpp"

#include <tuple>

namespace karst {
namespace detail {

bool precedes(const Impact& a, const Impact& b, Point way) {
  if (const int order = compare(a.time, b.time); order != 0) return order < 0;
  if ((a.normal == Point{}) != (b.normal == Point{})) return a.normal == Point{};
  // How far the way goes against a normal: the greater, the more squarely it meets that surface.
  const auto head_on = [way](Point normal) { return Distance{-dot(normal, way), dot(normal, normal)}; };
  if (a.normal != b.normal)
    if (const int order = compare_distances(head_on(a.normal), head_on(b.normal)); order != 0) return order > 0;
  if (a.edge.material != b.edge.material) return a.edge.material < b.edge.material;
  if (const std::int64_t turn = cross(a.normal, b.normal); turn != 0) return turn > 0;
  return std::tie(a.point, a.edge.from, a.edge.to) < std::tie(b.point, b.edge.from, b.edge.to);
}

Hit to_hit(const std::optional<Impact>& impact) {
  if (!impact) return {};
  assert(impact->time.denominator > 0 && impact->time.numerator >= 0 && compare(impact->time, at_end) <= 0);
  return {true, impact->time, impact->point, make_normal(impact->normal), impact->edge.material};
}

std::optional<Impact> cast(const ShapeSolid& target, Point from, Point way, Boundary boundary) {
  return find_ray_impact(target, from, way, boundary);
}

std::optional<Impact> cast(const TerrainSolid& target, Point from, Point way, Boundary boundary) {
  return find_ray_impact(target, from, way, boundary);
}

namespace {

template <class Target>
Result<Hit> checked_ray(const Target& target, Point from, Point to, Boundary boundary) {
  if (!in_range(from)) return detail::out_of_range(from, "from: the ray starts beyond the coordinate limit");
  if (!in_range(to)) return detail::out_of_range(to, "to: the ray ends beyond the coordinate limit");
  return to_hit(cast(target, from, to - from, boundary));
}

template <class Target>
bool sees(const Target& target, Point from, Point to, Boundary boundary) {
  if (!in_range(from) || !in_range(to)) return false;
  const std::optional<Impact> impact = cast(target, from, to - from, boundary);
  return !impact || (boundary == Boundary::excluded && compare(impact->time, at_end) == 0);
}

}  // namespace
}  // namespace detail

Result<Hit> cast_ray(const Shape& target, Point from, Point to, Boundary boundary) {
  KARST_TRY(target.status());
  return detail::checked_ray(detail::ShapeSolid(target), from, to, boundary);
}

Result<Hit> cast_ray(const TerrainView& target, Point from, Point to, Boundary boundary, const MaterialSet& only) {
  KARST_TRY(detail::check_view(target, only));
  return detail::checked_ray(detail::TerrainSolid(target, only), from, to, boundary);
}

bool line_of_sight(const Shape& target, Point from, Point to, Boundary boundary) {
  return detail::sees(detail::ShapeSolid(target), from, to, boundary);
}

bool line_of_sight(const TerrainView& target, Point from, Point to, Boundary boundary, const MaterialSet& only) {
  return detail::sees(detail::TerrainSolid(target, only), from, to, boundary);
}

}  // namespace karst
