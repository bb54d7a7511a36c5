// Exact times along a way, directions and distances.
#pragma once

#include "core/rounding.hpp"
#include "karst/query.hpp"

namespace karst::detail {

inline constexpr Fraction at_start{0, 1};
inline constexpr Fraction at_end{1, 1};

/// The sign of a - b.
constexpr int compare(Fraction a, Fraction b) {
  const Int128 left = wide_product(a.numerator, b.denominator);
  const Int128 right = wide_product(b.numerator, a.denominator);
  return (left > right ? 1 : 0) - (left < right ? 1 : 0);
}

/// from + way * time, rounded to the nearest unit.
constexpr Point point_at(Point from, Point way, Fraction time) {
  return from + Point{static_cast<std::int32_t>(mul_div(way.x, time.numerator, time.denominator)),
                      static_cast<std::int32_t>(mul_div(way.y, time.numerator, time.denominator))};
}

/// Both forms of a direction whose coordinates are below 2^31 in magnitude.
Normal make_normal(Point direction);

/// The exact value `product / sqrt(square)`: a cross or dot product with a vector, over that vector's length.
/// The product is in [0, 2^62), the square is positive, and the value is at most 2^30.
struct Distance {
  std::int64_t product = 0;
  std::int64_t square = 1;

  [[nodiscard]] Length rounded() const;
  [[nodiscard]] Length rounded_up() const;
};

/// The sign of a - b.
int compare_distances(Distance a, Distance b);

}  // namespace karst::detail
