// What the TypeScript needs beyond the C API. With karst.h, this is all that the WebAssembly exports.
#ifndef KARST_JS_GLUE_H
#define KARST_JS_GLUE_H

#include "karst/karst.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Whether this is the build with SIMD.
karst_bool karst_js_simd(void);

/// Makes a shape again from the points and rings that `karst_shape_get_info` gave. They are not checked.
karst_status karst_js_shape(const karst_point* points, size_t point_count, const karst_ring* rings, size_t ring_count,
                            karst_shape** out);

// A mesh's arrays as the TypeScript gives them, with points as floats in pixels from an origin. JavaScript takes
// several times as long to convert them.

void karst_js_pixels(const karst_point* points, size_t count, int32_t origin_x, int32_t origin_y, float* out);
/// Writes `from` and `to` of each edge.
void karst_js_border_ends(const karst_border_edge* edges, size_t count, int32_t origin_x, int32_t origin_y, float* out);
/// Writes `material` and `outside` of each edge.
void karst_js_border_materials(const karst_border_edge* edges, size_t count, uint8_t* out);

/// Room for C++'s `Stroke`. The TypeScript keeps a copy of these words, so that nobody has to dispose of a stroke.
typedef struct karst_js_stroke {
  int32_t words[9];
} karst_js_stroke;

void karst_js_stroke_init(const karst_stroke_options* options, karst_js_stroke* out);
karst_status karst_js_stroke_move_to(karst_js_stroke* stroke, int32_t x, int32_t y, karst_shape** out);
karst_status karst_js_stroke_finish(karst_js_stroke* stroke, karst_shape** out);

#ifdef __cplusplus
}
#endif

#endif
