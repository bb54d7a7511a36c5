// Sine, cosine and arc tangent: the nearest table entry, corrected by a short series for the angle that is left.
// Each is worked out on one quadrant or octant and reflected, so the symmetries hold exactly.
// A suffix _qN gives the bits after the point.
#include <algorithm>
#include <bit>
#include <cstdlib>

#include "geometry/shapes/sine.hpp"
#include "karst/transform.hpp"

namespace karst {
namespace {

using detail::cosine_q31;
using detail::first_quadrant_sine;
using detail::half_pi_q38;
using detail::quarter_turn;
using detail::sine_q31;
using detail::sine_steps;
using detail::step_turn;

/// For 0 <= y <= x, with x from 1 to 2^31.
std::uint32_t first_octant_angle(std::int64_t x, std::int64_t y) {
  // Scales the direction up until x takes 31 bits, for precision. A binary search then finds the last entry of the
  // table that it is not short of, and atan t, about t - t^3/3, gives the rest.
  const int shift = std::max(0, std::countl_zero(static_cast<std::uint32_t>(x)) - 1);
  x <<= shift;
  y <<= shift;
  const auto beyond = [x, y](std::uint32_t step) { return y * cosine_q31(step) - x * sine_q31(step); };
  std::uint32_t step = 0;
  for (std::uint32_t stride = sine_steps / 2; stride > 0; stride /= 2) {
    if (beyond(step + stride) >= 0) step += stride;
  }
  const std::int64_t along = x * cosine_q31(step) + y * sine_q31(step);
  const std::int64_t tangent_q38 = (beyond(step) << 7) / (along >> 31);
  const std::int64_t rest_q38 = tangent_q38 - ((tangent_q38 * tangent_q38 >> 38) * tangent_q38 >> 38) / 3;
  return step * step_turn + static_cast<std::uint32_t>(((rest_q38 << 30) + half_pi_q38 / 2) / half_pi_q38);
}

}  // namespace

std::int32_t sine(Angle angle) {
  const std::uint32_t within_half = angle.turn % (2 * quarter_turn);
  const std::int32_t size = first_quadrant_sine(std::min(within_half, 2 * quarter_turn - within_half));
  return angle.turn == within_half ? size : -size;
}

std::int32_t cosine(Angle angle) { return sine(angle + Angle{quarter_turn}); }

Angle angle_of(Point direction) {
  if (direction == Point()) return {};
  const std::int64_t x = std::abs(std::int64_t{direction.x});
  const std::int64_t y = std::abs(std::int64_t{direction.y});
  Angle angle{y <= x ? first_octant_angle(x, y) : quarter_turn - first_octant_angle(y, x)};
  if (direction.x < 0) angle = Angle{2 * quarter_turn} - angle;
  return direction.y < 0 ? -angle : angle;
}

}  // namespace karst
