// Where a point or a disc that moves in a straight line first meets the ground.
//
// A point meets whatever it touches, corners too, so it stays off the outline and passes through no gap of no width.
// A disc meets what it would overlap. Whether there is a contact is exact; a disc's time is rounded.
#pragma once

#include <optional>

#include "query/exact.hpp"

namespace karst::detail {

/// The centre starts outside the solid or on it. The way is below 2^26 and the radius at most 2^16.
/// `solid` is a view of `state`. The impact's `point` is not set.
std::optional<Impact> first_contact(const State& state, const TerrainSolid& solid, Point from, Point way,
                                    std::int32_t radius);

}  // namespace karst::detail
