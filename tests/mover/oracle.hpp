// Brute-force answers about a convex body among polygons, written apart from the mover and the queries.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "karst/shape.hpp"

namespace karst::test {

class Oracle {
 public:
  explicit Oracle(const Shape& solid);

  /// The same solid, for bodies that stay within a range of y. It answers sooner.
  [[nodiscard]] Oracle band(std::int32_t top, std::int32_t bottom) const;

  /// The edges that come near a place, in px from there, for the message of a failure.
  [[nodiscard]] std::string describe(Point at) const;

  /// How far a body falls from a place where it is free, towards +y: at most `depth`, and not rounded.
  [[nodiscard]] double fall(std::span<const Point> body, Point from, double depth) const;
  /// Whether a body, given by its corners, shares area with the solid anywhere on a straight way.
  /// For a body of one corner: whether that is ever strictly inside.
  [[nodiscard]] bool blocks(std::span<const Point> body, Point from, Point to) const;
  /// Whether a corner of the solid lies on a straight way.
  [[nodiscard]] bool has_corner_on(Point from, Point to) const;

 private:
  [[nodiscard]] bool blocks_point(Point from, Point to) const;
  /// Whether the mean of the points is strictly inside.
  [[nodiscard]] bool holds_mean(std::span<const Point> points) const;

  std::vector<std::pair<Point, Point>> edges_;
};

}  // namespace karst::test
