// Crates: characters whose only input is what pushes them, and whose colliders go where they go.
#include <tuple>

#include "core/errors.hpp"
#include "karst/brush.hpp"
#include "mover/space/box_strike.hpp"
#include "mover/speeds.hpp"
#include "mover/step.hpp"
#include "mover/validate.hpp"

namespace karst {
namespace detail {
namespace {

/// The sum of the hardest pushes on a crate in each direction, so that two who push against each other cancel.
Velocity push_on(const Character& crate, std::span<const Character> pushers, std::span<const Character> crates) {
  Velocity most;
  Velocity least;
  for (const std::span<const Character> list : {pushers, crates}) {
    for (const Character& pusher : list) {
      if (pusher.pushing != crate.options.ignore) continue;
      const Velocity push = pusher.push;
      most = {std::max(most.x, push.x), std::max(most.y, push.y)};
      least = {std::min(least.x, push.x), std::min(least.y, push.y)};
    }
  }
  return plus(most, least);
}

/// Of crates that stand side by side on moving ground, the one in front goes first. No id comes before a position, so
/// the order in which they were added does not matter.
auto place_in_queue(const MoverScratch::Crate& crate) {
  const Character& body = crate.after;
  const std::int64_t ahead = std::int64_t{body.position.x} * sign(body.ground_velocity.x.fine) +
                             std::int64_t{body.position.y} * sign(body.ground_velocity.y.fine);
  return std::tuple(-ahead, body.position, crate.index);
}

/// One tick of all crates, each of which is in the scratch memory's queue.
class CrateStepper {
 public:
  CrateStepper(MoverScratch& scratch, World& world, std::span<const Character> crates,
               std::span<const Character> pushers)
      : scratch_(scratch), world_(world), crates_(crates), pushers_(pushers) {}

  Status run() {
    for (Crate& crate : scratch_.crates) KARST_TRY(give_turn(crate));
    return {};
  }

 private:
  using Crate = MoverScratch::Crate;

  /// A crate moves after the one that carries it, and after the one that it pushes.
  Status give_turn(Crate& crate) {
    if (std::exchange(crate.has_had_turn, true)) return {};
    for (Crate& other : scratch_.crates) {
      const ColliderId id = other.after.options.ignore;
      if (id == crate.after.ground || id == crate.after.pushing) KARST_TRY(give_turn(other));
    }
    const Status status = pass_riders(crate.after) ? step(crate) : Status(out_of_memory);
    scratch_.near.passed.clear();
    return status;
  }

  /// Lets a crate pass through those that stand on it, which have yet to be carried along.
  bool pass_riders(const Character& crate) {
    return std::all_of(crates_.begin(), crates_.end(), [&](const Character& other) {
      return other.ground != crate.options.ignore || scratch_.near.passed.push_back(other.options.ignore);
    });
  }

  /// The push is its run input.
  Status step(Crate& crate) {
    Character& body = crate.after;
    const Velocity push = push_on(body, pushers_, crates_);
    const std::int64_t run =
        component(push, body.options.top_down ? Point{1, 0} : scratch_.upright(body.options).right);
    const std::int64_t run_y = body.options.top_down ? push.y.fine : 0;
    const Speed own_speed = std::exchange(body.options.run_speed, Speed(std::max(std::abs(run), std::abs(run_y))));
    const Result<CharacterEvents> events =
        step_character(scratch_, world_, body, {.run = 100 * sign(run), .run_y = 100 * sign(run_y)});
    KARST_TRY(events);
    body.options.run_speed = own_speed;
    crate.events = *events;
    for (const Character& pusher : pushers_) KARST_TRY(rest_on_head(crate, pusher));
    return world_.set_position(body.options.ignore, body.position);
  }

