// Pointer samples as chains of capsules.
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/c/tools.h"
#include "karst/stroke.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_stroke : Handle<Stroke> {};

namespace {

Result<StrokeOptions> read_options(const karst_stroke_options* options) {
  if (!options) return StrokeOptions{};
  return StrokeOptions{
      .radius = units(options->radius), .sides = options->sides, .min_distance = units(options->min_distance)};
}

/// Works on a copy, so that the stroke goes on only if the caller gets the shape.
template <class Step>
karst_status advance(karst_stroke* stroke, karst_shape** out, Step step) {
  KARST_NEED(stroke);
  KARST_NEED(out);
  Stroke next = stroke->value;
  const karst_status status = give_shape(step(next), stroke->allocator, out);
  if (status == KARST_OK) stroke->value = next;
  return status;
}

}  // namespace

void karst_stroke_options_init(karst_stroke_options* options) {
  constexpr StrokeOptions defaults;
  if (options)
    *options = {
        .radius = defaults.radius.units(), .sides = defaults.sides, .min_distance = defaults.min_distance.units()};
}

karst_status karst_stroke_create(const karst_stroke_options* options, const karst_allocator* allocator,
                                 karst_stroke** out) {
  KARST_NEED(out);
  KARST_GET(settings, read_options(options));
  KARST_GET(memory, read_allocator(allocator));
  return give_handle(Stroke(*settings, *memory), *memory, out);
}

karst_status karst_stroke_copy(const karst_stroke* stroke, karst_stroke** out) {
  KARST_NEED(stroke);
  KARST_NEED(out);
  return give_handle(stroke->value, stroke->allocator, out);
}

void karst_stroke_destroy(karst_stroke* stroke) { Destroy{}(stroke); }

karst_status karst_stroke_move_to(karst_stroke* stroke, int32_t x, int32_t y, karst_shape** out) {
  return advance(stroke, out, [&](Stroke& next) { return next.move_to(Point{x, y}); });
}

karst_status karst_stroke_finish(karst_stroke* stroke, karst_shape** out) {
  return advance(stroke, out, [](Stroke& next) { return next.finish(); });
}

karst_status karst_stroke_active(const karst_stroke* stroke, karst_bool* out) {
  KARST_NEED(stroke);
  KARST_NEED(out);
  *out = stroke->value.active();
  return KARST_OK;
}
