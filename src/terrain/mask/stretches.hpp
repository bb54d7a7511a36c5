// Dividing a border into stretches, which are fitted one by one: from one fixed point of the outline to the next.
//
// A fit depends on where it starts and which way it goes. Both are chosen from the lengths of legs and from which legs
// are level, and never from where a leg lies or points, so a mirrored picture gives the mirrored outline.
#pragma once

#include "geometry/predicates.hpp"
#include "terrain/mask/borders.hpp"

namespace karst::detail {

/// A turn of a border, or a fixed point on it.
struct Waypoint {
  Point halves;        ///< In half pixels, since a fixed point may be the middle of a crack.
  bool fixed = false;  ///< The outline passes through it.
  bool turns = false;  ///< One leg ends here, and another starts.
  /// In the middle of a leg at which the border turns back, the step out of that bend. Otherwise zero.
  Point outward;
};

/// The step from one point of a leg towards another.
constexpr Point step_towards(Point from, Point to) { return Point{sign(to.x - from.x), sign(to.y - from.y)}; }

/// The waypoints from one fixed point to the next, with both.
using Stretch = std::span<const Waypoint>;

/// Lists a border whose exact parts are marked. From the first fixed waypoint to the end, the list covers the border
/// once, and it ends with a fixed one. False when memory runs out.
[[nodiscard]] bool list_waypoints(const Border& border, Array<Waypoint>& waypoints);

enum class FitFrom : std::uint8_t {
  start,
  end,
  both_ends,  ///< They are alike, and the number of legs is odd.
};

FitFrom where_to_fit_from(Stretch stretch);

/// Where the fits from both ends meet. The stretch has three legs or more.
Waypoint middle_of(Stretch stretch);

}  // namespace karst::detail
