#include "physics/falling/bedrock.hpp"

#include <algorithm>

#include "query/spatial/boxes.hpp"

namespace karst::detail {
namespace {

/// Measures how deep an island lies in bedrock: how far the outline of either reaches into the other. Both ways count,
/// since a thin floor has no depth to reach into, and nor has a thin spike of the island.
class DepthGauge {
 public:
  /// It looks at points of the outlines that are at most `spacing` apart.
  DepthGauge(const TerrainView& ground, const MaterialSet& bedrock, const LiveIsland& island, Length spacing)
      : ground_(ground), bedrock_(bedrock), island_(island), spacing_(spacing) {}

  [[nodiscard]] Length depth_at(const IslandBody& body) const {
    IslandRecord record = island_.record;
    record.body = body;
    const Pose pose = record.pose();
    const Box reach = island_.bounds_at(pose);
    if (reach.empty()) return {};

    Length depth;
    bool is_near = false;
    TerrainSolid(ground_, bedrock_).for_each_edge_in(reach, [&](const SurfaceEdge& edge) {
      is_near = true;
      depth = std::max(
          depth, depth_in(island_.terrain, MaterialSet::all(), to_local(pose, edge.from), to_local(pose, edge.to)));
      return true;
    });
    if (!is_near && locate(ground_, reach.min, bedrock_).where != Where::inside) return {};
    TerrainSolid(island_.terrain).for_each_edge_in(world_box, [&](const SurfaceEdge& edge) {
      depth = std::max(depth, depth_in(ground_, bedrock_, to_world(pose, edge.from), to_world(pose, edge.to)));
      return true;
    });
    return depth;
  }

 private:
  /// Greater depths all count as so many spacings, which keeps each search for the surface short.
  static constexpr int most_spacings = 4;

  /// The depth of a segment's deepest point in some materials of a terrain.
  [[nodiscard]] Length depth_in(const TerrainView& terrain, const MaterialSet& only, Point from, Point to) const {
    if (!cast_ray(terrain, from, to, Boundary::excluded, only)->found) return {};
    const Length most = spacing_ * most_spacings;
    const Point along = to - from;
    const std::int64_t steps = length_of(along).units() / spacing_.units() + 1;
    Length depth;
    for (std::int64_t step = 0; step <= steps && depth < most; ++step) {
      const Point point = from + Point{units(along.x * step / steps), units(along.y * step / steps)};
      const Nearest surface = *nearest(terrain, point, most, only);
      if (surface.inside) depth = std::max(depth, surface.found ? surface.distance : most);
    }
    return depth;
  }

  const TerrainView& ground_;
  MaterialSet bedrock_;
  const LiveIsland& island_;
  Length spacing_;
};

MaterialSet bedrock_among(const State& ground, const MaterialSet& solid) {
  MaterialSet bedrock = ground.indestructible;
  for (int id = 1; id <= ground.material_count; ++id) {
    if (!solid.contains(static_cast<MaterialId>(id))) bedrock.erase(static_cast<MaterialId>(id));
  }
  return bedrock;
}

/// The place halfway between two, by the shorter way round, with the motion of the second.
IslandBody halfway(const IslandBody& from, IslandBody to) {
  const auto turn = static_cast<std::int32_t>((to.angle - from.angle).turn);
  to.position = middle(box_of(from.position, to.position));
  to.angle = from.angle + Angle{static_cast<std::uint32_t>(turn / 2)};
  return to;
}

}  // namespace

std::optional<IslandBody> stop_at_bedrock(const TerrainView& ground, const MaterialSet& solid, const LiveIsland& island,
                                          const IslandBody& wanted, Length rest_gap) {
  const IslandBody& last = island.record.body;
  if (wanted.position == last.position && wanted.angle == last.angle) return std::nullopt;
  const MaterialSet bedrock = bedrock_among(TerrainAccess::state(ground), solid);
  if (bedrock == MaterialSet()) return std::nullopt;

  const Length slop = std::max(rest_gap, 1_px);
  const DepthGauge gauge(ground, bedrock, island, slop);
  const Length depth = gauge.depth_at(wanted);
  if (depth <= slop) return std::nullopt;
  const Length allowed = std::max(slop, gauge.depth_at(last));
  if (depth <= allowed) return std::nullopt;

  // An island that gets part of the way keeps its motion, so that a hard landing still bounces or slides. One that gets
  // nowhere is at rest, or it would gather speed for as long as it is held.
  constexpr int halvings = 4;
  IslandBody reached{.position = last.position, .angle = last.angle, .pinned = wanted.pinned};
  IslandBody too_deep = wanted;
  for (int i = 0; i < halvings; ++i) {
    const IslandBody trial = halfway(reached, too_deep);
    (gauge.depth_at(trial) <= allowed ? reached : too_deep) = trial;
  }
  return reached;
}

}  // namespace karst::detail
