// The pictures of a tile map's tiles, to be laid over the ground that was made from them.
//
// The ground's triangles are clipped to each tile and drawn straight from its atlas. So a map of any size needs no
// texture of its own, and a piece that falls keeps its tiles.
#pragma once

#include <map>

#include "ground/palette.hpp"

namespace karst::godot {

class TileArt {
 public:
  struct Tile {
    /// From the unit square to the ground as it was laid.
    Transform2D place;
    /// Its part of the texture, where the whole is the unit square.
    Rect2 region;
    Variant texture;
    Color modulate;
    /// It shows on this material alone.
    MaterialId material;
  };
  struct Triangles {
    std::vector<Vector2> points;
    std::vector<Vector2> uvs;
    std::vector<std::int32_t> indices;
  };
  /// By the index of their paint.
  using Clipped = std::map<std::size_t, Triangles>;

  void add(const Tile& tile);
  /// The parts of tiles that lie on one part of a mesh.
  [[nodiscard]] Clipped clip(const TexturedMesh& mesh, const MeshPart& part) const;
  [[nodiscard]] const Paint& paint(std::size_t index) const { return paints_[index]; }

  /// As `CanvasItem.texture_filter` of the layer.
  std::int64_t texture_filter = 0;

 private:
  struct Placed {
    Transform2D to_square;
    Rect2 region;
    Box bounds;
    std::size_t paint;
    MaterialId material;
  };

  std::vector<Paint> paints_;
  std::vector<Placed> tiles_;
  /// The tiles that meet each square of a grid.
  std::map<Point, std::vector<std::size_t>> grid_;
};

}  // namespace karst::godot
