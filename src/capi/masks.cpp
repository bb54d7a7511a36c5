// Ground from pixels.
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "capi/reports.hpp"
#include "karst/c/tools.h"
#include "karst/image_mask.hpp"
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

void karst_image_init(karst_image* image) {
  if (image) *image = {.material = ImageOptions{}.material, .pixel_size = ImageOptions{}.pixel_size.units()};
}

static_assert(KARST_IMAGE_ALPHA == static_cast<int>(ImageRule::alpha) &&
              KARST_IMAGE_BACKGROUND == static_cast<int>(ImageRule::background) &&
              KARST_IMAGE_BRIGHTNESS == static_cast<int>(ImageRule::brightness));

karst_status karst_mask_from_image(const karst_image* image, const karst_allocator* allocator, uint8_t* pixels,
                                   size_t capacity, karst_image_mask* out) {
  KARST_NEED(image);
  KARST_NEED_ARRAY(pixels, capacity);
  KARST_NEED(out);
  KARST_REFUSE_UNLESS(image->rgba || image->byte_count == 0, "image.rgba: must not be null");
  KARST_REFUSE_UNLESS(capacity >= image->byte_count / 4, "capacity: less than the image has pixels");
  KARST_GET(material, read_material_id(image->material));
  KARST_GET(memory, read_allocator(allocator));
  const ImageView view{{image->rgba, image->byte_count}, image->width, image->height};
  const ImageOptions options{*material, image->empty, from_c(image->position), units(image->pixel_size)};
  KARST_GET(ground, mask_from_image(view, options, *memory));
  std::copy(ground->pixels.begin(), ground->pixels.end(), pixels);
  *out = {{pixels, ground->pixels.size(), 0, image->width, image->height, image->position, image->pixel_size},
          static_cast<karst_image_rule>(ground->rule),
          ground->background,
          ground->looks_like_ink};
  return KARST_OK;
}
