// The outline of something that a `Mover` moves.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "karst/shape.hpp"

namespace karst {

inline constexpr int max_hull_corners = 32;
/// No corner of a hull lies further than this from its origin, in x or in y.
inline constexpr Length max_hull_reach = px(4096);

/// A point, a box or a convex polygon, around an origin that is the position of whatever has it. A plain value.
class Hull : public Fallible {
 public:
  /// A point at the origin.
  constexpr Hull() = default;

  /// A box of no width and no height is a point. One that lacks only one of them is made a unit thick, towards
  /// +x or -y. Fails with `invalid_argument` for an empty box, and `too_large` beyond `max_hull_reach`.
  static Result<Hull> box(const Box& box);
  /// A box whose origin is the middle of its +y side: the feet, when y points down. An odd unit of width goes to +x.
  static Result<Hull> upright(Length width, Length height);
  /// Fails with the shape's error, `invalid_argument` unless it is one convex ring, and `too_large` beyond
  /// `max_hull_corners` or `max_hull_reach`.
  static Result<Hull> convex(ShapeArg shape);

  /// One for a point; otherwise a ring of positive area that starts at its least point.
  [[nodiscard]] constexpr std::span<const Point> corners() const& { return {corners_.data(), count_}; }
  /// A temporary hull gives a list that reads like that span, and keeps a copy of it.
  [[nodiscard]] constexpr auto corners() const&& {
    return detail::OwnedList(*this, [](const Hull& hull) { return hull.corners(); });
  }
  [[nodiscard]] constexpr const Box& bounds() const { return bounds_; }
  [[nodiscard]] constexpr bool is_point() const { return count_ == 1; }
  /// Whether it fills its bounds, as a point does too.
  [[nodiscard]] constexpr bool is_box() const { return is_box_; }

  friend constexpr bool operator==(const Hull& a, const Hull& b) {
    return a.count_ == b.count_ && a.corners_ == b.corners_;
  }

 private:
  static Result<Hull> from_ring(std::span<const Point> ring);

  Box bounds_{Point{}, Point{}};
  std::uint32_t count_ = 1;
  bool is_box_ = true;
  std::array<Point, max_hull_corners> corners_{};
};

}  // namespace karst
