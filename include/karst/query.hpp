// Exact questions about shapes and terrains: where a point lies, what overlaps, what a cast hits, what is nearest.
//
// No call allocates, and any thread may make them. An answer is exact wherever it is not said to be rounded.
// A terrain's solid is the union of the materials in `only`; the others count as empty space. So chunk seams and
// borders between two of those materials are no surface. A `Shape` answers as if made of `default_material`.
//
// A query on a terrain costs the edges of the chunks that it meets, and skips empty space in large steps. A shape of
// more than 32 points carries a tree of boxes, so a query on it costs the edges nearby and a logarithm.
#pragma once

#include <compare>
#include <cstdint>
#include <span>

#include "karst/terrain.hpp"
#include "karst/transform.hpp"

namespace karst {

enum class Where : std::uint8_t { outside, boundary, inside };

/// Whether the outline itself counts as solid.
enum class Boundary : std::uint8_t { excluded, included };

struct Location {
  Where where = Where::outside;
  /// The lowest id of the materials at the point, or `no_material` outside.
  MaterialId material = no_material;

  friend constexpr bool operator==(Location, Location) = default;
};

/// Where a point lies. It is on the boundary only between solid and empty space. Any point is allowed.
Where locate(const Shape& shape, Point point);
Location locate(const TerrainView& terrain, Point point, const MaterialSet& only = MaterialSet::all());

bool contains(const Shape& shape, Point point, Boundary boundary);
bool contains(const TerrainView& terrain, Point point, Boundary boundary, const MaterialSet& only = MaterialSet::all());

/// Locates each point. Fails with `invalid_argument`, and writes nothing, unless `out` is as long as `points`.
Status locate(const Shape& shape, std::span<const Point> points, std::span<Where> out);
Status locate(const TerrainView& terrain, std::span<const Point> points, std::span<Location> out,
              const MaterialSet& only = MaterialSet::all());

enum class Relation : std::uint8_t {
  apart,        ///< No point in common. An empty shape is apart from everything.
  touching,     ///< Points in common, but no area.
  overlapping,  ///< Area in common.
};

/// How `shape`, moved by `offset`, lies to a shape or a terrain. Any offset is allowed.
Relation relate(const Shape& target, const Shape& shape, Point offset = {});
Relation relate(const TerrainView& target, const Shape& shape, Point offset = {},
                const MaterialSet& only = MaterialSet::all());

/// A direction out of the solid. Both forms are (0, 0) where there is none.
struct Normal {
  /// The exact direction, in lowest terms.
  Point exact;
  /// The direction with length `trig_one`, each coordinate to within 2.
  Point unit;

  friend constexpr bool operator==(Normal, Normal) = default;
};

struct Penetration {
  /// The least distance that ends the overlap, rounded up. It is zero unless the shapes overlap, as is all below.
  Length depth;
  /// The direction of that distance, out of the target.
  Normal normal;
  /// A move of whole units that does end the overlap. Each coordinate is less than a unit from the exact move's.
  Point push;

  friend bool operator==(const Penetration&, const Penetration&) = default;
  friend void mark_failed(Penetration& found, const Error& cause) { mark_failed(found.push, cause); }
};

/// How deep the convex `shape`, moved by `offset`, lies in the convex `target`. Any offset is allowed.
/// Costs the sum of their corners. Fails with `invalid_argument` if one is neither convex nor empty.
Result<Penetration> penetration(ShapeArg target, ShapeArg shape, Point offset = {});

/// An exact part of a way. The denominator is positive. Fractions compare by value and need not be in lowest terms.
struct Fraction {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
};
std::strong_ordering operator<=>(Fraction a, Fraction b);
bool operator==(Fraction a, Fraction b);

struct Hit {
  /// Whether anything was hit. If not, the rest has its default values.
  bool found = false;
  /// How far along the way, from 0 to 1.
  Fraction time;
  /// The point of contact, rounded to the nearest unit, which may put it just inside the solid.
  Point point;
  /// It opposes the motion. A cast that starts inside hits at time 0, at `from`, and has no normal.
  Normal normal;
  MaterialId material = no_material;

