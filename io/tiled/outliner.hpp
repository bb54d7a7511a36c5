// The exact shapes that tiles and objects give. Tiled's fractional pixels end here.
#pragma once

#include <map>

#include "map/warnings.hpp"
#include "tiled/grid.hpp"
#include "tiled/solidity.hpp"
#include "tiled/tile.hpp"

namespace karst::io::tiled {

/// A part of a tile or an object, never empty. Its surface has yet to inherit from its layer.
struct Piece {
  Surface surface;
  Shape shape;
};

/// What a tile gives in a cell, from the cell's anchor. Pieces of different materials do not overlap.
struct Stamp {
  std::vector<Piece> pieces;
  /// Whether it may reach into other cells.
  bool overhangs = false;
};

/// The nearest unit, with halves up as everywhere in the library. Fails with `out_of_range`.
karst::Result<Point> to_point(Vec pixels);

/// Its calls throw `Failure` at the element that they are given.
class Outliner {
 public:
  Outliner(const Grid& grid, Warnings& warnings) : grid_(grid), warnings_(warnings) {}

  /// It is rounded once, so that all its copies fit together. The body is not `none`.
  const Stamp& stamp(TileUse use, Body body, const Element& block);
  /// What an object gives, bottom first. `body` is that of its tile, if it shows one.
  std::vector<Piece> pieces(const Object& object, Body body, const LayerState& layer, const Element& element);

 private:
  Stamp make_stamp(TileUse use, Body body, const Element& block);
  std::vector<Piece> tile_object_pieces(const Object& object, Body body, Vec offset, const Element& element);
  std::vector<Piece> tile_pieces(TileUse use, Body body, Vec box, const Affine& box_to_screen, const Element& element);
  Shape fill(const std::vector<Vec>& corners, const Element& element);
  void warn_of_guessed_size(const Tile& tile);

  const Grid& grid_;
  Warnings& warnings_;
  std::map<std::tuple<const Tile*, Gid, Body>, Stamp> stamps_;
  std::size_t corners_ = 0;
};

}  // namespace karst::io::tiled
