// What is drawn of a terrain, as plain values that compare.
#pragma once

#include <optional>
#include <vector>

#include "karst/karst.hpp"
#include "support/ground.hpp"

namespace karst::test {

std::vector<DrawnEdge> all_edges(const TerrainView& terrain);

/// Every number that a builder gives for a chunk, or for all chunks.
std::vector<std::int64_t> drawing_of(const TerrainView& terrain, ChunkId chunk);
std::vector<std::int64_t> drawing_of(const TerrainView& terrain);

/// What a renderer would show at a point.
struct Sample {
  MaterialId material;
  double u, v;
};
std::optional<Sample> sample(const TexturedMesh& mesh, Point at);
std::optional<Sample> sample_ground(const TerrainView& terrain, Point at);

/// Rough hills of soil with veins of clay and bedrock, traced from pixels: 200 x 120 px from the origin.
Terrain traced_hills(Allocator* allocator = nullptr);

/// The terrain after a save and a load.
Terrain reloaded(const TerrainView& terrain);

}  // namespace karst::test
