#include "mover/carry/ride.hpp"

#include "mover/carry/push.hpp"
#include "mover/carry/turning.hpp"
#include "mover/space/junction.hpp"
#include "mover/space/touch.hpp"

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

Point part_of(Point motion, std::int32_t parts) { return portion(motion, {parts, frame_parts}); }

/// The free sectors around a point, among the colliders as they are now. Any other hull counts as having one.
int openings_now(Space& space, Point position) {
  if (!space.hull().is_point()) return 1;
  NearSelection now = space.near.selection();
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
      : space_(space), trail_(trail), selection_(space.near.selection()), ground_(ground ? ground->collider : nullptr) {
    selection_.when = When::before;
    selection_.pivot = trail.position() + (ground ? touching_part(space.hull(), *ground).middle() : space.middle());
    if (ground) carried_ = motion_of(*ground->collider, selection_.pivot);
    carried_ = carried_ + nudge;
  }

  Ride run() {
    const std::size_t passed = space_.near.passed_count();
    pass_those_that_turn_far();
    const bool has_room = cover_frame();
    space_.near.stop_passing(passed);
    return {!has_room, has_room && hazard_, carried_};
  }

 private:
  bool cover_frame() {
    const Trail::Mark start = trail_.mark();
    const Point lean = space_.lean;
    if (cover({})) return true;
    // Only solids crush: the hull slips through a one-way solid, and is pushed out of a deformed one later.
    trail_.rewind(start);
    space_.lean = lean;
    hazard_ = false;
    selection_.drop = true;
    rigid_only_ = true;
    return cover({});
  }

  /// Leaves out of this ride the colliders that turn so far that their straight motion says little about their way.
  void pass_those_that_turn_far() {
    const Box box = space_.swept(trail_.position(), carried_);
    space_.near.for_each_collider(box, [&](const Collider& collider) {
      if (&collider == ground_ || !collider.moved() || !selection_.admits(collider)) return;
      if (turn_stages(collider) > 1) space_.near.pass(collider.id);
    });
  }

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
    space_.near.for_each_collider(box, [&](const Collider& collider) {
      if (!selection_.admits(collider)) return;
      const Point motion = motion_of(collider, selection_.pivot);
      if (motion == Point{} ? std::exchange(visited_still, true) : rigid_only_ && deformed(collider)) return;
      NearSelection alike = selection_;
      alike.motion = &motion;
      const Selected selected(space_, alike);
      visit(part_of(motion, period.begin), part_of(motion, period.end));
    });
  }

  std::optional<Push> first_push(Point from, Point way, Period period) {
    std::optional<Push> first;
    for_each_motion(from, way, period, [&](Point begin, Point end) {
      const std::optional<Blow> blow = space_.cast(from - begin, way - (end - begin));
      if (!blow) return;
      Push push{blow->time, blow->face, end - begin};
      push.face.from += end;
      push.face.to += end;
      if (!first || earlier(push, *first, from)) first = push;
    });
    return first;
  }

  [[nodiscard]] bool earlier(const Push& a, const Push& b, Point from) const {
    if (const int order = compare(a.time, b.time); order != 0) return order < 0;
    if (space_.stance.precedes(a.face, b.face, from, space_.bias)) return true;
    return !space_.stance.precedes(b.face, a.face, from, space_.bias) && a.motion < b.motion;
  }

  /// Whether a gap closes on a point just as the frame ends. No cast sees that, as it is outside each solid alone.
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
      floored = floored || space_.stance.walkable(push->face);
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

  /// Gets through a period in one straight move, or else in its two halves.
  bool cover(Period period) {
    if (go_straight(period)) return true;
    const std::int32_t middle = (period.begin + period.end) / 2;
    if (middle == period.begin) return ground_ && go_over_step(period);
    return cover({period.begin, middle}) && cover({middle, period.end});
  }

  Space& space_;
  Trail& trail_;
  NearSelection selection_;
  const Collider* ground_;
  Point carried_;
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
  // From a pinch there is no telling which side it came from, so it aims a unit aside and the casts decide.
  for (const Point nudge : {space.stance.right, -space.stance.right}) {
    trail.rewind(start);
    const Ride nudged = try_ride(space, trail, ground, nudge);
    if (!nudged.crushed && !pinched(space, trail.position())) return nudged;
  }
  trail.rewind(start);
  return try_ride(space, trail, ground, {});
}

bool reseat(Space& space, Trail& trail, const Collider& ground, std::int32_t reach) {
  const Point from = trail.position();
  const Point up = space.stance.up;
  NearSelection others = space.near.selection();
  NearSelection alone = others;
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
