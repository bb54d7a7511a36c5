// What can be seen from a point, for light and fog of war, and the edges that cast shadows.
//
// As in query.hpp, the solid is the union of the materials in `only`. Any thread may make these calls.
#pragma once

#include "karst/terrain.hpp"
#include "karst/triangulate.hpp"

namespace karst {

struct SightOptions {
  /// The middle of the cone.
  Angle direction;
  /// How far the cone opens to each side. Half a turn, or more, sees all round.
  Angle half_angle = degrees(180);
  /// The materials that block sight.
  MaterialSet only = MaterialSet::all();
};

/// All that is seen from `eye` within the radius and the cone. The ground's own corners are exact. A corner where a
/// shadow, the cone or the rim meets something is rounded, by less than 2 units, and arcs are within 1/4 px.
///  - An eye inside the solid, a radius of zero and a `half_angle` of zero give the empty shape.
///  - An eye on the surface sees the open side.
/// Costs the edges of the chunks that are seen. Hidden and empty space is skipped in large steps.
/// Fails with `invalid_argument` for a negative radius, `out_of_range` if the circle reaches the coordinate limit, or
/// `out_of_memory`.
Result<Shape> sight(const TerrainView& terrain, Point eye, Length radius, const SightOptions& options = {},
                    Allocator* allocator = nullptr);

/// Triangles that cover what `sight` gave exactly, and all start at the eye, which is vertex 0. The shape's points
/// follow it, in their order. Fails with the shape's error, `out_of_range` for the eye, `out_of_memory`, or
/// `invalid_argument` if not all of the shape is seen from the eye.
Result<Triangles> sight_fan(ShapeArg seen, Point eye, Allocator* allocator = nullptr);

/// A piece of the outline. Its solid lies to the side where an outer ring has it: towards +y if it runs towards +x.
struct Occluder {
  Point from;
  Point to;
  MaterialId material = no_material;

  friend constexpr bool operator==(const Occluder&, const Occluder&) = default;
};

/// The edges between solid and empty space that share a point with the box, whole and in the order of their ends.
/// An edge ends where it leaves its chunk. Any box is allowed. Fails only with `out_of_memory`.
Result<Array<Occluder>> occluders(const TerrainView& terrain, const Box& box,
                                  const MaterialSet& only = MaterialSet::all(), Allocator* allocator = nullptr);

}  // namespace karst
