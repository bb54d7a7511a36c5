// Ground from pixels.
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "capi/reports.hpp"
#include "karst/c/tools.h"
#include "karst/mask.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

Result<Mask> read_mask(const karst_mask& mask) {
  if (!mask.pixels && mask.pixel_count > 0) return invalid("mask.pixels: must not be null");
  return Mask{.pixels = {mask.pixels, mask.pixel_count},
              .width = mask.width,
              .height = mask.height,
              .stride = mask.stride,
              .position = from_c(mask.position),
              .pixel_size = units(mask.pixel_size)};
}

}  // namespace

void karst_mask_init(karst_mask* mask) {
  if (mask) *mask = {.pixel_size = Mask{}.pixel_size.units()};
}

karst_status karst_trace_mask(const karst_mask* mask, const karst_allocator* allocator, karst_shape** out) {
  KARST_NEED(mask);
  KARST_NEED(out);
  KARST_GET(pixels, read_mask(*mask));
  KARST_GET(memory, read_allocator(allocator));
  return give_shape(trace_mask(*pixels, *memory), *memory, out);
}

karst_status karst_place_mask(karst_terrain* terrain, const karst_mask* mask, const karst_task_runner* tasks,
                              karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(mask);
  KARST_GET(pixels, read_mask(*mask));
  KARST_GET(runner, read_tasks(tasks));
  return give_report(terrain, place_mask(terrain->value, *pixels, runner->get()), report);
}
