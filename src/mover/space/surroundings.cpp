#include "mover/space/surroundings.hpp"

#include <cassert>

#include "core/sort.hpp"
#include "mover/space/tie_rank.hpp"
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

/// The two points in some lanes, the other way round.
Lanes swap_pairs(Lanes points) {
  const auto [first, second] = std::bit_cast<std::array<std::int64_t, 2>>(points);
  return from_pairs(second, first);
}

/// Appends the surface among some edges of a chunk, moved `by`, to a list that has room for all of them. Which way an
/// edge runs cannot be predicted, so it has no branches.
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
  for_each_bit(picked.bits, [&](int bit) {
    const ChunkEdge& edge = picked.first[bit];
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
  });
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

Point last_motion(const WorldState& world, const Collider& collider) {
  const Point end = collider.pose(When::before).position;
  return end - collider.marks.start_of(world.frame - 1).value_or(end);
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

/// Beside a bent edge the terrain itself may give the other answer, so the nearest edge decides. Nothing elsewhere.
std::optional<bool> Surroundings::is_inside_at_bend(const Collider& collider, Point point) const {
  const Box around = grown({point, point}, 1);
  bool is_at_bend = false;
  bool is_inside = false;
  Fraction least{most_bend + 1, 1};
  lists_.sieve.for_each(around, grown(around, most_bend), [&](const NearEdge& edge) {
    if (edge.collider != &collider || !passes_near(edge.from, edge.to, point, 2 * most_bend)) return;
    is_at_bend |= edge.is_bent;
    const Point size = edge.bounds.max - edge.bounds.min;
    const std::int64_t depth = orient(edge.from, edge.to, point);
    if (const Fraction distance{std::abs(depth), size.x + size.y}; compare(distance, least) < 0) {
      least = distance;
      is_inside = depth > 0;
    }
  });
  return is_at_bend ? std::optional(is_inside) : std::nullopt;
}

bool Surroundings::is_inside(const Collider& collider, Point point) const {
  const std::optional<bool> inside = saw_bend_ ? is_inside_at_bend(collider, point) : std::nullopt;
  return inside ? *inside : is_deep_inside(collider, point);
}

bool Surroundings::is_deep_inside(const Collider& collider, Point point) const {
  const Pose pose = pose_of(collider);
  if (!is_plain_terrain(collider, pose)) return material_at(collider, point) != no_material;
  return TerrainSolid(*collider.terrain).locate(point - pose.position).where == Where::inside;
}

/// Of the edges from `first` on, drops those that pass a test.
template <class Test>
void Surroundings::drop_edges(std::size_t first, Test&& test) {
  Array<NearEdge>& edges = lists_.edges;
  edges.truncate(static_cast<std::size_t>(std::remove_if(edges.begin() + first, edges.end(), test) - edges.begin()));
}

void Surroundings::add_edge(const Collider& collider, Point from, Point to, MaterialId material) {
  const NearEdge edge{from, to, box_of(from, to), &collider, material, selection_.kind_of(collider)};
  out_of_memory_ |= !lists_.edges.push_back(edge);
  are_short_ = are_short_ && extent(edge.bounds) <= EdgeSieve::short_length;
}

/// Adds the whole edges in a box of a terrain's own frame, which place(const WholeEdge&) takes to two points in the
/// world. This is the mover's busiest loop, so it has no branches.
template <class Place>
void Surroundings::add_whole_edges(const Collider& terrain, const Box& local, Place&& place) {
  Array<NearEdge>& edges = lists_.edges;
  const ColliderKind kind = selection_.kind_of(terrain);
  const auto append = [&](const WholeEdge* first, std::uint64_t bits) {
    out_of_memory_ |= !edges.reserve(edges.size() + edges_per_mask);
    if (out_of_memory_) return;
    NearEdge* out = edges.end();
    bool is_any_bent = false;
    Lanes too_long = splat(0);
    for_each_bit(bits, [&](int bit) {
      const WholeEdge& edge = first[bit];
      const Lanes ends = place(edge);
      const Lanes swapped = swap_pairs(ends);
      const auto [from, to] = std::bit_cast<Box>(ends);
      ::new (out++) NearEdge{from, to, joined(ends, swapped), &terrain, edge.material, kind, edge.hazard, edge.is_bent};
      is_any_bent |= edge.is_bent;
      too_long = too_long | greater32(sub32(ends, swapped), splat(EdgeSieve::short_length));
    });
    out_of_memory_ |= !edges.resize_for_overwrite(static_cast<std::size_t>(out - edges.begin()));
    saw_bend_ |= is_any_bent;
    are_short_ &= sign_bits(too_long) == 0;
  };
  // An edge whose pieces reach into the box is among them.
  const bool had_memory = selection_.straight->pick_edges(*terrain.terrain, grown(local, 2 * most_bend), append);
  out_of_memory_ |= !had_memory;
}

void Surroundings::add_straight_outline(const Collider& terrain, const Box& region) {
  const Pose pose = pose_of(terrain);
  if (is_plain_terrain(terrain, pose)) {
    const Lanes by = load_pairs(&pose.position, &pose.position);
    return add_whole_edges(terrain, moved(region, -pose.position),
                           [by](const WholeEdge& edge) { return add32(load_pairs(&edge.from, &edge.to), by); });
  }

  const PoseFrame frame(pose);
  Box local;
  for (const Point corner :
       {region.min, Point{region.min.x, region.max.y}, Point{region.max.x, region.min.y}, region.max})
    local.include(frame.to_local(corner));
  const std::size_t first = lists_.edges.size();
  add_whole_edges(terrain, local, [&](const WholeEdge& edge) {
    const Point from = frame.to_world(edge.from);
    const Point to = frame.to_world(edge.to);
    return pose.mirrored ? load_pairs(&to, &from) : load_pairs(&from, &to);
  });
  drop_edges(first, [](const NearEdge& edge) { return edge.from == edge.to; });
  // A turn that is no right angle rounds each cut, and so also bends an edge whose pieces were in line.
  if (pose.angle.turn % degrees(90).turn == 0) return;
  for (NearEdge& edge : std::span(lists_.edges).subspan(first)) saw_bend_ = edge.is_bent = true;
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
  if (selection_.straight && collider.terrain) {
    add_straight_outline(collider, region);
  } else if (!add_edges_from_chunks(collider, region)) {
    add_edges_from_outline(collider, region);
  }

  if (selection_.is_loop(collider)) {
    const Loops::Ring ring = selection_.loops->ring_of(collider, selection_.when);
    drop_edges(first, [&](const NearEdge& edge) { return !selection_.loops->holds(ring, edge.from, edge.to); });
    if (ring.ramp && ring.ramp->bounds.meets(region))
      add_edge(collider, ring.ramp->from, ring.ramp->to, ring.ramp->material);
  }
  if (!collider.has_hazards()) return;
  saw_hazard_ |= collider.options.kind == ColliderKind::hazard;
  for (NearEdge& edge : std::span(edges).subspan(first)) {
    edge.hazard |= collider.is_hazard(edge.material);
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
  });
  // Of two edges that lie on one another, the earlier in the list is met.
  if (lists_.colliders.size() > 1) {
    sort_compactly(lists_.colliders.begin(), lists_.colliders.end(), [&](const Collider* a, const Collider* b) {
      return TieRank{&world_, a} < TieRank{&world_, b};
    });
  }
  for (const Collider* collider : lists_.colliders) add_edges(*collider, region);
  out_of_memory_ |= !lists_.sieve.fill(lists_.edges, are_short_);
}

}  // namespace karst::detail
