#include "mover/carry/fellows.hpp"

#include <tuple>

#include "mover/carry/box_gaps.hpp"
#include "mover/carry/drive.hpp"
#include "mover/carry/own_collider.hpp"
#include "mover/modes/controls.hpp"
#include "mover/space/tie_rank.hpp"

namespace karst::detail {
namespace {

/// Whether the character lay beyond a fellow in an axis direction as the frame began. Both go by the middles of their
/// colliders, whatever their hulls, so they never give the same answer about one another.
bool lies_beyond(const Tick& tick, const Collider& fellow, Point axis) {
  const WorldState& world = tick.space.near.world();
  const Collider* own = own_collider(world, tick.character);
  const Box box = own ? first_bounds(*own) : tick.space.swept(tick.character.position, {});
  const std::int64_t lead = lead_along(box, first_bounds(fellow), axis);
  return lead != 0 ? lead > 0 : !own || TieRank{&world, &fellow} < TieRank{&world, own};
}

/// A motion along x and along y, as far as it is much the same as the one before it.
Point kept_up(Point motion, Point earlier) {
  constexpr std::int32_t most_change = 2 * units_per_pixel;
  const auto kept = [](std::int32_t now, std::int32_t before) {
    return std::abs(now - before) <= most_change ? now : 0;
  };
  return Point{kept(motion.x, earlier.x), kept(motion.y, earlier.y)};
}

}  // namespace

Point missed_motion(const Tick& tick) {
  const Character& character = tick.character;
  const WorldState& world = tick.space.near.world();
  const Collider* ground = world.find(character.ground);
  const Point motion = ground && !ground->terrain ? last_motion(world, *ground) : Point{};
  if (motion == Point{} || character.ground_normal == Point{}) return {};
  // If it saw its ground move, that is part of its `ground_velocity`.
  if (character.ground_velocity != belt_under(tick)) return {};
  return clings(character) || lies_beyond(tick, *ground, tick.upright.up) ? motion : Point{};
}

Point steady_motion(const Tick& tick, const Collider& fellow) {
  const WorldState& world = tick.space.near.world();
  const Point last = last_motion(world, fellow);
  if (fellow.moved()) return kept_up(motion_of(fellow, tick.trail.position()), last);
  // To a rider that trails it, its motion of a frame before that shows in how the rider was last carried.
  const Collider* own = own_collider(world, tick.character);
  if (!own || fellow.id != tick.character.ground || missed_motion(tick) == Point{}) return {};
  const Velocity carried = minus(per_tick(last_motion(world, *own)), tick.character.velocity);
  return kept_up(last, {units(carried.x.fine / Speed::per_unit), units(carried.y.fine / Speed::per_unit)});
}

bool may_be_rider(const Tick& tick, const Collider& fellow) {
  const WorldState& world = tick.space.near.world();
  const Collider* own = own_collider(world, tick.character);
  const Point up = tick.upright.up;
  if (!own || tick.options.top_down || lies_beyond(tick, fellow, up)) return false;
  const Point right = tick.upright.right;
  const Box box = first_bounds(fellow);
  const Point origin = fellow.pose(When::before).position;
  const auto rests_on = [&](const Box& carrier) {
    const std::int64_t gap = gap_along(box, carrier, up);
    if (gap > roughness || gap_along(box, carrier, right) >= 0 || gap_along(box, carrier, -right) >= 0) return false;
    // A collider that is larger than its hull may reach far down into what that stands on.
    return -2 * gap < span_along(carrier, up) || std::abs(gap_along(Box{origin, origin}, carrier, up)) <= roughness;
  };
  return rests_on(first_bounds(*own)) || rests_on(moved(first_bounds(*own), -last_motion(world, *own)));
}

void stay_out_of_fellows(Tick& tick, const Trail::Mark& start) {
  const Point up = tick.upright.up;
  const std::int64_t rise = dot(tick.trail.position() - start.position, up);
  if (tick.state.ground || !(rise > 0 ? tick.is_in_fellow_above : rise < 0 && tick.is_in_fellow_below)) return;
  tick.trail.travel(tick.space, scaled(up, -rise));
  set_component(tick.state.velocity, up, 0);
  tick.events.hit_ceiling = tick.events.hit_ceiling || rise > 0;
}

template <class Visit>
void Fellows::for_each(Visit&& visit) const {
  // A rise of less than its height cannot take the hull through a ceiling that is mistaken for a rider.
  const Point up = tick_.upright.up;
  const bool may_guess =
      is_last_resort_ && dot(tick_.trail.position() - start_, up) < span_along(space_.hull().bounds(), up);
  space_.near.for_each_collider(reach_, [&](const Collider& collider) {
    if (collider.id == tick_.options.ignore) return;
    if (is_fellow(world_, collider) || (may_guess && is_first_rider(world_, tick_.character, tick_.upright, collider)))
      visit(collider);
  });
}

template <class Test>
void Fellows::pass_if(Test&& test) {
  if (!are_any_) return;
  if (space_.near.passed_count() != passed_) space_.near.stop_passing(passed_);
  for_each([&](const Collider& fellow) {
    if (test(fellow)) space_.near.pass(fellow.id);
  });
}

Fellows::Fellows(Tick& tick, bool is_last_resort)
    : tick_(tick),
      space_(tick.space),
      world_(tick.space.near.world()),
      is_last_resort_(is_last_resort),
      start_(tick.trail.position()),
      passed_(tick.space.near.passed_count()) {
  const auto size_of = [](Point way) { return std::max(std::abs(way.x), std::abs(way.y)); };
  const Box hull = space_.swept(start_, {});
  std::int64_t fastest = size_of(missed_motion(tick));
  space_.near.for_each_collider(grown(hull, roughness), [&](const Collider& collider) {
    if (collider.moved()) fastest = std::max<std::int64_t>(fastest, size_of(motion_of(collider, middle(hull))));
  });
  const std::int64_t margin = 2 * fastest + extent(hull) + tick.options.push_out.units() + tick.upright.climb;
  reach_ = grown(hull, static_cast<std::int32_t>(std::min<std::int64_t>(margin, coordinate_limit)));
  for_each([&](const Collider&) { are_any_ = true; });
}

NearSelection Fellows::only(const Collider& fellow) const {
  NearSelection alone = space_.near.selection();
  alone.only = &fellow;
  return alone;
}

bool Fellows::is_in(const Collider& fellow, Point position) {
  if (!fellow.bounds(space_.near.selection().when).meets(space_.swept(position, {}))) return false;
  const Selected selected(space_, only(fellow));
  return !space_.fits(position);
}

/// A point on the floor is only on the outline of what stands over it, which counts too.
bool Fellows::overlaps(const Collider& fellow) {
  const Point position = tick_.trail.position();
  return is_in(fellow, position) || (space_.hull().is_point() && is_in(fellow, position + tick_.upright.up));
}

/// Whether the hull overlaps a fellow, or has gone right through it.
bool Fellows::has_run_into(const Collider& fellow) {
  if (overlaps(fellow)) return true;
  const Point from = start_ + motion_of(fellow, start_);
  const Point way = tick_.trail.position() - from;
  if (!space_.within_limits(from) || !fellow.bounds().meets(space_.swept(from, way))) return false;
  const Selected selected(space_, only(fellow));
  return space_.fits(from) && space_.cast(from, way);
}

/// How far the hull must go in an axis direction to be on that side of a fellow.
std::int64_t Fellows::depth_in(const Collider& fellow, Point axis) {
  const bool is_raised = space_.hull().is_point() && dot(axis, tick_.upright.up) == 0;
  const Point inside = tick_.trail.position() + (is_raised ? tick_.upright.up : Point{});
  const std::int64_t clear = 1 - gap_along(space_.swept(inside, {}), fellow.bounds(), axis);
  if (clear <= 1) return 0;
  const Point outside = space_.in_limits(inside.x + axis.x * clear, inside.y + axis.y * clear);
  const Selected selected(space_, only(fellow));
  return space_.fits(outside) ? dot(space_.travel(outside, inside - outside).position - inside, axis) : 0;
}

/// Back to the side that the hull came from. Off a corner or a rounded fellow it goes up or down if it could stand
/// there.
Point Fellows::axis_out_of(const Collider& fellow) {
  const Stance& upright = tick_.upright;
  const bool is_above = lies_beyond(tick_, fellow, upright.up);
  if (is_above && fellow.id == tick_.character.ground && !clings(tick_.character)) return upright.up;
  const Box hull = space_.swept(start_, {});
  const Box before = first_bounds(fellow);
  const Point vertical = is_above ? upright.up : -upright.up;
  const Point across = lies_beyond(tick_, fellow, upright.right) ? upright.right : -upright.right;
  if (may_be_rider(tick_, fellow) && drive_of(space_.near, fellow, across) == 0) return vertical;
  // If they began the frame in one another, a fellow that has been stepped shows which way it got out.
  for (const Box& box : {before, fellow.bounds()}) {
    const bool was_beside = gap_along(hull, box, across) >= 0;
    if (was_beside != (gap_along(hull, box, vertical) >= 0)) return was_beside ? across : vertical;
  }
  const bool is_in_line =
      -gap_along(hull, before, across) >= std::min(span_along(hull, across), span_along(before, across));
  const bool is_end_on =
      -gap_along(hull, before, vertical) < std::min(span_along(hull, vertical), span_along(before, vertical));
  if (is_in_line && is_end_on) return vertical;
  return upright.can_rise(depth_in(fellow, vertical), depth_in(fellow, across)) ? vertical : across;
}

/// A crate may be lifted by a character that has no collider. That shows only in its rising on into the hull.
std::int64_t Fellows::unseen_drive_of(const Collider& fellow) {
  const Point up = tick_.upright.up;
  const std::int64_t rise = dot(fellow.moved() ? motion_of(fellow, start_) : last_motion(world_, fellow), up);
  const std::int64_t height = std::min(span_along(fellow.bounds(), up), span_along(space_.hull().bounds(), up));
  return rise > 0 && 2 * (depth_in(fellow, up) - rise) > height ? rise : 0;
}

/// The driven fellows come first, and of the others the nearest.
std::optional<Fellows::Exit> Fellows::exit_after(const std::optional<Exit>& last) {
  const auto rank = [&](const Exit& exit) {
    const Point offset = middle(exit.fellow->bounds()) - middle(space_.swept(start_, {}));
    return std::tuple(exit.drive == 0, dot(offset, offset), offset, exit.fellow->id != tick_.character.ground,
                      TieRank{&world_, exit.fellow});
  };
  if (space_.near.passed_count() != passed_) space_.near.stop_passing(passed_);
  std::optional<Exit> next;
  for_each([&](const Collider& fellow) {
    if (!has_run_into(fellow)) return;
    const Point axis = axis_out_of(fellow);
    Exit exit{&fellow, axis, drive_of(space_.near, fellow, axis)};
    if (exit.drive == 0 && axis == tick_.upright.up) exit.drive = unseen_drive_of(fellow);
    if ((!last || rank(*last) < rank(exit)) && (!next || rank(exit) < rank(*next))) next = exit;
  });
  return next;
}

/// Goes as far out as there is room, over slopes and steps too, and gives what has stopped it. On its way up, or before
/// a driven fellow, it goes on into the others.
std::optional<Face> Fellows::take(const Exit& exit) {
  const Stance& upright = tick_.upright;
  const std::int64_t depth = depth_in(*exit.fellow, exit.axis);
  const bool has_right_of_way = exit.drive > 0 || (exit.axis == upright.up && !tick_.options.top_down);
  pass_if([&](const Collider& fellow) { return has_right_of_way || &fellow == exit.fellow || overlaps(fellow); });
  Trail& trail = tick_.trail;
  const Trail::Mark start = trail.mark();
  if (!space_.fits(start.position)) return {};
  const auto go = [&](Point axis, std::int64_t distance) {
    const Point from = trail.position();
    return trail.travel(space_, space_.in_limits(from.x + axis.x * distance, from.y + axis.y * distance) - from);
  };
  std::optional<Face> stop = go(exit.axis, depth);
  if (!stop || dot(exit.axis, upright.up) != 0 || tick_.options.top_down) return stop;

  trail.rewind(start);
  go(upright.up, upright.climb + std::min(upright.slope_rise(depth), 2 * depth));
  const std::int64_t raised = dot(trail.position() - start.position, upright.up);
  stop = go(exit.axis, depth);
  go(-upright.up, raised);
  return stop;
}

void Fellows::pass_overlapped() {
  const Point position = tick_.trail.position();
  pass_if([&](const Collider& fellow) { return is_in(fellow, position); });
  // A point may be where two solids touch, and in neither.
  if (!space_.fits(position)) pass_if([&](const Collider& fellow) { return overlaps(fellow); });
  if (!space_.fits(position)) pass_if([](const Collider&) { return true; });
}

Point Fellows::catch_up(const NearSelection& before) {
  if (!are_any_ && missed_motion(tick_) == Point{}) return {};
  const Selected selected(space_, before);
  if (const Point missed = missed_motion(tick_); missed != Point{}) {
    pass_if([](const Collider&) { return true; });
    const Point goal = space_.in_limits(std::int64_t{start_.x} + missed.x, std::int64_t{start_.y} + missed.y);
    const Point rise = scaled(tick_.upright.up, dot(goal - start_, tick_.upright.up));
    if (space_.fits(start_) && tick_.trail.travel(space_, goal - start_)) {
      // What holds it back in one direction does not in the other.
      const Point left = goal - tick_.trail.position();
      const Point left_of_rise =
          rise - scaled(tick_.upright.up, dot(tick_.trail.position() - start_, tick_.upright.up));
      tick_.trail.travel(space_, left_of_rise);
      tick_.trail.travel(space_, left - left_of_rise);
    }
  }
  pass_overlapped();
  return tick_.trail.position() - start_;
}

void Fellows::pass_all_but(const Collider* ground) {
  pass_if([&](const Collider& fellow) { return &fellow != ground || is_last_resort_; });
}

bool Fellows::step_out() {
  if (!are_any_) return true;
  // The ranks only rise, but a step may change one, so the count is bounded too.
  constexpr int most_steps = 8;
  const Point up = tick_.options.top_down ? Point{} : tick_.upright.up;
  std::optional<Exit> exit;
  Point driven_along;
  for (int i = 0; i < most_steps && (exit = exit_after(exit)); ++i) {
    const bool is_held = exit->drive == 0 && exit->axis == -driven_along;
    const std::optional<Face> stop = is_held ? std::nullopt : take(*exit);
    // What keeps pace with the drive, as the far wall of a cabin does, squeezes nothing.
    if (stop && exit->drive > std::max<std::int64_t>(dot(motion_of(*stop->collider, start_), exit->axis), 0))
      return false;
    if (exit->drive > 0) driven_along = exit->axis;
    const bool is_left_in = is_held || stop || overlaps(*exit->fellow);
    tick_.is_in_fellow_below = tick_.is_in_fellow_below || (is_left_in && exit->axis == up);
    tick_.is_in_fellow_above = tick_.is_in_fellow_above || (is_left_in && exit->axis == -up);
  }
  pass_overlapped();
  return space_.fits(tick_.trail.position());
}

}  // namespace karst::detail
