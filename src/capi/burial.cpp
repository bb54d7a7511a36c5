// Bodies that lie in the ground.
#include "karst/burial.hpp"

#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/c/physics.h"

using namespace karst;
using namespace karst::capi;

namespace {

Result<BodyPart> read_body_part(const karst_body_part& part) {
  return BodyPart{from_c(part.centre), part.area, from_c(&part.solid)};
}

}  // namespace

void karst_body_part_init(karst_body_part* part) {
  constexpr BodyPart defaults;
  if (part) *part = {.area = defaults.area, .centre = to_c(defaults.centre), .solid = to_c(defaults.solid)};
}

karst_status karst_is_buried(const karst_view* view, const karst_body_part* parts, size_t count, karst_bool* out) {
  KARST_NEED(view);
  KARST_NEED_ARRAY(parts, count);
  KARST_NEED(out);
  KARST_GET(list, read_list<BodyPart>(parts, count, view->allocator, read_body_part));
  *out = is_buried(*view->ground, *list);
  return KARST_OK;
}

void karst_lift_options_init(karst_lift_options* options) {
  constexpr LiftOptions defaults;
  if (options) *options = {.gravity = to_c(defaults.gravity), .max_lift = defaults.max_lift.units()};
}

karst_status karst_find_lift(const karst_view* view, const karst_view* earlier, const karst_body_part* parts,
                             size_t count, const karst_box* bounds, const karst_lift_options* options,
                             karst_lift* out) {
  KARST_NEED(view);
  KARST_NEED(earlier);
  KARST_NEED_ARRAY(parts, count);
  KARST_NEED(bounds);
  KARST_NEED(out);
  const LiftOptions settings =
      options ? LiftOptions{from_c(options->gravity), units(options->max_lift)} : LiftOptions{};
  KARST_GET(list, read_list<BodyPart>(parts, count, view->allocator, read_body_part));
  KARST_GET(lift, find_lift(*view->ground, *earlier->ground, *list, from_c(*bounds), settings));
  *out = {.found = lift->found, .move = to_c(lift->move)};
  return KARST_OK;
}
