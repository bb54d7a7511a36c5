#include "mover/carry/keep_up.hpp"

#include "mover/carry/turning.hpp"
#include "mover/contacts.hpp"
#include "mover/ground/support.hpp"

namespace karst::detail {
namespace {

Point push_out_reach(const Character& character) {
  const Point size = character.hull.bounds().max - character.hull.bounds().min;
  const std::int32_t least = std::max(character.options.push_out.units(), roughness);
  return Point{std::max(size.x, least), std::max(size.y, least)};
}

/// The nearest room, unless that is diagonally out of a walkable slope. Then the hull goes straight up instead, so that
/// it stands where it was placed and does not creep down ground that is filled under it.
std::optional<Point> room_to_stand(Space& space, Point position, Point reach) {
  const std::optional<Point> room = nearest_room(space, position, reach);
  const Point up = space.stance.up;
  if (!room || dot(*room - position, up) <= 0 || cross(*room - position, up) == 0) return room;
  const std::optional<Face> slope = space.travel(*room, scaled(-up, roughness)).face;
  if (!slope || !space.stance.walkable(*slope)) return room;
  const std::int64_t most = std::min(slope->lift(position, up) + roughness, std::abs(dot(reach, up)));
  const std::optional<Point> way = room_along(space, position, up, most);
  return way ? position + *way : room;
}

/// Gets out of any solid that the hull overlaps. Says whether it could.
bool make_room(Tick& tick) {
  if (tick.space.fits(tick.trail.position())) return true;
  const std::optional<Point> room = room_to_stand(tick.space, tick.trail.position(), push_out_reach(tick.character));
  if (!room) return false;
  tick.trail.go(*room);
  // A diagonal push off a slope may overshoot it by a unit or two.
  const Stop below = tick.space.travel(*room, scaled(-tick.space.stance.up, roughness));
  if (below.face) tick.trail.go(below.position);
  return true;
}

/// Whether the game has just put the character where a collider was before it moved. It has no past to follow then.
bool newly_placed(Tick& tick, const NearSelection& before) {
  if (tick.character.grounded() || !tick.space.fits(tick.trail.position())) return false;
  const Selected selected(tick.space, before);
  return !tick.space.fits(tick.trail.position());
}

/// The part of a move that the ground's carrying does not account for. Being held back by a still wall is no push.
Point shove_of(Point moved, Point carried) {
  const auto beyond = [](std::int32_t all, std::int32_t by_ground) {
    return std::clamp(all - by_ground, std::min(all, 0), std::max(all, 0));
  };
  return Point{beyond(moved.x, carried.x), beyond(moved.y, carried.y)};
}

/// The ground that carries the character through this frame, among the colliders as they were.
std::optional<Face> carrier(Tick& tick) {
  const Footing footing = regain_footing(tick);
  if (!footing.face || !(footing.stands || tick.character.grounded())) return {};
  const Face ground = support_of(tick.space, tick.trail.position(), *footing.face);
  return spins(*ground.collider) ? std::nullopt : std::optional(ground);
}

/// Puts the feet back on ground that has turned or changed its outline. Says whether the hull has room.
bool settle_on(Tick& tick, const Collider& ground) {
  const Stance& stance = tick.space.stance;
  const auto height = static_cast<std::int32_t>(std::abs(dot(push_out_reach(tick.character), stance.up)));
  const auto seat = [&] { return reseat(tick.space, tick.trail, ground, std::max(height, stance.climb)); };
  if (seat()) return true;
  if (!make_room(tick)) return false;
  seat();
  return true;
}

/// Follows the colliders from where they were to where they are. Says whether the hull ends up with room.
bool follow_colliders(Tick& tick) {
  Space& space = tick.space;
  NearSelection before = space.near.selection();
  before.when = When::before;
  if (newly_placed(tick, before)) return true;

  std::optional<Face> ground;
  std::optional<Point> start;
  Ride ridden;
  if (const Selected selected(space, before); make_room(tick)) {
    ground = carrier(tick);
    start = tick.trail.position();
    ridden = ride(space, tick.trail, ground);
  }
  if (ridden.crushed) return false;
  if (start) {
    const Ride turned = follow_turns(space, tick.trail, *start, ground ? ground->collider : nullptr);
    if (turned.crushed) return false;
    tick.events.hazard = ridden.hazard || turned.hazard;
    tick.carried = ridden.carried;
    tick.shove = shove_of(tick.trail.position() - *start, ridden.carried);
    if (ground) tick.shove = scaled(space.stance.right, dot(tick.shove, space.stance.right));
  }
  return ground && deformed(*ground->collider) ? settle_on(tick, *ground->collider) : make_room(tick);
}

/// Whether a collider is a fellow character that stands on the hull's head. Nothing says that a collider is a
/// character's, so it goes by being of just the same size as the hull's own.
bool rides_on_head(const Tick& tick, const Collider& own, const Collider& other) {
  if (other.terrain || other.options.kind != ColliderKind::solid || other.options.layers != own.options.layers)
    return false;
  const Box mine = own.bounds(When::before);
  const Box theirs = other.bounds(When::before);
  if (theirs.empty()) return false;  // It has only just been added.
  const Point size = mine.max - mine.min;
  const Point up = tick.upright.up;
  return theirs.max - theirs.min == size && other.shape.points().size() == own.shape.points().size() &&
         theirs.meets(grown(mine, 1)) && 2 * dot(theirs.min - mine.min, up) > std::abs(dot(size, up));
}

/// Lets the hull pass through the characters that stand on it. They are carried along in their own steps, so until then
/// they are no ceiling for a lift to crush it against.
void pass_riders(Tick& tick) {
  Surroundings& near = tick.space.near;
  const Collider* own = near.world().find(tick.options.ignore);
  if (!own || own->terrain || own->bounds(When::before).empty()) return;
  near.world().for_each_near(grown(own->bounds(When::before), 1), tick.options.mask, [&](const Collider& other) {
    if (rides_on_head(tick, *own, other)) near.pass(other.id);
  });
}

/// Whether the game has given a standing character an upward speed. A runner keeps to its surface all the same.
bool lifts_off(const Tick& tick) {
  const std::int64_t rise = component(tick.state.velocity, tick.upright.up);
  return !tick.options.follow_surface && rise > 0 && rise != tick.state.memory.ground_rise.fine;
}

}  // namespace

bool keep_up(Tick& tick) {
  Surroundings& near = tick.space.near;
  if (!near.saw_motion() && tick.space.fits(tick.trail.position())) return true;
  const std::size_t passed = near.passed_count();
  pass_riders(tick);
  if (!(near.saw_motion() ? follow_colliders(tick) : make_room(tick))) return false;
  if (near.passed_count() == passed) return true;
  // The riders are solid again, unless it has been lifted into them.
  near.stop_passing(passed);
  if (!tick.space.fits(tick.trail.position())) pass_riders(tick);
  return true;
}

bool passes_by(const Tick& tick, const Face& ground) {
  const Velocity velocity = tick.state.velocity;
  // On its way down it takes any ground that it touches, except that a runner may be flying off a crest.
  if (component(velocity, tick.upright.up) <= 0) return tick.options.follow_surface && side_of(ground, velocity) > 0;
  // On its way up it lands only on what it closes on: a slope that it runs into, or a lift that has caught up with it.
  return side_of(ground, minus(velocity, velocity_of(tick, ground))) >= 0;
}

Footing regain_footing(Tick& tick) {
  const bool grounded = tick.character.grounded();
  if (tick.options.top_down || (grounded && lifts_off(tick))) return {};
  // Whether a rising character lands is known only after its own move.
  if (!grounded && component(tick.state.velocity, tick.upright.up) > 0) return {};
  const Footing footing = find_footing(tick.space, tick.trail);
  if (footing.face) return !grounded && passes_by(tick, *footing.face) ? Footing{} : footing;

  // An edit nearby may have bent the edge under a resting foot, so that is looked for before the hull falls.
  const Collider* ground = tick.space.near.world().find(tick.character.ground);
  if (!ground || !ground->terrain || !reseat(tick.space, tick.trail, *ground, roughness)) return {};
  return find_footing(tick.space, tick.trail);
}

}  // namespace karst::detail
