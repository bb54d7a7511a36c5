#include "mover/ground/walk.hpp"

#include <cassert>

#include "mover/ground/tracer.hpp"

namespace karst::detail {
namespace {

/// How many legs in a row may gain neither distance nor height.
constexpr int max_idle_legs = 6;
/// However the ground around it slopes, no step is higher than this many times `climb`.
constexpr std::int64_t max_step_climbs = 4;

/// How far the ground rises over `run`, going by its mean slope over the width of a foot to one side of a place.
/// Negative if it falls, and zero if there is none to go by.
std::int64_t rise_beside(Space& space, Point place, Point side, std::int64_t run) {
  const Stance& stance = space.stance;
  const std::int64_t width = std::max(dot(space.size(), stance.right), std::int64_t{2} * stance.climb);
  const std::int64_t reach = stance.slope_rise(width) + stance.climb;
  const Point raised = space.travel(place, scaled(stance.up, reach)).position;
  const Point beside = space.travel(raised, scaled(side, width)).position;
  const std::int64_t across = dot(beside - place, side);
  const Stop seat = space.travel(beside, scaled(-stance.up, dot(raised - place, stance.up) + reach));
  if (!seat.face || across < foothold_width) return 0;
  return portion(dot(seat.position - place, stance.up), run, across);
}

/// What has been seen so far of the ground between a foothold and the next.
struct Step {
  Point start;
  /// The most that it may add to the slope of the ground.
  std::int64_t climb = 0;
  /// 1 if its steep faces rise, -1 if they fall, and 0 while there have been none.
  int trend = 0;
  /// Its top if it rises, and its bottom if it falls.
  Point end;
  /// How far the hull has gone since the last steep face.
  std::int64_t gentle_run = 0;
};

class Walker {
 public:
  Walker(Space& space, Trail& trail, const Foot& foot, Point ahead, std::int64_t distance)
      : space_(space),
        stance_(space.stance),
        trail_(trail),
        tracer_(space, trail, foot.face, ahead),
        ahead_(ahead),
        goal_(tracer_.along() + distance),
        on_step_(foot.on_step),
        furthest_(tracer_.along()),
        highest_(tracer_.height()) {}

  Walk run() {
    WalkEnd end = WalkEnd::arrived;
    while (end == WalkEnd::arrived && left() > 0) end = pace();
    assert(end == WalkEnd::arrived ? left() == 0 : left() >= 0);
    return {end, {tracer_.under(), on_step_}};
  }

 private:
  /// How the trace of a step ended.
  enum class Traced : std::uint8_t { to_foothold, to_void, too_far };

  [[nodiscard]] std::int64_t left() const { return goal_ - tracer_.along(); }

  /// Goes to the next foothold, or to the goal if that comes first. On plain ground that is a single leg.
  WalkEnd pace() {
    const Tracer::Mark start = tracer_.mark();
    // On a slope even a climb of zero must get over what rounding leaves.
    const bool level = dot(start.under.normal(), ahead_) == 0;
    Step step{trail_.position(), level ? stance_.climb : std::max(stance_.climb, roughness), 0, trail_.position()};
    const Traced traced = trace(step);

    const bool falls_away = traced == Traced::to_void && step.trend <= 0;
    if (falls_away || traced == Traced::too_far || !is_low_enough(step)) {
      const bool is_lower = dot(trail_.position() - step.start, stance_.up) < 0;
      const bool falls = falls_away || (step.trend <= 0 && is_lower);
      tracer_.rewind(start);
      return falls ? WalkEnd::airborne : WalkEnd::blocked;
    }
    on_step_ = at_goal_ && step.trend != 0 && at_goal_->trail.position != trail_.position();
    if (at_goal_) {
      tracer_.rewind(*at_goal_);
      return WalkEnd::arrived;
    }
    // The step may be a blade, with nothing behind it.
    return traced == Traced::to_void ? WalkEnd::airborne : WalkEnd::arrived;
  }

  /// Follows the ground to the next foothold, and notes on the way where the goal is.
  Traced trace(Step& step) {
    while (idle_legs_ <= max_idle_legs) {
      const Face* face = tracer_.face_ahead();
      const int steep = face ? steepness(*face, step.trend) : 0;
      if (steep * step.trend < 0) return Traced::to_foothold;  // A peak or a notch holds a foot too.
      if (steep != 0) step.trend = steep;
      if (face && bars_the_way(*face, steep, step)) return Traced::too_far;

      const Point from = trail_.position();
      if (face) {
        tracer_.follow(leg_length(steep), steep < 0 ? max_step_climbs * step.climb + 1 : 0);
      } else if (!tracer_.round_corner(step.climb)) {
        return Traced::to_void;
      }
      note_progress();
      if (!at_goal_ && left() <= 0) at_goal_ = tracer_.mark();
      if ((steep != 0 || !face) && dot(trail_.position() - step.end, stance_.up) * step.trend > 0)
        step.end = trail_.position();
      step.gentle_run = steep != 0 ? 0 : step.gentle_run + dot(trail_.position() - from, ahead_);

      // Where a seam or a change of material divides a steep face, rounding can leave a level unit or two in it.
      const bool past_step = step.trend == 0 || step.gentle_run > roughness;
      if (past_step && is_foothold(space_, trail_.position(), tracer_.under())) return Traced::to_foothold;
      if (!could_be_low_enough(step, trail_.position())) return Traced::too_far;
    }
    return Traced::too_far;
  }

