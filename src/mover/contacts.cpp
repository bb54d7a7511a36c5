#include "mover/contacts.hpp"

#include "mover/carry/own_collider.hpp"
#include "mover/ground/support.hpp"
#include "mover/space/touch.hpp"

namespace karst::detail {
namespace {

/// What rounding can leave of a velocity's part into a face that it runs along.
constexpr Speed leaning_speed = units(16);

/// How fast a velocity closes on a face.
Speed closing_speed(const Tick& tick, const Face& face, Velocity velocity) {
  const Point normal = face.normal();
  const Velocity relative = minus(velocity, velocity_of(tick, face));
  if (side_of(face, relative) >= 0) return {};
  const bool on_axis = normal.x == 0 || normal.y == 0;
  const std::int64_t away = on_axis ? component(relative, nearest_axis(normal)) : projected(relative, unit(normal));
  return Speed(std::clamp<std::int64_t>(-away, 0, max_speed.fine));
}

struct Sides {
  bool left = false;
  bool right = false;
};

/// Most ticks have no steep edge at a side of the hull, and need no cast to know that it touches no wall there.
Sides sides_with_steep_edges(Tick& tick) {
  const Stance& stance = tick.upright;
  const Box box = grown(tick.space.swept(tick.trail.position(), {}), 2);
  const std::int64_t known = tick.wall ? dot(tick.wall->normal(), stance.right) : 0;
  Sides sides{known > 0, known < 0};
  tick.space.near.sieve(box).for_each(box, box, [&](const NearEdge& edge) {
    const Point normal = outward(edge.to - edge.from);
    bool& side = dot(normal, stance.right) > 0 ? sides.left : sides.right;
    side = side || !stance.walkable(normal);
  });
  return sides;
}

/// What has stopped a walk to one side. On a slope that ends a few units short, and a rounded hull may be stopped by a
/// corner over it.
std::optional<Face> obstacle_beside(Tick& tick, Point side) {
  const Stance& stance = tick.upright;
  const Stop raised = tick.space.travel(tick.trail.position(), scaled(stance.up, 2 * roughness));
  if (raised.face && dot(raised.face->normal(), side) <= 0) return raised.face;
  const std::optional<Face> face = tick.space.travel(raised.position, scaled(side, 4 * roughness)).face;
  return face && !stance.walkable(*face) ? face : std::nullopt;
}

/// How near a wall must be to count as touched. A slide along one that leans is rounded, and drifts a little off it.
std::int32_t reach_to_wall(const Tick& tick, Point side) {
  const int towards = sign(dot(side, tick.upright.right));
  if (tick.events.wall_sliding && towards == sign(tick.input.run)) return foothold_width;
  return towards != 0 && towards == -tick.state.memory.slide_side ? roughness : 1;
}

/// Notes that the character pushes a solid on one side, if it is trying to go that way.
void press_on(Tick& tick, const Collider& solid, Point side) {
  const std::int64_t speed = std::min(component(tick.attempt, side), tick.options.push_speed.fine);
  if (speed <= 0 || solid.terrain || !(tick.state.ground || tick.options.top_down)) return;
  tick.state.pushing = solid.id;
  tick.state.push = {};
  set_component(tick.state.push, side, speed);
}

/// The first fellow that the hull would run into, if it walked a foot's width to one side as though there were none.
const Collider* fellow_in_way(Tick& tick, Point side) {
  Space& space = tick.space;
  Trail& trail = tick.trail;
  const Trail::Mark start = trail.mark();
  const std::int64_t distance = std::min<std::int64_t>(foot_width(space), max_hull_reach.units());
  const std::size_t passed = space.near.passed_count();
  const Box reach = grown(space.swept(start.position, {}), static_cast<std::int32_t>(distance));
  space.near.for_each_collider(reach, [&](const Collider& other) {
    if (&other == tick.state.ground->collider || other.id == tick.options.ignore) return;
    if (is_fellow(space.near.world(), other)) space.near.pass(other.id);
  });
  if (space.near.passed_count() == passed) return nullptr;
  walk(space, trail, {*tick.state.ground, tick.state.memory.on_step}, side, distance);
  space.near.stop_passing(passed);

  // A point on the floor would only touch the underside of a crate.
  const Point raised = space.hull().is_point() ? tick.upright.up : Point{};
  const std::span<const Point> corners = trail.out_of_memory() ? std::span<const Point>() : trail.corners_since(start);
  std::optional<Blow> blow;
  for (std::size_t i = 1; i < corners.size() && !blow; ++i)
    blow = space.cast(corners[i - 1] + raised, corners[i] - corners[i - 1]);
  trail.rewind(start);
  return blow && is_fellow(space.near.world(), *blow->face.collider) ? blow->face.collider : nullptr;
}

/// A crate on a step keeps the hull from climbing that, and so from touching it. It is pushed all the same.
void press_on_crate_on_step(Tick& tick) {
  if (tick.options.push_speed == Speed{} || !tick.state.ground) return;
  const WorldState& world = tick.space.near.world();
  const Point side = scaled(tick.upright.right, sign(component(tick.attempt, tick.upright.right)));
  const Collider* touched = world.find(tick.state.pushing);
  if (side == Point{} || (touched && is_fellow(world, *touched))) return;
  if (const Collider* crate = fellow_in_way(tick, side)) press_on(tick, *crate, side);
}

}  // namespace

Velocity velocity_of(const Tick& tick, const Face& face) {
  if (!tick.space.near.saw_motion() || !face.collider->moved()) return {};
  return per_tick(motion_of(*face.collider, touching_point(tick.space.hull(), tick.trail.position(), face)));
}

void note_contact(Tick& tick, const Face& face) {
  const Point point = touching_point(tick.space.hull(), tick.trail.position(), face);
  const MaterialId material = material_touched(tick.space, tick.trail.position(), face);
  const CharacterContact contact{face.collider->id, material, point, face.normal()};
  for (const CharacterContact& known : tick.contacts)
    if (known == contact) return;
  tick.out_of_memory |= !tick.contacts.push_back(contact);
}

bool note_hit(Tick& tick, const Face& face) {
  note_contact(tick, face);
  // What leans on a face or slides along it ended the last tick with no speed into it, or was pushing it.
  const Character& before = tick.character;
  const bool leans = face.collider->id == before.pushing || closing_speed(tick, face, before.velocity) <= leaning_speed;
  if (leans && !tick.events.jumped) return false;
  tick.events.impact_speed = std::max(tick.events.impact_speed, closing_speed(tick, face, tick.attempt));
  return true;
}

void note_landing(Tick& tick, const Face& face) {
  tick.events.landed = true;
  tick.events.landing_speed = std::max(tick.events.landing_speed, closing_speed(tick, face, tick.attempt));
}

std::optional<Face> wall_beside(Tick& tick, Point side, std::int32_t reach) {
  const Stance& stance = tick.upright;
  const Point from = tick.trail.position();
  const Point way = scaled(side, reach);
  std::optional<Blow> blow = tick.space.cast(from, way);
  if (!blow) return {};
  if (tick.options.top_down) return blow->face;
  // Ground that rises to the foot of a wall takes the blow, so the wall is looked for from just above that.
  if (stance.walkable(blow->face)) {
    const std::int64_t lift = std::min<std::int64_t>(blow->face.lift(from + way, stance.up), foothold_width);
    blow = tick.space.cast(tick.space.travel(from, scaled(stance.up, lift)).position, way);
  }
  if (!blow || stance.walkable(blow->face) || stance.walkable(-blow->face.normal())) return {};
  return blow->face;
}

void feel_walls(Tick& tick) {
  if (tick.state.memory.cling != Point{}) return;
  const Point right = tick.upright.right;
  const auto touches = [&](Point side) {
    // What has just stopped its walk need not be looked for again.
    const bool is_known = tick.wall && dot(tick.wall->normal(), side) < 0;
    const std::optional<Face> wall = is_known ? tick.wall : wall_beside(tick, side, reach_to_wall(tick, side));
    if (!wall) return false;
    if (!is_known) note_contact(tick, *wall);
    press_on(tick, *wall->collider, side);
    return true;
  };
  const auto was_stopped = [&](Point side) {
    if (!tick.events.hit_wall || !tick.state.ground || component(tick.attempt, side) <= 0) return false;
    const std::optional<Face> face = obstacle_beside(tick, side);
    if (!face) return false;
    note_contact(tick, *face);
    press_on(tick, *face->collider, side);
    return !tick.upright.walkable(-face->normal());
  };
  const bool slides = tick.events.wall_sliding || tick.state.memory.slide_side != 0;
  const Sides sides = tick.options.top_down || slides ? Sides{true, true} : sides_with_steep_edges(tick);
  tick.state.wall_left = (sides.left && touches(-right)) || was_stopped(-right);
  tick.state.wall_right = (sides.right && touches(right)) || was_stopped(right);
  if (tick.events.hit_wall) press_on_crate_on_step(tick);
  if (!tick.options.top_down) return;
  touches(tick.upright.up);
  touches(-tick.upright.up);
}

}  // namespace karst::detail
