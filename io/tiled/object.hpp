// Objects, as they stand in layers, in templates and among a tile's collision shapes.
#pragma once

#include "tiled/traits.hpp"

namespace karst::io::tiled {

struct Tile;

/// A tile, as a cell or an object shows it.
struct TileUse {
  const Tile* tile = nullptr;
  /// The flip flags of its global id.
  Gid flips = 0;
  /// Its number in its tileset.
  Gid id = 0;
};

struct Object {
  std::string shape = "rectangle";
  /// Shared with the other instances of a template.
  std::shared_ptr<const std::vector<Vec>> polygon;
  TileUse tile;
  Vec position;
  Vec size;
  double rotation = 0;
  bool visible = true;
  Traits traits;
};

/// From the frame of `outline` to the screen. An object turns after it is projected.
Affine placement(const Object& object, const Affine& projection);

/// Why an object that shows no tile has no outline, as a plural such as "points", or empty if it has one.
std::string lack_of_outline(const Object& object);

/// The corners on the screen of an object that has an outline. Curves stay within 1/16 px.
std::vector<Vec> outline(const Object& object, const Affine& to_screen);

}  // namespace karst::io::tiled
