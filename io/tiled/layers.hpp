// The layers of a map that are to give ground, with what they inherit from their groups.
#pragma once

#include "karst/io/tiled.hpp"
#include "tiled/format/element.hpp"

namespace karst::io::tiled {

/// What passes from the map through its groups to a layer.
struct LayerState {
  /// Such as "cave/floor".
  std::string path;
  Vec offset;
  std::string material;
  bool has_parallax = false;
};

struct Layer {
  ElementPtr element;
  LayerState state;
};

/// Bottom first, and without the groups. Throws `Failure` for a name in the options that no layer has.
std::vector<Layer> choose_layers(const Element& map, const TiledOptions& options);

}  // namespace karst::io::tiled
