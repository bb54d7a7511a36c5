// The edges near a hull, gathered from the world once and then read by every sweep of a call.
#pragma once

#include <optional>
#include <span>

#include "karst/memory.hpp"
#include "world/state.hpp"

namespace karst::detail {

/// Every point that is in range.
inline constexpr Box everywhere{Point{1 - coordinate_limit, 1 - coordinate_limit},
                                Point{coordinate_limit - 1, coordinate_limit - 1}};

/// In world coordinates, with the solid on its left.
struct NearEdge {
  Point from;
  Point to;
  Box bounds;
  const Collider* collider = nullptr;
  MaterialId material = no_material;
  ColliderKind kind = ColliderKind::solid;
  bool hazard = false;
};

/// What a `Mover` keeps between calls: capacity, and the spans that it hands out.
struct NearLists {
  explicit NearLists(Allocator* allocator) : edges(allocator), colliders(allocator) {}

  /// Those of one collider lie together.
  Array<NearEdge> edges;
  Array<const Collider*> colliders;
};

/// How far the part of a collider that was at `pivot` has moved in this frame.
Point motion_of(const Collider& collider, Point pivot);

/// The colliders that a hull meets.
struct Selection {
  Layers mask = all_layers;
  ColliderId ignore;
  /// Whether one-way solids stop nothing.
  bool drop = false;
  When when = When::now;
  const Collider* only = nullptr;
  const Collider* except = nullptr;
  /// If set, only colliders with this `motion_of` at the pivot.
  std::optional<Point> motion;
  Point pivot;

  [[nodiscard]] bool admits(const Collider& collider) const;
};

class Surroundings {
 public:
  Surroundings(const WorldState& world, const Selection& selection, NearLists& lists)
      : world_(world), selection_(selection), lists_(lists) {}

  [[nodiscard]] const WorldState& world() const { return world_; }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  void select(const Selection& selection) {
    selection_ = selection;
    covered_ = {};
  }

  /// At least the edges that meet a box. They are valid until a call with a box that reaches beyond those before.
  std::span<const NearEdge> edges(const Box& box) {
    if (sign_bits(beyond(lanes_of(box), lanes_of(covered_))) != 0) gather(box);
    return lists_.edges;
  }
  /// The colliders that may reach into the last such box.
  [[nodiscard]] std::span<const Collider* const> colliders() const { return lists_.colliders; }

  /// These hold for all that was ever gathered. After running out of memory, edges are missing.
  [[nodiscard]] bool out_of_memory() const { return out_of_memory_; }
  [[nodiscard]] bool saw_hazard() const { return saw_hazard_; }
  [[nodiscard]] bool saw_motion() const { return saw_motion_; }

 private:
  void gather(const Box& box);

  const WorldState& world_;
  Selection selection_;
  NearLists& lists_;
  Box covered_;
  bool out_of_memory_ = false;
  bool saw_hazard_ = false;
  bool saw_motion_ = false;
};

}  // namespace karst::detail
