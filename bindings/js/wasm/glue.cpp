#include "glue.h"

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>

#include "capi/call.hpp"
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "core/errors.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/mesh.hpp"
#include "karst/stroke.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

// Clang's vectors, which are single instructions in the build with SIMD, and plain code in the other.
using TwoPoints [[gnu::vector_size(16)]] = int32_t;
using FourFloats [[gnu::vector_size(16)]] = float;

void write_pixels(TwoPoints units, float* out) {
  const FourFloats pixels = __builtin_convertvector(units, FourFloats) * (1.0F / KARST_UNITS_PER_PIXEL);
  std::memcpy(out, &pixels, sizeof pixels);
}

TwoPoints pair_of(Point a, Point b) { return TwoPoints{a.x, a.y, b.x, b.y}; }

TwoPoints load_pair(const void* points) {
  TwoPoints pair;
  std::memcpy(&pair, points, sizeof pair);
  return pair;
}

/// The arrays in which a `karst_js_mesh` differs from a `Mesh`.
struct PixelArrays {
  Array<float> vertices;
  Array<float> borders;
  Array<uint8_t> border_materials;

  [[nodiscard]] bool convert(const Mesh& mesh, Point origin) {
    // Vertices go two at a time, so there is room to write an odd last one twice.
    const size_t count = mesh.vertices.size();
    if (!vertices.resize_for_overwrite(2 * (count + 1)) || !borders.resize_for_overwrite(4 * mesh.borders.size()) ||
        !border_materials.resize_for_overwrite(2 * mesh.borders.size())) {
      return false;
    }
    const TwoPoints origins = pair_of(origin, origin);
    const Point* const points = mesh.vertices.data();
    float* out = vertices.data();
    for (size_t i = 0; i + 1 < count; i += 2, out += 4) write_pixels(load_pair(points + i) - origins, out);
    if (count % 2 != 0) write_pixels(pair_of(points[count - 1], points[count - 1]) - origins, out);

    // A border is its two ends, and then its two materials.
    static_assert(offsetof(BorderEdge, material) == sizeof(TwoPoints) &&
                  offsetof(BorderEdge, outside) == sizeof(TwoPoints) + 1);
    out = borders.data();
    uint8_t* materials = border_materials.data();
    for (const BorderEdge& edge : mesh.borders) {
      write_pixels(load_pair(&edge) - origins, out);
      std::memcpy(materials, reinterpret_cast<const std::byte*>(&edge) + sizeof(TwoPoints), 2);
      out += 4;
      materials += 2;
    }
    return true;
  }
};

// The module has one thread and is never shut down, so one of each serves for good.
[[clang::no_destroy]] MeshBuilder mesh_builder;
[[clang::no_destroy]] PixelArrays pixel_arrays;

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

karst_status karst_js_build_mesh(const karst_view* view, int32_t chunk_x, int32_t chunk_y, int32_t origin_x,
                                 int32_t origin_y, karst_js_mesh* out) {
  KARST_GET(mesh, mesh_builder.build(*view->ground, ChunkId{chunk_x, chunk_y}));
  if (!pixel_arrays.convert(*mesh, Point{origin_x, origin_y})) return fail(detail::out_of_memory);
  *out = {.vertices = pixel_arrays.vertices.data(),
          .vertex_count = mesh->vertices.size(),
          .indices = mesh->indices.data(),
          .index_count = mesh->indices.size(),
          .parts = mirror<karst_mesh_part>(mesh->parts.data()),
          .part_count = mesh->parts.size(),
          .borders = pixel_arrays.borders.data(),
          .border_materials = pixel_arrays.border_materials.data(),
          .border_count = mesh->borders.size()};
  return KARST_OK;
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
