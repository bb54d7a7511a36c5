#include "mover/ride.hpp"

#include "mover/space/junction.hpp"

namespace karst::detail {
namespace {

/// How many pushes may correct one straight move before it counts as a squeeze.
constexpr int max_pushes = 8;
/// A frame is halved as needed, down to this many parts, so that a fast push can bend with the ground.
constexpr std::int32_t frame_parts = 64;

/// A stretch of the frame, in parts.
struct Period {
  std::int32_t begin = 0;
  std::int32_t end = frame_parts;
};

Point part_of(Point motion, std::int32_t parts) { return point_at({}, motion, {parts, frame_parts}); }

/// The middle of where a hull touches a face.
Point contact_point(const Hull& hull, Point normal) {
  Box touching;
  std::int64_t least = INT64_MAX;
  for (const Point corner : hull.corners()) {
    const std::int64_t depth = dot(corner, normal);
    if (depth < least) touching = {};
    if (depth <= least) touching.include(corner);
    least = std::min(least, depth);
  }
  return point_at(touching.min, touching.max - touching.min, {1, 2});
}

/// A position moved along an axis to the free side of a face. A point that an overhang pushes across stays a unit clear
/// of it, since from its very tip the point could get round the back.
Point moved_off(const Space& space, const Face& face, Point position, Point axis) {
  const Point up = space.stance.up;
  const bool spare = space.hull().is_point() && dot(face.normal(), up) < 0 && dot(axis, up) == 0;
  const std::int64_t lift = std::max<std::int64_t>(face.lift(position, axis), 1) + (spare ? 1 : 0);
  return space.in_limits(position.x + axis.x * lift, position.y + axis.y * lift);
}

/// A position moved to the free side of a face. Ground lifts straight up, so that nothing creeps down a rising slope,
/// and the rest pushes along its nearest axis.
Point pushed(const Space& space, const Face& face, Point position) {
  const Point axis = space.stance.walkable(face.normal()) ? space.stance.up : nearest_axis(face.normal());
  return moved_off(space, face, position, axis);
}

/// A position moved across, ahead of an overhang that comes that way by `approach`. Nothing if that is much further
/// than the overhang itself goes: it is then pressing down, not pushing along.
std::optional<Point> shoved(const Space& space, const Face& face, Point position, Point approach) {
  const std::int64_t across = dot(approach, space.stance.right);
  const Point axis = scaled(space.stance.right, sign(across));
  if (dot(face.normal(), space.stance.up) >= 0 || dot(face.normal(), axis) <= 0) return {};
  if (face.lift(position, axis) > 2 * std::abs(across) + roughness) return {};
  return moved_off(space, face, position, axis);
}

/// The free sectors around a point, among the colliders as they are now. Any other hull counts as having one.
int openings_now(Space& space, Point position) {
  if (!space.hull().is_point()) return 1;
  Selection now = space.near.selection();
  now.when = When::now;
  const Selected selected(space, now);
  const Point place = position + space.hull().corners()[0];
  const std::span<const NearEdge> edges = space.near.edges(space.swept(position, {}));
  // A deformed collider shuts nothing in: the point is pushed out of it later.
  const auto yields = [&](const NearEdge& edge) { return edge.bounds.contains(place) && deformed(*edge.collider); };
  return std::max(Junction(edges, place).openings().count, std::any_of(edges.begin(), edges.end(), yields) ? 1 : 0);
}

/// Whether a point is now just where two solids touch, with room on both sides.
bool pinched(Space& space, Point position) { return openings_now(space, position) > 1; }

class Rider {
 public:
  Rider(Space& space, Trail& trail, const std::optional<Face>& ground, Point nudge)
      : space_(space), trail_(trail), selection_(space.near.selection()), standing_(ground.has_value()) {
    selection_.when = When::before;
    selection_.pivot = trail.position() + contact_point(space.hull(), ground ? ground->normal() : Point{});
    if (ground) carried_ = motion_of(*ground->collider, selection_.pivot);
    carried_ = carried_ + nudge;
  }

  Ride run() {
    const Trail::Mark start = trail_.mark();
    const Point lean = space_.lean;
    if (cover({})) return {false, hazard_};
    // Only solids crush: the hull slips through a one-way solid, and is pushed out of a deformed one later.
    trail_.rewind(start);
    space_.lean = lean;
    hazard_ = false;
    selection_.drop = true;
    rigid_only_ = true;
    return cover({}) ? Ride{false, hazard_} : Ride{true, false};
  }

