// The runner: its speed along the surface, and how it leaves the surface and takes hold again. See track.hpp for how it
// gets along.
#include "mover/contacts.hpp"
#include "mover/ground/lie.hpp"
#include "mover/modes/flight.hpp"
#include "mover/modes/modes.hpp"
#include "mover/modes/track.hpp"
#include "mover/space/glance.hpp"
#include "mover/validate.hpp"

namespace karst::detail {
namespace {

/// The input speeds the character up to its run speed, but does not brake what is faster in the same direction.
std::int64_t driven(std::int64_t speed, std::int64_t wanted, Speed change) {
  const bool faster = wanted > 0 ? speed > wanted : speed < wanted;
  return wanted == 0 || faster ? speed : toward(speed, wanted, change);
}

class Runner {
 public:
  explicit Runner(Tick& tick) : tick_(tick), options_(tick.options), upright_(tick.upright), state_(tick.state) {}

  void move(const Footing& footing) {
    std::optional<Foot> foot = take_hold(footing);
    const Surface* surface = foot ? &surface_under(tick_, foot->face) : nullptr;
    if (foot) {
      const std::int64_t before = state_.ground_speed.fine;
      drive(*surface);
      // Speed counts only if it was there before this tick, so that no runner scales a cliff from a standing start.
      const std::int64_t after = state_.ground_speed.fine;
      const std::int64_t kept = sign(before) == sign(after) ? std::min(std::abs(before), std::abs(after)) : 0;
      fast_ = kept >= options_.stick_speed.fine;
      state_.velocity = directed(tangent(), after);
    }

    if (const Speed jump = take_jump(tick_, surface); jump > Speed{}) leap(jump, foot);
    if (tick_.events.jumped) foot.reset();
    if (foot && !fast_ && state_.memory.cling != Point{}) foot = let_go();
    if (foot) {
      run_on(*foot, surface->conveyor);
    } else {
      move_in_air();
    }
  }

 private:
  [[nodiscard]] Point tangent() const { return tangent_of(state_.normal, upright_); }

  /// Reads the lie of the ground under a foot.
  void read_ground(const Face& face, Point previous) {
    const bool upright = state_.memory.cling == Point{};
    const bool rests_in_notch = upright && state_.ground_speed == Speed{} && is_in_notch();
    state_.normal =
        rests_in_notch ? upright_.up : prevailing_normal(tick_.space, tick_.trail.position(), face, previous, upright);
  }

  /// Whether ground rises just beside it on both sides. Neither of them then has the better claim to say how the ground
  /// lies.
  [[nodiscard]] bool is_in_notch() const {
    const Point way = scaled(upright_.right, foothold_width);
    return tick_.space.cast(tick_.trail.position(), way) && tick_.space.cast(tick_.trail.position(), -way);
  }

  /// The normal by which it jumps and lands.
  [[nodiscard]] Point steady_normal(const Foot& foot) const {
    if (state_.memory.cling != Point{}) return state_.normal;
    return steadied_normal(tick_.space, tick_.trail, foot, state_.normal);
  }

  /// Keeps the part of a flight that runs along the ground that it has come down on.
  void touch_down(const Foot& foot, Velocity flight) {
    read_ground(foot.face, foot.face.normal());
    const Point along = tangent_of(steady_normal(foot), upright_);
    state_.ground_speed =
        Speed(limited(projected(landing_velocity(tick_, foot.face, flight), along), max_ground_speed));
    state_.remainder = {};
    state_.thrown = false;
    state_.rolling = state_.rolling && tick_.input.roll;
    state_.memory.slide_side = 0;
  }

  /// The foot from which this tick's run starts, if it is on a surface.
  std::optional<Foot> take_hold(const Footing& footing) {
    const bool held = tick_.character.grounded() && footing.face;
    const bool on_step = std::exchange(state_.memory.on_step, false) && held && !footing.stands;
    if (!held || !clings(tick_.character)) state_.memory.cling = {};
    if (!footing.stands && !on_step && state_.memory.cling == Point{}) {
      if (tick_.character.grounded()) lose_ground();
      return {};
    }
    state_.memory.off_brink = false;
    if (held || state_.ground_speed != Speed{}) {
      read_ground(*footing.face, tick_.character.ground_normal);
      state_.thrown = false;
    } else {
      touch_down({*footing.face}, state_.velocity);
    }
    keep_pace_with_crate(tick_);
    return Foot{*footing.face, on_step};
  }

