// Whether a fellow is *driven*: pushed on by a moving solid at its back, so that it cannot give way.
#pragma once

#include "mover/space/surroundings.hpp"

namespace karst::detail {

/// How far a solid at the back of a fellow, or of a row of them, has moved in an axis direction. 0 if none has.
std::int64_t drive_of(const Surroundings& near, const Collider& fellow, Point axis);

}  // namespace karst::detail
