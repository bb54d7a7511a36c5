#include "query/fraction.hpp"

#include <bit>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "geometry/predicates.hpp"

namespace karst {

std::strong_ordering operator<=>(Fraction a, Fraction b) { return detail::compare(a, b) <=> 0; }
bool operator==(Fraction a, Fraction b) { return detail::compare(a, b) == 0; }

namespace detail {

Normal make_normal(Point direction) {
  if (direction == Point{}) return {};
  const std::int32_t common = std::gcd(direction.x, direction.y);
  const Point exact{direction.x / common, direction.y / common};

  // At 31 bits the root is off by less than one part in 2^30, and the squared length still fits.
  const auto longer = static_cast<std::uint32_t>(std::max(std::abs(exact.x), std::abs(exact.y)));
  const std::int32_t scale = 1 << (std::countl_zero(longer) - 1);
  const Point wide{exact.x * scale, exact.y * scale};
  const std::int64_t length = isqrt(dot(wide, wide));
  const auto unit = [length](std::int64_t v) {
    return static_cast<std::int32_t>(sign(v) * round_div(std::abs(v) * trig_one, length));
  };
  return {exact, Point{unit(wide.x), unit(wide.y)}};
}

Length Distance::rounded() const {
  const std::int64_t doubled = isqrt(static_cast<std::int64_t>(wide_product(2 * product, 2 * product) / square));
  return units((doubled + 1) / 2);
}

Length Distance::rounded_up() const {
  const Length near = rounded();
  return compare_distances({near.units(), 1}, *this) < 0 ? near + units(1) : near;
}

int compare_distances(Distance a, Distance b) {
  assert(a.square > 0 && b.square > 0);
  if (a.square == b.square) return sign(a.product - b.product);
  if (a.product <= INT32_MAX && b.product <= INT32_MAX)
    return compare({a.product * a.product, a.square}, {b.product * b.product, b.square});

  // Cross-multiplying the squared values would take 186 bits, so whole parts and remainders are compared in turn.
  const auto divide = [](Distance d) {
    const Int128 squared = wide_product(d.product, d.product);
    const auto whole = static_cast<std::int64_t>(squared / d.square);
    return std::pair(whole, Fraction{static_cast<std::int64_t>(squared - wide_product(whole, d.square)), d.square});
  };
  const auto [a_whole, a_rest] = divide(a);
  const auto [b_whole, b_rest] = divide(b);
  return a_whole != b_whole ? sign(a_whole - b_whole) : compare(a_rest, b_rest);
}

}  // namespace detail
}  // namespace karst