  /// Ground that vanishes leaves it flying along its tangent, unless the game has written another velocity.
  void lose_ground() {
    state_.remainder = {};
    state_.normal = tick_.character.ground_normal;
    if (state_.ground_speed != Speed{} && component(state_.velocity, upright_.up) == state_.memory.ground_rise.fine)
      state_.velocity = directed(tangent(), state_.ground_speed.fine);
  }

  /// Changes the speed along the surface by the input, friction and the slope.
  void drive(const Surface& surface) {
    const std::int64_t before = state_.ground_speed.fine;
    const std::int64_t uphill = dot(tangent(), upright_.up);
    const bool walkable = upright_.walkable(state_.normal);
    const bool descends = sign(before) * uphill < 0;
    // Feet find no grip to brake with on the way down a steep surface.
    std::int64_t wanted = limited(wanted_speed(tick_, surface.run_percent), max_ground_speed);
    if (!walkable && descends && sign(wanted) != sign(before)) wanted = 0;
    update_rolling();

    const auto gripped = [&](Speed change) { return std::min(change, surface.grip); };
    const Speed acceleration = gripped(options_.ground_acceleration);
    std::int64_t speed = before;
    tick_.events.braking = sign(wanted) * sign(before) < 0;
    if (state_.rolling) {
      const Speed brake(tick_.events.braking ? std::min(options_.braking, surface.grip).fine / 4 : 0);
      speed = toward(speed, 0, gripped(std::min(options_.roll_friction + brake, max_speed)));
    } else if (tick_.events.braking && options_.braking > options_.ground_acceleration) {
      speed = toward(speed, 0, gripped(options_.braking));
    } else if (wanted != 0) {
      speed = driven(speed, wanted, acceleration);
    } else if (walkable || !descends) {
      speed = toward(speed, 0, gripped(options_.friction));
    }

    if (surface.run_percent < 100) speed = bogged_down(speed, surface);

    const Speed pull = state_.rolling && descends ? options_.roll_pull : options_.slope_pull;
    if (speed != 0 || !walkable) speed -= portion(pull.fine, uphill, trig_one);
    if (walkable && !state_.rolling && sign(wanted) * uphill > 0) {
      // However weak it is, it gets up what it can stand on, at a walk.
      const std::int64_t pace = std::min(std::abs(wanted), std::max(options_.stick_speed, Speed(px(1))).fine / 2);
      const std::int64_t least = std::min(before * sign(wanted) + acceleration.fine / 2, pace);
      speed = sign(wanted) * std::max(speed * sign(wanted), least);
    }
    state_.ground_speed = Speed(limited(speed, max_ground_speed));
  }

  /// Mud takes off the speed that a run there could not reach, whatever the input, and from a roll too.
  [[nodiscard]] std::int64_t bogged_down(std::int64_t speed, const Surface& mud) const {
    const Speed drag = std::min(std::max(options_.ground_acceleration, options_.braking), mud.grip);
    return toward(speed, limited(speed, Speed(options_.run_speed.fine * mud.run_percent / 100)), drag);
  }

  void update_rolling() {
    const std::int64_t speed = std::abs(state_.ground_speed.fine);
    const std::int64_t least = options_.roll_speed.fine;
    state_.rolling = least > 0 && (state_.rolling ? 2 * speed >= least : tick_.input.roll && speed >= least);
  }

  /// Jumps away from the surface, or in coyote time straight up.
  void leap(Speed speed, const std::optional<Foot>& foot) {
    const Point normal = foot ? steady_normal(*foot) : upright_.up;
    if (foot) {
      state_.velocity = directed(tangent_of(normal, upright_), state_.ground_speed.fine);
    } else if (component(state_.velocity, upright_.up) < 0) {
      set_component(state_.velocity, upright_.up, 0);
    }
    state_.memory.ground_rise = Speed(component(state_.velocity, upright_.up));
    state_.velocity = plus(state_.velocity, directed(unit(normal), speed.fine));
    state_.remainder = {};
  }

