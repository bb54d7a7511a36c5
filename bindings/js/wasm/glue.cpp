// What the TypeScript needs beyond the C API.
#include <type_traits>

#include "capi/handles.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/c/tools.h"
#include "karst/stroke.hpp"

extern "C" {

karst_bool karst_js_simd() {
#ifdef __wasm_simd128__
  return 1;
#else
  return 0;
#endif
}

/// Makes a shape again from the points and rings that `karst_shape_get_info` gave. They are not checked.
karst_status karst_js_shape(const karst::Point* points, size_t point_count, const karst::Ring* rings, size_t ring_count,
                            karst_shape** out) {
  return karst::capi::give_shape(karst::detail::make_shape({points, point_count}, {rings, ring_count}, nullptr),
                                 nullptr, out);
}

// The TypeScript keeps a stroke as a copy of its words, so that nobody has to dispose of one.
static_assert(std::is_trivially_copyable_v<karst::Stroke> && sizeof(karst::Stroke) == 9 * sizeof(int32_t));

void karst_js_stroke_init(const karst_stroke_options* options, karst::Stroke* out) {
  *out = karst::Stroke({karst::units(options->radius), options->sides, karst::units(options->min_distance)});
}

karst_status karst_js_stroke_move_to(karst::Stroke* stroke, int32_t x, int32_t y, karst_shape** out) {
  return karst::capi::give_shape(stroke->move_to(karst::Point{x, y}), nullptr, out);
}

karst_status karst_js_stroke_finish(karst::Stroke* stroke, karst_shape** out) {
  return karst::capi::give_shape(stroke->finish(), nullptr, out);
}

}  // extern "C"
