// Stars: rings whose corners go once round a centre, in the order of their angles. Such a ring cannot cross itself, so
// it becomes a `Shape` without a boolean. Coordinates are relative to the centre.
#pragma once

#include <cstdint>

#include "karst/shape.hpp"

namespace karst::detail {

/// A place between the points of the grid, in 2^-30 of a unit.
struct FinePoint {
  static constexpr int bits = 30;

  std::int64_t x = 0;
  std::int64_t y = 0;

  [[nodiscard]] constexpr Point rounded() const {
    constexpr std::int64_t half = std::int64_t{1} << (bits - 1);
    return Point{static_cast<std::int32_t>((x + half) >> bits), static_cast<std::int32_t>((y + half) >> bits)};
  }
};

enum class RaySide : std::int8_t { behind = -1, ahead = 1 };

/// The nearest corner of the place's grid cell that lies on the ray along `direction`, or to the given side of it.
/// Rounding two neighbours away from each other keeps their order.
Point round_beside(FinePoint place, Point direction, RaySide side);

/// What a ring encloses, moved to `centre`. It is a star but for rounding, and may repeat points and visit the centre.
/// The ring is used up. Fails with `out_of_range` or `out_of_memory`.
Result<Shape> star_shape(Array<Point>& ring, Point centre);

}  // namespace karst::detail
