#include "physics/colliders/options.hpp"

namespace karst {
namespace {

/// Box2D's limits are multiples of its linear slop, 1/200 m. Each is raised by a share and two units, which is more
/// than a float can lose on a distance within a chunk.
Length slops(const PhysicsScale& scale, std::int64_t hundredths) {
  return units(scale.metre.units() * hundredths / (200 * 100) + 2);
}

}  // namespace

GroundColliderOptions box2d_v2_options(GroundColliderKind kind, const PhysicsScale& scale) {
  // A chain's edges must exceed one slop. Since version 2.4.2 a polygon's hull merges points within four slops, and
  // drops those within two of a line through others.
  const bool pieces = kind == GroundColliderKind::pieces;
  return {.kind = kind,
          .scale = scale,
          .min_edge = slops(scale, pieces ? 420 : 125),
          .min_width = slops(scale, pieces ? 210 : 50)};
}

GroundColliderOptions box2d_v3_options(GroundColliderKind kind, const PhysicsScale& scale) {
  GroundColliderOptions options = box2d_v2_options(kind, scale);
  options.min_loop_points = 4;
  return options;
}

Status detail::check_collider_options(const GroundColliderOptions& options) {
  const auto refuse = [](const char* message) { return Error{ErrorCode::invalid_argument, message}; };
  if (options.kind > GroundColliderKind::pieces) return refuse("kind: not chains, loops or pieces");
  if (options.scale.metre < 1_px || options.scale.metre > 1024_px) return refuse("scale.metre: not 1 to 1024 px");
  if (options.min_edge < 0_px || options.min_edge > 32_px) return refuse("min_edge: not 0 to 32 px");
  if (options.min_width < 0_px || options.min_width > 32_px) return refuse("min_width: not 0 to 32 px");
  if (options.min_area < 0 || options.min_area > most_min_area) return refuse("min_area: not 0 to 256 square pixels");
  if (options.max_corners < 3 || options.max_corners > max_convex_corners) return refuse("max_corners: not 3 to 8");
  if (options.min_loop_points < 3 || options.min_loop_points > 8) return refuse("min_loop_points: not 3 to 8");
  return {};
}

}  // namespace karst
