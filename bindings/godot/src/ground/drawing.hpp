// Draws a terrain through the RenderingServer, with a canvas item for each layer of each chunk.
#pragma once

#include <optional>
#include <unordered_map>

#include "engine/servers.hpp"
#include "ground/palette.hpp"

namespace karst::godot {

class Drawing {
 public:
  /// It is drawn after what `parent`, a canvas item, draws itself, and before that item's child nodes.
  Drawing(Rid parent, bool has_back_wall);

  void set_transform(const Transform2D& transform) const;
  /// Draws what has changed since the last call. If ground has only been taken away since then, `dug` may list the
  /// chunks that the reports named, once each. That saves drawing the back wall again, and the ground of their
  /// neighbours.
  Status update(const Snapshot& terrain, const Palette& palette, const std::vector<ChunkId>* dug = nullptr);

 private:
  /// Strips reach into neighbouring chunks, so each layer is drawn whole before the next.
  enum Layer : std::uint8_t { back_wall, ground, strips, layer_count };

  /// Items are kept in square blocks of chunks, so that the table of those is small, and stays in the cache.
  static constexpr int block_shift = 3;
  static constexpr int block_side = 1 << block_shift;
  using Block = std::array<RenderingRid, std::size_t{block_side} * block_side>;

  struct BlockHash {
    /// Any large odd factor keeps the rows of a level apart.
    std::size_t operator()(ChunkId id) const {
      return static_cast<std::size_t>(id.y) * 2654435761U + static_cast<std::size_t>(id.x);
    }
  };
  /// What the server is given, in memory that is reused.
  struct Arrays {
    Packed<std::int32_t> indices;
    Packed<Vector2> points;
    Packed<Vector2> uvs;
    Packed<Color> colors;
  };
  class Painter;

  Status draw(Layer layer, std::span<const ChunkId> chunks, const Snapshot& terrain, const Palette& palette);
  Status draw_chunk(Layer layer, ChunkId chunk, const Snapshot& terrain, const Palette& palette, RenderingRid& item);

  RenderingRid root_;
  std::array<RenderingRid, layer_count> layers_;
  /// By a block's column and row.
  std::array<std::unordered_map<ChunkId, Block, BlockHash>, layer_count> blocks_;
  bool has_back_wall_;
  /// Unset until the first update.
  std::optional<Snapshot> drawn_;
  DrawingBuilder builder_;
  Arrays arrays_;
};

}  // namespace karst::godot
