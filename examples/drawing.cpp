// Draws a hill as a game would: a back wall, textured ground, a burnt rim in craters and grass elsewhere.
#include <cstdio>
#include <karst/karst.hpp>
#include <map>
#include <string>
#include <vector>

namespace {

using namespace karst::literals;

struct Vertex {
  float x, y, u, v;
};

/// Stands for the game's renderer: triangles by layer and chunk.
std::map<std::string, std::map<karst::ChunkId, std::vector<Vertex>>> layers;

float ratio(std::int32_t units, karst::Length whole) {
  return static_cast<float>(units) / static_cast<float>(whole.units());
}

/// `tile` is what the texture covers: a tile that repeats, or the level's picture.
bool upload(const char* layer, karst::ChunkId chunk, const karst::Result<karst::TexturedMesh>& mesh,
            karst::Length tile) {
  std::vector<Vertex>& triangles = layers[layer][chunk];
  triangles.clear();
  for (const std::uint32_t i : mesh->indices) {
    const karst::Point at = mesh->vertices[i];
    const karst::Point uv = mesh->uvs[i];
    triangles.push_back({ratio(at.x, 1_px), ratio(at.y, 1_px), ratio(uv.x, tile), ratio(uv.y, tile)});
  }
  return mesh.ok();
}

bool redraw(karst::DrawingBuilder& builder, const karst::Terrain& terrain, karst::Snapshot& drawn) {
  const karst::StripOptions rim{.inner = 4_px, .edges = karst::StripEdges::dug};
  const karst::StripOptions grass{
      .outer = 6_px, .inner = 10_px, .edges = karst::StripEdges::original, .spread = 60_deg, .upright = true};

  const auto chunks = karst::chunks_to_redraw(drawn, terrain);
  bool ok = chunks.ok();
  for (const karst::ChunkId chunk : *chunks) {
    ok &= upload("wall", chunk, builder.back_wall(terrain, chunk), 256_px);
    ok &= upload("ground", chunk, builder.ground(terrain, chunk), 256_px);
    ok &= upload("rim", chunk, builder.strip(terrain, chunk, rim), 4_px);
    ok &= upload("grass", chunk, builder.strip(terrain, chunk, grass), 16_px);
  }
  drawn = *terrain.snapshot();
  return ok;
}

}  // namespace

int main() {
  karst::Terrain terrain;
  karst::DrawingBuilder builder;
  karst::Snapshot drawn;
  if (!terrain.fill(karst::circle({300_px, 400_px}, 280_px)) || !redraw(builder, terrain, drawn)) return 1;
  if (!terrain.dig(karst::circle({300_px, 120_px}, 40_px)) || !redraw(builder, terrain, drawn)) return 1;

  for (const auto& [name, chunks] : layers) {
    std::size_t vertices = 0;
    for (const auto& chunk : chunks) vertices += chunk.second.size();
    std::printf("%s: %zu triangles\n", name.c_str(), vertices / 3);
    if (vertices == 0) return 1;
  }
  return 0;
}
