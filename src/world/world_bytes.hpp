// A world as bytes. Only what its future depends on is written: bounds, trees and turned outlines are made again.
#pragma once

#include "save/bytes.hpp"
#include "world/state.hpp"

namespace karst::detail {

/// A terrain collider is written as the place of its terrain in this list, which a checksum leaves out.
using ShownTerrains = std::span<const std::shared_ptr<const TerrainView>>;

void write_world(ByteWriter& out, const WorldState& world, ShownTerrains terrains);
/// Reads into a new state, which is to be thrown away on failure.
Status read_world(ByteReader& in, WorldState& world, ShownTerrains terrains);

// The checks of `World`'s own calls.

Status check_options(const ColliderOptions& options);
/// The shape turned and mirrored, if it stays in range at the pose's position.
Result<Shape> outline_of(const Shape& shape, const Pose& pose, Allocator* allocator);

}  // namespace karst::detail
