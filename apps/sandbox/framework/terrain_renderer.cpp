#include "framework/terrain_renderer.hpp"

#include "framework/must.hpp"

namespace karst::sandbox {
namespace {

constexpr std::size_t max_pages = 1024;
constexpr std::size_t max_chunks = 16384;
/// How far a border reaches beyond its chunk.
constexpr Point border_reach{12_px, 12_px};

/// Keeps the part of a convex polygon where `room(uv)` is not negative.
template <class Room>
void clip(std::vector<Vertex>& polygon, Room room) {
  std::vector<Vertex> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vertex& a = polygon[i];
    const Vertex& b = polygon[(i + 1) % polygon.size()];
    if (room(a.uv) >= 0) kept.push_back(a);
    if (room(a.uv) * room(b.uv) >= 0) continue;
    const float part = room(a.uv) / (room(a.uv) - room(b.uv));
    kept.push_back({a.at + (b.at - a.at) * part, a.color, a.uv + (b.uv - a.uv) * part});
  }
  polygon = std::move(kept);
}

/// SDL cannot repeat a texture, so a triangle is cut where it passes from one page to the next.
void add_paged(PagedTriangles& out, MaterialId material, const TexturedMesh& mesh,
               std::span<const std::uint32_t> corners) {
  constexpr std::int32_t page_units = page_side * units_per_pixel;
  const auto page_of = [](std::int32_t coordinate) { return (coordinate & -page_units) / page_units; };
  Box box;
  for (const std::uint32_t i : corners) box.include(mesh.uvs[i]);
  for (int y = page_of(box.min.y); y <= page_of(box.max.y - 1); ++y) {
    for (int x = page_of(box.min.x); x <= page_of(box.max.x - 1); ++x) {
      std::vector<Vertex> polygon;
      for (const std::uint32_t i : corners)
        polygon.push_back({mesh.vertices[i], 0xffffffff,
                           Vec(mesh.uvs[i] - Point{x * page_units, y * page_units}) * (1.0F / page_side)});
      if (page_of(box.min.x) < page_of(box.max.x - 1) || page_of(box.min.y) < page_of(box.max.y - 1)) {
        clip(polygon, [](Vec uv) { return uv.x; });
        clip(polygon, [](Vec uv) { return 1 - uv.x; });
        clip(polygon, [](Vec uv) { return uv.y; });
        clip(polygon, [](Vec uv) { return 1 - uv.y; });
      }
      for (Vertex& corner : polygon)
        corner.uv = {std::clamp(corner.uv.x, 0.0F, 1.0F), std::clamp(corner.uv.y, 0.0F, 1.0F)};
      std::vector<Vertex>& triangles = out[{material, x, y}];
      for (std::size_t i = 2; i < polygon.size(); ++i)
        triangles.insert(triangles.end(), {polygon[0], polygon[i - 1], polygon[i]});
    }
  }
}

PagedTriangles paged(const TexturedMesh& mesh) {
  PagedTriangles out;
  for (const MeshPart& part : mesh.parts) {
    for (std::uint32_t i = part.first; i < part.first + part.count; i += 3)
      add_paged(out, part.material, mesh, mesh.indices.subspan(i, 3));
  }
  return out;
}

/// Adds the triangles in the colour that color_of(material, is_on_outer_side) gives, unless that is 0.
template <class ColorOf>
void add_plain(std::vector<Vertex>& out, const TexturedMesh& mesh, ColorOf color_of) {
  for (const MeshPart& part : mesh.parts) {
    if (color_of(part.material, true) == 0) continue;
    for (const std::uint32_t i : mesh.indices.subspan(part.first, part.count))
      out.push_back({mesh.vertices[i], color_of(part.material, mesh.uvs[i].y == 0)});
  }
}

/// Blades above and a ragged hem below one quad of a strip that is 1 px deep. They stand at fixed places in its
/// texture, so an edit nearby does not stir them, and they go with a piece that falls.
void add_blades(std::vector<Vertex>& out, const TexturedMesh& strip, std::span<const std::uint32_t> quad, Color color) {
  constexpr float spacing = 4;
  const Vec from = strip.vertices[quad[0]];
  const Vec along = Vec(strip.vertices[quad[1]]) - from;
  const Vec down = strip.vertices[quad[2]] - strip.vertices[quad[1]];
  const auto [start, end] = std::pair(Vec(strip.uvs[quad[0]]).x, Vec(strip.uvs[quad[1]]).x);
  for (auto i = static_cast<int>(std::ceil(std::min(start, end) / spacing));
       static_cast<float>(i) * spacing < std::max(start, end); ++i) {
    const Vec root = from + along * ((static_cast<float>(i) * spacing - start) / (end - start));
    const auto add = [&](std::initializer_list<Vec> corners, Color tint) {
      for (const Vec corner : corners) out.push_back({root + Vec{down.y, -down.x} * corner.x + down * corner.y, tint});
    };
    add({{-2, 1}, {4 * chance(i, 1) - 2, -2 - 7 * chance(i, 2) * chance(i, 3)}, {2, 1}},
        shade(color, 0.2F * chance(i)));
    add({{-3, 5}, {0, 8 + 4 * chance(i, 4)}, {3, 5}}, shade(color, -0.25F));
  }
}

StripOptions grass_band(Length outer, Length inner) {
  return {.outer = outer, .inner = inner, .edges = StripEdges::original, .spread = 60_deg, .upright = true};
}

/// The box, in the terrain's frame, that holds all that can be seen.
Box local_view(const Camera& camera, const Pose& pose) {
  const Box view = camera.view();
  Box local;
  for (const Point corner : {view.min, view.max, Point{view.min.x, view.max.y}, Point{view.max.x, view.min.y}})
    local.include(to_local(pose, corner));
  return {local.min - border_reach, local.max + border_reach};
}

/// Draws in a terrain's frame.
class Placed {
 public:
  Placed(Canvas& canvas, const Pose& pose) : canvas_(canvas), at_(pose.position), x_(direction(radians(pose.angle))) {}

