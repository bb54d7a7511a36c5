// Crates: characters whose only input is what pushes them, and whose colliders go where they go.
#include <tuple>

#include "core/errors.hpp"
#include "karst/brush.hpp"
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
      const Velocity push = plus(pusher.push, {});
      most = {std::max(most.x, push.x), std::max(most.y, push.y)};
      least = {std::min(least.x, push.x), std::min(least.y, push.y)};
    }
  }
  return plus(most, least);
}

/// A crate must move after the one that carries it, and after the one ahead of it.
auto turn_of(const Character& crate) {
  const Stance stance = upright_stance(crate.options);
  const Velocity going = plus(crate.ground_velocity, crate.velocity);
  const std::int64_t ahead = dot(crate.position, stance.right) * sign(component(going, stance.right));
  return std::tuple(dot(crate.position, stance.up), -ahead, crate.position, crate.options.ignore);
}

/// Lets a crate pass through those that stand on it, which have yet to be carried along.
bool pass_riders(NearLists& lists, const Character& crate, std::span<const Character> crates) {
  lists.passed.clear();
  return std::all_of(crates.begin(), crates.end(), [&](const Character& other) {
    return other.ground != crate.options.ignore || lists.passed.push_back(other.options.ignore);
  });
}

Status step_crate(MoverScratch& scratch, World& world, MoverScratch::Crate& crate, Velocity push) {
  Character& body = crate.after;
  const Speed run_speed = body.options.run_speed;
  const Point across = body.options.top_down ? Point{1, 0} : scratch.upright(body.options).right;
  const std::int64_t run = component(push, across);
  const std::int64_t run_y = body.options.top_down ? push.y.fine : 0;
  body.options.run_speed = Speed(std::max(std::abs(run), std::abs(run_y)));
  const Result<CharacterEvents> events =
      step_character(scratch, world, body, {.run = 100 * sign(run), .run_y = 100 * sign(run_y)});
  KARST_TRY(events);
  body.options.run_speed = run_speed;
  crate.events = *events;
  return world.set_position(body.options.ignore, body.position);
}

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
  std::sort(queue.begin(), queue.end(), [](const Crate& a, const Crate& b) {
    return std::pair(detail::turn_of(a.after), a.index) < std::pair(detail::turn_of(b.after), b.index);
  });

  Status status;
  for (auto crate = queue.begin(); status && crate != queue.end(); ++crate) {
    status = detail::pass_riders(scratch_->near, crate->after, crates)
                 ? detail::step_crate(*scratch_, world, *crate, detail::push_on(crate->after, pushers, crates))
                 : Status(detail::out_of_memory);
  }
  scratch_->near.passed.clear();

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
