// Draws one terrain, textured and with a border, from meshes that are rebuilt only for the chunks that changed.
#pragma once

#include <map>
#include <tuple>

#include "framework/canvas.hpp"
#include "framework/look.hpp"
#include "karst/drawing.hpp"
#include "karst/transform.hpp"

namespace karst::sandbox {

/// A material, and the column and row of a square of its texture.
using Page = std::tuple<MaterialId, int, int>;
using PagedTriangles = std::map<Page, std::vector<Vertex>>;

/// The look of each material, and the textures made from them so far.
class Skins {
 public:
  void set(MaterialId material, Look look) { looks_[material] = std::move(look); }
  const Look& look(MaterialId material) { return looks_[material]; }
  /// The texture of a material in the square whose top left is `page_side` times (x, y).
  const Texture& page(Canvas& canvas, MaterialId material, int x, int y);
  /// Bounds the memory that a large picture takes. Call it only before anything is drawn with these skins in a frame.
  void trim();

 private:
  std::map<MaterialId, Look> looks_;
  std::map<Page, Texture> pages_;
};

class TerrainRenderer {
 public:
  /// Shows the back wall where ground has been, under a veil of this colour.
  void show_back_wall(Color veil) { veil_ = veil; }

  /// Draws the chunks in view, with the overlays for chunks and triangles. The pose must not be mirrored.
  void draw(Canvas& canvas, Skins& skins, const TerrainView& terrain, const Pose& pose = {});
  /// Brings the meshes of a chunk up to date, if its revision has changed.
  void refresh(Skins& skins, const TerrainView& terrain, ChunkId chunk);

 private:
  struct Chunk {
    std::uint64_t revision = 0;
    PagedTriangles wall;
    std::vector<Vertex> veil;
    std::vector<Vertex> shadow;
    PagedTriangles ground;
    std::vector<Vertex> rim;
    std::vector<Vertex> grass;
  };

  void add_borders(Skins& skins, const TerrainView& terrain, ChunkId chunk, Chunk& built);

  Color veil_ = 0;
  DrawingBuilder builder_;
  std::map<ChunkId, Chunk> chunks_;
};

}  // namespace karst::sandbox
