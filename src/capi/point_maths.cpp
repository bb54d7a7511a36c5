// Sums on points, and numbers by chance.
#include "karst/point_maths.hpp"

#include "capi/convert.hpp"
#include "karst/c/effects.h"

using namespace karst;
using namespace karst::capi;

int32_t karst_distance_between(int32_t a_x, int32_t a_y, int32_t b_x, int32_t b_y) {
  return distance_between(Point{a_x, a_y}, Point{b_x, b_y}).units();
}

karst_status karst_scaled_by(int32_t x, int32_t y, int32_t numerator, int32_t denominator, karst_point* out) {
  KARST_NEED(out);
  *out = to_c(scaled_by(Point{x, y}, {numerator, denominator}));
  return KARST_OK;
}

karst_status karst_with_length(int32_t x, int32_t y, int32_t length, karst_point* out) {
  KARST_NEED(out);
  *out = to_c(with_length(Point{x, y}, units(length)));
  return KARST_OK;
}

karst_status karst_reflected(int32_t x, int32_t y, int32_t normal_x, int32_t normal_y, karst_point* out) {
  KARST_NEED(out);
  *out = to_c(reflected(Point{x, y}, Point{normal_x, normal_y}));
  return KARST_OK;
}

karst_status karst_interpolated(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, int32_t numerator,
                                int32_t denominator, karst_point* out) {
  KARST_NEED(out);
  *out = to_c(interpolated(Point{from_x, from_y}, Point{to_x, to_y}, {numerator, denominator}));
  return KARST_OK;
}

karst_status karst_random_between(uint64_t* state, int32_t low, int32_t high, int32_t* out) {
  KARST_NEED(state);
  KARST_NEED(out);
  SeededRandom random{*state};
  *out = random.between(low, high);
  *state = random.state;
  return KARST_OK;
}
