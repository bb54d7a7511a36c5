// A terrain with a pose, as the exact queries read it, in world coordinates. It has the members of `TerrainSolid`.
#pragma once

#include "geometry/shapes/pose_frame.hpp"
#include "query/spatial/boxes.hpp"

namespace karst::detail {

/// How often a solid's edges within a row wind around `p`, counted from the point of that row at `end_x`, which
/// must be clear of them. A point on an edge counts as a little towards +y and far less towards +x.
template <class Solid>
int winding_from(const Solid& solid, Point p, std::int32_t end_x) {
  const Point end{end_x, p.y};
  int winding = 0;
  solid.for_each_edge(Box{p, end}, [&](const SurfaceEdge& edge) {
    const bool rising = edge.to.y > p.y;
    if (rising == (edge.from.y > p.y)) return true;
    const Point low = rising ? edge.from : edge.to;
    const Point high = rising ? edge.to : edge.from;
    const std::int64_t side = orient(low, high, p);
    if ((side > 0 || (side == 0 && high.x > low.x)) && orient(low, high, end) < 0) winding += rising ? 1 : -1;
    return true;
  });
  return winding;
}

/// A box around all that a pose makes of a box, which may be empty.
Box posed_bounds(const Box& local, const Pose& pose);

/// The outline is the terrain's with each corner rounded by `to_world`. Rounding can fold a sliver over, but the
/// edges still form closed loops, and the solid is where they wind positively.
class PosedTerrain {
 public:
  /// `window` is what `bounds` gives: all that can matter to the query at hand.
  PosedTerrain(const TerrainView& terrain, const Pose& pose, const Box& window = world_box)
      : state_(&TerrainAccess::state(terrain)), local_(terrain), pose_(pose), frame_(pose), window_(window) {}

  [[nodiscard]] Box bounds() const { return window_; }
  [[nodiscard]] Location locate(Point point) const;
  /// The material at a point, by the rule of `winding_from` on an edge.
  [[nodiscard]] MaterialId material_at(Point point) const;

  template <class Visit>
  bool for_each_edge(const Region& region, Visit&& visit) const {
    Box box = region.box;
    Region local = local_region(region);
    return local_.for_each_edge(local, [&](const SurfaceEdge& stored) {
      const SurfaceEdge edge = place(stored);
      if (edge.from == edge.to || !region.meets(edge.bounds())) return true;
      if (!visit(edge)) return false;
      if (region.box != box) local.box = local_bounds(box = region.box);
      return true;
    });
  }

  template <class Visit>
  bool for_each_ring_within(const Box& box, Visit&& visit) const {
    return for_each_edge(box, [&](const SurfaceEdge& edge) { return !box.contains(edge.from) || visit(edge); });
  }

 private:
  [[nodiscard]] bool turned() const { return pose_.angle != Angle{} || pose_.mirrored; }
  [[nodiscard]] bool exact() const { return pose_.angle.turn % degrees(90).turn == 0; }

  [[nodiscard]] SurfaceEdge place(const SurfaceEdge& edge) const {
    if (!turned()) return {edge.from + pose_.position, edge.to + pose_.position, edge.material};
    const Point from = frame_.to_world(edge.from);
    const Point to = frame_.to_world(edge.to);
    return pose_.mirrored ? SurfaceEdge{to, from, edge.material} : SurfaceEdge{from, to, edge.material};
  }

  /// Each gives a part of the terrain's own frame that holds all the ground which the pose can put in its argument.
  [[nodiscard]] Box local_bounds(const Box& box) const;
  [[nodiscard]] Region local_region(const Region& region) const;

  /// The material of an edge so near that rounding may have put the point on its other side, or `no_material`.
  [[nodiscard]] MaterialId material_of_near_edge(Point point) const;

  const State* state_;
  TerrainSolid local_;
  Pose pose_;
  PoseFrame frame_;
  Box window_;
};

}  // namespace karst::detail
