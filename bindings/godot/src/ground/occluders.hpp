// Makes a terrain cast the shadows of 2D lights, with a light occluder for each chain of its surface.
#pragma once

#include <map>

#include "engine/servers.hpp"
#include "karst/ground_colliders.hpp"

namespace karst::godot {

class Occluders {
 public:
  Occluders(Rid canvas, const MaterialSet& only, std::int64_t light_mask);

  /// Occluders are not canvas items, and inherit neither of these.
  void place(const Transform2D& transform, bool visible);
  Status update(const Snapshot& terrain);

 private:
  struct Chain {
    RenderingRid polygon{"canvas_occluder_polygon_create"_name};
    RenderingRid occluder{"canvas_light_occluder_create"_name};
  };

  void place(const Chain& chain) const;

  Rid canvas_;
  std::int64_t light_mask_;
  Transform2D transform_;
  bool visible_ = true;
  ColliderTracker tracker_;
  std::map<ChunkId, std::vector<Chain>> chunks_;
};

}  // namespace karst::godot
