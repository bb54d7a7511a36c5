// Which tiles are ground. That can depend on what the other tiles in use are like.
#pragma once

#include <set>
#include <span>

#include "map/warnings.hpp"
#include "tiled/contents.hpp"

namespace karst::io::tiled {

/// What a tile gives: nothing, its collision shapes, or all of its rectangle.
enum class Body : std::uint8_t { none, shapes, whole };

class Solidity {
 public:
  /// Looks at all the tiles in use, and warns where it has to guess.
  Solidity(std::span<const Contents> layers, PlainTiles plain_tiles, Warnings& warnings);

  /// `object_mark` is that of the object which shows the tile, if one does.
  [[nodiscard]] Body body_of(const Tile& tile, const Contents& layer, std::optional<bool> object_mark = {}) const;

 private:
  /// Nothing for a plain tile: one that neither it, its object nor its layer decides.
  [[nodiscard]] std::optional<Body> given_body(const Tile& tile, const Contents& layer,
                                               std::optional<bool> object_mark) const;
  [[nodiscard]] Body plain_body(const Tile& tile, const Contents& layer) const;
  void warn_of_plain_tiles(std::span<const Contents> layers, Warnings& warnings) const;

  PlainTiles plain_tiles_;
  /// Where tiles with shapes are in use.
  std::set<const Tileset*> shaped_tilesets_;
  std::set<const Contents*> shaped_layers_;
  bool has_marked_tiles_ = false;
};

}  // namespace karst::io::tiled
