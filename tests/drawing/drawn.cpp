#include "drawing/drawn.hpp"

#include <cmath>

namespace karst::test {

std::vector<DrawnEdge> all_edges(const TerrainView& terrain) {
  DrawingBuilder builder;
  std::vector<DrawnEdge> all;
  for (const ChunkId id : must(terrain.chunks()))
    for (const DrawnEdge& edge : must(builder.edges(terrain, id))) all.push_back(edge);
  return all;
}

std::vector<std::int64_t> drawing_of(const TerrainView& terrain, ChunkId chunk) {
  static DrawingBuilder builder;
  std::vector<std::int64_t> numbers;
  const auto add = [&](const TexturedMesh& mesh) {
    for (const MeshPart& part : mesh.parts) {
      for (const std::uint32_t i : mesh.indices.subspan(part.first, part.count))
        numbers.insert(numbers.end(),
                       {part.material, mesh.vertices[i].x, mesh.vertices[i].y, mesh.uvs[i].x, mesh.uvs[i].y});
    }
  };
  add(must(builder.ground(terrain, chunk)));
  add(must(builder.strip(terrain, chunk, {.edges = StripEdges::dug})));
  add(must(builder.strip(terrain, chunk, {.edges = StripEdges::original, .beyond = MaterialSet::all()})));
  // The wall's triangles may be split at a seam in more than one way, so only their area is taken.
  const TexturedMesh wall = must(builder.back_wall(terrain, chunk));
  for (const MeshPart& part : wall.parts) {
    numbers.push_back(part.material);
    for (std::uint32_t i = part.first; i < part.first + part.count; i += 3) {
      const Point a = wall.vertices[wall.indices[i + 1]] - wall.vertices[wall.indices[i]];
      const Point b = wall.vertices[wall.indices[i + 2]] - wall.vertices[wall.indices[i]];
      numbers.back() += 256 * (std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x);
    }
  }
  return numbers;
}

std::vector<std::int64_t> drawing_of(const TerrainView& terrain) {
  std::vector<std::int64_t> numbers;
  for (const ChunkId id : must(drawn_chunks(terrain)))
    for (const std::int64_t number : drawing_of(terrain, id)) numbers.push_back(number);
  return numbers;
}

std::optional<Sample> sample(const TexturedMesh& mesh, Point at) {
  for (const MeshPart& part : mesh.parts) {
    for (std::uint32_t i = part.first; i < part.first + part.count; i += 3) {
      Sample found{part.material, 0, 0};
      double total = 0;
      bool inside = true;
      for (std::uint32_t k = 0; k < 3; ++k) {
        const Point a = mesh.vertices[mesh.indices[i + (k + 1) % 3]] - at;
        const Point b = mesh.vertices[mesh.indices[i + (k + 2) % 3]] - at;
        const double weight = 1.0 * a.x * b.y - 1.0 * a.y * b.x;
        inside = inside && weight >= 0;
        total += weight;
        found.u += weight * mesh.uvs[mesh.indices[i + k]].x;
        found.v += weight * mesh.uvs[mesh.indices[i + k]].y;
      }
      if (inside && total > 0) return Sample{found.material, found.u / total, found.v / total};
    }
  }
  return std::nullopt;
}

std::optional<Sample> sample_ground(const TerrainView& terrain, Point at) {
  static DrawingBuilder builder;
  return sample(must(builder.ground(terrain, terrain.chunk_at(at))), at);
}

Terrain traced_hills(Allocator* allocator) {
  constexpr int width = 200;
  constexpr int height = 120;
  Random random(5);
  std::vector<MaterialId> pixels(width * height);
  for (int x = 0; x < width; ++x) {
    const int top = 50 + static_cast<int>(25 * std::sin(x / 19.0)) + random.between(0, 2);
    for (int y = top; y < height; ++y)
      pixels[y * width + x] = (x + 2 * y) % 90 < 9 ? clay : (3 * x - y + 200) % 310 < 12 ? bedrock : soil;
  }
  Terrain terrain = soil_clay_bedrock(14, {}, allocator);
  must(place_mask(terrain, {pixels, width, height}));
  return terrain;
}

Terrain reloaded(const TerrainView& terrain) { return must(load(must(save(terrain)))); }

}  // namespace karst::test
