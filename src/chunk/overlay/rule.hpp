// What an overlay in a chunk makes of the ground and of the layer that is laid over it.
#pragma once

#include <array>
#include <cstdint>

#include "karst/material.hpp"

namespace karst::detail {

/// What an edit turns each material into, and empty space too.
using MaterialMap = std::array<MaterialId, 256>;

struct Rule {
  /// With a map, the upper layer is a brush's winding number. Without one it is materials, which cover the ground.
  const MaterialMap* map = nullptr;

  constexpr MaterialId operator()(MaterialId ground, std::uint8_t upper) const {
    if (!map) return upper != no_material ? upper : ground;
    const MaterialId changed = (*map)[ground];
    // A winding number is kept in a byte, in which 255 is -1. The brush holds the places where it is positive.
    return static_cast<std::int8_t>(upper) > 0 ? changed : ground;
  }
};

}  // namespace karst::detail
