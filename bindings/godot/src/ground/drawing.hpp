// Draws a terrain through the RenderingServer, with a canvas item for each layer of each chunk.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "engine/servers.hpp"
#include "ground/palette.hpp"

namespace karst::godot {

class Drawing {
 public:
  /// It is drawn after what `parent`, a canvas item, draws itself, and before that item's child nodes.
  Drawing(Rid parent, bool has_back_wall);

  void set_transform(const Transform2D& transform) const;
  /// Draws what has changed since the last call. If ground has only been taken away since then, `dug` may list the
  /// chunks that the reports named. That saves drawing the back wall again, and the ground of their neighbours.
  Status update(const Terrain& terrain, const Palette& palette, const std::set<ChunkId>* dug = nullptr);

 private:
  /// Strips reach into neighbouring chunks, so each layer is drawn whole before the next.
  enum Layer : std::uint8_t { back_wall, ground, strips, layer_count };

  template <class Chunks>
  Status draw(Layer layer, const Chunks& chunks, const Terrain& terrain, const Palette& palette);
  Status draw_chunk(Layer layer, ChunkId chunk, const Terrain& terrain, const Palette& palette, RenderingRid& item);

  RenderingRid root_;
  std::array<RenderingRid, layer_count> layers_;
  std::array<std::map<ChunkId, RenderingRid>, layer_count> items_;
  bool has_back_wall_;
  /// Unset until the first update.
  std::optional<Snapshot> drawn_;
  DrawingBuilder builder_;
};

}  // namespace karst::godot
