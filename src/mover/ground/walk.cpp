// walk.hpp has the rules. A walk is a series of *paces*, each from one foothold to the next. A pace *traces* the ground
// in straight *legs* with a `Tracer`, measures the `Step` that it finds, and then keeps those legs or takes them back.
//
// "Ahead" is the direction of the walk and "height" is along the stance's up. All places are those of the hull's
// origin.
#include "mover/ground/walk.hpp"

#include <cassert>

#include "mover/ground/tracer.hpp"
#include "mover/space/box_strike.hpp"

namespace karst::detail {
namespace {

/// How many legs in a row may gain neither distance nor height before the hull counts as stuck.
constexpr int max_idle_legs = 6;
/// However the ground around it slopes, no step is higher than this many times `climb`.
constexpr std::int64_t max_step_climbs = 4;

/// The mean slope of the ground over the width of a foot to one side of a place, as its rise over its run. It is
/// negative if the ground falls, and zero if there is none to go by.
Fraction slope_beside(Space& space, Point place, Point side) {
  const Stance& stance = space.stance;
  const std::int64_t width = foot_width(space);
  const std::int64_t reach = stance.slope_rise(width) + stance.climb;
  const std::int64_t drop = stance.slope_rise(width) + roughness;
  Point beside = place + scaled(side, width);
  // One gathering serves all the casts below.
  space.near.edges(space.swept(place + scaled(stance.up, reach), beside - place - scaled(stance.up, reach + drop)));
  // The hull is moved aside, over the top if ground is in the way, and let down there.
  if (space.cast(place, beside - place))
    beside = space.travel(space.travel(place, scaled(stance.up, reach)).position, beside - place).position;
  const std::int64_t across = dot(beside - place, side);
  const Stop seat = space.travel(beside, scaled(-stance.up, dot(beside - place, stance.up) + drop));
  if (!seat.face || across < foothold_width) return {0, 1};
  return {dot(seat.position - place, stance.up), across};
}

/// The edge that has one of its ends at a place, or null if there are none or several.
const NearEdge* sole_edge_at(std::span<const NearEdge> edges, Point NearEdge::*end, Point place) {
  const NearEdge* found = nullptr;
  for (const NearEdge& edge : edges) {
    if (std::bit_cast<std::uint64_t>(edge.*end) != std::bit_cast<std::uint64_t>(place)) continue;
    if (found) return nullptr;
    found = &edge;
  }
  return found;
}

/// What has been seen so far of the ground between a foothold and the next.
struct Step {
  /// The foothold that it is reached from.
  Point start;
  /// The most that it may add to the slope of the ground.
  std::int64_t climb = 0;
  /// 1 if its steep faces rise, -1 if they fall, and 0 while there have been none.
  int trend = 0;
  /// Its top if it rises, and its bottom if it falls.
  Point end;
  /// How far the hull has gone since the last steep face.
  std::int64_t gentle_run = 0;
  /// The `slope_beside` its start, looking back, once that has been needed.
  std::optional<Fraction> behind;
};

/// One walk.
class Walker {
 public:
  Walker(Space& space, Trail& trail, const Foot& foot, Point ahead, std::int64_t distance)
      : space_(space),
        stance_(space.stance),
        trail_(trail),
        tracer_(space, trail, foot.face, ahead),
        ahead_(ahead),
        origin_(trail.position()),
        goal_(tracer_.along() + distance),
        on_step_(foot.on_step),
        furthest_(tracer_.along()),
        highest_(tracer_.height()) {}

  Walk run() {
    WalkEnd end = WalkEnd::arrived;
    while (end == WalkEnd::arrived && left() > 0) end = pace();
    assert(end == WalkEnd::arrived ? left() == 0 : left() >= 0);
    const bool has_stayed = end == WalkEnd::blocked && trail_.position() == origin_;
    return {end, {tracer_.under(), on_step_}, has_stayed ? first_blocker_ : std::nullopt};
  }

 private:
  /// How the trace of a step ended.
  enum class Traced : std::uint8_t {
    to_foothold,
    /// The ground has ended, with nothing below that a step could reach.
    to_void,
    /// The step has turned out too high or too deep, or leads under a ceiling.
    too_far
  };

  /// The distance to the goal. A trace may go past that, which makes it negative.
  [[nodiscard]] std::int64_t left() const { return goal_ - tracer_.along(); }

