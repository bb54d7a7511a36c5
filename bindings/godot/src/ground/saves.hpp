// The bytes of a terrain with its falling pieces.
//
// Without pieces, a save is the core's save of the terrain. With some, it is the save of the pieces, then that of the
// terrain, and then the size of the first in four bytes, lowest first.
#pragma once

#include <vector>

#include "karst/falling_islands.hpp"

namespace karst::godot {

struct Saved {
  Snapshot ground;
  FallingSnapshot pieces;
};

Result<std::vector<std::uint8_t>> write_save(const Terrain& terrain, const FallingIslands& pieces);
Result<Saved> read_save(std::span<const std::uint8_t> bytes);

}  // namespace karst::godot
