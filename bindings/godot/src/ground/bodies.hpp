// Makes a terrain collide through the PhysicsServer2D, with static bodies of segments along its surface.
#pragma once

#include "engine/servers.hpp"
#include "ground/batches.hpp"
#include "ground/palette.hpp"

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
  Status update(const Snapshot& terrain);

 private:
  struct Body {
    PhysicsRid shape;
    PhysicsRid body;
  };
  /// The ground of one value of `collision_layer`. Ground that lacks one of those layers counts as air, so that soil
  /// has a surface under water that is on another layer.
  struct Layer {
    EdgeTracker tracker;
    Runs runs;
    Batches batches;
    std::vector<Body> bodies;  ///< One for each batch.
  };

  void add_layer(std::int64_t layer);
  void update_body(Body& body, const Batch& batch);
  [[nodiscard]] PhysicsRid make_body(Rid shape, const Contact2D& contact) const;

  std::vector<Contact2D> contacts_;  ///< By material id.
  Placement placement_;
  std::vector<Layer> layers_;
  Packed<Vector2> ends_;
};

}  // namespace karst::godot