  /// Goes to the next foothold, or to the goal if that comes first. On plain ground that is a single leg.
  WalkEnd pace() {
    const Tracer::Mark start = tracer_.mark();
    // Rounding moves the foot of a step on a slope, which must not make it too high, even for a climb of zero.
    const bool level = dot(start.under.normal(), ahead_) == 0;
    Step step{trail_.position(), stance_.climb + (level ? 0 : roughness), 0, trail_.position()};
    const Traced traced = trace(step);

    // A step that is refused is taken back whole. The walk then ends at a brink if it led down, or else at a wall.
    const bool falls_away = traced == Traced::to_void && step.trend <= 0;
    if (falls_away || traced == Traced::too_far || !is_low_enough(step)) {
      const bool is_lower = dot(trail_.position() - step.start, stance_.up) < 0;
      const bool falls = falls_away || (step.trend <= 0 && is_lower);
      tracer_.rewind(start);
      return falls ? WalkEnd::airborne : WalkEnd::blocked;
    }

    // The step is taken, but only as far as the goal, which may be part of the way over it.
    on_step_ = at_goal_ && step.trend != 0 && at_goal_->trail.position != trail_.position();
    if (at_goal_) {
      tracer_.rewind(*at_goal_);
      return WalkEnd::arrived;
    }
    // A low step with nothing behind it, such as a blade of grass on a cliff top, is climbed and then fallen off.
    return traced == Traced::to_void ? WalkEnd::airborne : WalkEnd::arrived;
  }

  /// Follows the ground to the next foothold, and notes on the way where the goal is.
  Traced trace(Step& step) {
    while (idle_legs_ <= max_idle_legs) {
      // No face leads on from a convex corner.
      const Face* face = tracer_.face_ahead();
      const int steep = face ? steepness(*face, step.trend) : 0;
      // A hook may come down behind a hull that follows an overhang. That is a ceiling, and no fall.
      if (steep < 0 && dot(face->normal(), stance_.up) < 0) return Traced::too_far;
      // Where a rise turns into a fall or a fall into a rise, the peak or the notch holds a foot, and ends the step.
      if (steep * step.trend < 0) return Traced::to_foothold;
      if (steep != 0) step.trend = steep;
      if (face && bars_the_way(*face, steep, step)) return Traced::too_far;

      const Point from = trail_.position();
      if (face) {
        tracer_.follow(leg_length(steep), steep < 0 ? max_step_climbs * step.climb + 1 : 0);
      } else if (!tracer_.round_corner(step.climb)) {
        return Traced::to_void;
      }
      note_leg(!face);
      if ((steep != 0 || !face) && dot(trail_.position() - step.end, stance_.up) * step.trend > 0)
        step.end = trail_.position();
      step.gentle_run = steep != 0 ? 0 : step.gentle_run + dot(trail_.position() - from, ahead_);
      if (step.trend == 0 && trail_.position() == step.start) continue;  // It has found the next face without moving.

      // A level unit or two does not end a step: rounding can leave that in a steep face.
      const bool past_step = step.trend == 0 || step.gentle_run > roughness;
      if (past_step && is_foothold(space_, trail_.position(), tracer_.under())) return Traced::to_foothold;
      if (!could_be_low_enough(step, trail_.position())) return Traced::too_far;
    }
    return Traced::too_far;
  }

  /// Keeps the walk's records after a leg: what it first ran into, where it passed the goal, and whether it gets on.
  void note_leg(bool was_at_corner) {
    if (was_at_corner && trail_.position() == origin_ && !first_blocker_ && tracer_.face_ahead())
      first_blocker_ = *tracer_.face_ahead();
    if (!at_goal_ && left() <= 0) at_goal_ = tracer_.mark();

    // It gets on if it is further than ever. A wall may come in any number of pieces, so a new height counts too.
    const bool further = tracer_.along() > furthest_;
    const bool higher = tracer_.height() > highest_;
    if (further) furthest_ = tracer_.along();
    if (further || higher) highest_ = tracer_.height();
    idle_legs_ = further || higher ? 0 : idle_legs_ + 1;
  }