  /// A character with no collider is not in the world for a crate to land on. So a crate that has come down past its
  /// head is put back on that, or it would crush it.
  Status rest_on_head(Crate& crate, const Character& below) {
    Character& body = crate.after;
    const WorldState& state = WorldAccess::state(world_);
    const bool meets_crate = (below.options.mask & state.find(body.options.ignore)->options.layers) != 0;
    if (below.options.ignore || body.options.top_down || !meets_crate || !in_range(below.position)) return {};
    const Stance upright = scratch_.upright(body.options);
    const auto lowest = [&](const Hull& hull, Point position, Point axis) {
      return dot(position + deepest(hull.bounds(), axis), axis);
    };
    // The character has yet to be carried in this tick. A point is left a unit, so that the floor does not pinch it.
    const Collider* ground = state.find(below.ground);
    const Point carried = below.position + (ground ? motion_of(*ground, below.position) : Point{});
    const std::int64_t spare = below.hull.is_point() ? 1 : 0;
    const std::int64_t sunk =
        spare - lowest(below.hull, carried, -upright.up) - lowest(body.hull, body.position, upright.up);
    const bool was_above = lowest(body.hull, crates_[crate.index].position, upright.up) >=
                           spare - lowest(below.hull, below.position, -upright.up);
    const auto reaches = [&](Point side) {
      return lowest(body.hull, body.position, side) < -lowest(below.hull, carried, -side);
    };
    if (sunk <= 0 || !was_above || !reaches(upright.right) || !reaches(-upright.right) || crate.events.crushed)
      return {};

    Space space(state, {body.options.mask, body.options.ignore}, scratch_.near, body.hull);
    const Point goal = space.in_limits(body.position.x + upright.up.x * sunk, body.position.y + upright.up.y * sunk);
    body.position = space.travel(body.position, goal - body.position).position;
    if (space.near.out_of_memory()) return out_of_memory;
    KARST_TRY(throw_character(body, {}));
    body.thrown = false;
    crate.events = {.hazard = crate.events.hazard};
    return {};
  }

  MoverScratch& scratch_;
  World& world_;
  /// As they were when the tick began.
  std::span<const Character> crates_;
  std::span<const Character> pushers_;
};

}  // namespace
}  // namespace detail

Result<Character> add_crate(World& world, const Hull& hull, Point position, const ColliderOptions& options) {
  KARST_TRY(hull.status());
  if (hull.is_point()) return Error{ErrorCode::invalid_argument, "hull: a crate cannot be a point"};
  const Result<ColliderId> collider = world.add(convex_hull(hull.corners()), {position}, options);
  KARST_TRY(collider);
  Character crate{hull, position, crate_preset()};
  crate.options.ignore = *collider;
  return crate;
}

Status Mover::step_crates(World& world, std::span<Character> crates, std::span<const Character> pushers,
                          std::span<CharacterEvents> events) {
  using Crate = detail::MoverScratch::Crate;
  KARST_TRY(world.status());
  if (!events.empty() && events.size() != crates.size())
    return Error{ErrorCode::invalid_argument, "events: not one for each crate"};
  if (crates.empty()) return {};
  for (const Character& crate : crates) {
    KARST_TRY(detail::validate(crate));
    KARST_TRY(detail::prepare(scratch_, allocator_, world, crate.hull, crate.position, crate.options.ignore));
    if (!crate.options.ignore) return Error{ErrorCode::stale_handle, "crates: one has no collider in options.ignore"};
  }
  for (const Character& pusher : pushers) KARST_TRY(detail::validate(pusher));

  Array<Crate>& queue = scratch_->crates;
  queue.clear();
  for (std::size_t i = 0; i < crates.size(); ++i)
    if (!queue.push_back({i, world.pose(crates[i].options.ignore)->position, crates[i]})) return detail::out_of_memory;
  std::sort(queue.begin(), queue.end(),
            [](const Crate& a, const Crate& b) { return detail::place_in_queue(a) < detail::place_in_queue(b); });

  const Status status = detail::CrateStepper(*scratch_, world, crates, pushers).run();
  for (const Crate& crate : queue) {
    if (!status) {
      (void)world.set_position(crate.after.options.ignore, crate.collider_position);  // It was there, so it may be.
      continue;
    }
    crates[crate.index] = crate.after;
    if (!events.empty()) events[crate.index] = crate.events;
  }
  return status;
}

}  // namespace karst
