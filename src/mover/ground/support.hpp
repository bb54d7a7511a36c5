// Which collider and which material a hull stands on, where it stands on several.
#pragma once

#include "mover/space/space.hpp"

namespace karst::detail {

/// A face that a hull rests on, given the collider and the material that lie under most of the hull's width.
/// Of equal shares, the collider that moves less wins, and the material with the lower id.
Face support_of(Space& space, Point position, const Face& face);

}  // namespace karst::detail
