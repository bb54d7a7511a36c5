// Swept hit boxes against swept hurt boxes, each pair seen from the hurt box.
#include <tuple>

#include "core/errors.hpp"
#include "hitbox/fighter.hpp"
#include "karst/brush.hpp"
#include "query/exact.hpp"

namespace karst::detail {
namespace {

/// A box over one frame: its present shape moves along `way` and ends at `position`.
struct Motion {
  const Shape* shape;
  Point position;
  Point way;
  /// The shape that it really had at the start, and where.
  const Shape* before;
  Point start;

  [[nodiscard]] Box bounds() const { return moved(shape->bounds(), position); }
};

/// How far a box has moved along one axis: as far as both of its sides have. So an arm that grows stays in place.
std::int32_t common_shift(std::int32_t low_side, std::int32_t high_side) {
  return std::clamp(0, std::min(low_side, high_side), std::max(low_side, high_side));
}

Motion motion_of(const Fighter& fighter, std::size_t box, Point position) {
  const Shape& shape = fighter.boxes[box].shape;
  const Shape& before = fighter.shape_before(box);
  const Point low = shape.bounds().min - before.bounds().min;
  const Point high = shape.bounds().max - before.bounds().max;
  const Point start = fighter.plain.previous_position;
  const Point way = position - start + Point{common_shift(low.x, high.x), common_shift(low.y, high.y)};
  return {&shape, position, way, &before, start};
}

/// Around all that a fighter's boxes of one kind pass in the frame, by a cast or by a swing.
Box passed(const Fighter& fighter, HitboxKind kind, Point position) {
  Box all;
  for (std::size_t i = 0; i < fighter.boxes.size(); ++i) {
    if (fighter.boxes[i].kind != kind || fighter.boxes[i].shape.empty()) continue;
    const Motion motion = motion_of(fighter, i, position);
    all = joined(all, joined(swept(motion.bounds(), -motion.way), moved(motion.before->bounds(), motion.start)));
  }
  return all;
}

struct Meeting {
  Fraction time;
  Point point;
};

/// The point to report for a blow that has no single point of first touch: the middle of what both bounds share.
Point spark(const Box& hit, const Motion& hurt) { return middle(common(hit, hurt.bounds())); }

/// Whether the area between the old and the new outline of a convex hit box, such as a swing's, reaches the target.
Result<std::optional<Meeting>> meet_by_swing(const Motion& hit, const Motion& hurt, Allocator* allocator) {
  const std::optional<Meeting> miss;
  if (*hit.before == *hit.shape || !hit.before->is_convex() || !hit.shape->is_convex()) return miss;
  // Where the hit box started, as seen from the hurt box at the end of the frame.
  const Point start = hit.start + hurt.way;
  const Box reach = joined(hit.bounds(), moved(hit.before->bounds(), start));
  if (!reach.meets(hurt.bounds())) return miss;

  Array<Point> corners(allocator);
  if (!corners.reserve(hit.before->points().size() + hit.shape->points().size())) return out_of_memory;
  for (const Point corner : hit.before->points()) corners.push_reserved(corner + start);
  for (const Point corner : hit.shape->points()) corners.push_reserved(corner + hit.position);
  const Result<Shape> swing = convex_hull(corners, allocator);
  KARST_TRY(swing);
  if (relate(*swing, *hurt.shape, hurt.position) != Relation::overlapping) return miss;
  return std::optional(Meeting{at_end, spark(reach, hurt)});
}

Result<std::optional<Meeting>> meet(const Motion& hit, const Motion& hurt, Allocator* allocator) {
  const Point way = hit.way - hurt.way;
  const ShapeSolid start(*hit.shape, hit.position - way);
  const std::optional<Impact> impact = cast(ShapeSolid(*hurt.shape, hurt.position), start, way);
  if (!impact || compare(impact->time, at_end) == 0) return meet_by_swing(hit, hurt, allocator);
  return std::optional(Meeting{impact->time, impact->normal == Point{} ? spark(start.bounds(), hurt) : impact->point});
}

bool may_strike(const Fighter& attacker, const Fighter& target) {
  const std::uint32_t team = attacker.plain.options.team;
  return &attacker != &target && (team == 0 || team != target.plain.options.team) &&
         std::find(attacker.struck.begin(), attacker.struck.end(), target.plain.id) == attacker.struck.end();
}

/// Appends the blow of one fighter on another, if there is one.
bool find_blow(const Fighter& attacker, const Fighter& target, std::span<const Point> positions, Array<Blow>& blows) {
  const Fighter::Plain& a = attacker.plain;
  const Fighter::Plain& t = target.plain;
  const auto rank = [&](const Blow& blow) {
    return std::tuple(attacker.boxes[blow.hit_box].priority, target.boxes[blow.hurt_box].priority);
  };
  std::optional<Blow> best;
  for (std::uint32_t i = 0; i < attacker.boxes.size(); ++i) {
    for (std::uint32_t j = 0; j < target.boxes.size(); ++j) {
      const Hitbox& hit = attacker.boxes[i];
      const Hitbox& hurt = target.boxes[j];
      if (!act_on_each_other(hit, HitboxKind::hit, hurt, HitboxKind::hurt)) continue;
      const Result<std::optional<Meeting>> met = meet(motion_of(attacker, i, positions[a.id.index]),
                                                      motion_of(target, j, positions[t.id.index]), blows.allocator());
      if (!met) return false;
      const std::optional<Meeting>& meeting = *met;
      if (!meeting) continue;
      const Blow blow{a.id, t.id, a.options.user_data, t.options.user_data, i, j, meeting->time, meeting->point};
      if (!best || (rank(blow) != rank(*best) ? rank(blow) > rank(*best) : blow.time < best->time)) best = blow;
    }
  }
  return !best || blows.push_back(*best);
}

/// A blow is a *trade* if its target strikes its attacker in the same frame. The blows are in order of attacker and
/// then target.
void mark_trades(Array<Blow>& blows) {
  const auto before = [](const Blow& a, const Blow& b) {
    return std::tie(a.attacker, a.target) < std::tie(b.attacker, b.target);
  };
  for (Blow& blow : blows)
    blow.trade = std::binary_search(blows.begin(), blows.end(), Blow{blow.target, blow.attacker}, before);
}

}  // namespace

bool find_blows(const ArenaState& arena, std::span<const Point> positions, Vicinity& vicinity, Array<Blow>& blows) {
  blows.clear();
  vicinity.boxes().clear();
  for (std::uint32_t i = 0; i < positions.size(); ++i)
    if (const Box hurt = passed(arena.fighters[i], HitboxKind::hurt, positions[i]); !hurt.empty())
      vicinity.boxes().insert(i, hurt);
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    const Fighter& attacker = arena.fighters[i];
    for (const std::uint32_t j : vicinity.meeting(passed(attacker, HitboxKind::hit, positions[i]), 0)) {
      const Fighter& target = arena.fighters[j];
      if (may_strike(attacker, target) && !find_blow(attacker, target, positions, blows)) return false;
    }
  }
  mark_trades(blows);
  return true;
}

}  // namespace karst::detail
