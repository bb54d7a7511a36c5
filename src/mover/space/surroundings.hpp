// The edges near a hull, gathered from the world once and then read by every cast of a call.
#pragma once

#include <optional>
#include <span>

#include "karst/memory.hpp"
#include "mover/space/loops.hpp"
#include "mover/space/near_edge.hpp"
#include "mover/straight/whole_edge_cache.hpp"
#include "world/state.hpp"

namespace karst::detail {

/// Every point that is in range.
inline constexpr Box everywhere{Point{1 - coordinate_limit, 1 - coordinate_limit},
                                Point{coordinate_limit - 1, coordinate_limit - 1}};

/// What a `Mover` keeps between calls: capacity, and the spans that it hands out.
struct NearLists {
  explicit NearLists(Allocator* allocator)
      : edges(allocator), sieve(allocator), colliders(allocator), passed(allocator) {}

  /// Those of one collider lie together, in the order of `TieRank`.
  Array<NearEdge> edges;
  EdgeSieve sieve;
  Array<const Collider*> colliders;
  /// Colliders that the hull passes through for now, whatever is selected.
  Array<ColliderId> passed;
  /// Colliders that it meets besides the world's, during a crate's step.
  std::span<const Collider> stand_ins;
};

/// How far the part of a body that lies at `pivot` goes from one pose to another.
Point motion_between(const Pose& before, const Pose& after, Point pivot);
/// How far the part of a collider that was at `pivot` has moved in this frame.
Point motion_of(const Collider& collider, Point pivot);
/// How far the collider of a character or a crate went in the last frame. (0, 0) for any other.
Point last_motion(const WorldState& world, const Collider& collider);

/// The colliders that a hull meets.
struct NearSelection {
  Layers mask = all_layers;
  ColliderId ignore;
  /// Whether one-way solids stop nothing.
  bool drop = false;
  /// Null if it knows no loops.
  const Loops* loops = nullptr;
  When when = When::now;
  const Collider* only = nullptr;
  /// If set, that one is seen at this pose, part of the way through a turn.
  const Pose* pose = nullptr;
  const Collider* except = nullptr;
  /// If set, only colliders with this `motion_of` at the pivot.
  const Point* motion = nullptr;
  Point pivot;
  /// If set, terrains show their straight outline, from here.
  WholeEdgeCache* straight = nullptr;

  /// The same colliders, with their real outlines.
  [[nodiscard]] NearSelection real() const {
    NearSelection same = *this;
    same.straight = nullptr;
    return same;
  }
  [[nodiscard]] bool admits(const Collider& collider) const;
  [[nodiscard]] bool is_loop(const Collider& collider) const { return loops && loops->includes(collider); }
  /// A loop is like a one-way solid: a hull may be inside it, and only some of its edges hold.
  [[nodiscard]] ColliderKind kind_of(const Collider& collider) const {
    return is_loop(collider) ? ColliderKind::one_way : collider.options.kind;
  }
};

class Surroundings {
 public:
  Surroundings(const WorldState& world, const NearSelection& selection, NearLists& lists)
      : world_(world), selection_(selection), lists_(lists) {}

  [[nodiscard]] const WorldState& world() const { return world_; }
  [[nodiscard]] const NearSelection& selection() const { return selection_; }
  void select(const NearSelection& selection) {
    selection_ = selection;
    covered_ = {};
  }

  /// `WorldState::for_each_near` with the selection's mask, and the same for the stand-ins.
  template <class Visit>
  void for_each_collider(const Box& box, Visit&& visit) const {
    world_.for_each_near(box, selection_.mask, visit);
    for (const Collider& collider : lists_.stand_ins) {
      if (collider.options.layers != 0 && joined(collider.bounds(), collider.bounds(When::before)).meets(box))
        visit(collider);
    }
  }

  /// At least the edges that meet a box. They are valid until a call with a box that reaches beyond those before.
  std::span<const NearEdge> edges(const Box& box) {
    if (!covers(box)) gather(box);
    return lists_.edges;
  }
  /// The same edges, in a sieve.
  const EdgeSieve& sieve(const Box& box) {
    edges(box);
    return lists_.sieve;
  }
  /// Whether those have been gathered already. A lane's sign is set for each side on which the box reaches beyond.
  [[nodiscard]] bool covers(const Box& box) const { return sign_bits(beyond(lanes_of(box), lanes_of(covered_))) == 0; }
  /// The colliders that may reach into the last such box.
  [[nodiscard]] std::span<const Collider* const> colliders() const { return lists_.colliders; }

  /// The material of a collider at a point, at the selected time or pose.
  [[nodiscard]] MaterialId material_at(const Collider& collider, Point point) const {
    return selection_.pose ? material_at(collider, *selection_.pose, point)
                           : collider.material_at(selection_.when, point);
  }

  /// Whether a point that is on none of a collider's edges is within it. The edges there must have been gathered.
  [[nodiscard]] bool is_inside(const Collider& collider, Point point) const;
  /// The same for one that is more than `most_bend` from them, where the real and the straight outline agree.
  [[nodiscard]] bool is_deep_inside(const Collider& collider, Point point) const;

  /// Lets the hull pass through a collider, until `stop_passing` is given an earlier `passed_count`.
  void pass(ColliderId id) {
    out_of_memory_ |= !lists_.passed.push_back(id);
    covered_ = {};
  }
  [[nodiscard]] std::size_t passed_count() const { return lists_.passed.size(); }
  void stop_passing(std::size_t count) {
    lists_.passed.truncate(count);
    covered_ = {};
  }

  /// These hold for all that was ever gathered. After running out of memory, edges are missing.
  [[nodiscard]] bool out_of_memory() const { return out_of_memory_; }
  [[nodiscard]] bool saw_hazard() const { return saw_hazard_; }
  [[nodiscard]] bool saw_motion() const { return saw_motion_; }
  [[nodiscard]] bool saw_bend() const { return saw_bend_; }

 private:
  [[nodiscard]] Pose pose_of(const Collider& collider) const {
    return selection_.pose ? *selection_.pose : collider.pose(selection_.when);
  }
  void gather(const Box& box);
  void add_edges(const Collider& collider, const Box& region);
  /// The quick way, for a small region of a terrain that is not turned. Says whether that is the case.
  bool add_edges_from_chunks(const Collider& collider, const Box& region);
  void add_edges_from_outline(const Collider& collider, const Box& region);
  void add_straight_outline(const Collider& terrain, const Box& region);
  template <class Place>
  void add_whole_edges(const Collider& terrain, const Box& local, Place&& place);
  template <class Test>
  void drop_edges(std::size_t first, Test&& test);
  void add_edge(const Collider& collider, Point from, Point to, MaterialId material);
  [[nodiscard]] std::optional<bool> is_inside_at_bend(const Collider& collider, Point point) const;
  static MaterialId material_at(const Collider& collider, const Pose& pose, Point point);

  const WorldState& world_;
  NearSelection selection_;
  NearLists& lists_;
  Box covered_;
  /// Whether all that is gathered is short, as the sieve has it.
  bool are_short_ = true;
  bool out_of_memory_ = false;
  bool saw_hazard_ = false;
  bool saw_motion_ = false;
  bool saw_bend_ = false;
};

}  // namespace karst::detail
