// Ground that looks finished: textured meshes, strips along the outline, and the back wall. See drawing.hpp.
#ifndef KARST_C_DRAWING_H
#define KARST_C_DRAWING_H

#include "karst/c/meshes.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Builds in memory that it reuses: what a call gives is valid until the next. Use one for each thread.
typedef struct karst_drawing_builder karst_drawing_builder;

typedef struct karst_textured_mesh {
  const karst_point* vertices;
  /// For each vertex, its place in the texture, in units. Divide by the size of the level's picture, or of a tile.
  const karst_point* uvs;
  size_t vertex_count;
  const uint32_t* indices;  ///< Three for each triangle.
  size_t index_count;
  const karst_mesh_part* parts;  ///< By ascending material.
  size_t part_count;
} karst_textured_mesh;

/// A border, or the stretch of one that is all original or all dug.
typedef struct karst_drawn_edge {
  karst_point from, to;
  uint8_t material;
  uint8_t outside;
  uint8_t dug;  ///< 1 if it was laid bare by taking ground away, and otherwise 0.
} karst_drawn_edge;

typedef int32_t karst_strip_edges;
enum { KARST_STRIP_ALL = 0, KARST_STRIP_ORIGINAL = 1, KARST_STRIP_DUG = 2 };

/// A band along the outline. The defaults give a rim of 4 px inside all ground that faces the air.
typedef struct karst_strip_options {
  /// How far it reaches out of the ground, and how far in: each within 256 px, and their sum positive.
  int32_t outer, inner;
  karst_strip_edges edges;
  /// It follows the edges that have one of `materials` inside and one of `beyond` outside.
  karst_material_set materials, beyond;
  /// It follows the edges that face within `spread`, 0 to 180 degrees, of `facing`, which is -y by default.
  karst_angle facing, spread;
  karst_bool upright;  ///< Whether it is measured along `facing`, and not square to each edge.
} karst_strip_options;

void karst_strip_options_init(karst_strip_options* options);

karst_status karst_drawing_builder_create(const karst_allocator* allocator, karst_drawing_builder** out);
void karst_drawing_builder_destroy(karst_drawing_builder* builder);

/// A piece that was cut off keeps its texture, while it falls and once it is stamped back.
karst_status karst_drawing_builder_ground(karst_drawing_builder* builder, const karst_view* view,
                                          const karst_chunk_id* chunk, karst_textured_mesh* out);
/// Everywhere that ground has been.
karst_status karst_drawing_builder_back_wall(karst_drawing_builder* builder, const karst_view* view,
                                             const karst_chunk_id* chunk, karst_textured_mesh* out);
/// A mitred quad for each chosen edge. In the texture, y runs from 0 at the outer side to `outer + inner`.
karst_status karst_drawing_builder_strip(karst_drawing_builder* builder, const karst_view* view,
                                         const karst_chunk_id* chunk, const karst_strip_options* options,
                                         karst_textured_mesh* out);
karst_status karst_drawing_builder_edges(karst_drawing_builder* builder, const karst_view* view,
                                         const karst_chunk_id* chunk, const karst_drawn_edge** out, size_t* out_count);

/// In order, the chunks that have ground or a back wall. `box` is optional, and keeps those whose bounds meet it.
karst_status karst_drawn_chunks(const karst_view* view, const karst_box* box, karst_chunk_id** out, size_t* out_count);
/// In order, the chunks that may look different from how they did in `drawn`: a snapshot taken when you last drew.
karst_status karst_chunks_to_redraw(const karst_view* drawn, const karst_view* view, karst_chunk_id** out,
                                    size_t* out_count);
/// A number that differs whenever anything drawn of the chunk does. It is 0 if there is nothing.
karst_status karst_drawing_revision(const karst_view* view, const karst_chunk_id* chunk, uint64_t* out);

typedef int32_t karst_back_wall;
enum {
  KARST_BACK_WALL_KEEP = 0,  ///< Caves that were dug go on showing it.
  KARST_BACK_WALL_RESET = 1  ///< It becomes the ground as it is now.
};

/// Makes every edge original, for a level that was carved by digging.
karst_status karst_make_original(karst_terrain* terrain, karst_back_wall wall);

#ifdef __cplusplus
}
#endif

#endif
