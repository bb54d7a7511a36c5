// Makes a terrain collide through the PhysicsServer2D, with static bodies of segments along its surface.
#pragma once

#include <unordered_map>

#include "engine/servers.hpp"
#include "ground/palette.hpp"
#include "ground/segments.hpp"

namespace karst::godot {

/// Where a terrain's node is in the physics.
struct Placement {
  Rid space;
  Transform2D transform;
  /// What collisions report as their collider, and the CanvasLayer that it is in, if any.
  ObjectId node = 0;
  ObjectId canvas_layer = 0;
};

class Bodies {
 public:
  Bodies(const Palette& palette, const Placement& placement);

  /// Whether it was made from a palette that collides as this one does.
  [[nodiscard]] bool suits(const Palette& palette) const;
  void set_transform(const Transform2D& transform);
  /// Follows what has changed since the last call. The server wakes whatever touches a body that changes.
  Status update(const Terrain& terrain);

 private:
  struct Body {
    PhysicsRid shape;
    PhysicsRid body;
    std::vector<Point> ends;
  };
  /// The ground of one value of `collision_layer`. Ground that lacks one of those layers counts as air, so that soil
  /// has a surface under water that is on another layer.
  struct Layer {
    EdgeTracker tracker;
    Segments segments;
    std::unordered_map<Segments::Group, Body, Segments::Hash> bodies;
  };

  void add_layer(std::int64_t layer);
  void update_body(Layer& layer, const Segments::Group& group);

  std::vector<Contact2D> contacts_;  ///< By material id.
  Placement placement_;
  std::vector<Layer> layers_;
  std::vector<Point> ends_;
};

}  // namespace karst::godot
