// Regions of the plane: booleans, brushes, transforms, triangles and convex pieces.
// See shape.hpp, boolean.hpp, brush.hpp, transform.hpp and triangulate.hpp.
#ifndef KARST_C_SHAPES_H
#define KARST_C_SHAPES_H

#include "karst/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Any number of polygons with holes, always valid. It never changes, and any thread may use it. Whatever it is given
/// to keeps its own reference, so it may be destroyed at once.
typedef struct karst_shape karst_shape;

void karst_shape_destroy(karst_shape* shape);

/// One closed ring, and its place in the nesting tree. An outer ring has positive area and is followed by its holes.
typedef struct karst_ring {
  uint32_t first;  ///< Index of its first point.
  uint32_t count;  ///< Its points; the first is not repeated at the end.
  int32_t parent;  ///< Index of the ring directly around it, or -1.
  uint32_t depth;  ///< 0 for an outermost ring, 1 for its holes, 2 for an island in a hole, and so on.
} karst_ring;

typedef struct karst_shape_info {
  int64_t twice_area;  ///< In square units.
  const karst_point* points;
  size_t point_count;
  const karst_ring* rings;
  size_t ring_count;  ///< 0 for the empty shape.
  karst_box bounds;
  karst_bool is_convex;
} karst_shape_info;

/// The arrays are valid until the shape is destroyed.
karst_status karst_shape_get_info(const karst_shape* shape, karst_shape_info* out);

/// Closed rings as the caller has them. They may cross, repeat points, run either way or be empty.
typedef struct karst_paths {
  const karst_point* points;
  size_t point_count;
  /// For each ring, the index after its last point. They never fall, and the last is `point_count`.
  const uint32_t* ends;
  size_t ring_count;
} karst_paths;

typedef int32_t karst_boolean_op;
enum {
  KARST_BOOLEAN_UNITE = 0,
  KARST_BOOLEAN_INTERSECT = 1,
  KARST_BOOLEAN_SUBTRACT = 2,
  KARST_BOOLEAN_EXCLUSIVE_OR = 3
};

/// Which winding numbers count as inside. A ring of positive area winds +1.
typedef int32_t karst_fill_rule;
enum { KARST_FILL_EVEN_ODD = 0, KARST_FILL_NON_ZERO = 1, KARST_FILL_POSITIVE = 2, KARST_FILL_NEGATIVE = 3 };

/// Crossings are rounded to the grid, which moves an edge by at most 0.71 unit and never makes edges cross.
karst_status karst_boolean(karst_boolean_op op, const karst_shape* subject, const karst_shape* clip,
                           const karst_allocator* allocator, karst_shape** out);
/// Fills each operand by the rule, and combines them in the same pass. An error's index counts rings, the subject's
/// first.
karst_status karst_boolean_paths(karst_boolean_op op, const karst_paths* subject, const karst_paths* clip,
                                 karst_fill_rule rule, const karst_allocator* allocator, karst_shape** out);

/// The region that one ring, or several, enclose.
karst_status karst_polygon(const karst_point* points, size_t count, karst_fill_rule rule,
                           const karst_allocator* allocator, karst_shape** out);
karst_status karst_polygons(const karst_paths* rings, karst_fill_rule rule, const karst_allocator* allocator,
                            karst_shape** out);

/// As a number of sides: enough of them to stay within 1/4 px of the true circle. Otherwise give 3 to 65,536.
#define KARST_SMOOTH 0

/// A size of zero gives the empty shape, and a negative one is refused.
karst_status karst_rect(int32_t x, int32_t y, int32_t width, int32_t height, const karst_allocator* allocator,
                        karst_shape** out);
karst_status karst_circle(int32_t x, int32_t y, int32_t radius, int32_t sides, const karst_allocator* allocator,
                          karst_shape** out);
karst_status karst_capsule(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, int32_t radius, int32_t sides,
                           const karst_allocator* allocator, karst_shape** out);
karst_status karst_convex_hull(const karst_point* points, size_t count, const karst_allocator* allocator,
                               karst_shape** out);
/// All that a shape covers while it moves from one offset to another.
karst_status karst_sweep(const karst_shape* shape, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y,
                         const karst_allocator* allocator, karst_shape** out);

typedef int32_t karst_join;
enum { KARST_JOIN_ROUND = 0, KARST_JOIN_MITER = 1, KARST_JOIN_BEVEL = 2 };

/// The shape grown by a distance, or shrunk by a negative one.
karst_status karst_offset(const karst_shape* shape, int32_t distance, karst_join join, const karst_allocator* allocator,
                          karst_shape** out);
karst_status karst_transform(const karst_shape* shape, const karst_pose* pose, const karst_allocator* allocator,
                             karst_shape** out);
/// About the origin. A negative numerator mirrors, and a denominator must be positive.
karst_status karst_scale(const karst_shape* shape, int32_t x_numerator, int32_t x_denominator, int32_t y_numerator,
                         int32_t y_denominator, const karst_allocator* allocator, karst_shape** out);

/// Free both arrays.
typedef struct karst_triangles {
  karst_point* vertices;
  size_t vertex_count;
  uint32_t* indices;  ///< Three for each triangle.
  size_t index_count;
} karst_triangles;

/// Triangles of positive area on the shape's own vertices, with no T-junctions.
karst_status karst_triangulate(const karst_shape* shape, const karst_allocator* allocator, karst_triangles* out);

#define KARST_MAX_CONVEX_CORNERS 8

/// Free both arrays.
typedef struct karst_pieces {
  karst_point* points;
  size_t point_count;
  uint32_t* ends;  ///< For each piece, the index after its last point.
  size_t piece_count;
} karst_pieces;

/// Convex pieces of at most `corners` corners, 3 to KARST_MAX_CONVEX_CORNERS.
karst_status karst_convex_pieces(const karst_shape* shape, int32_t corners, const karst_allocator* allocator,
                                 karst_pieces* out);
/// The same from triangles, such as one part of a chunk's mesh.
karst_status karst_convex_pieces_from_triangles(const karst_point* vertices, size_t vertex_count,
                                                const uint32_t* indices, size_t index_count, int32_t corners,
                                                const karst_allocator* allocator, karst_pieces* out);

#ifdef __cplusplus
}
#endif

#endif