 private:
  /// A face in the way, moved to where it is at the end of the period.
  struct Push {
    Fraction time;
    Face face;
    Point motion;
  };

  /// Calls visit(shift at the start of the period, shift at its end) with each set of colliders that move alike
  /// selected.
  template <class Visit>
  void for_each_motion(Point from, Point way, Period period, Visit&& visit) {
    Box box = space_.swept(from, way);
    box = {box.min - Point{1, 1}, box.max + Point{1, 1}};
    bool visited_still = false;
    space_.near.world().for_each_near(box, selection_.mask, [&](const Collider& collider) {
      if (!selection_.admits(collider)) return;
      const Point motion = motion_of(collider, selection_.pivot);
      if (motion == Point{} ? std::exchange(visited_still, true) : rigid_only_ && deformed(collider)) return;
      Selection alike = selection_;
      alike.motion = motion;
      const Selected selected(space_, alike);
      visit(part_of(motion, period.begin), part_of(motion, period.end));
    });
  }

  std::optional<Push> first_push(Point from, Point way, Period period) {
    std::optional<Push> first;
    for_each_motion(from, way, period, [&](Point begin, Point end) {
      const std::optional<Blow> blow = space_.sweep(from - begin, way - (end - begin));
      if (!blow || (first && !earlier(*blow, *first))) return;
      first = Push{blow->time, blow->face, end - begin};
      first->face.from = first->face.from + end;
      first->face.to = first->face.to + end;
    });
    return first;
  }

  static bool earlier(const Blow& blow, const Push& push) {
    const int order = compare(blow.time, push.time);
    return order != 0 ? order < 0 : blow.face.collider->id < push.face.collider->id;
  }

  /// Whether a gap closes on a point just as the frame ends. No sweep sees that, as it is outside each solid alone.
  bool shut_in(Point position, Period period) {
    return period.end == frame_parts && openings_now(space_, position) == 0;
  }

  /// Looks for one straight move that keeps clear of everything for a period.
  bool go_straight(Period period) {
    const Point from = trail_.position();
    const Point carried = part_of(carried_, period.end) - part_of(carried_, period.begin);
    Point to = space_.in_limits(std::int64_t{from.x} + carried.x, std::int64_t{from.y} + carried.y);
    bool floored = false;  // Ground has refused a push down, so an overhang can only push across.
    for (int pushes = 0; pushes < max_pushes; ++pushes) {
      const std::optional<Push> push = first_push(from, to - from, period);
      if (!push) {
        if (shut_in(to, period)) return false;
        take(to, period);
        return true;
      }
      const std::optional<Point> aside =
          floored ? shoved(space_, push->face, to, push->motion - carried) : std::nullopt;
      to = aside ? *aside : pushed(space_, push->face, to);
      floored = floored || space_.stance.walkable(push->face.normal());
    }
    return false;
  }

  void take(Point to, Period period) {
    const Point from = trail_.position();
    for_each_motion(from, to - from, period, [&](Point begin, Point end) {
      hazard_ = hazard_ || space_.grazes_hazard(from - begin, to - from - (end - begin));
    });
    trail_.go(to);
    if (space_.hull().is_point() && period.end < frame_parts) lean_away(period.end);
  }

  /// A point that has been pushed from one surface to another keeps to the free side of the new one.
  void lean_away(std::int32_t moment) {
    int touched = 0;
    Point lean;
    for_each_motion(trail_.position(), {}, {moment, moment}, [&](Point moved, Point) {
      const Point side = space_.free_side(trail_.position() - moved);
      if (side == Point{}) return;
      ++touched;
      lean = side;
    });
    if (touched == 1) space_.lean = lean;
  }

  /// Moves up or down while the colliders stand still at a moment, as far as there is room.
  void shift(Point axis, std::int64_t distance, std::int32_t moment) {
    const Period still{moment, moment};
    const Point from = trail_.position();
    for_each_motion(from, scaled(axis, distance), still, [&](Point moved, Point) {
      distance = dot(space_.travel(from - moved, scaled(axis, distance)).position - (from - moved), axis);
    });
    const Point to = from + scaled(axis, distance);
    if (space_.within_limits(to) && !shut_in(to, still)) take(to, still);
  }

