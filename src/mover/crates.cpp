// Crates: characters whose only input is what pushes them, and whose colliders go where they go.
#include <tuple>

#include "core/errors.hpp"
#include "core/sort.hpp"
#include "karst/brush.hpp"
#include "mover/carry/own_collider.hpp"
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

  /// A crate moves after the one that carries it, or the character under it, and after the one that it pushes.
  Status give_turn(Crate& crate) {
    if (std::exchange(crate.has_had_turn, true)) return {};
    ColliderId carrier = crate.after.ground;
    for (std::size_t i = 0; i < pushers_.size(); ++i)
      if (crate.after.ground == StandIns::id_of(i)) carrier = pushers_[i].ground;
    for (Crate& other : scratch_.crates) {
      const ColliderId id = other.after.options.ignore;
      if (id == carrier || id == crate.after.pushing) KARST_TRY(give_turn(other));
    }
    const WorldState& world = WorldAccess::state(world_);
    const Layers layers = world.find(crate.after.options.ignore)->options.layers;
    scratch_.near.stand_ins = scratch_.stand_ins.place(world, pushers_, crate.after, layers);
    const Status status = pass_riders(crate.after.options.ignore) ? step(crate) : Status(out_of_memory);
    scratch_.near.stand_ins = {};
    scratch_.near.passed.clear();
    return status;
  }

  /// Lets a crate pass through those that stand on it, which have yet to be carried along. So it can be pushed uphill.
  bool pass_riders(ColliderId crate) {
    const auto pass_if_on_it = [&](const Character& other, ColliderId collider) {
      return other.ground != crate || scratch_.near.passed.push_back(collider);
    };
    for (std::size_t i = 0; i < pushers_.size(); ++i) {
      const Collider* own = own_collider(WorldAccess::state(world_), pushers_[i]);
      if (!pass_if_on_it(pushers_[i], own ? own->id : StandIns::id_of(i))) return false;
    }
    return std::all_of(crates_.begin(), crates_.end(),
                       [&](const Character& other) { return pass_if_on_it(other, other.options.ignore); });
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
    return world_.set_position(body.options.ignore, body.position);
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

Status Mover::step_crates(World& world, std::span<Character> crates, ListView<Character> pushers,
                          std::span<CharacterEvents> events) {
  using Crate = detail::MoverScratch::Crate;
  KARST_TRY(world.status());
  KARST_TRY(pushers.status());
  if (!events.empty() && events.size() != crates.size())
    return Error{ErrorCode::invalid_argument, "events: not one for each crate"};
  if (crates.empty()) return {};
  for (const Character& crate : crates) {
    KARST_TRY(detail::validate(crate));
    KARST_TRY(detail::prepare(scratch_, allocator_, world, crate.hull, crate.position, crate.options.ignore));
    if (!crate.options.ignore) return Error{ErrorCode::stale_handle, "crates: one has no collider in options.ignore"};
  }
  for (const Character& pusher : pushers) {
    KARST_TRY(pusher.hull.status());
    KARST_TRY(detail::status_of_id(pusher.options.ignore.generation));
    KARST_TRY(detail::validate(pusher));
  }
  const detail::WorldState& state = detail::WorldAccess::state(world);
  if (!scratch_->stand_ins.shape(state, pushers)) return detail::out_of_memory;

  // All are named here, so even in their first frame no crate has to guess what gives way.
  detail::Introductions introductions(state, allocator_);
  for (const Character& crate : crates)
    if (!introductions.add(state.find(crate.options.ignore))) return detail::out_of_memory;
  for (const Character& pusher : pushers)
    if (!introductions.add(detail::own_collider(state, pusher))) return detail::out_of_memory;

  Array<Crate>& queue = scratch_->crates;
  queue.clear();
  for (std::size_t i = 0; i < crates.size(); ++i)
    if (!queue.push_back({i, world.pose(crates[i].options.ignore)->position, crates[i]})) return detail::out_of_memory;
  detail::sort_compactly(queue.begin(), queue.end(), [](const Crate& a, const Crate& b) {
    return detail::place_in_queue(a) < detail::place_in_queue(b);
  });

  const Status status = detail::CrateStepper(*scratch_, world, crates, pushers).run();
  for (const Crate& crate : queue) {
    if (!status) {
      (void)world.set_position(crate.after.options.ignore, crate.collider_position);  // It was there, so it may be.
      continue;
    }
    crates[crate.index] = crate.after;
    introductions.keep(crate.after.options.ignore);
    if (!events.empty()) events[crate.index] = crate.events;
  }
  return status;
}

}  // namespace karst