  void triangles(const std::vector<Vertex>& vertices, const Texture& texture = {}) {
    moved_.assign(vertices.begin(), vertices.end());
    for (Vertex& vertex : moved_) vertex.at = place(vertex.at);
    canvas_.triangles(moved_, texture);
  }
  void wires(const std::vector<Vertex>& vertices) {
    for (std::size_t i = 0; i < vertices.size(); ++i)
      wire(vertices[i].at, vertices[i % 3 == 2 ? i - 2 : i + 1].at, 0xffffff48);
  }
  void frame(const Box& box) {
    for (const Point corner : {Point{box.min.x, box.max.y}, Point{box.max.x, box.min.y}})
      for (const Point end : {box.min, box.max}) wire(corner, end, 0x62d6ffff);
  }

 private:
  [[nodiscard]] Vec place(Vec v) const { return at_ + x_ * v.x + Vec{-x_.y, x_.x} * v.y; }
  void wire(Vec from, Vec to, Color color) { canvas_.line(place(from), place(to), color, 0); }

  Canvas& canvas_;
  Vec at_;
  Vec x_;
  std::vector<Vertex> moved_;
};

}  // namespace

const Texture& Skins::page(Canvas& canvas, MaterialId material, int x, int y) {
  const Look& skin = look(material);
  if (!skin.picture) x = y = 0;
  Texture& texture = pages_[{material, x, y}];
  if (texture) return texture;
  std::vector<Color> texels;
  texels.reserve(page_side * page_side);
  for (int row = y * page_side; row < (y + 1) * page_side; ++row)
    for (int column = x * page_side; column < (x + 1) * page_side; ++column)
      texels.push_back(skin.picture ? skin.picture(column, row) : texel(skin.pattern, skin.color, column, row));
  return texture = canvas.make_texture(texels, page_side);
}

void Skins::trim() {
  if (pages_.size() > max_pages) pages_.clear();
}

