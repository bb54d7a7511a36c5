// How each material looks and collides.
#pragma once

#include <memory>
#include <vector>

#include "engine/variant.hpp"
#include "karst/drawing.hpp"

namespace karst::godot {

class TileArt;

struct Paint {
  Color color;
  /// A Texture2D, or nil.
  Variant texture;
  /// The pixels of ground that one repeat of the texture covers.
  Vector2 size{1, 1};
  /// Keeps the texture's top and bottom rows from blending into each other: the part of its height to leave out at
  /// each.
  float inset = 0;
};

struct Strip {
  StripOptions options;
  Paint paint;
};

/// All that a static body is told. Materials that agree in it share their bodies. The defaults are the server's.
struct Contact2D {
  std::int64_t layer = 1;
  double friction = 1;
  double bounce = 0;

  friend bool operator==(const Contact2D&, const Contact2D&) = default;
};

struct Palette {
  struct Entry {
    Paint paint;
    Contact2D contact;
    /// Whether `tiles` are drawn over it.
    bool tiled = false;
  };

  /// The materials on any of some collision layers.
  [[nodiscard]] MaterialSet on_layers(std::int64_t mask) const {
    MaterialSet set;
    for (std::size_t id = 1; id < entries.size(); ++id) {
      if (entries[id].contact.layer & mask) set.insert(static_cast<MaterialId>(id));
    }
    return set;
  }
  const Entry& operator[](MaterialId id) const { return entries[id < entries.size() ? id : 0]; }

  /// By material id. The first stands in for any that is missing.
  std::vector<Entry> entries{1};
  /// In the order in which they are drawn.
  std::vector<Strip> strips;
  MaterialSet occluding;
  Color back_wall_tint;
  /// Null without a tile map.
  std::shared_ptr<const TileArt> tiles;

  // What a CanvasItem would have inherited from the terrain's node.
  std::int64_t texture_filter = 0;
  std::int64_t light_mask = 1;
};

}  // namespace karst::godot
