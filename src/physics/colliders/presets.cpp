// Box2D's limits are multiples of its linear slop, 1/200 m. Each is raised by a share and two units, which is more
// than a float can lose on a distance within a chunk.
#include "karst/ground_colliders.hpp"

namespace karst {
namespace {

Length slops(const PhysicsScale& scale, std::int64_t hundredths) {
  return units(scale.metre.units() * hundredths / (200 * 100) + 2);
}

}  // namespace

GroundColliderOptions box2d_v2_options(GroundColliderKind kind, const PhysicsScale& scale) {
  GroundColliderOptions options;
  options.kind = kind;
  options.scale = scale;
  // A chain's edges must exceed one slop. A polygon's corners merge within half of one, and its hull needs some area.
  options.min_edge = slops(scale, 125);
  options.min_width = slops(scale, 50);
  return options;
}

GroundColliderOptions box2d_v3_options(GroundColliderKind kind, const PhysicsScale& scale) {
  GroundColliderOptions options = box2d_v2_options(kind, scale);
  options.min_loop_points = 4;
  if (kind == GroundColliderKind::pieces) {
    // The hull merges points within four slops, and drops those within two of a line through others.
    options.min_edge = slops(scale, 420);
    options.min_width = slops(scale, 210);
  }
  return options;
}

}  // namespace karst
