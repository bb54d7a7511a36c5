// Parting push boxes along x, pair by pair, until nothing moves.
#include <cstdlib>

#include "hitbox/fighter.hpp"
#include "query/exact.hpp"

namespace karst::detail {
namespace {

/// Two fighters need one round. In a row of them each round takes a share off what is left, and the next step goes on.
constexpr int max_rounds = 64;

/// A fighter while it is being pushed.
struct Body {
  const Fighter& fighter;
  Point& position;
  /// Around its push boxes, relative to its position.
  Box bounds;

  [[nodiscard]] Point previous() const { return fighter.plain.previous_position; }
  [[nodiscard]] Box passed() const { return swept(moved(bounds, position), previous() - position); }
  [[nodiscard]] std::int32_t twice_middle(Point at) const { return 2 * at.x + bounds.min.x + bounds.max.x; }
};

template <class Visit>
void for_each_box_pair(const Body& a, const Body& b, Visit&& visit) {
  for (const Hitbox& mine : a.fighter.boxes)
    for (const Hitbox& theirs : b.fighter.boxes)
      if (act_on_each_other(mine, HitboxKind::push, theirs, HitboxKind::push)) visit(mine.shape, theirs.shape);
}

/// The side of b that a is on, +1 or -1, by their middles: at the start of the frame if `before_first`, and else at its
/// end. A tie goes by the other of those moments, then by which of them would step backwards, and last by their ids.
int side_by_middles(const Body& a, const Body& b, bool before_first) {
  const int before = sign(a.twice_middle(a.previous()) - b.twice_middle(b.previous()));
  const int now = sign(a.twice_middle(a.position) - b.twice_middle(b.position));
  for (const int side : {before_first ? before : now, before_first ? now : before})
    if (side != 0) return side;
  const Facing facing = a.fighter.plain.facing;
  return facing != b.fighter.plain.facing && facing == Facing::left ? 1 : -1;
}

/// The side of b to which a must give way, +1 or -1, or 0 if they did not run into each other. One that came from
/// the side stays on that side however fast it was; one that came from above or below takes the nearer side.
int side_to_part(const Body& a, const Body& b) {
  const Point start = a.previous() - b.previous();
  const Point end = a.position - b.position;
  if (!swept(moved(a.bounds, start), end - start).meets(b.bounds)) return 0;

  std::optional<Impact> first;
  bool overlapping = false;
  for_each_box_pair(a, b, [&](const Shape& mine, const Shape& theirs) {
    const std::optional<Impact> impact = cast(ShapeSolid(theirs), ShapeSolid(mine, start), end - start);
    if (impact && (!first || precedes(*impact, *first, end - start))) first = impact;
    overlapping = overlapping || relate(theirs, mine, end) == Relation::overlapping;
  });
  if (!first || compare(first->time, at_end) == 0) return 0;
  if (first->normal == Point{}) return side_by_middles(a, b, true);
  if (std::abs(first->normal.x) >= std::abs(first->normal.y)) return sign(first->normal.x);
  return overlapping ? side_by_middles(a, b, false) : 0;
}

/// How far a must go to be clear of b on one side: as far as it would fall short, coming in from there.
std::int32_t depth(const Body& a, const Body& b, int side) {
  const Point end = a.position - b.position;
  const std::int32_t clear_x = side > 0 ? b.bounds.max.x - a.bounds.min.x : b.bounds.min.x - a.bounds.max.x;
  const std::int32_t length = (clear_x - end.x) * side;
  if (length <= 0) return 0;
  std::int32_t free = length;
  for_each_box_pair(a, b, [&](const Shape& mine, const Shape& theirs) {
    const std::optional<Impact> impact =
        sweep_clear(ShapeSolid(theirs), ShapeSolid(mine, Point{clear_x, end.y}), Point{-side * length, 0});
    if (!impact) return;
    const Int128 reached = wide_product(length, impact->time.numerator) / impact->time.denominator;
    free = std::min(free, static_cast<std::int32_t>(static_cast<std::int64_t>(reached)));
  });
  return length - free;
}

/// Moves a body along x as far as the walls allow, and returns how far that was.
std::int32_t shift(const ArenaState& arena, const Body& body, std::int32_t by) {
  if (body.fighter.plain.options.immovable) return 0;
  const std::int32_t walled = std::max(std::min(body.position.x + by, arena.right_wall - body.bounds.max.x),
                                       arena.left_wall - body.bounds.min.x);
  const std::int32_t x = std::clamp(walled, 1 - arena_limit, arena_limit - 1);
  return std::abs(x - std::exchange(body.position.x, x));
}

/// Pushes two fighters apart, the lighter one further. Says whether either moved.
bool part(const ArenaState& arena, const Body& a, const Body& b) {
  const int side = side_to_part(a, b);
  const std::int32_t total = side == 0 ? 0 : depth(a, b, side);
  if (total == 0) return false;

  // Both shares round up, so that neither player's side of the screen is favoured.
  const std::int64_t a_weight = a.fighter.plain.options.weight;
  const std::int64_t b_weight = b.fighter.plain.options.weight;
  const auto share = [&](std::int64_t weight) {
    return static_cast<std::int32_t>(ceil_div(total * weight, a_weight + b_weight));
  };
  std::int32_t done = shift(arena, a, side * share(b_weight)) + shift(arena, b, -side * share(a_weight));
  // What one could not give, in a corner or being immovable, falls to the other.
  if (done < total) done += shift(arena, a, side * (total - done));
  if (done < total) done += shift(arena, b, -side * (total - done));
  return done > 0;
}

/// Parts each fighter from those after it, in order. Only those whose ways come near each other can have met.
class Crowd {
 public:
  Crowd(const ArenaState& arena, std::span<Point> positions, Vicinity& vicinity)
      : arena_(arena), positions_(positions), vicinity_(vicinity) {
    vicinity.boxes().clear();
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
      const Body alone = body(i);
      if (alone.bounds.empty()) continue;
      // A shift by nothing still brings it between the walls.
      shift(arena, alone, 0);
      vicinity.boxes().insert(i, alone.passed());
    }
  }

