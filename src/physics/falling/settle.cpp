#include "physics/falling/settle.hpp"

#include "core/errors.hpp"
#include "karst/query.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

Result<Settled> settle(const TerrainView& ground, const TerrainView& terrain, const FallingIsland& island,
                       Point gravity, const FallingOptions& options) {
  const Result<Shape> outline = transform(terrain.outline(), island.pose, TerrainAccess::state(terrain).allocator);
  KARST_TRY(outline);
  const bool meets_ground = relate(ground, *outline) != Relation::apart;
  if (gravity == Point{} || (meets_ground && !island.body.asleep)) return Settled{meets_ground, island.pose};
  // One that sleeps on the ground may do so by a single corner, which is too weak a joint.
  if (meets_ground)
    return Settled{true, {island.pose.position + polar(options.stamp_depth, angle_of(gravity)), island.pose.angle}};

  // An island that sleeps with nothing close beneath it is wedged between steep walls.
  for (const Angle lean : {0_deg, 60_deg, -60_deg}) {
    const Angle direction = angle_of(gravity) + lean;
    const Result<ShapeHit> landing = cast_shape(ground, *outline, {}, polar(options.rest_gap, direction));
    if (landing && landing->found) {
      const Point move = landing->stop + polar(options.stamp_depth, direction);
      return Settled{true, {island.pose.position + move, island.pose.angle}};
    }
    if (!island.body.asleep) break;
  }
  return Settled{false, island.pose};
}

}  // namespace karst::detail