  /// 1 for a face that is too steep and rises ahead, -1 for one that falls, and 0 for any other. `trend` is the same
  /// for the step so far.
  ///
  /// Edits leave short pieces of edges and bend them by a unit, which must not change the answer. So a low
  /// face that is within rounding of the slope limit counts as a piece of a steep one, and a wall of a unit or two in a
  /// falling slope counts as nothing.
  [[nodiscard]] int steepness(const Face& face, int trend) const {
    const Point normal = face.normal();
    const int lean = -sign(dot(normal, ahead_));
    if (!stance_.walkable(face)) {
      const bool is_jog = trend < 0 && lean > 0 && face.extent(stance_.up) - tracer_.height() <= roughness;
      return is_jog ? 0 : lean;
    }
    if (lean * trend < 0 || std::abs(dot(normal, ahead_)) > stance_.climb) return 0;
    // What carries on a steep stretch may have been bent to just under the limit too.
    return stance_.excess(normal) > (trend == 0 ? 0 : -trig_one) ? lean : 0;
  }

  /// How far ahead the next leg may go: up to the goal. Past that, the trace only has to find where the step ends, so a
  /// steep face is followed to its end, and a gentle one just far enough to tell whether it is a foothold.
  [[nodiscard]] std::int64_t leg_length(int steep) const {
    if (!at_goal_) return left();
    return steep != 0 ? max_hull_reach.units() : foothold_width;
  }

  /// Whether a face is a ceiling, or its top shows at once that the step is too high. The side of a step may lean out
  /// by up to 45 degrees, and two units for rounding.
  bool bars_the_way(const Face& face, int steep, Step& step) {
    const std::int64_t overhang = -dot(face.normal(), stance_.up);
    if (overhang > 0 && overhang > -dot(face.normal(), ahead_) + (face.is_tiny() ? 0 : 2)) return true;
    if (steep <= 0) return false;
    const Point top = dot(face.to - face.from, stance_.up) > 0 ? face.to : face.from;
    return !could_be_low_enough(step, end_of_steep_edges(face, top, step));
  }

  /// How high a step is sure to rise: to the `top` of a steep face, or further.
  ///
  /// This is only a short cut, for the usual reason to stop, a hillside in the way of a box. The box's corner would
  /// slide up the solid's own edges, so those that go on steeply from that top can be read from the list, with no
  /// casts.
  [[nodiscard]] Point end_of_steep_edges(const Face& face, Point top, const Step& step) const {
    const bool is_slope = !face.at_corner && dot(face.normal(), stance_.up) > 0;
    if (!is_slope || !space_.hull().is_box()) return top;
    const Point corner = deepest(space_.hull().bounds(), face.normal());
    const bool forwards = top == face.to;
    while (fits_steepest_slope(step, top)) {
      const Point end = top + corner;
      const auto spot = std::bit_cast<Box>(load_pairs(&end, &end));
      if (!space_.near.covers(spot)) break;
      const NearEdge* next = sole_edge_at(space_.near.edges(spot), forwards ? &NearEdge::from : &NearEdge::to, end);
      if (!next || next->kind != ColliderKind::solid || space_.near.colliders().size() != 1) break;
      const Point normal = outward(next->to - next->from);
      if (dot(normal, ahead_) >= 0 || stance_.walkable(normal)) break;
      top = (forwards ? next->to : next->from) - corner;
    }
    return top;
  }

  // Three tests of a step's height follow, each stricter and dearer than the one before. A step's *excess* is its
  // height less the climb, and the slope of the ground around it has to account for that.

  /// Whether a step that reaches a place would be low enough if that slope were as steep as can be walked.
  [[nodiscard]] bool fits_steepest_slope(const Step& step, Point place) const {
    const std::int64_t height = std::abs(dot(place - step.start, stance_.up));
    if (height <= step.climb) return true;
    const std::int64_t run = std::max<std::int64_t>(dot(place - step.start, ahead_), 0);
    return height <= max_step_climbs * step.climb && stance_.can_rise(height - step.climb, run);
  }

  /// Whether a step that reaches a place may yet turn out to be low enough, whatever slope comes after it.
  bool could_be_low_enough(Step& step, Point place) {
    const std::int64_t rise = dot(place - step.start, stance_.up);
    const std::int64_t excess = std::abs(rise) - step.climb;
    if (excess <= 0) return true;
    if (!fits_steepest_slope(step, place)) return false;
    const std::int64_t run = std::max<std::int64_t>(dot(place - step.start, ahead_), 0);
    // A step that the hull began on was accepted by an earlier walk. One that falls, or has an excess of at most half a
    // climb, may still be saved by the slope after it. For any other, the slope before it must do.
    return on_step_ || rise < 0 || 2 * excess <= step.climb || rise_before(step, run) >= excess;
  }

