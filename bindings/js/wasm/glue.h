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

/// A `karst_mesh` with the arrays that the TypeScript gives. Points are floats, in pixels from an origin.
typedef struct karst_js_mesh {
  const float* vertices;  ///< Two for each vertex.
  size_t vertex_count;
  const uint32_t* indices;
  size_t index_count;
  const karst_mesh_part* parts;
  size_t part_count;
  const float* borders;             ///< Four for each border: `from` and `to`.
  const uint8_t* border_materials;  ///< Two for each: `material` and `outside`.
  size_t border_count;
} karst_js_mesh;

/// Builds a chunk's mesh and converts it, which would take JavaScript several times as long. The arrays last until the
/// next call, and seldom move.
karst_status karst_js_build_mesh(const karst_view* view, int32_t chunk_x, int32_t chunk_y, int32_t origin_x,
                                 int32_t origin_y, karst_js_mesh* out);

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
