// The part of the plane in which a query looks for edges.
#pragma once

#include <algorithm>
#include <cstdint>

#include "geometry/predicates.hpp"
#include "geometry/shapes/box_margin.hpp"

namespace karst::detail {

/// A box that is not empty, moved.
constexpr Box moved(const Box& box, Point by) { return {box.min + by, box.max + by}; }

/// All that a box covers while it moves along `way`.
constexpr Box swept(const Box& box, Point way) {
  const Box reach = box_of(Point{}, way);
  return {box.min + reach.min, box.max + reach.max};
}

/// Whether a box that is not empty meets another after a move by any offset at all.
constexpr bool meets_when_moved(const Box& box, Point by, const Box& other) {
  const std::int64_t x = by.x;
  const std::int64_t y = by.y;
  return box.min.x + x <= other.max.x && other.min.x <= box.max.x + x && box.min.y + y <= other.max.y &&
         other.min.y <= box.max.y + y;
}

/// A box, cut down to a strip where it stands for something that moves along a slanted way. A visitor may shrink
/// `box` while edges are being visited, and the search narrows at once.
class Region {
 public:
  Box box;
  /// Searches look near this point first.
  Point focus;

  constexpr Region(const Box& whole) : box(whole), focus(whole.min) {}
  constexpr explicit Region(Point point) : box{point, point}, focus(point) {}
  /// All that `start` covers while it moves along `way`.
  constexpr Region(const Box& start, Point way)
      : box(swept(start, way)), focus(start.min), start_(start), way_(way), low_(least(start)), high_(most(start)) {}

  [[nodiscard]] constexpr bool meets(const Box& other) const {
    return box.meets(other) && most(other) >= low_ && least(other) <= high_;
  }

  /// The same for something that is known to have met `box`.
  [[nodiscard]] constexpr bool still_meets(const Box& other) const { return meets(other); }

  /// What the strip was made from. A plain box has no way.
  [[nodiscard]] constexpr const Box& start() const { return start_; }
  [[nodiscard]] constexpr Point way() const { return way_; }

 private:
  /// The least and the most of cross(way_, p) over a box, each of which is found at one of its corners.
  [[nodiscard]] constexpr std::int64_t least(const Box& b) const {
    return cross(way_, Point{way_.y > 0 ? b.max.x : b.min.x, way_.x > 0 ? b.min.y : b.max.y});
  }
  [[nodiscard]] constexpr std::int64_t most(const Box& b) const {
    return cross(way_, Point{way_.y > 0 ? b.min.x : b.max.x, way_.x > 0 ? b.max.y : b.min.y});
  }

  Box start_;
  Point way_;
  std::int64_t low_ = 0;  ///< The strip holds the points p with cross(way_, p) from `low_` to `high_`.
  std::int64_t high_ = 0;
};

/// A region that is a plain box and never shrinks, which spares a search most of its tests.
struct FixedRegion {
  Box box;
  Point focus;

  [[nodiscard]] constexpr bool meets(const Box& other) const { return box.meets(other); }
  [[nodiscard]] static constexpr bool still_meets(const Box&) { return true; }
};

/// The distance from a point to a box, as the sum over both axes.
constexpr std::int64_t steps_to(const Box& box, Point p) {
  const auto gap = [](std::int64_t v, std::int64_t low, std::int64_t high) {
    return std::max({low - v, v - high, std::int64_t{0}});
  };
  return gap(p.x, box.min.x, box.max.x) + gap(p.y, box.min.y, box.max.y);
}

/// A piece of surface, with solid on its left and empty space on its right.
struct SurfaceEdge {
  Point from;
  Point to;
  std::uint8_t material = 0;

  [[nodiscard]] constexpr Point direction() const { return to - from; }
  [[nodiscard]] constexpr Point outward() const { return Point{to.y - from.y, from.x - to.x}; }
  [[nodiscard]] constexpr Box bounds() const { return box_of(from, to); }
};

}  // namespace karst::detail
