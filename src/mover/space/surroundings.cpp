#include "mover/space/surroundings.hpp"

#include <cassert>

#include "query/near_edges.hpp"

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

/// Whether a collider is a terrain that is only moved, so that its chunks can be read as they are.
bool is_plain_terrain(const Collider& collider, const Pose& pose) {
  return collider.terrain && pose.angle == Angle{} && !pose.mirrored;
}

/// Appends the surface among some edges of a chunk, moved `by`, to a list that has room for all of them. This is the
/// mover's busiest loop, and which way an edge runs cannot be predicted, so it has no branches.
void append_surface(const PickedEdges& picked, Point by, const Collider& terrain, ColliderKind kind,
                    Array<NearEdge>& edges) {
  static_assert(1 << max_chunk_shift <= EdgeSieve::short_length);
  // A `Local` has x in its high half and y in its low. Multiplying those by (1, 0) and (0, 1) parts them.
  constexpr std::int64_t x_then_y = std::int64_t{1} << 32 | 1 << 16;
  const Point origin = picked.origin + by;
  const auto place = [halves = from_pairs(x_then_y, x_then_y), offset = load_pairs(&origin, &origin)](Lanes a,
                                                                                                      Lanes b) {
    return std::bit_cast<Box>(add32(dot16(even_lanes(a, b), halves), offset));
  };
  NearEdge* out = edges.end();
  for (std::uint64_t bits = picked.bits; bits != 0; bits &= bits - 1) {
    const ChunkEdge& edge = picked.first[std::countr_zero(bits)];
    const unsigned left = edge.tag.left;
    const unsigned right = edge.tag.right;
    // The solid must be on the left. If it is not, an exclusive or with both ends turns each into the other.
    const Local swap = (edge.a ^ edge.b) * (left == no_material ? 1U : 0U);
    const Lanes from = splat(edge.a ^ swap);
    const Lanes to = splat(edge.b ^ swap);
    const Box ends = place(from, to);
    const Box bounds = place(min16(from, to), max16(from, to));
    ::new (out) NearEdge{ends.min, ends.max, bounds, &terrain, static_cast<MaterialId>(left | right), kind};
    out += left * right == 0 ? 1 : 0;  // A border between two materials is written over.
  }
  [[maybe_unused]] const bool had_room = edges.resize_for_overwrite(static_cast<std::size_t>(out - edges.begin()));
  assert(had_room);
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

bool NearSelection::admits(const Collider& collider) const {
  if (collider.options.kind == ColliderKind::sensor || collider.id == ignore || &collider == except) return false;
  return (!only || only == &collider) && (!motion || motion_of(collider, pivot) == *motion);
}

MaterialId Surroundings::material_at(const Collider& collider, const Pose& pose, Point point) {
  if (collider.terrain) return PosedTerrain(*collider.terrain, pose).material_at(point);
  const bool inside = winding_from(PosedShape(collider.shape, pose), point, coordinate_limit) > 0;
  return inside ? collider.options.material : no_material;
}

bool Surroundings::is_inside(const Collider& collider, Point point) const {
  const Pose pose = pose_of(collider);
  if (!is_plain_terrain(collider, pose)) return material_at(collider, point) != no_material;
  return TerrainSolid(*collider.terrain).locate(point - pose.position).where == Where::inside;
}

void Surroundings::add_edge(const Collider& collider, Point from, Point to, MaterialId material) {
  const NearEdge edge{from, to, box_of(from, to), &collider, material, selection_.kind_of(collider)};
  out_of_memory_ |= !lists_.edges.push_back(edge);
  are_short_ = are_short_ && extent(edge.bounds) <= EdgeSieve::short_length;
}

bool Surroundings::add_edges_from_chunks(const Collider& collider, const Box& region) {
  const Pose pose = pose_of(collider);
  if (!is_plain_terrain(collider, pose)) return false;
  const Point by = pose.position;
  const auto on_inner = [&](const PickedEdges& picked) {
    if (lists_.edges.reserve(lists_.edges.size() + edges_per_mask)) {
      append_surface(picked, by, collider, selection_.kind_of(collider), lists_.edges);
    } else {
      out_of_memory_ = true;
    }
  };
  const auto on_seam = [&](const Edge& edge) {
    if (edge.tag.right == no_material) add_edge(collider, edge.a + by, edge.b + by, edge.tag.left);
    if (edge.tag.left == no_material) add_edge(collider, edge.b + by, edge.a + by, edge.tag.right);
  };
  const State& state = TerrainAccess::state(*collider.terrain);
  return run_in_lanes(fastest_width, [&]<class L>(std::type_identity<L>) {
    return find_near_edges<L>(state, moved(region, -by), on_inner, on_seam);
  });
}

void Surroundings::add_edges_from_outline(const Collider& collider, const Box& region) {
  const auto add = [&](Point from, Point to, MaterialId material) { add_edge(collider, from, to, material); };
  if (selection_.pose) {
    for_each_posed_edge(collider, *selection_.pose, region, add);
  } else {
    collider.for_each_edge(selection_.when, region, add);
  }
}

void Surroundings::add_edges(const Collider& collider, const Box& region) {
  Array<NearEdge>& edges = lists_.edges;
  const std::size_t first = edges.size();
  if (!add_edges_from_chunks(collider, region)) add_edges_from_outline(collider, region);

  if (selection_.is_loop(collider)) {
    const Loops::Ring ring = selection_.loops->ring_of(collider, selection_.when);
    const auto is_open = [&](const NearEdge& edge) { return !selection_.loops->holds(ring, edge.from, edge.to); };
    edges.truncate(
        static_cast<std::size_t>(std::remove_if(edges.begin() + first, edges.end(), is_open) - edges.begin()));
    if (ring.ramp && ring.ramp->bounds.meets(region))
      add_edge(collider, ring.ramp->from, ring.ramp->to, ring.ramp->material);
  }
  if (!collider.has_hazards()) return;
  saw_hazard_ |= collider.options.kind == ColliderKind::hazard;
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
  const bool is_in_range = sign_bits(beyond(lanes_of(covered_), lanes_of(everywhere))) == 0;
  const Box region = is_in_range ? covered_ : Box{clamped(covered_.min), clamped(covered_.max)};
  are_short_ = true;
  lists_.edges.clear();
  lists_.colliders.clear();
  for_each_collider(region, [&](const Collider& collider) {
    if (!selection_.admits(collider)) return;
    for (const ColliderId passed : lists_.passed)
      if (passed == collider.id) return;
    saw_motion_ |= collider.moved();
    out_of_memory_ |= !lists_.colliders.push_back(&collider);
    add_edges(collider, region);
  });
  out_of_memory_ |= !lists_.sieve.fill(lists_.edges, are_short_);
}

}  // namespace karst::detail
