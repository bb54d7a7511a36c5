// Whether a hull can stand where it is, and how it slides where it cannot.
#pragma once

#include "mover/space/trail.hpp"

namespace karst::detail {

/// Slope is judged over this width, so that rounding's tiny ledges and the stairs of a steep pixel edge hold nothing.
inline constexpr std::int32_t foothold_width = units_per_pixel;

struct Footing {
  /// What is less than a unit below.
  std::optional<Face> face;
  /// Whether that holds the hull: it is walkable, or the hull is wedged and cannot slide.
  bool stands = false;
};

/// Whether a face that the hull rests on is walkable, and more than a ledge in a steep slope.
bool is_foothold(Space& space, Point position, const Face& face);

Footing find_footing(Space& space, Trail& trail);

/// Moves down by a distance, sliding off what is too steep. Says whether the hull came to stand.
bool descend(Space& space, Trail& trail, std::int64_t distance);

/// Moves up by a distance, sliding along steep overhangs. Says whether a ceiling stopped the hull.
bool ascend(Space& space, Trail& trail, std::int64_t distance);

}  // namespace karst::detail
