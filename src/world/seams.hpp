// Colliders that lie side by side, such as tiles, have sides that face each other and are no surface of the whole.
// One-way solids take no part.
#pragma once

#include "world/selection.hpp"

namespace karst::detail {

/// The first of the impacts that it is offered; of equal ones, that of the least id.
struct FirstImpact {
  std::optional<Impact> impact;
  ColliderId collider;

  void offer(const Impact& other, ColliderId id, Point way) {
    if (impact && !precedes(other, *impact, way) && (precedes(*impact, other, way) || collider < id)) return;
    impact = other;
    collider = id;
  }
};

/// Offers the places where a ray starts to run between two colliders, unless they come after the first impact.
void offer_seams(const Selection& selection, Point from, Point way, FirstImpact& first);

/// If the normal of an impact at a corner is that of a hidden side, gives it that of an exposed one there.
/// A start on a hidden side is a start inside, and has no normal.
void expose_normal(const Selection& selection, Point way, FirstImpact& first);

}  // namespace karst::detail
