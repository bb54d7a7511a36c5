#include "mover/carry/turning.hpp"

#include <tuple>

#include "mover/carry/push.hpp"
#include "mover/ground/walk.hpp"
#include "mover/space/tie_rank.hpp"

namespace karst::detail {
namespace {

constexpr std::int64_t stage_turn = degrees(2).turn;
constexpr std::int64_t fastest_carrying_turn = degrees(15).turn;
/// How many faces may push the hull in one stage.
constexpr int max_stage_pushes = 4;
/// Each pose rounds the outline anew, which may fold a thin blade over, and so put a point that touches it on the far
/// side. A hull that thin is kept this far off.
constexpr std::int32_t padding = 2;

std::int64_t signed_turn(const Collider& collider) {
  if (collider.turn.mirrored != collider.previous_turn.mirrored) return 0;
  return static_cast<std::int32_t>((collider.turn.angle - collider.previous_turn.angle).turn);
}

/// One collider's turn, acting on one hull.
class Turning {
 public:
  Turning(Space& space, Trail& trail, const Collider& collider, Point start)
      : space_(space),
        trail_(trail),
        collider_(collider),
        stages_(turn_stages(collider)),
        ridden_(trail.position() - start),
        last_place_(start) {}

  Ride run() {
    for (int stage = 1; stage <= stages_; ++stage) {
      // The ride is spread over the stages, as the collider's own travel is.
      const Point yet_to_ride = portion(ridden_, {stages_ - stage, stages_});
      const Push push = push_in(stage, trail_.position() - yet_to_ride);
      const bool gave_way = give_way(push.straight) || (push.across && give_way(*push.across));
      if (!gave_way && collider_.options.kind == ColliderKind::solid) return {true};
      last_place_ = trail_.position() - yet_to_ride;
    }
    return {false, hazard_};
  }

 private:
  /// A move that gets the hull clear, and another in case the ground is in the way of that.
  struct Push {
    Point straight;
    std::optional<Point> across;
  };

  [[nodiscard]] Pose pose_at(int stage) const {
    Pose pose = collider_.pose(When::before);
    pose.position += portion(collider_.pose().position - pose.position, {stage, stages_});
    pose.angle += Angle{static_cast<std::uint32_t>(portion(signed_turn(collider_), stage, stages_))};
    return pose;
  }

  /// The collider alone, at a pose that must outlive the selection.
  [[nodiscard]] NearSelection alone_at(int stage, const Pose& pose) const {
    NearSelection alone = space_.near.selection();
    alone.only = &collider_;
    alone.pose = stage < stages_ ? &pose : nullptr;
    return alone;
  }

  /// What a stage does to a hull that would otherwise end it at `place`.
  Push push_in(int stage, Point place) {
    const Hull& hull = space_.hull();
    if (collider_.options.kind == ColliderKind::solid && std::min(space_.size().x, space_.size().y) < 2 * padding) {
      const Result<Hull> padded = Hull::box(grown(hull.bounds(), padding));
      if (const std::optional<Point> from = padded ? room_for(*padded, stage - 1) : std::nullopt) {
        space_.set_hull(*padded);
        const Push push = push_from(*from, stage, place);
        space_.set_hull(hull);
        return push;
      }
    }
    return push_from(last_place_, stage, place);
  }

  /// A place within a few units, which the hull could have gone to after a stage, and where a larger one fits.
  std::optional<Point> room_for(const Hull& larger, int stage) {
    const Pose pose = pose_at(stage);
    const Selected selected(space_, alone_at(stage, pose));
    const Hull& hull = space_.hull();
    const Point up = space_.stance.up;
    const Point right = space_.stance.right;
    for (const Point side : {Point{}, up, right, -right, -up, up + right, up - right, right - up, -right - up}) {
      const Point way = scaled(side, 2 * padding + 1);
      if (!space_.within_limits(last_place_ + way) || !space_.only_leaves(last_place_, way)) continue;
      space_.set_hull(larger);
      const bool fits = space_.fits(last_place_ + way);
      space_.set_hull(hull);
      if (fits) return last_place_ + way;
    }
    return {};
  }

