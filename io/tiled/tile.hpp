// Tiles, and how Tiled draws one into a box.
#pragma once

#include <unordered_map>

#include "tiled/object.hpp"

namespace karst::io::tiled {

inline constexpr Gid flip_flags = 0xf0000000;

struct Tileset;

struct Tile {
  const Tileset* tileset = nullptr;
  Vec size;
  /// The file gives no size for the tile's image, so `size` is that of the tileset's largest.
  bool size_is_guessed = false;
  /// With those of its tileset.
  Traits traits;
  std::vector<Object> collision;
};

struct Tileset {
  std::string name;
  /// The tiles that the file describes.
  std::unordered_map<Gid, Tile> tiles;
  /// Stands for every other tile whose id is below `plain_count`, and `unexpected` for the rest.
  Tile plain;
  Tile unexpected;
  Gid plain_count = 0;
  /// Whether any of its tiles has collision shapes.
  bool has_collision = false;

  Vec offset;
  /// The point of an object's box that its position names, in parts of the box from the top left.
  std::optional<Vec> alignment;
  bool takes_grid_size = false;
  bool keeps_aspect = false;
  /// The size of a cell, if the collision shapes were drawn on an isometric grid.
  std::optional<Vec> isometric_cell;
};

/// From the pixels of a tile's image to a box of the given size, whose top left corner is the origin.
Affine image_to_box(TileUse use, Vec box, bool hexagonal);

/// From the frame of one of a tile's collision objects to the pixels of its image.
Affine collision_to_image(const Tile& tile, const Object& object);

}  // namespace karst::io::tiled
