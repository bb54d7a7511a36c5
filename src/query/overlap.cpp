#include "query/overlap.hpp"

#include "query/ring_crossing.hpp"
#include "query/small_rings.hpp"

namespace karst {
namespace detail {
namespace {

#if defined(KARST_AVX2)
/// `rings` is the bitwise or of two counts that are not zero, so it is 1 only if both are.
bool suits_wide_lanes(std::size_t rings, std::size_t points) {
  return rings == 1 && points <= wide::most_ring_points && has_avx2();
}
#endif

Overlap of_shapes(Relation relation) {
  return {relation, relation == Relation::apart ? no_material : default_material};
}

/// For shapes whose boxes meet.
Overlap look_closely(const ShapeSolid& target, const ShapeSolid& shape) {
  const std::optional<Relation> quick = relate_small_rings(target, shape);
  return quick ? of_shapes(*quick) : find_overlap(target, shape);
}

}  // namespace

Overlap overlap(const ShapeSolid& target, const ShapeSolid& shape) {
  if (shape.empty() || !target.bounds().meets(shape.bounds())) return {};
#if defined(KARST_AVX2)
  if (suits_wide_lanes(target.ring_count() | shape.ring_count(),
                       std::max(target.points().size(), shape.points().size()))) {
    const auto ring = [](const ShapeSolid& solid) {
      return wide::ShortRing{solid.points(), moved(solid.bounds(), -solid.offset())};
    };
    const Relation relation = wide::relate_rings(ring(target), ring(shape), shape.offset() - target.offset());
    if (relation != Relation::touching) return of_shapes(relation);
  }
#endif
  return look_closely(target, shape);
}

Overlap overlap(const TerrainSolid& target, const ShapeSolid& shape) { return find_overlap(target, shape); }

}  // namespace detail

Relation relate(const Shape& target, const Shape& shape, Point offset) {
  const detail::ShapeData* still = detail::ShapeAccess::data(target);
  const detail::ShapeData* other = detail::ShapeAccess::data(shape);
  // A small shape's points follow its head, so asking for all at once saves waiting twice.
  detail::prefetch(still, 4);
  detail::prefetch(other, 4);
  if (!still || !other || !detail::meets_when_moved(other->bounds, offset, still->bounds)) return Relation::apart;
#if defined(KARST_AVX2)
  if (detail::suits_wide_lanes(still->rings.size() | other->rings.size(),
                               std::max(still->points.size(), other->points.size()))) {
    const Relation relation =
        detail::wide::relate_rings({still->points, still->bounds}, {other->points, other->bounds}, offset);
    if (relation != Relation::touching) return relation;
  }
#endif
  return detail::look_closely(detail::ShapeSolid(target), detail::ShapeSolid(shape, offset)).relation;
}

Relation relate(const TerrainView& target, const Shape& shape, Point offset, const MaterialSet& only) {
  if (shape.empty() || !detail::meets_when_moved(shape.bounds(), offset, detail::world_box)) return Relation::apart;
  return detail::overlap(detail::TerrainSolid(target, only), detail::ShapeSolid(shape, offset)).relation;
}

}  // namespace karst