  /// Stops clinging. Gives a foot if it can stand where it is, and slips off otherwise.
  std::optional<Foot> let_go() {
    state_.memory.cling = {};
    tick_.space.stance = upright_;
    const Footing footing = find_footing(tick_.space, tick_.trail);
    if (footing.stands) {
      read_ground(*footing.face, state_.normal);
      return Foot{*footing.face};
    }
    tick_.events.slipped = true;
    state_.remainder = {};
    state_.memory.coyote_left = 0;
    state_.memory.lock_left = options_.slip_lock + 1;  // This tick counts it down too.
    return {};
  }

  void run_on(const Foot& start, Speed belt) {
    // On a surface the remainder is kept along it, in x.
    const std::int64_t total = state_.ground_speed.fine + belt.fine + state_.remainder.x.fine;
    state_.remainder = {Speed(total % Speed::per_unit), {}};
    tick_.attempt = state_.velocity;
    const Point from = tick_.trail.position();
    const TrackRun ran = run_along(tick_, start, total / Speed::per_unit, fast_);
    const Point heading = scaled(tangent(), sign(total));
    if (ran.end == RunEnd::blocked) stop_at_corner(heading);
    if (ran.end == RunEnd::arrived || ran.end == RunEnd::blocked) {
      hold(settled(ran.foot));
    } else {
      take_off(sign(total), ran);
    }
    // The velocity is to be its real motion, also over a step or a corner, and behind a crate that it pushes.
    const Velocity moved = per_tick(tick_.trail.position() - from);
    const bool goes_on = ran.end == RunEnd::arrived || (ran.end == RunEnd::blocked && tick_.character.pushing);
    if (goes_on && belt == Speed{} && !within(minus(moved, state_.velocity), units(16))) state_.velocity = moved;
  }

  /// The foot as the next tick will find it. A run may end exactly on a brink, or on a ledge that only its speed got
  /// it onto, and that counts as part of the way over a step.
  Foot settled(const Foot& foot) {
    if (state_.memory.cling != Point{}) return foot;
    tick_.space.stance = upright_;
    Footing footing = find_footing(tick_.space, tick_.trail);
    if (!footing.face) footing = step_down(tick_.space, tick_.trail);
    state_.memory.off_brink = !footing.face;  // If that is the edge of a gap, the next tick crosses it.
    return footing.face ? Foot{*footing.face, !footing.stands} : foot;
  }

  void stop_at_corner(Point heading) {
    tick_.events.hit_wall = true;
    const Point ahead = scaled(nearest_axis(heading), roughness);
    if (const std::optional<Blow> blow = tick_.space.cast(tick_.trail.position(), ahead)) note_hit(tick_, blow->face);
    state_.ground_speed = {};
    state_.remainder = {};
  }

  /// Ends the tick on the surface.
  void hold(const Foot& foot) {
    state_.ground = foot.face;
    state_.memory.on_step = foot.on_step;
    state_.velocity = directed(tangent(), state_.ground_speed.fine);
    if (state_.memory.cling == Point{}) {
      tick_.space.stance = upright_;
    } else {
      tick_.space.stance = Stance(state_.memory.cling, options_.max_slope, options_.climb);
    }
  }

  /// The lie of the ground takes in what is ahead, and so may aim lower than the ramp that the runner is leaving.
  void aim_along_run_up(Point heading, const Face& face) {
    const Point normal =
        normal_of_run_up(tick_.space, tick_.trail.position(), face, heading, state_.memory.cling == Point{});
    // With no run-up to vote, the face's own normal comes back. At a corner that is only a side of the hull.
    if (face.at_corner && normal == face.normal()) return;
    if (dot(normal, heading) < 0 && dot(normal, state_.normal) > 0) state_.normal = normal;
  }

