#include "terrain/mask/stretches.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>

namespace karst::detail {
namespace {

/// How well a leg of a closed border suits to start from. It is 0 unless the leg is a top or a bottom, of which every
/// such border has some. The longer one wins, and then the one between longer legs.
std::int64_t rank_as_start(std::span<const Leg> legs, std::size_t i) {
  const Leg& before = legs[(i > 0 ? i : legs.size()) - 1];
  const Leg& after = legs[i + 1 < legs.size() ? i + 1 : 0];
  if (legs[i].step.y != 0 || before.step == after.step) return 0;
  return std::int64_t{legs[i].length} * 2 * max_mask_side + before.length + after.length;
}

/// The rank of the legs whose middles are fixed for want of an exact part, or -1 if the border has one. All that tie
/// are fixed, since any choice among them would favour a side.
std::int64_t rank_to_fix(std::span<const Leg> legs) {
  std::int64_t best = 0;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    if (legs[i].square || legs[i].flat) return -1;
    best = std::max(best, rank_as_start(legs, i));
  }
  assert(best > 0);
  return best;
}

}  // namespace

bool list_waypoints(const Border& border, Array<Waypoint>& waypoints) {
  constexpr std::int32_t none = -1;
  const std::span<const Leg> legs = border.legs;
  const std::int64_t fixed_rank = rank_to_fix(legs);
  waypoints.clear();
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const Leg& leg = legs[i];
    const bool is_last = i + 1 == legs.size();
    // An open border ends at a junction, which is square, and its first leg starts at one.
    const Leg& next = legs[is_last ? 0 : i + 1];
    const bool is_bend = fixed_rank > 0 && rank_as_start(legs, i) == fixed_rank;
    const std::int32_t end = 2 * leg.length;
    // In half pixels along the leg. A flat one gives up a pixel at an end that runs into a slope.
    const std::array places{0, leg.flat && !leg.square ? 2 : none, is_bend ? leg.length : none,
                            leg.flat && !next.square ? end - 2 : none, is_last && !border.closed ? end : none};
    for (const std::int32_t halves : places) {
      if (halves == none) continue;
      const Waypoint waypoint{.halves = leg.from + leg.at(halves),  // Twice the start, and a step for each half.
                              .fixed = halves > 0 || leg.square,
                              .turns = halves == 0 || halves == end,
                              .outward = is_bend && halves > 0 ? -next.step : Point()};
      if (!waypoints.push_back(waypoint)) return false;
    }
  }
  if (!border.closed) return true;
  // Go on round to the first fixed point.
  for (std::size_t i = 0; waypoints.push_back(waypoints[i]); ++i) {
    if (waypoints[i].fixed) return true;
  }
  return false;
}

FitFrom where_to_fit_from(Stretch stretch) {
  const auto leg = [stretch](std::size_t i) { return stretch[i + 1].halves - stretch[i].halves; };
  const auto length = [&leg](std::size_t i) { return std::abs(leg(i).x + leg(i).y); };
  const std::size_t legs = stretch.size() - 1;

  // Start where the border beyond the stretch is level, so that a ramp is fitted from the floor to its tip. The pixels'
  // corner at a tip lies well off the slope, and an edge that started there would tilt the part that launches a runner.
  const bool level_before = (leg(0).y == 0) != stretch.front().turns;
  const bool level_after = (leg(legs - 1).y == 0) != stretch.back().turns;
  if (level_before != level_after) return level_before ? FitFrom::start : FitFrom::end;

  // Any other difference between the ends will do.
  for (std::size_t i = 0; i < legs / 2; ++i) {
    const std::int32_t excess = length(i) - length(legs - 1 - i);
    if (excess != 0) return excess < 0 ? FitFrom::start : FitFrom::end;
  }
  // Level and upright legs take turns, so an even number of them has a level one at just one end.
  if (legs % 2 == 0) return leg(0).y == 0 ? FitFrom::start : FitFrom::end;
  return FitFrom::both_ends;
}

Waypoint middle_of(Stretch stretch) {
  assert(stretch.size() >= 4 && stretch.size() % 2 == 0);
  const Stretch around = stretch.subspan(stretch.size() / 2 - 2, 4);
  const Point sum = around[1].halves + around[2].halves;
  const Point before = step_towards(around[0].halves, around[1].halves);
  const Point after = step_towards(around[2].halves, around[3].halves);
  return {.halves = Point{sum.x / 2, sum.y / 2}, .fixed = true, .outward = before == after ? Point() : before};
}

}  // namespace karst::detail
