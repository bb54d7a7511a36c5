#include "karst/point_maths.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "effects/roots.hpp"

namespace karst {
namespace {

using detail::Int128;
using detail::wide_product;

/// The quotient, with halves rounded away from zero, as far as 2^40 in magnitude. The denominator is not zero.
std::int64_t mirrored_quotient(Int128 numerator, Int128 denominator) {
  const bool negative = (numerator < 0) != (denominator < 0);
  const Int128 size =
      detail::round_div<Int128>(numerator < 0 ? -numerator : numerator, denominator < 0 ? -denominator : denominator);
  const auto capped = static_cast<std::int64_t>(std::min(size, Int128{1} << 40));
  return negative ? -capped : capped;
}

Int128 wide_square(std::int64_t x, std::int64_t y) { return wide_product(x, x) + wide_product(y, y); }

}  // namespace

Length distance_between(Point a, Point b) {
  const std::int64_t doubled = detail::wide_root(wide_square(std::int64_t{b.x} - a.x, std::int64_t{b.y} - a.y) << 2);
  return units((doubled + 1) / 2);
}

Point scaled_by(Point displacement, Ratio factor) { return interpolated(Point{}, displacement, factor); }

Point with_length(Point direction, Length length) {
  if (direction == Point{}) return {};
  constexpr int fraction_bits = 29;
  const std::int64_t own = detail::wide_root(wide_square(direction.x, direction.y) << (2 * fraction_bits));
  const auto part = [&](std::int64_t v) {
    return units(mirrored_quotient(wide_product(v * length.units(), std::int64_t{1} << fraction_bits), own));
  };
  return {part(direction.x), part(direction.y)};
}

Point reflected(Point displacement, Point normal) {
  if (normal == Point{}) return displacement;
  const Int128 square = wide_square(normal.x, normal.y);
  const Int128 along = wide_product(displacement.x, normal.x) + wide_product(displacement.y, normal.y);
  const auto part = [&](std::int64_t v, std::int64_t n) {
    return units(mirrored_quotient(square * v - along * (2 * n), square));
  };
  return {part(displacement.x, normal.x), part(displacement.y, normal.y)};
}

Point interpolated(Point from, Point to, Ratio part) {
  if (part.denominator == 0) return from;
  const auto between = [part](std::int64_t a, std::int64_t b) {
    return units(a + mirrored_quotient(wide_product(b - a, part.numerator), part.denominator));
  };
  return {between(from.x, to.x), between(from.y, to.y)};
}

std::int32_t SeededRandom::between(std::int32_t low, std::int32_t high) {
  // Of 64 bits, the remainder by at most 2^32 favours no value by more than one part in 2^32.
  state += 0x9e3779b97f4a7c15ULL;
  const auto choices = static_cast<std::uint64_t>(std::int64_t{std::max(low, high)} - low + 1);
  return static_cast<std::int32_t>(low + static_cast<std::int64_t>(detail::mix(state) % choices));
}

}  // namespace karst
