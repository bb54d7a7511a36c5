// Reads a TileMapLayer: its collision polygons, and the pictures of the tiles that have any.
#pragma once

#include <memory>

#include "engine/binding.hpp"
#include "ground/tile_art.hpp"

namespace karst::godot {

/// The metadata of a polygon, or the custom data layer of a tile, that holds its material's index.
inline constexpr const char* material_key = "karst_material";

Result<MaterialId> material_at(const Variant& index);

/// Calls add(corners, their transform to the ground, the material's index) for each collision polygon, until one fails.
Status for_each_tile_polygon(
    const Variant& layer, const Transform2D& to_ground,
    const std::function<Status(std::span<const Vector2>, const Transform2D&, const Variant&)>& add);

/// Call it at the end of a frame, when the tile set has padded its textures.
std::shared_ptr<const TileArt> read_tile_art(const Variant& layer, const Transform2D& to_ground);

/// The layer is disabled, and the ground draws only tiles that collide. This gives the layer a hidden child that shows
/// the rest, such as flowers and scenes.
void keep_decoration(const Variant& layer);

}  // namespace karst::godot
