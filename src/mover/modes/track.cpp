#include "mover/modes/track.hpp"

#include <cassert>

#include "mover/ground/lie.hpp"
#include "mover/modes/controls.hpp"
#include "mover/modes/launch.hpp"

namespace karst::detail {
namespace {

constexpr std::int64_t longest_stride = 2 * units_per_pixel;
/// With the choice of two axes, this lets a walk take any turn that `max_turn` allows.
constexpr Angle widest_slope = degrees(76);

/// How far rounding can put the product of two unit directions off.
constexpr std::int64_t unit_error = 8;

class Track {
 public:
  Track(Tick& tick, const Foot& foot, int direction, bool fast)
      : tick_(tick), state_(tick.state), foot_(foot), direction_(direction), fast_(fast) {}

  TrackRun run(std::int64_t distance) {
    left_ = distance;
    for (std::int64_t length = longest_stride; left_ > 0;) {
      length = std::min(length, left_);
      const RunEnd end = stride(length);
      if (end == RunEnd::arrived) {
        length = std::min(2 * length, longest_stride);
      } else if (end == RunEnd::blocked && length > 1) {
        length /= 2;  // Closes in on the corner.
      } else {
        return {end, foot_, left_};
      }
    }
    return {RunEnd::arrived, foot_, 0};
  }

 private:
  /// A walk that was tried, and the axis that it clung by, or (0, 0).
  struct Try {
    Walk walked;
    Point cling;

    [[nodiscard]] bool arrived() const { return walked.end == WalkEnd::arrived; }
  };

  [[nodiscard]] bool is_clinging() const { return state_.memory.cling != Point{}; }

  /// Goes one stride, or stays where it is and says why.
  RunEnd stride(std::int64_t length) {
    heading_ = scaled(tangent_of(state_.normal, tick_.upright), direction_);
    const Trail::Mark start = tick_.trail.mark();
    Try taken = is_clinging() ? walk_clinging(length, false) : Try{walk_in(tick_.upright, length)};
    if (!is_clinging() && fast_ && taken.arrived() && curves_on_up(taken.walked.foot)) {
      tick_.trail.rewind(start);
      taken = walk_clinging(length, false);
      if (!taken.arrived()) taken = Try{walk_in(tick_.upright, length)};
    } else if (!is_clinging() && fast_ && !taken.arrived()) {
      const Try clung = walk_clinging(length, taken.walked.end == WalkEnd::blocked);
      if (clung.arrived() && leads_smoothly_onto(clung)) {
        taken = clung;
      } else {
        tick_.trail.rewind(start);
      }
    }
    if (!taken.arrived()) return taken.walked.end == WalkEnd::blocked ? RunEnd::blocked : RunEnd::brink;

    const Face& face = taken.walked.foot.face;
    const Point normal =
        prevailing_normal(tick_.space, tick_.trail.position(), face, state_.normal, taken.cling == Point{});
    const RunEnd end = take_turn(start.position, normal, length);
    if (end != RunEnd::arrived) {
      tick_.trail.rewind(start);
      return end;
    }
    const bool is_upright = tick_.upright.walkable(normal) && tick_.upright.walkable(face);
    state_.memory.cling = is_upright ? Point{} : taken.cling;
    state_.normal = normal;
    foot_ = taken.walked.foot;
    return end;
  }

  /// Whether what a walk takes for a step is the last, steep stretch of a curved ramp, from which it is to launch.
  [[nodiscard]] bool curves_on_up(const Foot& foot) const {
    const Point normal = foot.face.normal();
    return foot.on_step && !foot.face.at_corner && !foot.face.is_tiny() && dot(heading_, tick_.upright.up) > 0 &&
           dot(normal, state_.normal) > 0 &&
           is_within(cross(normal, state_.normal), dot(normal, state_.normal), tan_of_15_degrees);
  }

  /// Whether a runner may begin to cling where a try has led. A rounded hull meets the edge of a high step as a slope,
  /// but it is none.
  [[nodiscard]] bool leads_smoothly_onto(const Try& clung) {
    const auto is_unclear = [](const Foot& foot) { return foot.on_step || foot.face.is_tiny(); };
    Foot foot = clung.walked.foot;
    if (is_unclear(foot)) {
      // It may be just round the corner at the foot of a wall, so what lies a little further on decides.
      const Trail::Mark here = tick_.trail.mark();
      const Point right = tick_.space.stance.right;
      foot = walk(tick_.space, tick_.trail, foot, scaled(right, sign(dot(heading_, right))), foothold_width).foot;
      tick_.trail.rewind(here);
      if (is_unclear(foot)) return true;
    }
    const Angle most{tick_.options.max_turn.turn / (foot.face.at_corner ? 2 : 1)};
    return dot(unit(foot.face.normal()), unit(state_.normal)) / trig_one >= cosine(most) - unit_error;
  }

