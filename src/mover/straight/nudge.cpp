#include "mover/straight/nudge.hpp"

#include <cassert>

#include "mover/space/box_strike.hpp"
#include "mover/space/glance.hpp"
#include "mover/speeds.hpp"
#include "mover/validate.hpp"

namespace karst::detail {
namespace {

/// A move by this along an axis gets clear of the pieces of any edge that the hull runs along.
constexpr std::int32_t clearance = 2 * most_bend;

/// Whether the real outline may differ from the straight one within a box.
bool has_bend(Surroundings& near, const Box& box) {
  const Box around = grown(box, most_bend + 1);
  const auto passes = [&](const NearEdge& edge) { return edge.is_bent && parts(edge, around); };
  return near.sieve(around).any(around, around, passes);
}

/// Takes a hull that the real outline cuts to the nearest room around a place, if that leads through no wall.
bool get_out(Space& space, Trail& trail, Point place) {
  const std::optional<Point> room =
      space.fits(place) ? place : nearest_room(space, place, Point{most_nudge, most_nudge});
  if (!room || !space.only_leaves(trail.position(), *room - trail.position())) return false;
  trail.go(*room);
  return true;
}

/// Goes as near to a place as the real outline allows.
void head_for(Space& space, Trail& trail, Point goal) {
  const Trail::Mark start = trail.mark();
  const Point way = goal - start.position;
  const std::optional<Blow> blow = space.cast(start.position, way);
  if (!blow) return trail.go(goal);

  // It hops over the bulge. Ground is left straight up, so that the nudge does not change how far a run has gone.
  const Point normal = blow->face.normal();
  const Point away = space.stance.walkable(normal) ? space.stance.up : nearest_axis(normal);
  const Point across = scaled(nearest_axis(outward(way)), dot(nearest_axis(outward(way)), normal) < 0 ? -1 : 1);
  for (const Point aside : {away, across, -across}) {
    trail.travel(space, scaled(aside, clearance));
    trail.travel(space, way);
    trail.travel(space, goal - trail.position());
    if (are_near(trail.position(), goal, clearance)) return;
    trail.rewind(start);
  }
  // There is no room to hop, as in a narrow wedge.
  move_and_slide(space, trail, way, [](const Face&) { return true; });
}

/// Closes the gap that a sagging edge leaves to one side. Says whether there is anything there.
bool press(Space& space, Trail& trail, Point side) {
  const Stop stop = space.travel(trail.position(), scaled(side, 2 * clearance));
  if (stop.face) trail.go(stop.position);
  return stop.face.has_value();
}

/// Takes the hull past the corners of a way.
bool follow_corners(Tick& tick, std::span<const Point> corners) {
  for (const Point& corner : corners) {
    if (&corner != &corners.back() && are_near(tick.trail.position(), corner, clearance)) continue;
    head_for(tick.space, tick.trail, corner);
    if (!are_near(tick.trail.position(), corner, most_nudge)) return false;
  }
  return true;
}

/// Takes the hull against the wall and the ground that the character has ended at. Says whether it found such a wall.
bool press_on_contacts(Tick& tick) {
  const Point right = tick.upright.right;
  const bool has_wall = tick.events.hit_wall && tick.state.memory.cling == Point{} &&
                        press(tick.space, tick.trail, scaled(right, sign(component(tick.attempt, right))));
  if (tick.state.ground) press(tick.space, tick.trail, -tick.space.stance.up);
  return has_wall;
}

/// Whether the hull may stay where it is while the character moves by a way. It may not if only one of the two outlines
/// is in the way, as in a passage that is just as wide as the hull.
bool may_stand_still(const Tick& tick, Point way, bool has_wall) {
  if (!tick.state.ground) return way == Point{};
  if (!tick.events.hit_wall) return dot(way, tick.upright.right) == 0;
  return tick.options.follow_surface || has_wall;
}

}  // namespace

bool retrace(Tick& tick, const StraightWay& way, Array<Point>& spare) {
  Space& space = tick.space;
  Trail& trail = tick.trail;
  const bool was_nudged = way.start != way.real.position;
  if (trail.out_of_memory() || !(was_nudged || space.near.saw_bend())) return true;
  const Point end = trail.position();
  Box corners;
  for (const Point corner : trail.corners_since(way.real)) corners.include(corner);
  const Box passed = space.swept(corners.min, corners.max - corners.min);
  if (!was_nudged && !has_bend(space.near, passed)) return true;

  // A character that stays where it is keeps its nudge, and so never jitters.
  tick.out_of_memory |= !spare.assign(end == way.start ? std::span<const Point>() : trail.corners_since(way.free));
  trail.rewind(way.real);
  const Selected selected(space, space.near.selection().real());
  space.near.edges(passed);
  const bool sets_out = space.fits(trail.position()) ? are_near(trail.position(), way.free.position, most_nudge)
                                                     : get_out(space, trail, way.free.position);
  if (!sets_out || !follow_corners(tick, spare)) return false;
  const bool has_wall = press_on_contacts(tick);
  if (!are_near(trail.position(), end, most_nudge) || !space.within_limits(trail.position())) return false;
  if (trail.position() == way.real.position && !may_stand_still(tick, end - way.free.position, has_wall)) return false;
  assert(space.fits(trail.position()) || space.near.out_of_memory());

  const Point nudge = trail.position() - end;
  if (nudge == Point{}) return true;
  tick.state.memory.nudge = nudge;
  tick.state.memory.nudged_to = trail.position();
  const Box hull = space.swept(end, {});
  for (CharacterContact& contact : tick.contacts)
    if (hull.contains(contact.point)) contact.point += nudge;
  return true;
}

}  // namespace karst::detail
