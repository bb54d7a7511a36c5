// Where a terrain's first ground comes from: a save, a picture, polygons, tiles, and the strokes of the editor's brush.
#pragma once

#include "engine/binding.hpp"
#include "karst/terrain.hpp"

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
  /// The picture as a Texture2D without air, or nil if there is none or it is only a mask.
  Variant art;
};

/// Builds the ground of `node`. `set_materials` is called on the terrain before anything is laid in it.
/// On failure it reports a Godot error that names the source, and gives nothing.
std::optional<Level> build_level(const Variant& node, const Sources& sources,
                                 const std::function<Status(Terrain&)>& set_materials);

/// Stops the source nodes from drawing and colliding, since the terrain now does that for them.
void retire_source_nodes(const Variant& node, const Sources& sources);

/// A number that changes when the source nodes do.
std::int64_t hash_source_nodes(const Variant& node, const Sources& sources);

}  // namespace karst::godot
