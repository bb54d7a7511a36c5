// Triangles and convex pieces of shapes.
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/c/effects.h"
#include "karst/sight.hpp"
#include "karst/triangulate.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

/// `C` is two arrays, each followed by its length.
template <class C>
karst_status give_both(const Array<Point>& points, const Array<std::uint32_t>& numbers, Allocator* allocator, C* out) {
  KARST_GET(first, make_array<karst_point>(points, allocator, [](Point point) { return to_c(point); }));
  KARST_GET(second, make_array<std::uint32_t>(numbers, allocator, [](std::uint32_t number) { return number; }));
  *out = {first->release(), points.size(), second->release(), numbers.size()};
  return KARST_OK;
}

}  // namespace

karst_status karst_triangulate(const karst_shape* shape, const karst_allocator* allocator, karst_triangles* out) {
  KARST_NEED(shape);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(triangles, triangulate(shape->value, *memory));
  return give_both(triangles->vertices, triangles->indices, *memory, out);
}

karst_status karst_sight_fan(const karst_shape* seen, int32_t x, int32_t y, const karst_allocator* allocator,
                             karst_triangles* out) {
  KARST_NEED(seen);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(fan, sight_fan(seen->value, Point{x, y}, *memory));
  return give_both(fan->vertices, fan->indices, *memory, out);
}

karst_status karst_convex_pieces(const karst_shape* shape, int32_t corners, const karst_allocator* allocator,
                                 karst_pieces* out) {
  KARST_NEED(shape);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(pieces, convex_pieces(shape->value, corners, *memory));
  return give_both(pieces->points, pieces->ends, *memory, out);
}

karst_status karst_convex_pieces_from_triangles(const karst_point* vertices, size_t vertex_count,
                                                const uint32_t* indices, size_t index_count, int32_t corners,
                                                const karst_allocator* allocator, karst_pieces* out) {
  KARST_NEED_ARRAY(vertices, vertex_count);
  KARST_NEED_ARRAY(indices, index_count);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(pieces, convex_pieces(from_c(vertices, vertex_count), {indices, index_count}, corners, *memory));
  return give_both(pieces->points, pieces->ends, *memory, out);
}
