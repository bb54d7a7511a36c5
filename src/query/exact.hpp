// The exact queries on solids, without the checks and the rounding of the public ones.
//
// Whatever moves stays within the coordinate limit from the start of its way to the end.
#pragma once

#include <optional>

#include "query/fraction.hpp"
#include "query/shape_solid.hpp"
#include "query/terrain_solid.hpp"

namespace karst::detail {

constexpr bool counts(Where where, Boundary boundary) {
  static_assert(Where::outside < Where::boundary && Where::boundary < Where::inside);
  return where >= (boundary == Boundary::included ? Where::boundary : Where::inside);
}

struct Overlap {
  Relation relation = Relation::apart;
  /// If they overlap, a material of the target that the shape overlaps or touches.
  MaterialId material = no_material;
};

Overlap overlap(const ShapeSolid& target, const ShapeSolid& shape);
Overlap overlap(const TerrainSolid& target, const ShapeSolid& shape);

/// Where something that moves goes on into a solid.
struct Impact {
  /// From 0 to 1. At 1 the whole way is free, and ends against the solid.
  Fraction time;
  /// Out of the target and against the way, of any length. It is (0, 0) for a start inside.
  Point normal;
  /// The point of contact, rounded.
  Point point;
  /// The target's edge that was hit. For a start inside only its material is set.
  SurfaceEdge edge;
};

/// The order of impacts: by time, then the one that opposes the way most squarely, then by material and place.
bool precedes(const Impact& a, const Impact& b, Point way);

Hit to_hit(const std::optional<Impact>& impact);

/// The first impact of a point, by the rules of `cast_ray`.
std::optional<Impact> cast(const ShapeSolid& target, Point from, Point way, Boundary boundary = Boundary::excluded);
std::optional<Impact> cast(const TerrainSolid& target, Point from, Point way, Boundary boundary = Boundary::excluded);

/// The first impact of a shape, by the rules of `cast_shape`.
std::optional<Impact> cast(const ShapeSolid& target, const ShapeSolid& shape, Point way);
std::optional<Impact> cast(const TerrainSolid& target, const ShapeSolid& shape, Point way);

/// `cast` for a shape that is known not to overlap the target at the start, which saves that test.
std::optional<Impact> sweep_clear(const ShapeSolid& target, const ShapeSolid& shape, Point way);
std::optional<Impact> sweep_clear(const TerrainSolid& target, const ShapeSolid& shape, Point way);

/// The first impact of a shape on one edge that does not cut it at the start. Over all the edges of a solid, the
/// earliest time is that of `sweep_clear`. `ShapeSweep` takes many edges, and also picks the best normal.
std::optional<Impact> sweep_clear(const SurfaceEdge& edge, const ShapeSolid& shape, Point way);

}  // namespace karst::detail