  /// How far the ground before a step would rise over a run, if it went on.
  std::int64_t rise_before(Step& step, std::int64_t run) {
    if (!step.behind) step.behind = slope_beside(space_, step.start, -ahead_);
    return -portion(run, step.behind->numerator, step.behind->denominator);
  }

  /// The verdict on a step that has been traced to its end. The slope before it or the one after it must account for
  /// its excess. A falling step may use either, so that a hull can come down whatever it has got up.
  bool is_low_enough(Step& step) {
    const std::int64_t excess = dot(step.end - step.start, stance_.up) * step.trend - step.climb;
    if (excess <= 0) return true;
    if (!could_be_low_enough(step, step.end)) return false;
    const std::int64_t run = dot(step.end - step.start, ahead_);
    if (on_step_ || rise_before(step, run) * step.trend >= excess) return true;
    const Fraction after = slope_beside(space_, step.end, ahead_);
    return portion(run, after.numerator, after.denominator) * step.trend >= excess;
  }

  Space& space_;
  const Stance& stance_;
  Trail& trail_;
  Tracer tracer_;
  Point ahead_;
  /// Where the walk began, and what it ran into at once there.
  Point origin_;
  std::optional<Face> first_blocker_;
  /// Where the walk is to end, along `ahead`, and the place at which a trace has passed that.
  std::int64_t goal_;
  std::optional<Tracer::Mark> at_goal_;
  /// `Foot::on_step`, as of the last pace.
  bool on_step_;
  /// The furthest place so far, the greatest height since then, and the legs in a row that have bettered neither.
  std::int64_t furthest_;
  std::int64_t highest_;
  int idle_legs_ = 0;
};

}  // namespace

Walk walk(Space& space, Trail& trail, const Foot& foot, Point ahead, std::int64_t distance) {
  assert(dot(ahead, space.stance.up) == 0 && distance >= 0);
  return Walker(space, trail, foot, ahead, distance).run();
}

std::optional<Foot> walk_below(Space& space, Trail& trail, Point ahead, std::int64_t distance) {
  const Trail::Mark start = trail.mark();
  if (!space.cast(start.position, scaled(-space.stance.up, space.stance.climb + 1))) return {};
  Footing footing = step_down(space, trail);
  if (!footing.stands) {  // It is over the step's own side.
    trail.travel(space, scaled(-ahead, foot_width(space) / 2));
    footing = step_down(space, trail);
  }
  if (footing.stands) {
    const std::int64_t back = dot(start.position - trail.position(), ahead);
    const Walk walked = walk(space, trail, {*footing.face}, ahead, back + distance);
    if (walked.end == WalkEnd::arrived) return walked.foot;
  }
  trail.rewind(start);
  return {};
}

std::optional<Foot> cross_gap(Space& space, Trail& trail, Point way) {
  const Stance& stance = space.stance;
  const Point goal = trail.position() + way;
  if (const std::optional<Face> face = trail.travel(space, way)) {
    const Point ahead = scaled(stance.right, sign(dot(way, stance.right)));
    const std::int64_t left = dot(goal - trail.position(), ahead);
    if (left <= 0) return {};
    const Walk walked = walk(space, trail, {*face}, ahead, left);
    // What it ran into may be the last of the near side, which rounding has bent into its way. It then flies on.
    const Point rest = goal - trail.position();
    const std::int64_t to_go = dot(rest, ahead);
    const bool is_on_course = std::abs(cross(rest, way)) <= roughness * dot(way, ahead);
    if (walked.end == WalkEnd::airborne && is_on_course && to_go > 0 && to_go < dot(way, ahead))
      return cross_gap(space, trail, rest);
    return walked.end == WalkEnd::arrived ? std::optional(walked.foot) : std::nullopt;
  }
  const Stop seat = space.travel(goal, scaled(-stance.up, roughness));
  if (!seat.face || !is_foothold(space, seat.position, *seat.face)) return {};
  trail.go(seat.position);
  return Foot{*seat.face};
}

}  // namespace karst::detail
