// Blasts, sight and occluders.
#include "capi/convert.hpp"
#include "capi/reports.hpp"
#include "karst/blast.hpp"
#include "karst/c/effects.h"
#include "karst/sight.hpp"

using namespace karst;
using namespace karst::capi;

void karst_blast_options_init(karst_blast_options* options) {
  const BlastOptions defaults;
  if (options) *options = {KARST_NO_MATERIAL, defaults.rim.units(), to_c(defaults.scorches)};
}

karst_status karst_blast(karst_terrain* terrain, int32_t x, int32_t y, int32_t radius,
                         const karst_blast_options* options, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_GET(scorch, read_material_id(options ? options->scorch : no_material));
  BlastOptions rim;
  if (options) rim = {.rim = units(options->rim), .scorches = from_c(&options->scorches)};
  if (*scorch != no_material) rim.scorch = *scorch;
  return give_report(terrain, blast(terrain->value, Point{x, y}, units(radius), rim), report);
}

karst_status karst_blast_shape(const karst_view* terrain, int32_t x, int32_t y, int32_t radius,
                               const karst_allocator* allocator, karst_shape** out) {
  KARST_NEED(terrain);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  return give_shape(blast_shape(*terrain->ground, Point{x, y}, units(radius), *memory), *memory, out);
}

karst_status karst_blast_strength(const karst_view* terrain, int32_t x, int32_t y, int32_t radius, int32_t point_x,
                                  int32_t point_y, int32_t* out) {
  KARST_NEED(terrain);
  KARST_NEED(out);
  KARST_GET(left, blast_strength(*terrain->ground, Point{x, y}, units(radius), Point{point_x, point_y}));
  *out = left->units();
  return KARST_OK;
}

void karst_sight_options_init(karst_sight_options* options) {
  const SightOptions defaults;
  if (options) *options = {defaults.direction.turn, defaults.half_angle.turn, to_c(defaults.only)};
}

karst_status karst_sight(const karst_view* terrain, int32_t x, int32_t y, int32_t radius,
                         const karst_sight_options* options, const karst_allocator* allocator, karst_shape** out) {
  KARST_NEED(terrain);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  const SightOptions cone =
      options ? SightOptions{{options->direction}, {options->half_angle}, from_c(&options->only)} : SightOptions{};
  return give_shape(sight(*terrain->ground, Point{x, y}, units(radius), cone, *memory), *memory, out);
}

karst_status karst_occluders(const karst_view* terrain, const karst_box* box, const karst_material_set* only,
                             const karst_allocator* allocator, karst_occluder** out, size_t* out_count) {
  KARST_NEED(terrain);
  KARST_NEED(box);
  KARST_NEED(out);
  KARST_NEED(out_count);
  KARST_GET(memory, read_allocator(allocator));
  return give_array(occluders(*terrain->ground, from_c(*box), from_c(only), *memory), *memory, out, out_count,
                    [](const Occluder& edge) {
                      return karst_occluder{to_c(edge.from), to_c(edge.to), edge.material};
                    });
}
