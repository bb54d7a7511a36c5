#include "mover/space/surroundings.hpp"

namespace karst::detail {
namespace {

/// Room for the short probes that follow a move, so that they gather nothing more.
constexpr std::int32_t margin = units_per_pixel + 4 * roughness;
/// What has been gathered stays covered if the next box is within this of it, until it has grown this large.
constexpr std::int32_t nearby = 16 * units_per_pixel;
constexpr std::int32_t widest_cover = 128 * units_per_pixel;

Point clamped(Point p) {
  return Point{std::clamp(p.x, everywhere.min.x, everywhere.max.x),
               std::clamp(p.y, everywhere.min.y, everywhere.max.y)};
}

/// A shape at any pose, with each corner rounded on its own. It has the `for_each_edge` of the solids in query.
class PosedShape {
 public:
  PosedShape(const Shape& shape, const Pose& pose) : shape_(shape), pose_(pose) {}

  template <class Visit>
  void for_each_edge(const Box& box, Visit&& visit) const {
    for (const Ring& ring : shape_.rings()) {
      Point from = place(shape_.points(ring).back());
      for (const Point corner : shape_.points(ring)) {
        const Point to = place(corner);
        if (from != to && box_of(from, to).meets(box))
          visit(pose_.mirrored ? SurfaceEdge{to, from} : SurfaceEdge{from, to});
        from = to;
      }
    }
  }

 private:
  [[nodiscard]] Point place(Point corner) const { return clamped(to_world(pose_, corner)); }

  const Shape& shape_;
  Pose pose_;
};

/// `Collider::for_each_edge`, at a pose that the collider only passes through.
template <class Visit>
void for_each_posed_edge(const Collider& collider, const Pose& pose, const Box& region, Visit&& visit) {
  const auto report = [&](const SurfaceEdge& edge) {
    visit(edge.from, edge.to, collider.material(edge.material));
    return true;
  };
  if (collider.terrain) {
    PosedTerrain(*collider.terrain, pose).for_each_edge(region, report);
  } else {
    PosedShape(collider.shape, pose).for_each_edge(region, report);
  }
}

}  // namespace

Point motion_between(const Pose& before, const Pose& after, Point pivot) {
  if (before.angle == after.angle || before.mirrored != after.mirrored) return after.position - before.position;
  // Both ends are rounded from one local point, so the errors of successive frames cancel.
  const Point local = to_local(before, pivot);
  return clamped(to_world(after, local)) - clamped(to_world(before, local));
}

Point motion_of(const Collider& collider, Point pivot) {
  return motion_between(collider.pose(When::before), collider.pose(), pivot);
}

bool Selection::admits(const Collider& collider) const {
  if (collider.options.kind == ColliderKind::sensor || collider.id == ignore || &collider == except) return false;
  return (!only || only == &collider) && (!motion || motion_of(collider, pivot) == *motion);
}

MaterialId Surroundings::material_at(const Collider& collider, const Pose& pose, Point point) {
  if (collider.terrain) return PosedTerrain(*collider.terrain, pose).material_at(point);
  const bool inside = winding_from(PosedShape(collider.shape, pose), point, coordinate_limit) > 0;
  return inside ? collider.options.material : no_material;
}

void Surroundings::add_edges(const Collider& collider, const Box& region) {
  Array<NearEdge>& edges = lists_.edges;
  const std::size_t first = edges.size();
  const ColliderKind kind = selection_.kind_of(collider);
  bool room = true;
  const auto add = [&, kind](Point from, Point to, MaterialId material) {
    if (!edges.resize_for_overwrite(edges.size() + 1)) {
      room = false;
      return;
    }
    edges.back() = {from, to, joined(load_pairs(&from, &from), load_pairs(&to, &to)), &collider, material, kind};
  };
  if (selection_.pose) {
    for_each_posed_edge(collider, *selection_.pose, region, [&](auto... edge) { add(edge...); });
  } else {
    collider.for_each_edge_in(selection_.when, region, add);
  }
  out_of_memory_ |= !room;

  if (selection_.is_loop(collider)) {
    const auto is_open = [&](const NearEdge& edge) {
      return !selection_.loops->holds(collider, selection_.when, edge.from, edge.to);
    };
    edges.truncate(
        static_cast<std::size_t>(std::remove_if(edges.begin() + first, edges.end(), is_open) - edges.begin()));
  }
  if (!collider.has_hazards()) return;
  saw_hazard_ |= kind == ColliderKind::hazard;
  for (NearEdge& edge : std::span(edges).subspan(first)) {
    edge.hazard = collider.is_hazard(edge.material);
    saw_hazard_ |= edge.hazard;
  }
}

void Surroundings::gather(const Box& box) {
  // A probe that reaches a little further is usually followed by one nearer in, so what was covered stays so.
  const Box wanted = grown(box, margin);
  const bool is_nearby = !covered_.empty() && holds(grown(covered_, nearby), wanted) && extent(covered_) < widest_cover;
  covered_ = is_nearby ? joined(covered_, wanted) : wanted;
  const Box region{clamped(covered_.min), clamped(covered_.max)};
  lists_.edges.clear();
  lists_.colliders.clear();
  world_.for_each_near(region, selection_.mask, [&](const Collider& collider) {
    if (!selection_.admits(collider)) return;
    for (const ColliderId passed : lists_.passed)
      if (passed == collider.id) return;
    saw_motion_ |= collider.moved();
    out_of_memory_ |= !lists_.colliders.push_back(&collider);
    add_edges(collider, region);
  });
}

}  // namespace karst::detail
