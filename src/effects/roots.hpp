// Square roots of wide products, lengths, and unit vectors.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "core/rounding.hpp"
#include "geometry/predicates.hpp"
#include "karst/transform.hpp"

namespace karst::detail {

/// The floor of the square root of a value from 0 to 2^122.
constexpr std::int64_t wide_root(Int128 value) {
  const auto high = static_cast<std::uint64_t>(static_cast<std::int64_t>(value >> 62));
  if (high == 0) return isqrt(static_cast<std::int64_t>(value));
  // The root of the top 62 bits is right to 30 bits. One step of Newton's method doubles that, and errs upwards.
  const int dropped = (static_cast<int>(std::bit_width(high)) + 1) / 2;
  const std::int64_t guess = (isqrt(static_cast<std::int64_t>(value >> (2 * dropped))) + 1) << dropped;
  std::int64_t root = (guess + static_cast<std::int64_t>(value / guess)) / 2;
  while (wide_product(root, root) > value) --root;
  return root;
}

/// The same direction, doubled until its longer coordinate has that many bits, which are at most 30. It is not (0, 0).
inline Point widened(Point direction, int bits) {
  const auto longer = static_cast<std::uint32_t>(std::max(std::abs(direction.x), std::abs(direction.y)));
  const std::int32_t scale = 1 << std::max(0, bits - static_cast<int>(std::bit_width(longer)));
  return Point{direction.x * scale, direction.y * scale};
}

/// The length of a displacement that is not (0, 0), to within 1.
inline std::int64_t quick_length(Point v) {
  // The first guess is within 4%, and each step of Newton's method squares the error.
  const std::int64_t x = std::abs(v.x);
  const std::int64_t y = std::abs(v.y);
  const std::int64_t square = dot(v, v);
  std::int64_t root = (123 * std::max(x, y) + 51 * std::min(x, y)) / 128 + 1;
  for (int step = 0; step < 3; ++step) root = (root + square / root) / 2;
  return root;
}

/// The direction with length `trig_one`, each coordinate to within 4. It is exact along the axes.
inline Point unit_vector(Point direction) {
  const Point wide = widened(direction, 30);
  const std::int64_t length = quick_length(wide);
  const auto part = [length](std::int64_t v) { return static_cast<std::int32_t>(v * trig_one / length); };
  return Point{part(wide.x), part(wide.y)};
}

/// A value times a coordinate of a unit vector, rounded.
constexpr std::int64_t times_unit(std::int64_t value, std::int32_t coordinate) {
  return static_cast<std::int64_t>((wide_product(value, coordinate) + trig_one / 2) >> 30);
}

}  // namespace karst::detail
