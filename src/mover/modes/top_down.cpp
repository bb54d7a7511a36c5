// Seen from above: no gravity and no ground, and every solid is a wall.
#include "mover/contacts.hpp"
#include "mover/modes/flight.hpp"
#include "mover/modes/modes.hpp"
#include "mover/space/glance.hpp"

namespace karst::detail {
namespace {

/// A velocity changed towards a target, in a straight line, by at most `change`.
Velocity veered(Velocity velocity, Velocity target, Speed change) {
  const Velocity gap{target.x - velocity.x, target.y - velocity.y};
  if (change == max_speed || gap == Velocity{}) return target;
  const std::int64_t shrink = std::max(std::abs(gap.x.fine), std::abs(gap.y.fine)) / coordinate_limit + 1;
  const Point direction = unit({units(gap.x.fine / shrink), units(gap.y.fine / shrink)});
  return projected(gap, direction) <= change.fine ? target : plus(velocity, directed(direction, change.fine));
}

Velocity wanted_velocity(const Tick& tick) {
  if (!has_control(tick)) return {};
  const Point stick{tick.input.run, tick.input.run_y};
  const std::int64_t speed = tick.options.run_speed.fine;
  if (dot(stick, stick) > 100 * 100) return directed(unit(stick), speed);
  return {Speed(speed * stick.x / 100), Speed(speed * stick.y / 100)};
}

}  // namespace

void move_top_down(Tick& tick) {
  const CharacterOptions& options = tick.options;
  Motion& state = tick.state;
  state.ground_speed = {};
  state.rolling = false;
  state.memory = {};
  keep_pace_with_crate(tick);
  state.velocity =
      veered(state.velocity, wanted_velocity(tick), state.thrown ? skid_loss(options) : options.ground_acceleration);
  state.thrown = state.thrown && state.velocity != Velocity{};

  Point way = take_way(tick);
  if (options.corner_correction > Length{} && (way.x == 0) != (way.y == 0)) {
    const Point axis = nearest_axis(way);
    const Point from = tick.trail.position();
    slip_past_corner(tick.space, tick.trail, axis, dot(way, axis), {options.corner_correction});
    way -= scaled(axis, dot(tick.trail.position() - from, axis));
  }
  int blows = 0;
  const bool got_through = move_and_slide(tick.space, tick.trail, way, [&](const Face& face) {
    ++blows;
    tick.events.hit_wall = true;
    note_hit(tick, face);
    if (!face.is_tiny()) state.velocity = velocity_along(face, tick.attempt);
    return true;
  });
  // A slide along one wall may be too slow to get anywhere only because it is still gathering speed.
  const bool is_starting = blows == 1 && options.ground_acceleration < options.run_speed;
  if (!got_through && !is_starting) state.velocity = state.remainder = {};
}

}  // namespace karst::detail