  /// Judges a stride from a place, which has led to ground with another normal, and counts it as gone if it may be.
  RunEnd take_turn(Point from, Point normal, std::int64_t length) {
    const Point old_normal = unit(state_.normal);
    const std::int64_t cosine_of_turn = dot(unit(normal), old_normal) / trig_one;
    const bool is_sharp = cosine_of_turn < cosine(tick_.options.max_turn) - unit_error;
    const bool is_concave = dot(normal, heading_) < 0;
    if (is_sharp && !tick_.upright.walkable(normal)) return is_concave ? RunEnd::blocked : RunEnd::brink;

    const bool has_dropped = dot(tick_.trail.position() - from, old_normal) < -std::int64_t{2} * trig_one;
    if (has_dropped && flies_clear(tick_, {from, heading_, old_normal, length})) return RunEnd::launch;

    left_ -= length;
    if (is_sharp && is_concave) {
      // Only the part of the speed along the new slope is kept.
      const std::int64_t kept = std::max<std::int64_t>(cosine_of_turn, 0);
      state_.ground_speed = Speed(portion(state_.ground_speed.fine, kept, trig_one));
      left_ = portion(left_, kept, trig_one);
    }
    return RunEnd::arrived;
  }

  /// Walks a stride in some stance, or else stays where it is.
  Walk walk_in(const Stance& stance, std::int64_t length) {
    if (dot(foot_.face.normal(), stance.up) <= 0) return {WalkEnd::airborne, foot_};
    tick_.space.stance = stance;
    const std::int64_t across = dot(heading_, stance.right);
    if (across == 0) return {WalkEnd::blocked, foot_};
    const std::int64_t distance = std::max<std::int64_t>(mul_div(length, std::abs(across), trig_one), 1);
    const Trail::Mark start = tick_.trail.mark();
    const Walk walked = walk(tick_.space, tick_.trail, foot_, scaled(stance.right, sign(across)), distance);
    if (walked.end != WalkEnd::arrived) tick_.trail.rewind(start);
    return walked;
  }

  /// Tries as up the axis that is nearest to the normal, and then the other one that the normal leans to.
  Try walk_clinging(std::int64_t length, bool from_below) {
    const Point nearest = nearest_axis(state_.normal);
    const Try first{walk_in(banked(nearest, from_below), length), nearest};
    const Point other = scaled(outward(nearest), sign(dot(state_.normal, outward(nearest))));
    if (first.arrived() || dot(unit(state_.normal), other) < cosine(widest_slope)) return first;
    const Try second{walk_in(banked(other, from_below), length), other};
    return second.arrived() ? second : first;
  }

  /// The stance about an axis in which the surface may turn by `max_turn` from how it lies now. For a runner that meets
  /// a steep slope `from_below`, a way that leads downhill to it makes the corner sharper.
  [[nodiscard]] Stance banked(Point axis, bool from_below) const {
    Stance stance(axis, tick_.options.max_turn, tick_.options.climb);
    const std::int64_t tilt_cos = dot(unit(state_.normal), axis);
    const std::int64_t tilt_sin = from_below ? dot(heading_, axis) : std::abs(dot(heading_, axis));
    // The sine and the cosine of the sum of the two angles.
    const std::int64_t sum_sin = (tilt_sin * stance.cos + tilt_cos * stance.sin) / trig_one;
    const std::int64_t sum_cos = (tilt_cos * stance.cos - tilt_sin * stance.sin) / trig_one;
    const bool too_wide = sum_sin > 0 && sum_cos < cosine(widest_slope);
    stance.sin = too_wide ? sine(widest_slope) : std::max<std::int64_t>(sum_sin, 0);
    stance.cos = too_wide ? cosine(widest_slope) : sum_sin > 0 ? sum_cos : trig_one;
    return stance;
  }

  Tick& tick_;
  Motion& state_;
  Foot foot_;
  int direction_;
  bool fast_;
  /// The unit direction of the stride at hand.
  Point heading_;
  std::int64_t left_ = 0;
};

}  // namespace

Stance stance_of(const Character& character, const Stance& upright) {
  return clings(character) ? Stance(character.memory.cling, widest_slope, character.options.climb) : upright;
}

TrackRun run_along(Tick& tick, const Foot& foot, std::int64_t distance, bool fast) {
  assert(tick.state.normal != Point{});
  return Track(tick, foot, sign(distance), fast).run(std::abs(distance));
}

}  // namespace karst::detail
