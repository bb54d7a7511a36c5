// Where a terrain's first ground comes from: a save, a picture, polygons, tiles, and the strokes of the editor's brush.
#pragma once

#include "ground/saves.hpp"
#include "ground/tiles.hpp"

namespace karst::godot {

/// The properties of KarstTerrain2D that say so.
struct Sources {
  std::string source_save;
  Nullable<"Texture2D"> source_texture;
  double source_pixel_size = 1;
  Color source_air_color{0, 0, 0, 0};
  NodePath source_tile_map;
  NodePath source_polygons;
  List brush_strokes;
};

struct Level {
  Terrain terrain;
  FallingSnapshot pieces;
  /// The picture as a Texture2D without air, or nil if there is none or it is only a mask.
  Variant art;
};

/// Builds the ground of `node`. A save stands for all that it was made from, so with one the picture gives only its
/// art, and tiles and polygons are not laid. `set_materials` is called on the terrain before anything is laid in it. On
/// failure it reports a Godot error that names the source, and gives nothing.
std::optional<Level> build_level(const Variant& node, const Sources& sources,
                                 const std::function<Status(Terrain&)>& set_materials);

/// The art of the source tile map, or null if there is none. In a game, it also keeps that layer's decoration in view.
/// Call it at the end of a frame.
std::shared_ptr<const TileArt> take_over_tiles(const Variant& node, const Sources& sources);

/// Stops the source nodes from drawing and colliding, since the terrain now does that for them.
void retire_source_nodes(const Variant& node, const Sources& sources);

/// A number that changes when the source nodes do.
std::int64_t hash_source_nodes(const Variant& node, const Sources& sources);

}  // namespace karst::godot