  /// A hull that is pushed along the ground gets over what it could step over.
  bool go_over_step(Period period) {
    const Trail::Mark start = trail_.mark();
    const Point up = space_.stance.up;
    shift(up, std::max(space_.stance.climb, roughness), period.begin);
    const std::int64_t raised = dot(trail_.position() - start.position, up);
    if (raised > 0 && go_straight(period)) {
      shift(-up, raised, period.end);
      return true;
    }
    trail_.rewind(start);
    return false;
  }

  bool cover(Period period) {
    if (go_straight(period)) return true;
    const std::int32_t middle = (period.begin + period.end) / 2;
    if (middle == period.begin) return standing_ && go_over_step(period);
    return cover({period.begin, middle}) && cover({middle, period.end});
  }

  Space& space_;
  Trail& trail_;
  Selection selection_;
  Point carried_;
  bool standing_;
  bool rigid_only_ = false;
  bool hazard_ = false;
};

Ride try_ride(Space& space, Trail& trail, const std::optional<Face>& ground, Point nudge) {
  space.lean = space.free_side(trail.position());
  if (space.lean == Point{} && ground) space.lean = ground->normal();
  const Ride ridden = Rider(space, trail, ground, nudge).run();
  space.lean = {};
  return ridden;
}

}  // namespace

bool deformed(const Collider& collider) { return collider.reshaped || collider.turn != collider.previous_turn; }

Ride ride(Space& space, Trail& trail, const std::optional<Face>& ground) {
  const Trail::Mark start = trail.mark();
  const Ride plain = try_ride(space, trail, ground, {});
  if (plain.crushed || !pinched(space, trail.position())) return plain;
  // From a pinch there is no telling which side it came from, so it aims a unit aside and the sweeps decide.
  for (const Point nudge : {space.stance.right, -space.stance.right}) {
    trail.rewind(start);
    const Ride nudged = try_ride(space, trail, ground, nudge);
    if (!nudged.crushed && !pinched(space, trail.position())) return nudged;
  }
  trail.rewind(start);
  return try_ride(space, trail, ground, {});
}

bool keep_side(Space& space, Trail& trail, Point start, const Collider* ground) {
  const Selection all = space.near.selection();
  const Point middle = start + contact_point(space.hull(), {});
  bool kept = true;
  space.near.world().for_each_near(
      space.swept(start, trail.position() - start), all.mask, [&](const Collider& collider) {
        if (!kept || &collider == ground || !all.admits(collider) ||
            collider.turn.angle == collider.previous_turn.angle)
          return;
        Selection alone = all;
        Selection others = all;
        others.except = alone.only = &collider;
        const Point to = trail.position();
        Point push;
        {
          const Selected selected(space, alone);
          const Point motion = motion_of(collider, middle);
          std::optional<Point> stuck =
              space.in_limits(std::int64_t{start.x} + motion.x, std::int64_t{start.y} + motion.y);
          if (!space.fits(*stuck)) stuck = nearest_room(space, *stuck, Point{roughness, roughness});
          const std::optional<Blow> blow = stuck ? space.sweep(*stuck, to - *stuck) : std::nullopt;
          if (!blow) return;
          push = pushed(space, blow->face, to) - to;
        }
        const Selected selected(space, others);
        if (const std::optional<Face> face = trail.travel(space, push)) {
          // The push goes on over sloping ground, which lifts the hull.
          const Point rest = pushed(space, *face, to + push) - trail.position();
          kept = collider.options.kind != ColliderKind::solid || (dot(rest, push) > 0 && !trail.travel(space, rest));
        }
      });
  return kept;
}

bool reseat(Space& space, Trail& trail, const Collider& ground, std::int32_t reach) {
  const Point from = trail.position();
  const Point up = space.stance.up;
  Selection others = space.near.selection();
  Selection alone = others;
  alone.only = &ground;
  // Only ground that has itself passed over the feet may be crossed to get back on it.
  if (deformed(ground)) others.except = &ground;

  // The search widens, so that it finds the nearest surface and not another storey of the same collider.
  Stop seat;
  for (std::int64_t range = 0; !seat.face && range < reach;) {
    range = std::min<std::int64_t>(2 * range + roughness, reach);
    const Selected selected(space, alone);
    seat = space.travel(from + scaled(up, range), scaled(-up, 2 * range + 1));
  }
  if (!seat.face || !space.within_limits(seat.position)) return false;
  {
    const Selected selected(space, others);
    seat = space.travel(from, seat.position - from);
  }
  if ((seat.face && seat.face->collider == &ground) || !space.fits(seat.position)) return false;
  trail.go(seat.position);
  return true;
}

}  // namespace karst::detail
