// The common case of two shapes with one short ring each, in vector lanes.
#pragma once

#include <optional>

#include "query/shape_solid.hpp"

namespace karst::detail {

/// How two shapes whose boxes meet lie to each other. There is no answer if either has several rings or more than
/// 32 points, or if their outlines may meet at a vertex.
std::optional<Relation> relate_small_rings(const ShapeSolid& target, const ShapeSolid& shape);

}  // namespace karst::detail
