// Lengths, points, boxes and angles. Everything is an integer: one pixel is 256 units.
#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>

namespace karst {

inline constexpr std::int32_t units_per_pixel = 256;

/// Coordinates must stay below this in magnitude: 2^28 units, or 2^20 pixels.
inline constexpr std::int32_t coordinate_limit = 1 << 28;

/// A signed distance. Make one with `50_px`, `px(n)` or `units(n)`; a bare number does not convert.
/// Values far beyond the coordinate limit saturate, so the call that receives them can refuse them.
class Length {
 public:
  constexpr Length() = default;
  constexpr explicit Length(std::int64_t count)
      : units_(static_cast<std::int32_t>(std::clamp<std::int64_t>(count, -INT32_MAX, INT32_MAX))) {}

  [[nodiscard]] constexpr std::int32_t units() const { return units_; }

  friend constexpr auto operator<=>(Length, Length) = default;
  friend constexpr Length operator-(Length a) { return Length(-a.units_); }
  friend constexpr Length operator+(Length a, Length b) { return Length(std::int64_t{a.units_} + b.units_); }
  friend constexpr Length operator-(Length a, Length b) { return a + -b; }
  friend constexpr Length& operator+=(Length& a, Length b) { return a = a + b; }
  friend constexpr Length& operator-=(Length& a, Length b) { return a = a - b; }
  /// Only whole numbers multiply and divide, so that 1.5 is not silently taken for 1.
  friend constexpr Length operator*(Length a, std::integral auto factor) {
    return Length(std::int64_t{a.units_} * Length(static_cast<std::int64_t>(factor)).units_);
  }
  friend constexpr Length operator*(std::integral auto factor, Length a) { return a * factor; }
  /// Rounds towards zero, as integers do. Dividing by zero gives zero.
  friend constexpr Length operator/(Length a, std::integral auto divisor) {
    return Length(divisor == 0 ? 0 : a.units_ / static_cast<std::int64_t>(divisor));
  }

 private:
  std::int32_t units_ = 0;
};

constexpr Length units(std::integral auto count) { return Length(static_cast<std::int64_t>(count)); }
constexpr Length px(std::integral auto count) { return units(count) * units_per_pixel; }

/// A position or a displacement, in units. `{10_px, 20_px}` converts; raw units must be spelt `Point{x, y}`.
/// Points order by x, then y.
struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr Point() = default;
  constexpr explicit Point(std::int32_t x_units, std::int32_t y_units) : x(x_units), y(y_units) {}
  constexpr Point(Length x_length, Length y_length) : x(x_length.units()), y(y_length.units()) {}

  friend constexpr auto operator<=>(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return Point{a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return Point{a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator-(Point a) { return Point{-a.x, -a.y}; }
  friend constexpr Point& operator+=(Point& a, Point b) { return a = a + b; }
  friend constexpr Point& operator-=(Point& a, Point b) { return a = a - b; }
};

/// Whether both coordinates are below the coordinate limit.
constexpr bool in_range(Point p) {
  return p.x > -coordinate_limit && p.x < coordinate_limit && p.y > -coordinate_limit && p.y < coordinate_limit;
}

/// An axis-aligned box that includes its sides. The default box is empty.
struct Box {
  Point min{INT32_MAX, INT32_MAX};
  Point max{INT32_MIN, INT32_MIN};

  [[nodiscard]] constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
  [[nodiscard]] constexpr bool contains(Point p) const {
    return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y;
  }
  /// Whether the boxes share a point.
  [[nodiscard]] constexpr bool meets(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  constexpr void include(Point p) {
    min = Point{(std::min)(min.x, p.x), (std::min)(min.y, p.y)};
    max = Point{(std::max)(max.x, p.x), (std::max)(max.y, p.y)};
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A rotation from +x towards +y, in 2^-32 of a full turn. It wraps around.
struct Angle {
  std::uint32_t turn = 0;

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, Angle b) { return {a.turn + b.turn}; }
  friend constexpr Angle operator-(Angle a, Angle b) { return {a.turn - b.turn}; }
  friend constexpr Angle operator-(Angle a) { return {0U - a.turn}; }
  friend constexpr Angle& operator+=(Angle& a, Angle b) { return a = a + b; }
  friend constexpr Angle& operator-=(Angle& a, Angle b) { return a = a - b; }
};

/// The angle `part / whole` of a full turn, or zero if `whole` is not positive.
constexpr Angle turns(std::int64_t part, std::int32_t whole) {
  if (whole <= 0) return {};
  const auto rest = static_cast<std::uint64_t>((part % whole + whole) % whole);
  const auto divisor = static_cast<std::uint64_t>(whole);
  return {static_cast<std::uint32_t>(((rest << 32U) + divisor / 2) / divisor)};
}
constexpr Angle degrees(std::integral auto count) { return turns(static_cast<std::int64_t>(count), 360); }

// Older Clang leaves a consteval call in a generic lambda unevaluated, and the program does not link.
#if defined(__clang__) && __clang_major__ < 17
#define KARST_CONSTEVAL constexpr
#else
#define KARST_CONSTEVAL consteval
#endif

inline namespace literals {
KARST_CONSTEVAL Length operator""_px(unsigned long long count) { return px(count); }
KARST_CONSTEVAL Length operator""_px(long double count) {
  return units((static_cast<std::int64_t>(count * 2 * units_per_pixel) + 1) / 2);
}
KARST_CONSTEVAL Angle operator""_deg(unsigned long long count) { return degrees(count); }
}  // namespace literals

#undef KARST_CONSTEVAL

}  // namespace karst
