#include "world/posed_terrain.hpp"

namespace karst::detail {
namespace {

/// More than rounding moves an edge and a point together, into the world and back.
constexpr std::int32_t rounding_margin = 4;

/// Beyond all ground in any pose, and small enough for sums of two coordinates.
constexpr std::int32_t beyond_ground = 3 * coordinate_limit;

template <class Map>
Box mapped_bounds(const Box& box, const Map& map) {
  if (box.empty()) return {};
  Box result;
  for (const Point corner : {box.min, Point{box.min.x, box.max.y}, Point{box.max.x, box.min.y}, box.max})
    result.include(map(corner));
  return grown(result, rounding_margin);
}

}  // namespace

Box posed_bounds(const Box& local, const Pose& pose) {
  return mapped_bounds(local, [frame = PoseFrame(pose)](Point p) { return frame.to_world(p); });
}

Box PosedTerrain::local_bounds(const Box& box) const {
  const Box near_box = common(box, grown(Box{Point{}, Point{}}, beyond_ground));
  if (near_box.empty()) return {};
  if (!turned()) return moved(near_box, -pose_.position);
  return mapped_bounds(near_box, [this](Point p) { return frame_.to_local(p); });
}

Region PosedTerrain::local_region(const Region& region) const {
  const Point way = region.way();
  Region local =
      way == Point{} ? Region(Box{}) : Region(local_bounds(region.start()), frame_.to_local(pose_.position + way));
  local.box = local_bounds(region.box);
  local.focus = turned() ? frame_.to_local(region.focus) : region.focus - pose_.position;
  return local;
}

MaterialId PosedTerrain::material_of_near_edge(Point point) const {
  const Box around = grown({point, point}, rounding_margin);
  MaterialId material = no_material;
  local_.for_each_edge(local_bounds(around), [&](const SurfaceEdge& stored) {
    const SurfaceEdge edge = place(stored);
    if (Region({edge.from, edge.from}, edge.direction()).meets(around)) material = edge.material;
    return material == no_material;
  });
  return material;
}

MaterialId PosedTerrain::material_at(Point point) const {
  if (!in_range(point)) return no_material;
  if (!turned()) return detail::material_at(*state_, point - pose_.position);
  const auto unrounded = [this](Point p) { return detail::material_at(*state_, frame_.to_local(p)); };
  const MaterialId material = unrounded(point);
  const MaterialId nearby = material_of_near_edge(point);
  if (nearby == no_material) return material;

  // Count the rounded edges from a point of this row that is far enough from all of them for rounding not to matter.
  Point clear = point;
  for (std::int64_t step = 4 * rounding_margin; material_of_near_edge(clear) != no_material; step *= 2)
    clear.x = static_cast<std::int32_t>(std::min<std::int64_t>(point.x + step, beyond_ground));
  const int winding = (unrounded(clear) != no_material ? 1 : 0) + winding_from(*this, point, clear.x);
  if (winding <= 0) return no_material;
  return material != no_material ? material : nearby;
}

Location PosedTerrain::locate(Point point) const {
  if (!in_range(point)) return {};
  if (exact()) return local_.locate(frame_.to_local(point));
  Location found;
  for_each_edge(Region(point), [&](const SurfaceEdge& edge) {
    if (on_segment(edge.from, edge.to, point) && (found.where == Where::outside || edge.material < found.material))
      found = {Where::boundary, edge.material};
    return true;
  });
  if (found.where == Where::boundary) return found;
  const MaterialId material = material_at(point);
  return {material != no_material ? Where::inside : Where::outside, material};
}

}  // namespace karst::detail
