// Exact questions about shapes and terrains. No call allocates. See query.hpp for the rules at edges and corners.
// A terrain's solid is the union of the materials in `only`. A shape answers as if made of KARST_DEFAULT_MATERIAL.
#ifndef KARST_C_QUERIES_H
#define KARST_C_QUERIES_H

#include "karst/c/terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Names a collider of one world. It goes stale when that is removed. A generation of 0 names none.
typedef struct karst_collider_id {
  uint32_t index;  ///< Small and reused, so it suits the game's own arrays.
  uint32_t generation;
} karst_collider_id;

/// The values of a field or an output named `where`.
enum { KARST_WHERE_OUTSIDE = 0, KARST_WHERE_BOUNDARY = 1, KARST_WHERE_INSIDE = 2 };

/// Whether the outline itself counts as solid.
typedef int32_t karst_boundary;
enum { KARST_BOUNDARY_EXCLUDED = 0, KARST_BOUNDARY_INCLUDED = 1 };

typedef struct karst_location {
  uint8_t where;
  uint8_t material;  ///< The lowest id of the materials at the point.
} karst_location;

/// Writes one answer for each point, into the caller's array.
karst_status karst_shape_locate(const karst_shape* target, const karst_point* points, size_t count, uint8_t* out_where);
karst_status karst_view_locate(const karst_view* target, const karst_point* points, size_t count,
                               const karst_material_set* only, karst_location* out);

karst_status karst_shape_contains(const karst_shape* target, int32_t x, int32_t y, karst_boundary boundary,
                                  karst_bool* out);
karst_status karst_view_contains(const karst_view* target, int32_t x, int32_t y, karst_boundary boundary,
                                 const karst_material_set* only, karst_bool* out);

typedef int32_t karst_relation;
enum { KARST_RELATION_APART = 0, KARST_RELATION_TOUCHING = 1, KARST_RELATION_OVERLAPPING = 2 };

/// How `shape`, moved by (x, y), lies to the target.
karst_status karst_shape_relate(const karst_shape* target, const karst_shape* shape, int32_t x, int32_t y,
                                karst_relation* out);
karst_status karst_view_relate(const karst_view* target, const karst_shape* shape, int32_t x, int32_t y,
                               const karst_material_set* only, karst_relation* out);

/// A direction out of the solid. Both forms are (0, 0) where there is none.
typedef struct karst_normal {
  karst_point exact;  ///< In lowest terms.
  karst_point unit;   ///< With length KARST_TRIG_ONE.
} karst_normal;

typedef struct karst_penetration {
  int32_t depth;  ///< The least distance that ends the overlap, rounded up. All is zero unless they overlap.
  karst_normal normal;
  karst_point push;  ///< A move of whole units that does end the overlap.
} karst_penetration;

/// How deep the convex `shape`, moved by (x, y), lies in the convex `target`.
karst_status karst_shape_penetration(const karst_shape* target, const karst_shape* shape, int32_t x, int32_t y,
                                     karst_penetration* out);

/// An exact part of a way. The denominator is positive, and it need not be in lowest terms.
typedef struct karst_fraction {
  int64_t numerator, denominator;
} karst_fraction;

typedef struct karst_hit {
  karst_fraction time;  ///< How far along the way, from 0 to 1.
  karst_bool found;
  uint32_t material;
  karst_point point;    ///< Rounded to the nearest unit, which may put it just inside the solid.
  karst_normal normal;  ///< A cast that starts inside hits at time 0 and has none.
  /// Of a shape cast alone: an offset that the shape reaches with no overlap. It is the end if nothing is found.
  karst_point stop;
  karst_collider_id collider;  ///< Of a cast in a world alone.
} karst_hit;

/// Where the segment first goes on into the solid. With the boundary included, the first touch is a hit.
karst_status karst_shape_cast_ray(const karst_shape* target, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y,
                                  karst_boundary boundary, karst_hit* out);
karst_status karst_view_cast_ray(const karst_view* target, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y,
                                 karst_boundary boundary, const karst_material_set* only, karst_hit* out);

/// Whether no point of the segment is solid. An end out of range sees nothing.
karst_status karst_shape_line_of_sight(const karst_shape* target, int32_t from_x, int32_t from_y, int32_t to_x,
                                       int32_t to_y, karst_boundary boundary, karst_bool* out);
karst_status karst_view_line_of_sight(const karst_view* target, int32_t from_x, int32_t from_y, int32_t to_x,
                                      int32_t to_y, karst_boundary boundary, const karst_material_set* only,
                                      karst_bool* out);

/// Where `shape`, as it goes from one offset to another, first goes on to overlap the solid. It may be concave.
karst_status karst_shape_cast_shape(const karst_shape* target, const karst_shape* shape, int32_t from_x, int32_t from_y,
                                    int32_t to_x, int32_t to_y, karst_hit* out);
karst_status karst_view_cast_shape(const karst_view* target, const karst_shape* shape, int32_t from_x, int32_t from_y,
                                   int32_t to_x, int32_t to_y, const karst_material_set* only, karst_hit* out);

typedef struct karst_nearest {
  karst_bool found;   ///< Whether there is a surface within reach. If not, only `inside` is set.
  karst_bool inside;  ///< Whether the point asked about is inside the solid.
  karst_point point;
  int32_t distance;
  uint32_t material;
  karst_normal normal;
  karst_collider_id collider;  ///< Of a query in a world alone.
} karst_nearest;

/// A reach that takes in every coordinate.
#define KARST_ANY_DISTANCE (INT32_C(1) << 30)

/// The nearest point of the surface, from inside or outside, that is no farther than `reach`.
karst_status karst_shape_nearest(const karst_shape* target, int32_t x, int32_t y, int32_t reach, karst_nearest* out);
karst_status karst_view_nearest(const karst_view* target, int32_t x, int32_t y, int32_t reach,
                                const karst_material_set* only, karst_nearest* out);

#ifdef __cplusplus
}
#endif

#endif
