// The version, angles and poses.
#include "capi/convert.hpp"

using namespace karst;
using namespace karst::capi;

int32_t karst_version() { return KARST_VERSION; }
int32_t karst_rules_version() { return KARST_RULES_VERSION; }

int32_t karst_sine(karst_angle angle) { return sine(Angle{angle}); }
int32_t karst_cosine(karst_angle angle) { return cosine(Angle{angle}); }
karst_angle karst_angle_of(int32_t x, int32_t y) { return angle_of(Point{x, y}).turn; }
int32_t karst_length_of(int32_t x, int32_t y) { return length_of(Point{x, y}).units(); }

karst_status karst_polar(int32_t length, karst_angle angle, karst_point* out) {
  KARST_NEED(out);
  *out = to_c(polar(units(length), Angle{angle}));
  return KARST_OK;
}

karst_status karst_to_world(const karst_pose* pose, int32_t x, int32_t y, karst_point* out) {
  KARST_NEED(out);
  *out = to_c(to_world(from_c(pose), Point{x, y}));
  return KARST_OK;
}

karst_status karst_to_local(const karst_pose* pose, int32_t x, int32_t y, karst_point* out) {
  KARST_NEED(out);
  *out = to_c(to_local(from_c(pose), Point{x, y}));
  return KARST_OK;
}
