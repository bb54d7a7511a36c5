#include "mover/carry/keep_up.hpp"

#include "mover/carry/fellows.hpp"
#include "mover/carry/turning.hpp"
#include "mover/contacts.hpp"
#include "mover/ground/support.hpp"
#include "mover/modes/controls.hpp"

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

/// Follows the colliders from where they were to where they are, and passes the fellows. Says whether the hull ends up
/// with room.
bool follow_colliders(Tick& tick, Fellows& fellows) {
  Space& space = tick.space;
  NearSelection before = space.near.selection();
  before.when = When::before;
  const Point caught_up = fellows.catch_up(before);
  if (newly_placed(tick, before)) return true;

  std::optional<Face> ground;
  std::optional<Point> start;
  Ride ridden;
  {
    const Selected selected(space, before);
    if (make_room(tick)) {
      ground = carrier(tick);
      start = tick.trail.position();
    }
    fellows.pass_all_but(ground ? ground->collider : nullptr);
    if (start) ridden = ride(space, tick.trail, ground);
  }
  if (ridden.crushed) return false;
  if (start) {
    const Ride turned = follow_turns(space, tick.trail, *start, ground ? ground->collider : nullptr);
    if (turned.crushed) return false;
    tick.events.hazard = ridden.hazard || turned.hazard;
    tick.carried = ridden.carried + caught_up;
    tick.shove = shove_of(tick.trail.position() - *start, ridden.carried);
    if (ground) tick.shove = scaled(space.stance.right, dot(tick.shove, space.stance.right));
  }
  return ground && deformed(*ground->collider) ? settle_on(tick, *ground->collider) : make_room(tick);
}

/// One try at `keep_up`. If it fails, the hull is back where it was.
bool keep_up_among_fellows(Tick& tick, bool is_world_moving, bool is_last_resort) {
  const Trail::Mark start = tick.trail.mark();
  const std::size_t passed = tick.space.near.passed_count();
  Fellows fellows(tick, is_last_resort);
  if (!is_world_moving) fellows.pass_all_but(nullptr);
  if ((is_world_moving ? follow_colliders(tick, fellows) : make_room(tick)) && fellows.step_out()) return true;
  tick.trail.rewind(start);
  tick.is_in_fellow_above = tick.is_in_fellow_below = false;
  tick.space.near.stop_passing(passed);
  return false;
}

/// A game places a character on a terrain's real outline, which may bulge over the straight one. This takes the hull
/// down to a slope that is so near, and says whether there is one. It asks nothing about cuts, which must not matter.
bool sink_to_slope(Tick& tick) {
  const Stance& stance = tick.space.stance;
  const std::int64_t depth = roughness + std::min<std::int64_t>(stance.slope_rise(roughness), foothold_width / 8);
  const auto [seat, face] = tick.space.travel(tick.trail.position(), scaled(-stance.up, depth));
  if (!face || !face->collider->terrain || face->at_corner || dot(face->normal(), stance.right) == 0) return false;
  tick.trail.go(seat);
  return true;
}

/// An edit nearby may have bent the edge under a resting foot, so that is looked for before the hull falls.
bool find_ground_just_below(Tick& tick) {
  const Collider* ground = tick.space.near.world().find(tick.character.ground);
  if (ground && ground->terrain && reseat(tick.space, tick.trail, *ground, roughness)) return true;
  const bool may_be_placed = tick.character.grounded() || tick.state.velocity == Velocity{};
  return may_be_placed && sink_to_slope(tick);
}

/// The footing here or just below, unless the character is in free flight and only passes it by.
Footing footing_if_held(Tick& tick, bool is_flying) {
  Footing footing = find_footing(tick.space, tick.trail);
  if (!footing.face) {
    if (find_ground_just_below(tick)) footing = find_footing(tick.space, tick.trail);
  } else if (is_flying && passes_by(tick, *footing.face)) {
    footing = {};
  }
  return footing;
}

}  // namespace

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

bool has_motion_to_follow(const Tick& tick) { return tick.space.near.saw_motion() || missed_motion(tick) != Point{}; }

bool keep_up(Tick& tick) {
  const bool is_world_moving = has_motion_to_follow(tick);
  if (!is_world_moving && tick.space.fits(tick.trail.position())) return true;
  return keep_up_among_fellows(tick, is_world_moving, false) || keep_up_among_fellows(tick, is_world_moving, true);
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
  if (tick.options.top_down || lifts_off(tick)) return {};
  // Whether a rising character lands is known only after its own move, unless a lift has left it none to make.
  const std::int64_t rise = component(tick.state.velocity, tick.upright.up);
  const std::int64_t lift = dot(tick.shove, tick.upright.up) * Speed::per_unit;
  const bool is_caught = lift > 0 && lift >= rise - tick.options.gravity.fine;
  if (!grounded && rise > 0 && !is_caught) return {};
  return footing_if_held(tick, !grounded && !is_caught);
}

}  // namespace karst::detail