  /// Progress is a place further on than any so far. A wall may come in any number of pieces, so a new height since
  /// that place counts too.
  void note_progress() {
    const bool further = tracer_.along() > furthest_;
    const bool higher = tracer_.height() > highest_;
    if (further) furthest_ = tracer_.along();
    if (further || higher) highest_ = tracer_.height();
    idle_legs_ = further || higher ? 0 : idle_legs_ + 1;
  }

  /// 1 for a face that is too steep and rises ahead, -1 for one that falls, and 0 for any other. Cutting an edge, at a
  /// seam or by a repaint, must not change that:
  ///   - A low face that is walkable only by the tolerance for rounding may be a piece of a steep one, so it is steep.
  ///   - A wall of a unit or two in a falling slope is a rounded seam, and no notch.
  [[nodiscard]] int steepness(const Face& face, int trend) const {
    const Point normal = face.normal();
    const int lean = -sign(dot(normal, ahead_));
    if (stance_.walkable(normal))
      return stance_.excess(normal) > 0 && lean * trend >= 0 && std::abs(dot(normal, ahead_)) <= stance_.climb ? lean
                                                                                                               : 0;
    return trend < 0 && lean > 0 && face.extent(stance_.up) - tracer_.height() <= roughness ? 0 : lean;
  }

  /// Past the goal a steep face is followed to its end, and a gentle one just far enough to judge it.
  [[nodiscard]] std::int64_t leg_length(int steep) const {
    if (!at_goal_) return left();
    return steep != 0 ? max_hull_reach.units() : foothold_width;
  }

  /// Whether a face is a ceiling, or its top shows at once that the step is too high. The side of a step may lean out
  /// by up to 45 degrees.
  [[nodiscard]] bool bars_the_way(const Face& face, int steep, const Step& step) const {
    const std::int64_t overhang = -dot(face.normal(), stance_.up);
    if (overhang > 0 && overhang > -dot(face.normal(), ahead_)) return true;
    return steep > 0 && !could_be_low_enough(step, dot(face.to - face.from, stance_.up) > 0 ? face.to : face.from);
  }

  /// Whether a step that reaches a place would be low enough if the ground around it were as steep as can be walked.
  [[nodiscard]] bool could_be_low_enough(const Step& step, Point place) const {
    const std::int64_t height = std::abs(dot(place - step.start, stance_.up));
    if (height <= step.climb) return true;
    const std::int64_t run = std::max<std::int64_t>(dot(place - step.start, ahead_), 0);
    return height <= max_step_climbs * step.climb && height - stance_.slope_rise(run) <= step.climb;
  }

  /// Judges a whole step by the ground before it and after it, whichever slopes more as the step does.
  bool is_low_enough(const Step& step) {
    const std::int64_t excess = dot(step.end - step.start, stance_.up) * step.trend - step.climb;
    if (excess <= 0) return true;
    if (!could_be_low_enough(step, step.end)) return false;
    if (on_step_) return true;  // It was judged from its start, which is out of sight by now.
    const std::int64_t run = dot(step.end - step.start, ahead_);
    return -step.trend * rise_beside(space_, step.start, -ahead_, run) >= excess ||
           step.trend * rise_beside(space_, step.end, ahead_, run) >= excess;
  }

  Space& space_;
  const Stance& stance_;
  Trail& trail_;
  Tracer tracer_;
  Point ahead_;
  /// Where the walk is to end, along `ahead`, and the place at which a trace has passed that.
  std::int64_t goal_;
  std::optional<Tracer::Mark> at_goal_;
  bool on_step_;
  std::int64_t furthest_;
  std::int64_t highest_;
  int idle_legs_ = 0;
};

}  // namespace

Walk walk(Space& space, Trail& trail, const Foot& foot, Point ahead, std::int64_t distance) {
  assert(dot(ahead, space.stance.up) == 0 && distance >= 0);
  return Walker(space, trail, foot, ahead, distance).run();
}

std::optional<Foot> cross_gap(Space& space, Trail& trail, Point way) {
  const Stance& stance = space.stance;
  const Point goal = trail.position() + way;
  if (const std::optional<Face> face = trail.travel(space, way)) {
    const Point ahead = scaled(stance.right, sign(dot(way, stance.right)));
    const std::int64_t left = dot(goal - trail.position(), ahead);
    if (left <= 0) return {};
    const Walk walked = walk(space, trail, {*face}, ahead, left);
    return walked.end == WalkEnd::arrived ? std::optional(walked.foot) : std::nullopt;
  }
  const Stop seat = space.travel(goal, scaled(-stance.up, roughness));
  if (!seat.face || !is_foothold(space, seat.position, *seat.face)) return {};
  trail.go(seat.position);
  return Foot{*seat.face};
}

}  // namespace karst::detail
