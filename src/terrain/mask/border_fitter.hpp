// Fitting few straight edges to a border, such that no two borders can cross.
//
// Each pixel has a post near its centre, and each crack is a gate between the posts on its two sides. The four posts
// around a corner make a convex cell. An outline passes the gates of its border in order, so it stays in that border's
// cells, which no other border enters except to meet it at a junction or to cut off the opposite post of a saddle.
// That keeps every pixel on its side, and with it every wall, gap, speck and hole.
//
// A post stands 3/16 px back from a crack where there is room behind it, so that a long edge need not thread the exact
// pixel centres. A cell then reaches at most 11/16 px * sqrt(2) = 0.97 px from its corner, which bounds the error.
#pragma once

#include "terrain/mask/stretches.hpp"

namespace karst::detail {

/// The fitter's points count this many to a pixel.
inline constexpr std::int32_t fine_per_pixel = 256;

class BorderFitter {
 public:
  BorderFitter(const PixelGrid& grid, Allocator* allocator)
      : grid_(grid), gates_(allocator), sights_(allocator), points_(allocator) {}

  /// False when memory runs out.
  [[nodiscard]] bool fit(Stretch stretch);
  /// From the stretch's start to its end.
  [[nodiscard]] std::span<const Point> points() const { return points_; }

 private:
  struct Gate {
    Point left;
    Point right;
    Point middle;  ///< Of the crack: the best guess at where the drawn outline passed.
    /// Of this middle and those before it. They may wrap around, since only their differences are used.
    std::uint64_t sum_x = 0;
    std::uint64_t sum_y = 0;

    /// The point so many sixteenths of the gate to the left of its middle. It is exactly on the gate.
    [[nodiscard]] Point notch(std::int32_t sixteenths) const;
  };

  /// The directions from a point that pass some gates: those strictly between two vectors.
  struct Cone {
    Point left;
    Point right;

    [[nodiscard]] bool contains(Point direction) const;
    /// False if no direction is left.
    [[nodiscard]] bool narrow(Point to_left, Point to_right);
  };

  /// Where an edge is to end.
  struct Target {
    Point point;
    bool in_bend = false;  ///< It is a fixed point of a curve, so the edge must not cut across the inside of that.
  };

  /// A vertex on a gate.
  struct Stop {
    Point point;
    std::size_t gate = 0;
    /// The end of the gates that it can see onwards, plus one if a single edge fits from it to the end.
    std::size_t view = 0;
  };

  [[nodiscard]] Point post(Point pixel) const;
  [[nodiscard]] Gate gate(Point corner, Point step) const;
  [[nodiscard]] Point vertex_at(const Waypoint& fixed) const;
  [[nodiscard]] bool add_gates(Point from, Point to);
  [[nodiscard]] bool fit_legs(const Waypoint* from, std::ptrdiff_t stride, std::size_t legs, const Waypoint& end);
  [[nodiscard]] bool finish_at(const Waypoint& fixed);
  template <class Visit>
  std::size_t look(Point from, std::size_t first, Visit visit) const;
  [[nodiscard]] bool follows_cracks(Point from, Target to, std::size_t first, std::size_t gates) const;
  [[nodiscard]] bool fits(Target to, std::size_t gates) const;
  [[nodiscard]] Stop stop_at(Point point, std::size_t gate, const Target* end) const;
  [[nodiscard]] bool add_edge(const Target* end);
  [[nodiscard]] Stop choose_stop(std::size_t gates, const Target* end) const;

  const PixelGrid& grid_;
  Array<Gate> gates_;
  std::size_t next_ = 0;  ///< The first gate that the outline has yet to pass.
  Array<Cone> sights_;    ///< From the last point, through each gate from `next_` on that is in view.
  Array<Point> points_;
};

}  // namespace karst::detail
