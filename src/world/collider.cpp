#include "world/collider.hpp"

#include <bit>
#include <cstdlib>

#include "query/overlap.hpp"

namespace karst::detail {

MaterialId Collider::material_at(When when, Point p) const {
  if (terrain) return PosedTerrain(*terrain, pose(when)).material_at(p);
  const Box box = bounds(when);
  if (!box.contains(p)) return no_material;
  const ShapeSolid solid(when == When::now ? outline : previous_outline, pose(when).position);
  return winding_from(solid, p, box.max.x + 1) > 0 ? options.material : no_material;
}

Overlap Collider::overlap(const ShapeSolid& other) const {
  if (terrain) return find_overlap(PosedTerrain(*terrain, pose()), other);
  const Relation relation = detail::overlap(ShapeSolid(outline, pose().position), other).relation;
  return {relation, relation == Relation::apart ? no_material : options.material};
}

Point Collider::facing(When when) const {
  const Pose at = pose(when);
  const Point local = options.facing;
  if (at.angle == Angle{} && !at.mirrored) return local;
  // A short direction would be ruined by rounding, so it is lengthened first.
  const auto length = static_cast<std::uint32_t>(std::max(std::abs(local.x), std::abs(local.y)));
  const std::int32_t factor = 1 << std::max(0, 27 - static_cast<int>(std::bit_width(length)));
  return to_world({{}, at.angle, at.mirrored}, Point{local.x * factor, local.y * factor});
}

}  // namespace karst::detail