  friend bool operator==(const Hit&, const Hit&) = default;
  friend void mark_failed(Hit& hit, const Error& cause) { mark_failed(hit.point, cause); }
};

/// Where the segment from `from` to `to` first goes on into the solid.
///  - Grazing a corner, running along a surface and leaving one are no hits.
///  - Starting on a surface and heading in is a hit at time 0, and ending on one head-on is a hit at time 1.
///  - At a corner the normal is that of the edge that faces the ray most squarely.
///  - A ray of no length hits only if it is inside.
/// With `Boundary::included` the first touch is a hit, and a start on the surface is a start inside.
/// Fails with `out_of_range` if an end reaches the coordinate limit.
Result<Hit> cast_ray(const Shape& target, Point from, Point to, Boundary boundary = Boundary::excluded);
Result<Hit> cast_ray(const TerrainView& target, Point from, Point to, Boundary boundary = Boundary::excluded,
                     const MaterialSet& only = MaterialSet::all());

/// Whether no point of the segment, ends included, is solid. It is the same in both directions.
/// `Boundary::included` also stops sight between two corners that touch. An end out of range sees nothing.
bool line_of_sight(const Shape& target, Point from, Point to, Boundary boundary = Boundary::excluded);
bool line_of_sight(const TerrainView& target, Point from, Point to, Boundary boundary = Boundary::excluded,
                   const MaterialSet& only = MaterialSet::all());

struct ShapeHit : Hit {
  /// An offset of whole units that the shape reaches from `from` in a straight line with no overlap: `to` if nothing
  /// is hit, `from` if it starts inside, and otherwise next to the place of the hit, or before it if there is no room.
  Point stop;

  friend bool operator==(const ShapeHit&, const ShapeHit&) = default;
  friend void mark_failed(ShapeHit& hit, const Error& cause) {
    mark_failed(hit.point, cause);
    hit.stop = hit.point;
  }
};

/// Where `shape`, as its offset goes from `from` to `to`, first goes on to overlap the solid. It may be concave.
/// The rules are a ray's: sliding along a surface, or through a gap that fits exactly, is no hit. Where a corner of
/// the target meets a side of the shape, the normal is that side's, reversed.
/// Fails with the shape's error, or `out_of_range` if it reaches the coordinate limit at either end.
Result<ShapeHit> cast_shape(const Shape& target, ShapeArg shape, Point from, Point to);
Result<ShapeHit> cast_shape(const TerrainView& target, ShapeArg shape, Point from, Point to,
                            const MaterialSet& only = MaterialSet::all());

struct Nearest {
  /// Whether there is a surface within reach. If not, only `inside` is set.
  bool found = false;
  /// Whether the point asked about is inside the solid.
  bool inside = false;
  /// The surface point and the distance to it, each rounded to the nearest unit from its exact value.
  Point point;
  Length distance;
  /// Along the line between the two points; for a point on the surface, that of an edge through it.
  Normal normal;
  MaterialId material = no_material;

  friend bool operator==(const Nearest&, const Nearest&) = default;
  friend void mark_failed(Nearest& nearest, const Error& cause) { mark_failed(nearest.point, cause); }
};

/// A reach that takes in every coordinate.
inline constexpr Length any_distance = units(4 * coordinate_limit);

/// The nearest point of the surface, from inside or outside, that is no farther than `reach`.
/// Fails with `out_of_range` for the point, or `invalid_argument` for a negative reach.
Result<Nearest> nearest(const Shape& target, Point point, Length reach = any_distance);
Result<Nearest> nearest(const TerrainView& target, Point point, Length reach = any_distance,
                        const MaterialSet& only = MaterialSet::all());

}  // namespace karst
