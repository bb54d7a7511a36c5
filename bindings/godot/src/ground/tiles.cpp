#include "ground/tiles.hpp"

namespace karst::godot {
namespace {

constexpr const char* decoration_name = "KarstDecoration";

/// A tile is transposed first, and then flipped.
Transform2D orientation(const Variant& flip_h, const Variant& flip_v, const Variant& transpose) {
  Transform2D transform{{flip_h.truth() ? -1.0F : 1.0F, 0}, {0, flip_v.truth() ? -1.0F : 1.0F}};
  if (transpose.truth()) std::swap(transform.x, transform.y);
  return transform;
}

class LayerReader {
 public:
  explicit LayerReader(const Variant& layer) : layer_(layer), tile_set_(layer["tile_set"_name]) {
    if (!tile_set_.object()) return;
    physics_layers_ = tile_set_.call("get_physics_layers_count"_name).integer();
    has_materials_ = tile_set_.call("has_custom_data_layer_by_name"_name, material_key).truth();
  }

  [[nodiscard]] std::int64_t physics_layers() const { return physics_layers_; }
  [[nodiscard]] std::vector<Variant> cells() const { return layer_.call("get_used_cells"_name).items(); }

  /// Nil if the tile set lacks it.
  [[nodiscard]] Variant source(const Variant& cell) const {
    const Variant id = layer_.call("get_cell_source_id"_name, cell);
    const bool known = tile_set_.object() && tile_set_.call("has_source"_name, id).truth();
    return known ? tile_set_.call("get_source"_name, id) : Variant();
  }

  /// The cell's TileData if it has a collision polygon, and otherwise nil.
  [[nodiscard]] Variant solid_tile(const Variant& cell) const {
    Variant tile = source(cell).object() ? layer_.call("get_cell_tile_data"_name, cell) : Variant();
    for (std::int64_t i = 0; tile.object() && i < physics_layers_; ++i) {
      if (tile.call("get_collision_polygons_count"_name, i).integer() > 0) return tile;
    }
    return {};
  }

  [[nodiscard]] Variant material_index(const Variant& tile) const {
    return has_materials_ ? tile.call("get_custom_data"_name, material_key) : Variant(0);
  }

  /// From a tile's own frame to the layer's.
  [[nodiscard]] Transform2D transform(const Variant& cell) const {
    Transform2D result =
        orientation(layer_.call("is_cell_flipped_h"_name, cell), layer_.call("is_cell_flipped_v"_name, cell),
                    layer_.call("is_cell_transposed"_name, cell));
    result.origin = layer_.call("map_to_local"_name, cell).as<Vector2>();
    return result;
  }

 private:
  Variant layer_;
  Variant tile_set_;
  std::int64_t physics_layers_ = 0;
  bool has_materials_ = false;
};

/// Its place is in the tile's own frame.
std::optional<TileArt::Tile> picture_of(const Variant& tile, const Variant& atlas, const Variant& coords) {
  // The runtime texture has a border round each tile, so that a filter does not blend in its neighbours.
  Variant texture = atlas.call("get_runtime_texture"_name);
  auto region = atlas.call("get_runtime_tile_texture_region"_name, coords, 0).as<Rect2>();
  if (!texture.object()) {
    texture = atlas["texture"_name];
    region = atlas.call("get_tile_texture_region"_name, coords, 0).as<Rect2>();
  }
  if (!texture.object()) return {};
  const auto whole = texture.call("get_size"_name).as<Vector2>();
  const Transform2D to_texture = Transform2D{{whole.x, 0}, {0, whole.y}}.inverse();

  Transform2D turn = orientation(tile["flip_h"_name], tile["flip_v"_name], tile["transpose"_name]);
  turn.origin = tile["texture_origin"_name].as<Vector2>() * -1;
  return TileArt::Tile{turn * Transform2D{{region.size.x, 0}, {0, region.size.y}, region.size * -0.5F},
                       {to_texture * region.position, to_texture * region.size},
                       texture,
                       tile["modulate"_name].as<Color>(),
                       no_material};
}

}  // namespace

Result<MaterialId> material_at(const Variant& index) {
  if (index.type() != Type::integer || index.integer() < 0 || index.integer() >= max_materials)
    return invalid("karst_material is not the index of a material");
  return static_cast<MaterialId>(index.integer() + 1);
}

Status for_each_tile_polygon(
    const Variant& layer, const Transform2D& to_ground,
    const std::function<Status(std::span<const Vector2>, const Transform2D&, const Variant&)>& add) {
  const LayerReader reader(layer);
  if (reader.physics_layers() == 0)
    return invalid("its TileSet has no physics layer, so its tiles have no collision polygons");
  for (const Variant& cell : reader.cells()) {
    const Variant tile = reader.solid_tile(cell);
    if (!tile.object()) continue;
    const Variant material = reader.material_index(tile);
    const Transform2D transform = to_ground * reader.transform(cell);
    for (std::int64_t i = 0; i < reader.physics_layers(); ++i) {
      const std::int64_t count = tile.call("get_collision_polygons_count"_name, i).integer();
      for (std::int64_t k = 0; k < count; ++k) {
        const Variant corners = tile.call("get_collision_polygon_points"_name, i, k);
        if (const Status added = add(corners.view<Vector2>(), transform, material); !added) return added;
      }
    }
  }
  return {};
}

std::shared_ptr<const TileArt> read_tile_art(const Variant& layer, const Transform2D& to_ground) {
  const LayerReader reader(layer);
  const Color tint = layer["modulate"_name].as<Color>() * layer["self_modulate"_name].as<Color>();
  auto art = std::make_shared<TileArt>();
  art->texture_filter = layer["texture_filter"_name].integer();
  for (const Variant& cell : reader.cells()) {
    const Variant tile = reader.solid_tile(cell);
    if (!tile.object()) continue;
    auto picture = picture_of(tile, reader.source(cell), layer.call("get_cell_atlas_coords"_name, cell));
    if (!picture) continue;
    picture->place = to_ground * reader.transform(cell) * picture->place;
    picture->modulate = picture->modulate * tint;
    picture->material = *material_at(reader.material_index(tile));
    art->add(*picture);
  }
  return art;
}

void keep_decoration(const Variant& layer) {
  const LayerReader reader(layer);
  std::vector<Variant> cells = reader.cells();
  std::erase_if(cells, [&reader](const Variant& cell) { return reader.solid_tile(cell).object() != nullptr; });
  // A second build would bring back the scenes that the game has freed, such as coins that were picked up.
  if (cells.empty() || layer.call("has_node"_name, decoration_name).truth()) return;

  const Variant copy = instantiate("TileMapLayer");
  copy.set("name"_name, decoration_name);
  copy.set("use_parent_material"_name, true);
  for (const char* property : {"tile_set", "self_modulate", "light_mask", "y_sort_enabled", "y_sort_origin",
                               "occlusion_enabled", "navigation_enabled"})
    copy.set(property, layer[property]);
  for (const Variant& cell : cells) {
    copy.call("set_cell"_name, cell, layer.call("get_cell_source_id"_name, cell),
              layer.call("get_cell_atlas_coords"_name, cell), layer.call("get_cell_alternative_tile"_name, cell));
  }
  layer.call("add_child"_name, copy, false, internal_at_front);
}

}  // namespace karst::godot
