// Textured meshes, strips and the back wall.
#include "karst/c/drawing.h"
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/drawing.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_drawing_builder : Handle<DrawingBuilder> {};

namespace {

karst_status give_textured_mesh(const Result<TexturedMesh>& mesh, karst_textured_mesh* out) {
  KARST_CHECK(mesh);
  *out = {.vertices = mirror<karst_point>(mesh->vertices.data()),
          .uvs = mirror<karst_point>(mesh->uvs.data()),
          .vertex_count = mesh->vertices.size(),
          .indices = mesh->indices.data(),
          .index_count = mesh->indices.size(),
          .parts = mirror<karst_mesh_part>(mesh->parts.data()),
          .part_count = mesh->parts.size()};
  return KARST_OK;
}

Result<StripOptions> read_strip_options(const karst_strip_options* options) {
  if (!options) return StripOptions{};
  if (!is_constant(options->edges, KARST_STRIP_DUG)) return invalid("options.edges: not one of its constants");
  return StripOptions{.outer = units(options->outer),
                      .inner = units(options->inner),
                      .edges = static_cast<StripEdges>(options->edges),
                      .materials = from_c(&options->materials),
                      .beyond = from_c(&options->beyond),
                      .facing = {options->facing},
                      .spread = {options->spread},
                      .upright = options->upright != 0};
}

karst_status give_chunk_ids(const Result<Array<ChunkId>>& ids, const karst_view& view, karst_chunk_id** out,
                            std::size_t* out_count) {
  return give_array(ids, view.allocator, out, out_count, [](ChunkId chunk) { return to_c(chunk); });
}

}  // namespace

void karst_strip_options_init(karst_strip_options* options) {
  if (!options) return;
  const StripOptions defaults;
  *options = {.outer = defaults.outer.units(),
              .inner = defaults.inner.units(),
              .edges = static_cast<karst_strip_edges>(defaults.edges),
              .materials = to_c(defaults.materials),
              .beyond = to_c(defaults.beyond),
              .facing = defaults.facing.turn,
              .spread = defaults.spread.turn,
              .upright = defaults.upright};
}

karst_status karst_drawing_builder_create(const karst_allocator* allocator, karst_drawing_builder** out) {
  return create_handle(allocator, out);
}

void karst_drawing_builder_destroy(karst_drawing_builder* builder) { Destroy{}(builder); }

karst_status karst_drawing_builder_ground(karst_drawing_builder* builder, const karst_view* view,
                                          const karst_chunk_id* chunk, karst_textured_mesh* out) {
  KARST_NEED(builder);
  KARST_NEED(view);
  KARST_NEED(chunk);
  KARST_NEED(out);
  return give_textured_mesh(builder->value.ground(*view->ground, from_c(*chunk)), out);
}

karst_status karst_drawing_builder_back_wall(karst_drawing_builder* builder, const karst_view* view,
                                             const karst_chunk_id* chunk, karst_textured_mesh* out) {
  KARST_NEED(builder);
  KARST_NEED(view);
  KARST_NEED(chunk);
  KARST_NEED(out);
  return give_textured_mesh(builder->value.back_wall(*view->ground, from_c(*chunk)), out);
}

karst_status karst_drawing_builder_strip(karst_drawing_builder* builder, const karst_view* view,
                                         const karst_chunk_id* chunk, const karst_strip_options* options,
                                         karst_textured_mesh* out) {
  KARST_NEED(builder);
  KARST_NEED(view);
  KARST_NEED(chunk);
  KARST_NEED(out);
  KARST_GET(strip, read_strip_options(options));
  return give_textured_mesh(builder->value.strip(*view->ground, from_c(*chunk), *strip), out);
}

karst_status karst_drawing_builder_edges(karst_drawing_builder* builder, const karst_view* view,
                                         const karst_chunk_id* chunk, const karst_drawn_edge** out, size_t* out_count) {
  KARST_NEED(builder);
  KARST_NEED(view);
  KARST_NEED(chunk);
  KARST_NEED(out);
  KARST_NEED(out_count);
  KARST_GET(edges, builder->value.edges(*view->ground, from_c(*chunk)));
  *out = mirror<karst_drawn_edge>(edges->data());
  *out_count = edges->size();
  return KARST_OK;
}

karst_status karst_drawn_chunks(const karst_view* view, const karst_box* box, karst_chunk_id** out, size_t* out_count) {
  KARST_NEED(view);
  KARST_NEED(out);
  KARST_NEED(out_count);
  return give_chunk_ids(box ? drawn_chunks(*view->ground, from_c(*box)) : drawn_chunks(*view->ground), *view, out,
                        out_count);
}

karst_status karst_chunks_to_redraw(const karst_view* drawn, const karst_view* view, karst_chunk_id** out,
                                    size_t* out_count) {
  KARST_NEED(drawn);
  KARST_NEED(view);
  KARST_NEED(out);
  KARST_NEED(out_count);
  return give_chunk_ids(chunks_to_redraw(*drawn->ground, *view->ground), *view, out, out_count);
}

karst_status karst_drawing_revision(const karst_view* view, const karst_chunk_id* chunk, uint64_t* out) {
  KARST_NEED(view);
  KARST_NEED(chunk);
  KARST_NEED(out);
  *out = drawing_revision(*view->ground, from_c(*chunk));
  return KARST_OK;
}

karst_status karst_make_original(karst_terrain* terrain, karst_back_wall wall) {
  KARST_NEED(terrain);
  KARST_NEED_CONSTANT(wall, KARST_BACK_WALL_RESET);
  return finish(make_original(terrain->value, static_cast<BackWall>(wall)));
}
