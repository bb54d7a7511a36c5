#include "tiled/outliner.hpp"

#include <algorithm>

#include "map/ground.hpp"

namespace karst::io::tiled {
namespace {

/// Cuts each piece out of the earlier ones, if their materials differ: a coat of ground keeps no order among its
/// pieces.
void remove_overlaps(std::vector<Piece>& pieces, const Element& block) {
  const auto like_first = [&](const Piece& piece) { return piece.surface == pieces.front().surface; };
  if (std::all_of(pieces.begin(), pieces.end(), like_first)) return;
  Shape covered;
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
    const Shape whole = piece->shape;
    piece->shape = block.take(boolean(BooleanOp::subtract, whole, covered));
    covered = block.take(boolean(BooleanOp::unite, whole, covered));
  }
}

std::vector<Piece> without_empty(std::vector<Piece> pieces) {
  std::erase_if(pieces, [](const Piece& piece) { return piece.shape.empty(); });
  return pieces;
}

}  // namespace

karst::Result<Point> to_point(Vec pixels) {
  const Vec rounded{std::floor(pixels.x * units_per_pixel + 0.5), std::floor(pixels.y * units_per_pixel + 0.5)};
  const bool within = std::abs(rounded.x) < coordinate_limit && std::abs(rounded.y) < coordinate_limit;
  if (!within) return beyond_limit;
  return Point{static_cast<std::int32_t>(rounded.x), static_cast<std::int32_t>(rounded.y)};
}

const Stamp& Outliner::stamp(TileUse use, Body body, const Element& block) {
  const auto [entry, fresh] = stamps_.try_emplace({use.tile, use.flips, body});
  if (fresh) entry->second = make_stamp(use, body, block);
  return entry->second;
}

Stamp Outliner::make_stamp(TileUse use, Body body, const Element& block) {
  const Tile& tile = *use.tile;
  if (body == Body::whole && grid_.orientation() != Orientation::orthogonal) {
    return {without_empty({{tile.traits.surface, fill(grid_.cell_outline(), block)}})};
  }
  if (tile.size_is_guessed) warn_of_guessed_size(tile);
  const Vec box = tile.tileset->takes_grid_size ? grid_.cell_size() : tile.size;
  std::vector<Piece> pieces = tile_pieces(use, body, box, translation({0, -box.y}), block);
  remove_overlaps(pieces, block);
  Stamp stamp{without_empty(std::move(pieces))};
  for (const Piece& piece : stamp.pieces) stamp.overhangs |= !grid_.cell_holds(piece.shape.bounds());
  return stamp;
}

std::vector<Piece> Outliner::pieces(const Object& object, Body body, const LayerState& layer, const Element& element) {
  if (object.tile.tile) return without_empty(tile_object_pieces(object, body, layer.offset, element));
  if (const std::string lack = lack_of_outline(object); !lack.empty()) {
    warnings_.of_layer(layer.path, lack + " give no ground");
    return {};
  }
  const Shape shape = fill(outline(object, translation(layer.offset) * placement(object, grid_.projection())), element);
  if (shape.empty()) warnings_.of_layer(layer.path, "shapes that enclose no area give no ground");
  return without_empty({{object.traits.surface, shape}});
}

/// A tile object stands upright in every orientation: only its position is projected.
std::vector<Piece> Outliner::tile_object_pieces(const Object& object, Body body, Vec offset, const Element& element) {
  const Tile& tile = *object.tile.tile;
  const Tileset& tileset = *tile.tileset;
  const Vec box{object.size.x != 0 ? object.size.x : tile.size.x, object.size.y != 0 ? object.size.y : tile.size.y};
  const bool fills_box = box == object.size && body == Body::whole && !tileset.keeps_aspect && tileset.offset == Vec();
  if (tile.size_is_guessed && !fills_box) warn_of_guessed_size(tile);

  const Vec alignment = tileset.alignment.value_or(Vec{grid_.orientation() == Orientation::isometric ? 0.5 : 0, 1});
  const Affine box_to_screen = translation(offset + grid_.projection()(object.position)) * rotation(object.rotation) *
                               translation(box * alignment * -1.0);
  std::vector<Piece> pieces = tile_pieces(object.tile, body, box, box_to_screen, element);
  for (Piece& piece : pieces) piece.surface = object.traits.surface.within(piece.surface);
  return pieces;
}

/// A tile's collision shapes, or its whole rectangle, drawn into a box.
std::vector<Piece> Outliner::tile_pieces(TileUse use, Body body, Vec box, const Affine& box_to_screen,
                                         const Element& element) {
  const Tile& tile = *use.tile;
  const Affine to_screen = box_to_screen * image_to_box(use, box, grid_.orientation() == Orientation::hexagonal);
  if (body == Body::whole) {
    Object whole;
    whole.size = tile.size;
    return {{tile.traits.surface, fill(outline(whole, to_screen), element)}};
  }
  std::vector<Piece> pieces;
  for (const Object& object : tile.collision) {
    if (!object.traits.doubt.empty()) warnings_.of_tileset(tile.tileset->name, object.traits.doubt);
    if (object.traits.mark == false) continue;
    if (const std::string lack = lack_of_outline(object); !lack.empty()) {
      warnings_.of_tileset(tile.tileset->name, "as collision shapes, " + lack + " give no ground");
      continue;
    }
    const Shape shape = fill(outline(object, to_screen * collision_to_image(tile, object)), element);
    if (shape.empty()) warnings_.of_tileset(tile.tileset->name, "collision shapes that enclose no area give no ground");
    pieces.push_back({object.traits.surface.within(tile.traits.surface), shape});
  }
  return pieces;
}

/// Even-odd, as Tiled draws a polygon.
Shape Outliner::fill(const std::vector<Vec>& corners, const Element& element) {
  corners_ += corners.size();
  if (corners_ > Ground::max_corners) element.where(nullptr).fail(too_many_corners);
  std::vector<Point> ring;
  ring.reserve(corners.size());
  for (const Vec corner : corners) ring.push_back(element.take(to_point(corner)));
  return element.take(polygon(ring));
}

void Outliner::warn_of_guessed_size(const Tile& tile) {
  warnings_.of_tileset(tile.tileset->name,
                       "an image's size is missing, so the largest is assumed; save the tileset in a newer Tiled");
}

}  // namespace karst::io::tiled
