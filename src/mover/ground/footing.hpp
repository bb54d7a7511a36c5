// Whether a hull can stand where it is, and how it slides where it cannot.
//
// A *foothold* is a walkable face that is more than a narrow ledge in a steep slope. A hull *stands* on a foothold, and
// also where it is wedged between steep faces.
#pragma once

#include "mover/space/trail.hpp"

namespace karst::detail {

/// Slope is judged over this width, so that rounding's tiny ledges and the stairs of a steep pixel edge hold nothing.
inline constexpr std::int32_t foothold_width = units_per_pixel;

struct Footing {
  /// What is less than a unit below.
  std::optional<Face> face;
  /// Whether that holds the hull: it cannot slide further than rounding accounts for.
  bool stands = false;
};

/// Whether a face that the hull rests on is walkable, and more than a ledge in a steep slope.
bool is_foothold(Space& space, Point position, const Face& face);

Footing find_footing(Space& space, Trail& trail);

/// For a walk that ends exactly on a brink: goes down to where the hull stands, if that is within `climb`.
Footing step_down(Space& space, Trail& trail);

/// A move up or down, which steep faces may turn aside.
struct Slide {
  /// What is left of it.
  std::int64_t distance = 0;
  /// A move to the right that goes with it. A slide to that side uses it up, and is the longer for it.
  std::int64_t across = 0;
  /// The last face that it slid along, leaving out tiny ones.
  std::optional<Face> slope;
};

/// Moves down, sliding off what is too steep. Says whether the hull came to stand.
bool descend(Space& space, Trail& trail, Slide& move);

/// Moves up, sliding along steep overhangs. Gives the ceiling that stopped the hull.
std::optional<Face> ascend(Space& space, Trail& trail, Slide& move);

}  // namespace karst::detail
