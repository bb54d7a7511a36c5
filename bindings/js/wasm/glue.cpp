#include "glue.h"

#include <new>
#include <span>
#include <type_traits>

#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/stroke.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

float to_pixels(int32_t units) { return static_cast<float>(units) * (1.0F / KARST_UNITS_PER_PIXEL); }

}  // namespace

karst_bool karst_js_simd() {
#ifdef __wasm_simd128__
  return 1;
#else
  return 0;
#endif
}

karst_status karst_js_shape(const karst_point* points, size_t point_count, const karst_ring* rings, size_t ring_count,
                            karst_shape** out) {
  return give_shape(
      detail::make_shape({mirror<Point>(points), point_count}, {mirror<Ring>(rings), ring_count}, nullptr), nullptr,
      out);
}

void karst_js_pixels(const karst_point* points, size_t count, int32_t origin_x, int32_t origin_y, float* out) {
  for (const karst_point point : std::span(points, count)) {
    *out++ = to_pixels(point.x - origin_x);
    *out++ = to_pixels(point.y - origin_y);
  }
}

void karst_js_border_ends(const karst_border_edge* edges, size_t count, int32_t origin_x, int32_t origin_y,
                          float* out) {
  for (const karst_border_edge& edge : std::span(edges, count)) {
    *out++ = to_pixels(edge.from.x - origin_x);
    *out++ = to_pixels(edge.from.y - origin_y);
    *out++ = to_pixels(edge.to.x - origin_x);
    *out++ = to_pixels(edge.to.y - origin_y);
  }
}

void karst_js_border_materials(const karst_border_edge* edges, size_t count, uint8_t* out) {
  for (const karst_border_edge& edge : std::span(edges, count)) {
    *out++ = edge.material;
    *out++ = edge.outside;
  }
}

static_assert(std::is_trivially_copyable_v<Stroke> && sizeof(Stroke) <= sizeof(karst_js_stroke));

void karst_js_stroke_init(const karst_stroke_options* options, karst_js_stroke* out) {
  ::new (out) Stroke({units(options->radius), options->sides, units(options->min_distance)});
}

karst_status karst_js_stroke_move_to(karst_js_stroke* stroke, int32_t x, int32_t y, karst_shape** out) {
  return give_shape(reinterpret_cast<Stroke*>(stroke)->move_to(Point{x, y}), nullptr, out);
}

karst_status karst_js_stroke_finish(karst_js_stroke* stroke, karst_shape** out) {
  return give_shape(reinterpret_cast<Stroke*>(stroke)->finish(), nullptr, out);
}