  /// Says whether any moved.
  bool part_all() {
    bool any_moved = false;
    for (std::uint32_t i = 0; i < positions_.size(); ++i) any_moved = part_from_later(i) || any_moved;
    return any_moved;
  }

 private:
  [[nodiscard]] Body body(std::uint32_t i) const {
    return {arena_.fighters[i], positions_[i], arena_.fighters[i].bounds(HitboxKind::push)};
  }

  bool part_from_later(std::uint32_t i) {
    const Body a = body(i);
    if (a.bounds.empty()) return false;
    bool any_moved = false;
    std::uint32_t next = i + 1;
    for (Box searched; searched.empty() || !holds(searched, a.passed());) {
      // Once it is being pushed, the search leaves room for more of that.
      const Point room{any_moved ? a.bounds.max.x - a.bounds.min.x : 0, 0};
      searched = {a.passed().min - room, a.passed().max + room};
      for (const std::uint32_t j : vicinity_.meeting(searched, next)) {
        const Body b = body(j);
        next = j + 1;
        if (!part(arena_, a, b)) continue;
        any_moved = true;
        vicinity_.boxes().move(j, b.passed());
        if (!holds(searched, a.passed())) break;
      }
    }
    if (any_moved) vicinity_.boxes().move(i, a.passed());
    return any_moved;
  }

  const ArenaState& arena_;
  std::span<Point> positions_;
  Vicinity& vicinity_;
};

}  // namespace

void push_apart(const ArenaState& arena, std::span<Point> positions, Vicinity& vicinity) {
  Crowd crowd(arena, positions, vicinity);
  int round = 0;
  while (round < max_rounds && crowd.part_all()) ++round;
}

}  // namespace karst::detail
