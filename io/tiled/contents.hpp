// The cells and objects that a layer holds. All of it throws `Failure`.
#pragma once

#include <filesystem>

#include "tiled/assets.hpp"
#include "tiled/grid.hpp"
#include "tiled/layers.hpp"

namespace karst::io::tiled {

/// A chunk, or a tile layer in one piece.
struct Block {
  const Element* element;
  std::int64_t left;
  std::int64_t top;
  std::int64_t width;
  std::vector<Gid> cells;

  [[nodiscard]] std::int64_t column(std::size_t cell) const { return left + static_cast<std::int64_t>(cell) % width; }
  [[nodiscard]] std::int64_t row(std::size_t cell) const { return top + static_cast<std::int64_t>(cell) / width; }
  [[nodiscard]] Where where(std::size_t cell) const;
};

struct PlacedObject {
  const Element* element;
  Object object;
};

struct TileCount {
  TileUse use;
  std::int64_t cells = 0;
};

struct Contents {
  Layer layer;
  /// Owns what the blocks and objects point to.
  std::vector<ElementPtr> elements;
  std::vector<Block> blocks;
  /// What the ids in the blocks stand for. An id that is missing here gives no ground.
  std::map<Gid, TileCount> tiles;
  /// The visible ones, bottom first.
  std::vector<PlacedObject> objects;
};

class ContentsReader {
 public:
  ContentsReader(const Element& map, const Grid& grid, const std::filesystem::path& folder);

  /// A layer of another kind than tiles or objects holds nothing.
  Contents read(Layer layer);

  [[nodiscard]] const Assets& assets() const { return assets_; }
  [[nodiscard]] const TileTable& tiles() const { return tiles_; }

 private:
  void read_objects(Contents& contents);
  void read_blocks(Contents& contents);
  void add_block(Contents& contents, const Element& element, std::int64_t left, std::int64_t top);
  void count_tiles(Contents& contents, const Block& block) const;

  const Element& map_;
  const Grid& grid_;
  std::filesystem::path folder_;
  Assets assets_;
  TileTable tiles_;
  std::int64_t cells_ = 0;
};

}  // namespace karst::io::tiled
