#include "mover/space/surroundings.hpp"

namespace karst::detail {
namespace {

/// Room for the short probes that follow a move, so that they gather nothing more.
constexpr std::int32_t margin = 2 * units_per_pixel;

Point clamped(Point p) {
  return Point{std::clamp(p.x, everywhere.min.x, everywhere.max.x),
               std::clamp(p.y, everywhere.min.y, everywhere.max.y)};
}

}  // namespace

Point motion_of(const Collider& collider, Point pivot) {
  const Pose before = collider.pose(When::before);
  const Pose now = collider.pose();
  if (before.angle == now.angle || before.mirrored != now.mirrored) return now.position - before.position;
  // Both ends are rounded from one local point, so the errors of successive frames cancel.
  const Point local = to_local(before, pivot);
  return clamped(to_world(now, local)) - clamped(to_world(before, local));
}

bool Selection::admits(const Collider& collider) const {
  if (collider.options.kind == ColliderKind::sensor || collider.id == ignore || &collider == except) return false;
  return (!only || only == &collider) && (!motion || motion_of(collider, pivot) == *motion);
}

void Surroundings::gather(const Box& box) {
  covered_ = {box.min - Point{margin, margin}, box.max + Point{margin, margin}};
  const Box region{clamped(covered_.min), clamped(covered_.max)};
  lists_.edges.clear();
  lists_.colliders.clear();
  world_.for_each_near(region, selection_.mask, [&](const Collider& collider) {
    if (!selection_.admits(collider)) return;
    const ColliderKind kind = collider.options.kind;
    saw_motion_ |= collider.moved();
    saw_hazard_ |= kind == ColliderKind::hazard;
    out_of_memory_ |= !lists_.colliders.push_back(&collider);
    Array<NearEdge>& edges = lists_.edges;
    const std::size_t first = edges.size();
    bool room = true;
    collider.for_each_edge_in(selection_.when, region, [&, kind](Point from, Point to, MaterialId material) {
      if (!edges.resize_for_overwrite(edges.size() + 1)) {
        room = false;
        return;
      }
      edges.back() = {from, to, joined(load_pairs(&from, &from), load_pairs(&to, &to)), &collider, material, kind};
    });
    out_of_memory_ |= !room;
    if (!collider.has_hazards()) return;
    for (NearEdge& edge : std::span(edges).subspan(first)) {
      edge.hazard = collider.is_hazard(edge.material);
      saw_hazard_ |= edge.hazard;
    }
  });
}

}  // namespace karst::detail
