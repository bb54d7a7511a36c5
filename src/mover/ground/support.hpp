// Which collider and which material a hull stands on, where it stands on several.
#pragma once

#include "mover/space/space.hpp"

namespace karst::detail {

/// The material where a hull on a face touches it. Along a whole edge of several, that is the nearest real piece's.
MaterialId material_touched(const Space& space, Point position, const Face& face);

/// A face that a hull rests on, given the collider and the material that lie under most of the hull's width.
/// Of equal shares, the collider that moves less wins, and the material with the lower id.
Face support_of(Space& space, Point position, const Face& touched);

}  // namespace karst::detail