void TerrainRenderer::refresh(Skins& skins, const TerrainView& terrain, ChunkId chunk) {
  const std::uint64_t revision = drawing_revision(terrain, chunk);
  Chunk& built = chunks_[chunk];
  if (built.revision == revision) return;

  built = {revision};
  built.ground = paged(must(builder_.ground(terrain, chunk)));
  add_borders(skins, terrain, chunk, built);
  if (veil_ == 0) return;
  const TexturedMesh wall = must(builder_.back_wall(terrain, chunk));
  built.wall = paged(wall);
  add_plain(built.veil, wall, [this](MaterialId, bool) { return veil_; });
}

void TerrainRenderer::add_borders(Skins& skins, const TerrainView& terrain, ChunkId chunk, Chunk& built) {
  const auto strip = [&](const StripOptions& options) { return must(builder_.strip(terrain, chunk, options)); };
  const auto rim = [&](MaterialId material, bool) { return skins.look(material).rim; };
  const auto burn = [&](MaterialId material, bool is_outer) {
    return rim(material, true) == 0 ? 0 : fade(shade(rim(material, true), -0.45F), is_outer ? 0.9F : 0);
  };
  StripOptions around_rock{.outer = 0.8_px, .inner = 2_px, .materials = {}, .beyond = MaterialSet::all()};
  for (int id = 1; id <= terrain.material_count(); ++id) {
    if (terrain.material(static_cast<MaterialId>(id)).indestructible)
      around_rock.materials.insert(static_cast<MaterialId>(id));
  }
  add_plain(built.rim, strip({.inner = 5_px, .edges = StripEdges::dug}), burn);
  add_plain(built.rim, strip({.outer = 0.8_px, .inner = 2_px}), rim);
  add_plain(built.rim, strip(around_rock), rim);
  add_plain(built.shadow, strip({.outer = 11_px, .inner = 0_px, .facing = 90_deg, .spread = 90_deg, .upright = true}),
            [&](MaterialId material, bool) { return skins.look(material).shadow; });

  const auto add_band = [&](Length outer, Length inner, float light) {
    add_plain(built.grass, strip(grass_band(outer, inner)), [&](MaterialId material, bool) {
      const Color grass = skins.look(material).grass;
      return grass == 0 ? 0 : shade(grass, light);
    });
  };
  add_band(-3_px, 7_px, -0.25F);
  const TexturedMesh roots = strip(grass_band(0_px, 1_px));
  for (const MeshPart& part : roots.parts) {
    const Color grass = skins.look(part.material).grass;
    for (std::uint32_t i = part.first; grass != 0 && i < part.first + part.count; i += 6)
      add_blades(built.grass, roots, roots.indices.subspan(i, 6), grass);
  }
  add_band(0_px, 4_px, 0);
  add_band(1.5_px, 0.5_px, 0.25F);
}

void TerrainRenderer::draw(Canvas& canvas, Skins& skins, const TerrainView& terrain, const Pose& pose) {
  if (chunks_.size() > max_chunks) chunks_.clear();
  const Array<ChunkId> ids = must(drawn_chunks(terrain, local_view(canvas.camera, pose)));
  std::vector<const Chunk*> seen;
  for (const ChunkId id : ids) {
    refresh(skins, terrain, id);
    seen.push_back(&chunks_[id]);
  }

  // Layer by layer, since borders reach into the neighbouring chunks.
  Placed placed(canvas, pose);
  const auto draw_textured = [&](const PagedTriangles& pages) {
    for (const auto& [page, vertices] : pages) {
      const auto [material, x, y] = page;
      placed.triangles(vertices, skins.page(canvas, material, x, y));
    }
  };
  for (const Chunk* chunk : seen) draw_textured(chunk->wall);
  for (const Chunk* chunk : seen) placed.triangles(chunk->veil);
  for (const Chunk* chunk : seen) placed.triangles(chunk->shadow);
  for (const Chunk* chunk : seen) draw_textured(chunk->ground);
  for (const Chunk* chunk : seen) placed.triangles(chunk->rim);
  for (const Chunk* chunk : seen) placed.triangles(chunk->grass);

  if (canvas.overlays.triangles)
    for (const Chunk* chunk : seen)
      for (const auto& part : chunk->ground) placed.wires(part.second);
  if (canvas.overlays.chunks)
    for (const ChunkId id : ids) placed.frame(terrain.chunk_bounds(id));
}

}  // namespace karst::sandbox
