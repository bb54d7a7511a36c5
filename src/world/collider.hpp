// One slot of a world, with where it is now and where it was when the frame began.
#pragma once

#include <array>
#include <bit>
#include <memory>

#include "karst/collider.hpp"
#include "query/exact.hpp"
#include "world/broad_phase/proxy.hpp"
#include "world/posed_terrain.hpp"
#include "world/step_marks.hpp"

namespace karst::detail {

/// The present, or the end of the last step. A collider that was added or teleported since then was "before" where
/// that put it. A terrain's pose has a past, but its ground has not.
enum class When : std::uint8_t { now, before };

/// A pose without its position.
struct Turn {
  Angle angle;
  bool mirrored = false;

  friend constexpr bool operator==(Turn, Turn) = default;
};

struct Collider {
  ColliderId id;
  bool alive = false;
  /// Whether it was added since the last step, and so is in no contact.
  bool fresh = false;
  /// Whether `set_shape` gave it another outline since the last step.
  bool reshaped = false;
  /// Whether `outline` was replaced since then, for that reason or by a turn.
  bool new_outline = false;
  /// A terrain's place in the list of terrains.
  std::uint32_t entry = 0;
  /// The fields that each frame reads, which lie apart in `WorldState::proxies`.
  const Proxy* proxy = nullptr;
  Turn turn;
  Turn previous_turn;
  /// Around the previous outline, and after a turn around all that the outline has swept since.
  Box previous_reach;

  ColliderOptions options;
  /// In the collider's own frame.
  Shape shape;
  /// Turned and mirrored but not moved: rounding commutes with translation, so a move transforms nothing.
  Shape outline;
  Shape previous_outline;
  std::shared_ptr<const TerrainView> terrain;
  StepMarks marks;

  [[nodiscard]] Pose pose(When when = When::now) const {
    if (when == When::now) return {proxy->position, turn.angle, turn.mirrored};
    return {proxy->previous_position, previous_turn.angle, previous_turn.mirrored};
  }
  /// In the world. Empty for a terrain.
  [[nodiscard]] Box bounds(When when = When::now) const {
    if (when == When::now) return proxy->bounds;
    return previous_reach.empty() ? Box() : detail::moved(previous_reach, proxy->previous_position);
  }
  /// Whether its pose or its shape differs from before.
  [[nodiscard]] bool moved() const { return proxy->changed && (reshaped || pose() != pose(When::before)); }

  /// Returns use(const ShapeSolid&) or use(const PosedTerrain&). Pass the materials they report through `material`.
  template <class Use>
  auto with_solid(When when, Use&& use) const {
    if (terrain) return use(PosedTerrain(*terrain, pose(when)));
    return use(ShapeSolid(when == When::now ? outline : previous_outline, pose(when).position));
  }

  [[nodiscard]] MaterialId material(MaterialId reported) const { return terrain ? reported : options.material; }

  /// Calls visit(from, to, material), in world coordinates, for each edge between solid and empty that meets the
  /// region or box, and perhaps for others near it. The solid is on the left.
  template <class Visit>
  void for_each_edge(When when, const Region& region, Visit&& visit) const {
    with_solid(when, [&](const auto& solid) {
      solid.for_each_edge(region, [&](const SurfaceEdge& edge) {
        visit(edge.from, edge.to, material(edge.material));
        return true;
      });
    });
  }

  /// The material at a world point, or `no_material`, in exact agreement with those edges. On an edge it is the
  /// material just past the point: a little towards +y and far less towards +x.
  [[nodiscard]] MaterialId material_at(When when, Point p) const;

  /// How a shape lies to it now.
  [[nodiscard]] Overlap overlap(const ShapeSolid& other) const;

  /// Whether a stretch of its outline with that material hurts.
  [[nodiscard]] bool is_hazard(MaterialId of_edge) const {
    return options.kind == ColliderKind::hazard ||
           (terrain && TerrainAccess::state(*terrain).hazards.contains(of_edge));
  }

  [[nodiscard]] bool has_hazards() const {
    if (options.kind == ColliderKind::hazard || !terrain) return options.kind == ColliderKind::hazard;
    // Comparing with an empty set would call memcmp, in every step of every character.
    const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(TerrainAccess::state(*terrain).hazards);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
  }

  /// `options.facing` in the world. Its length means nothing, and is below 2^29.
  [[nodiscard]] Point facing(When when = When::now) const;
};

}  // namespace karst::detail
