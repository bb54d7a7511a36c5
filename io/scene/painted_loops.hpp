// The loops that are part of a scene's terrain, taken out of it for its actors. All of it throws `Failure`.
#pragma once

#include <memory>
#include <vector>

#include "karst/io/scene.hpp"
#include "karst/world.hpp"

namespace karst::io {

class PaintedLoops {
 public:
  /// Adds the ground without its loops to a world, and each loop on `layers`. Both must outlive it.
  PaintedLoops(const Scene& scene, World& world, Layers layers);

  /// Brings those up to date with the scene's terrain.
  void refresh();

 private:
  struct Loop {
    MaterialId material = no_material;
    /// As it was found. Whatever lies within them later is a piece of it.
    Box bounds;
    ColliderId collider;
  };

  void refresh(MaterialId material);

  const Scene& scene_;
  World& world_;
  Layers layers_;
  std::shared_ptr<Terrain> ground_ = std::make_shared<Terrain>();
  std::vector<Loop> loops_;
  std::uint64_t seen_checksum_ = 0;
};

}  // namespace karst::io
