// The shapes of the engine's static and kinematic bodies, as a character needs to know them.
#pragma once

#include "engine/servers.hpp"
#include "karst/shape.hpp"

namespace karst::godot {

struct BodyShape {
  Rid body;
  std::int64_t index;
  /// The node that owns the body, if any.
  Variant node;
  /// As `PhysicsServer2D.shape_get_type` and `shape_get_data` give them.
  std::int64_t type;
  Variant data;
  /// To the world's frame.
  Transform2D transform;

  /// The region that it covers under a transform. A segment is given a little thickness.
  [[nodiscard]] Result<Shape> region(const Transform2D& stretch) const;
  [[nodiscard]] bool is_one_way() const;
};

class BodyFinder {
 public:
  /// The shapes near a character that are on the layers of a mask. `area` is in the frame that `frame` takes to the
  /// world's. It leaves out rigid bodies, terrains and the character's own descendants.
  std::vector<BodyShape> find(const Variant& character, const Rect2& area, const Transform2D& frame, std::int64_t mask);

 private:
  Variant square_;
  Variant query_;
};

}  // namespace karst::godot
