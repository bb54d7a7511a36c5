// What an arena holds, and the two halves of its step.
//
// Positions and corners stay below 2^24, so a box seen from another, sweeps included, stays below 2^28.
#pragma once

#include "hitbox/vicinity.hpp"
#include "karst/hitbox.hpp"
#include "query/spatial/boxes.hpp"

namespace karst::detail {

inline constexpr Box arena_box = grown(Box{Point{}, Point{}}, arena_limit - 1);

struct Fighter {
  explicit Fighter(Allocator* allocator) : boxes(allocator), previous_boxes(allocator), struck(allocator) {}

  /// The part that copies without memory.
  struct Plain {
    FighterId id;
    bool alive = false;
    FighterOptions options;
    Point position;
    /// Where the last step left it.
    Point previous_position;
    Facing facing = Facing::right;
    Facing previous_facing = Facing::right;
    /// Whether these were done since the last step.
    bool boxes_replaced = false;
    bool attack_begun = false;
    bool teleported = false;
  };

  Plain plain;
  /// Mirrored already.
  Array<Hitbox> boxes;
  /// Those of the last step, if `boxes_replaced`.
  Array<Hitbox> previous_boxes;
  /// The targets of its present attack. Those that were removed stay until the next step.
  Array<FighterId> struck;

  /// Around its boxes of one kind, relative to its position.
  [[nodiscard]] Box bounds(HitboxKind kind) const;
  /// The shape that a box had in the frame before, or its own if it is not swept from another.
  [[nodiscard]] const Shape& shape_before(std::size_t box) const;
};

struct ArenaState {
  explicit ArenaState(Allocator* allocator) : fighters(allocator) {}

  /// By `FighterId::index`. One that is not alive has no boxes.
  Array<Fighter> fighters;
  std::int32_t left_wall = 1 - arena_limit;
  std::int32_t right_wall = arena_limit - 1;

  /// All or nothing.
  [[nodiscard]] bool copy_from(const ArenaState& other);
};

inline bool act_on_each_other(const Hitbox& a, HitboxKind a_kind, const Hitbox& b, HitboxKind b_kind) {
  return a.kind == a_kind && b.kind == b_kind && (a.layers & b.layers) != 0 && !a.shape.empty() && !b.shape.empty();
}

/// Moves `positions`, one for each fighter, until the push boxes are apart and between the walls.
void push_apart(const ArenaState& arena, std::span<Point> positions, Vicinity& vicinity);

/// Replaces `blows` with those of fighters that end the frame at `positions`.
[[nodiscard]] bool find_blows(const ArenaState& arena, std::span<const Point> positions, Vicinity& vicinity,
                              Array<Blow>& blows);

}  // namespace karst::detail
