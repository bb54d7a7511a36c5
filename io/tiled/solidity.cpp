#include "tiled/solidity.hpp"

#include <algorithm>

#include "files/number_text.hpp"

namespace karst::io::tiled {
namespace {

/// Calls visit(layer, use, count, object_mark) for the tiles in cells and for each tile object.
template <class Visit>
void for_each_use(std::span<const Contents> layers, const Visit& visit) {
  for (const Contents& layer : layers) {
    for (const auto& entry : layer.tiles) visit(layer, entry.second.use, entry.second.cells, std::optional<bool>());
    for (const PlacedObject& placed : layer.objects) {
      const Object& object = placed.object;
      const bool is_decoration = layer.layer.state.role == Role::decoration && object.traits.mark != true;
      if (object.tile.tile && !is_decoration) visit(layer, object.tile, 1, object.traits.mark);
    }
  }
}

bool has_shape_with_area(const Tile& tile) {
  return std::any_of(tile.collision.begin(), tile.collision.end(),
                     [](const Object& shape) { return lack_of_outline(shape).empty(); });
}

}  // namespace

Solidity::Solidity(std::span<const Contents> layers, PlainTiles plain_tiles, Warnings& warnings)
    : plain_tiles_(plain_tiles) {
  std::set<const Tile*> seen;
  for_each_use(layers, [&](const Contents& layer, TileUse use, std::int64_t /*count*/, std::optional<bool> /*mark*/) {
    const Tile& tile = *use.tile;
    if (!tile.traits.doubt.empty() && seen.insert(&tile).second)
      warnings.of_tileset(tile.tileset->name, tile.traits.doubt);
    has_marked_tiles_ |= tile.traits.mark == true;
    if (tile.collision.empty() || tile.traits.mark == false) return;
    shaped_tilesets_.insert(tile.tileset);
    shaped_layers_.insert(&layer);
  });
  if (plain_tiles == PlainTiles::automatic) warn_of_plain_tiles(layers, warnings);
}

Body Solidity::body_of(const Tile& tile, const Contents& layer, std::optional<bool> object_mark) const {
  const std::optional<Body> given = given_body(tile, layer, object_mark);
  return given ? *given : plain_body(tile, layer);
}

std::optional<Body> Solidity::given_body(const Tile& tile, const Contents& layer,
                                         std::optional<bool> object_mark) const {
  const Role role = layer.layer.state.role;
  const std::optional<bool> mark = object_mark ? object_mark : tile.traits.mark;
  if (mark == false) return Body::none;
  const bool is_marked = mark == true || role == Role::solid;
  if (!tile.collision.empty() && (!is_marked || has_shape_with_area(tile))) return Body::shapes;
  if (is_marked || (role == Role::collision && !shaped_layers_.contains(&layer))) return Body::whole;
  if (role == Role::art) return Body::none;
  return std::nullopt;
}

/// A designer who gave shapes or marks to some tiles has left the rest without on purpose.
Body Solidity::plain_body(const Tile& tile, const Contents& layer) const {
  if (plain_tiles_ != PlainTiles::automatic) return plain_tiles_ == PlainTiles::solid ? Body::whole : Body::none;
  if (layer.layer.state.role == Role::collision) return Body::whole;
  return has_marked_tiles_ || shaped_tilesets_.contains(tile.tileset) ? Body::none : Body::whole;
}

void Solidity::warn_of_plain_tiles(std::span<const Contents> layers, Warnings& warnings) const {
  struct Tally {
    std::set<std::pair<const Tileset*, Gid>> tiles;
    std::int64_t places = 0;
  };
  Tally solid;
  Tally empty;
  for_each_use(layers, [&](const Contents& layer, TileUse use, std::int64_t count, std::optional<bool> mark) {
    const Tile& tile = *use.tile;
    const bool is_beside_shapes = !shaped_tilesets_.empty() || (tile.tileset->has_collision && !has_marked_tiles_);
    if (!is_beside_shapes || given_body(tile, layer, mark)) return;
    Tally& tally = plain_body(tile, layer) == Body::whole ? solid : empty;
    tally.tiles.insert({tile.tileset, use.id});
    tally.places += count;
  });
  for (const auto& [tally, outcome] : {std::pair{&empty, "empty"}, std::pair{&solid, "solid"}}) {
    if (tally->places == 0) continue;
    warnings.of_map("some tiles have collision shapes, and " + counted(tally->tiles.size(), "tile") + " in " +
                    counted(static_cast<std::size_t>(tally->places), "place") + " with neither a shape nor a mark " +
                    (tally->tiles.size() == 1 ? "was" : "were") + " read as " + outcome +
                    R"(; give the terrain entry "plain_tiles": "solid" or "empty" to decide)");
  }
}

}  // namespace karst::io::tiled
