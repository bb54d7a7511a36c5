#include "effects/rope/refit.hpp"

#include <array>

#include "core/errors.hpp"
#include "effects/near_ground.hpp"
#include "effects/rope/taut_line.hpp"

namespace karst::detail {
namespace {

/// Extends a route to a target, or to a point near it, by a clear way that stays near the straight one. Says whether
/// there is such a way. There is room for two points.
bool extend_route(const TerrainSolid& solid, std::int32_t drift, Array<Point>& route, Point target) {
  const Point at = route.back();
  if (is_clear(solid, at, target)) {
    route.push_reserved(target);
    return true;
  }
  constexpr std::array directions{Point{1, 0}, Point{0, 1},  Point{-1, 0},  Point{0, -1},
                                  Point{1, 1}, Point{-1, 1}, Point{-1, -1}, Point{1, -1}};
  for (std::int32_t distance = 2; distance <= 4 * drift; distance *= 2) {
    for (const Point direction : directions) {
      const Point shift{direction.x * distance, direction.y * distance};
      if (!in_range(at + shift) || !in_range(target + shift)) continue;
      if (!is_clear(solid, at, target + shift)) {
        if (!is_clear(solid, at, at + shift) || !is_clear(solid, at + shift, target + shift)) continue;
        route.push_reserved(at + shift);
      }
      route.push_reserved(target + shift);
      return true;
    }
  }
  return false;
}

}  // namespace

Result<RopeEvents> refit_line(const TerrainSolid& solid, std::int32_t drift, Array<Point>& line, Array<Point>& route) {
  const bool buried = solid.locate(line.back()).where == Where::inside;
  const std::optional<Point> end = buried ? way_out(solid, line.back(), drift) : line.back();
  if (!end) return RopeEvents{.let_go = true};

  // The route runs from the end to the anchor, so that it stops at the ground nearest the end that lies across it.
  RopeEvents events;
  route.clear();
  if (!route.reserve(2 * line.size())) return out_of_memory;
  route.push_reserved(*end);
  for (std::size_t i = line.size() - 1; i-- > 0 && !events.caught;) {
    events.caught = !extend_route(solid, drift, route, line[i]);
    if (events.caught) route.push_reserved(clear_stop(solid, route.back(), line[i]));
  }
  // An anchor that was passed by a hair is taken up again, or else as nearly as the ground allows.
  if (!events.caught && route.back() != line[0]) route.push_reserved(clear_stop(solid, route.back(), line[0]));

  line.truncate(2);
  line[0] = line[1] = route.back();
  for (std::size_t i = route.size() - 1; i-- > 0;) KARST_TRY(drag_end(solid, line, route[i]));
  return events;
}

}  // namespace karst::detail