  /// `push_in`, for a hull that began the stage at `from`.
  Push push_from(Point from, int stage, Point place) {
    const Pose pose = pose_at(stage);
    const Selected selected(space_, alone_at(stage, pose));
    const Point motion = motion_between(pose_at(stage - 1), pose, from + space_.middle());
    std::optional<Point> stuck = space_.in_limits(std::int64_t{from.x} + motion.x, std::int64_t{from.y} + motion.y);
    // The hull does not turn with the collider, so its corners may have dipped in, by under a 32nd of its size.
    const std::int32_t dip = (space_.size().x + space_.size().y) / 32 + roughness;
    if (!space_.fits(*stuck)) stuck = nearest_room(space_, *stuck, Point{dip, dip});
    if (!stuck) return {};
    hazard_ = hazard_ || space_.grazes_hazard(*stuck, place - *stuck);

    Push push;
    for (int pushes = 0; pushes < max_stage_pushes; ++pushes) {
      const Point to = place + push.straight;
      const std::optional<Blow> blow = space_.cast(*stuck, to - *stuck);
      if (!blow) return push;
      if (const std::optional<Point> aside = shoved(space_, blow->face, place, motion); aside && pushes == 0)
        push.across = *aside - place;
      push.straight = pushed(space_, blow->face, to) - place;
    }
    return {*stuck - place, push.across};  // It is in a pocket, which takes it along.
  }

  /// Moves among the other colliders, over slopes and steps too. If it cannot go all the way, it stays and says so.
  bool give_way(Point way) {
    if (way == Point{}) return true;
    NearSelection others = space_.near.selection();
    others.except = &collider_;
    const Selected selected(space_, others);
    const Trail::Mark start = trail_.mark();
    const std::optional<Face> face = trail_.travel(space_, way);
    if (!face) return true;
    if (dot(way, space_.stance.up) == 0) {
      const Point ahead = scaled(space_.stance.right, sign(dot(way, space_.stance.right)));
      const auto left = [&] { return dot(start.position + way - trail_.position(), ahead); };
      if (walk(space_, trail_, {*face}, ahead, left()).end != WalkEnd::blocked &&
          !trail_.travel(space_, scaled(ahead, left())) && space_.within_limits(trail_.position()))
        return true;
    }
    trail_.rewind(start);
    return false;
  }

  Space& space_;
  Trail& trail_;
  const Collider& collider_;
  int stages_;
  Point ridden_;
  /// Where the hull was when the stage began.
  Point last_place_;
  bool hazard_ = false;
};

}  // namespace

int turn_stages(const Collider& collider) {
  const std::int64_t turn = std::abs(signed_turn(collider));
  return turn == 0 ? 0 : static_cast<int>(std::max<std::int64_t>(round_div(turn, stage_turn), 1));
}

bool spins(const Collider& collider) { return std::abs(signed_turn(collider)) > fastest_carrying_turn; }

Ride follow_turns(Space& space, Trail& trail, Point start, const Collider* ground) {
  const NearSelection all = space.near.selection();
  const auto rank_of = [&](const Collider& collider) {
    return std::tuple(collider.pose().position, collider.turn.angle.turn, TieRank{&space.near.world(), &collider});
  };
  Ride result;
  for (const Collider* done = nullptr; !result.crushed;) {
    const Collider* next = nullptr;
    const Box box = space.swept(start, trail.position() - start);
    space.near.world().for_each_near(box, all.mask, [&](const Collider& collider) {
      if (&collider == ground || signed_turn(collider) == 0 || !all.admits(collider)) return;
      if ((!done || rank_of(*done) < rank_of(collider)) && (!next || rank_of(collider) < rank_of(*next)))
        next = &collider;
    });
    if (!next) break;
    const Ride turned = Turning(space, trail, *next, start).run();
    result = {turned.crushed, result.hazard || turned.hazard};
    done = next;
  }
  return result;
}

}  // namespace karst::detail