  /// Ends a take-off as near to its goal as there is room. What is left of the ramp may be bent by a unit, or rise a
  /// little over the heading, and must not cost the rest of the tick.
  void fly_on(Point goal, Point heading) {
    const Point way = goal - tick_.trail.position();
    if (dot(way, heading) <= 0) return;
    if (tick_.space.cast(tick_.trail.position(), way))
      tick_.trail.travel(tick_.space, scaled(nearest_axis(state_.normal), roughness));
    move_and_slide(tick_.space, tick_.trail, way,
                   [&](const Face& face) { return dot(face.normal(), state_.normal) > 0; });
  }

  /// Spends the rest of the tick on a straight flight along the surface's tangent.
  void take_off(int direction, const TrackRun& ran) {
    aim_along_run_up(scaled(tangent(), direction), ran.foot.face);
    const Point heading = scaled(tangent(), direction);
    // Rounding must not bring it back down on the face that it leaves.
    Point way = portion(heading, {ran.left + 1, trig_one});
    if (dot(way, state_.normal) < 0) way += nearest_axis(state_.normal);
    const bool off_brink = ran.end == RunEnd::brink && state_.memory.cling == Point{};
    state_.memory.cling = {};
    tick_.space.stance = upright_;
    const Point goal = tick_.trail.position() + way;
    if (const std::optional<Foot> foot = off_brink ? cross_gap(tick_.space, tick_.trail, way) : std::nullopt) {
      read_ground(foot->face, state_.normal);
      return hold(*foot);
    }
    fly_on(goal, heading);
    tick_.events.launched = true;
    state_.memory.off_brink = off_brink;
    state_.velocity = directed(tangent(), state_.ground_speed.fine);
    state_.ground_speed = {};
    state_.remainder = {};
  }

  void move_in_air() {
    state_.memory.cling = {};
    state_.ground_speed = {};
    tick_.space.stance = upright_;
    if (!tick_.events.jumped) {
      const std::int64_t drift = state_.memory.drift.fine;
      const std::int64_t run = component(state_.velocity, upright_.right) - drift;
      steer_in_air(tick_, driven(run, wanted_speed(tick_), options_.air_acceleration) + drift);
    }
    const std::optional<FlightEnd> leapt = leap_gap(tick_);
    if (!leapt && !tick_.events.jumped) fall(tick_);
    const FlightEnd flight = leapt ? *leapt : fly(tick_);
    if (flight.foot) {
      // What slid down a slope or hit a wall on the way has only what is left of its speed.
      const bool was_turned = tick_.events.hit_wall || tick_.character.memory.slide_side != 0;
      touch_down(*flight.foot, was_turned ? state_.velocity : tick_.attempt);
      hold(*flight.foot);
    } else if (flight.slope) {
      catch_slope();
    }
  }

  /// Clings to the steep slope that it has come down on, if it goes along that fast enough.
  void catch_slope() {
    // A slide rounds away from its slope, by more in height the steeper that is.
    const auto [seat, slope] = tick_.space.travel(tick_.trail.position(), scaled(-upright_.up, 4 * roughness));
    if (!slope) return;
    const Point normal = prevailing_normal(tick_.space, seat, *slope, slope->normal(), false);
    // What it can slide down counts as a wall.
    const Fraction most_lean = options_.wall_slide_speed > Speed{} ? tan_of_20_degrees : tan_of_15_degrees;
    const bool is_wall = is_within(std::max<std::int64_t>(dot(normal, upright_.up), 0),
                                   std::abs(dot(normal, upright_.right)), most_lean);
    const std::int64_t speed = projected(tick_.attempt, tangent_of(normal, upright_));
    if (is_wall || upright_.walkable(normal) || std::abs(speed) < options_.stick_speed.fine) return;
    tick_.trail.go(seat);
    state_.memory.cling = upright_.up;
    note_landing(tick_, *slope);
    touch_down({*slope}, tick_.attempt);
    hold({*slope});
  }

  Tick& tick_;
  const CharacterOptions& options_;
  const Stance& upright_;
  Motion& state_;
  /// Whether it has the speed to cling.
  bool fast_ = false;
};

}  // namespace

void follow_surface(Tick& tick, const Footing& footing) { Runner(tick).move(footing); }

}  // namespace karst::detail
