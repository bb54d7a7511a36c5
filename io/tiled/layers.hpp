// The layers of a map that are to be read, with what they inherit from their groups and what they are for.
#pragma once

#include "karst/io/tiled.hpp"
#include "tiled/traits.hpp"

namespace karst::io::tiled {

enum class Role : std::uint8_t {
  ordinary,
  collision,   ///< It is named for collision.
  solid,       ///< It is marked as solid, and so is each tile in it.
  art,         ///< Another layer has one of the two roles above.
  decoration,  ///< It is marked as not solid.
};

/// What passes from the map through its groups to a layer.
struct LayerState {
  /// Such as "cave/floor".
  std::string path;
  Vec offset;
  Traits traits;
  bool has_parallax = false;
  Role role = Role::ordinary;
  bool is_hidden = false;
  /// It is art, and an object layer holds the collision. Its own shapes are then taken for triggers and the like.
  bool shapes_are_art = false;
};

struct Layer {
  ElementPtr element;
  LayerState state;
};

/// Bottom first, and without the groups. Throws `Failure` for a name in the options that no layer has.
std::vector<Layer> choose_layers(const Element& map, const TiledOptions& options);

}  // namespace karst::io::tiled
