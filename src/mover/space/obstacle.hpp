// One edge against a moving hull, by separating axes.
#pragma once

#include <optional>

#include "mover/space/face.hpp"
#include "mover/space/surroundings.hpp"

namespace karst::detail {

/// Where a way first takes a hull with area into an edge, from the edge's empty side and before the way ends.
/// An edge that cuts the hull at the start is not hit.
std::optional<Blow> strike(const NearEdge& edge, const Hull& hull, Point from, Point way);

/// Whether an edge passes through the inside of a hull.
bool cuts(const NearEdge& edge, const Hull& hull, Point position);

/// Whether an edge comes within less than a unit of a hull, in both x and y, anywhere along a way. That is as near as
/// the grid lets a hull come to a slanted edge.
bool grazes(const NearEdge& edge, const Hull& hull, Point from, Point way);

/// After how many strides the hull has left an edge behind for good. Zero if it has already, or never will.
std::int64_t strides_past(const NearEdge& edge, const Hull& hull, Point from, Point stride);

}  // namespace karst::detail
