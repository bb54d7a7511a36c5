// What the calls that make shapes have in common.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "geometry/predicates.hpp"
#include "karst/boolean.hpp"

namespace karst::detail {

inline constexpr Error corner_out_of_range{ErrorCode::out_of_range, "a corner of the shape is out of range"};

/// The nearest `Point`. Whatever does not fit is still out of range afterwards.
constexpr Point saturated(std::int64_t x, std::int64_t y) { return {Length(x), Length(y)}; }
constexpr Point saturated_sum(Point a, Point b) { return saturated(std::int64_t{a.x} + b.x, std::int64_t{a.y} + b.y); }

/// Whether a box is in range after a move by any offset.
constexpr bool in_range_at(const Box& box, Point offset) {
  return in_range(saturated_sum(box.min, offset)) && in_range(saturated_sum(box.max, offset));
}

/// Room for points, on the stack unless they are many.
class PointBuffer {
 public:
  explicit PointBuffer(Allocator* allocator) : large_(allocator) {}

  /// Null when memory runs out.
  Point* make_room(std::size_t count) {
    if (count <= small_.size() / sizeof(Point)) return reinterpret_cast<Point*>(small_.data());
    return large_.resize_for_overwrite(count) ? large_.data() : nullptr;
  }

 private:
  alignas(Point) std::array<std::byte, 264 * sizeof(Point)> small_;  ///< As points, all would first be set to zero.
  Array<Point> large_;
};

/// The step of a hull scan: appends p to a chain, after dropping the corners past `keep` that would not turn left.
/// Returns the new count.
inline std::size_t extend_hull(Point* chain, std::size_t count, Point p, std::size_t keep = 1) {
  while (count > keep && orient(chain[count - 2], chain[count - 1], p) <= 0) --count;
  chain[count] = p;
  return count + 1;
}

/// Whether a ring turns left at every corner, and goes round once. The outline of one material among several
/// can be convex and still fail this, by a straight vertex.
inline bool strictly_convex(std::span<const Point> ring) {
  int least_corners = 0;
  Point a = ring[ring.size() - 2];
  Point b = ring.back();
  for (const Point c : ring) {
    if (orient(a, b, c) <= 0) return false;
    least_corners += b < a && b < c ? 1 : 0;
    a = std::exchange(b, c);
  }
  return least_corners == 1;
}

/// Collects rings that may cross, and fills what they wind around positively.
class RingCollector {
 public:
  explicit RingCollector(Allocator* allocator) : points_(allocator), ends_(allocator) {}

  /// The points so far, to which the caller appends those of the open ring.
  Array<Point>& points() { return points_; }
  [[nodiscard]] bool close_ring() { return ends_.push_back(points_.size()); }
  /// Fails as `polygons` does.
  [[nodiscard]] Result<Shape> fill() const;

 private:
  Array<Point> points_;
  Array<std::size_t> ends_;
};

/// How many sides keep a circle within 1/4 px of its polygon. It is a multiple of four.
int smooth_sides(std::int32_t radius);

/// The usual circle: its sides are a multiple of four, and it is strictly convex and in range. `ring` has room for one
/// corner more than that.
Result<Shape> symmetric_circle(Point centre, std::int32_t radius, int sides, Point* ring, Allocator* allocator);

/// The displacement of a length at an angle. Its size is rounded, so reflections are exact.
Point polar(std::int32_t length, Angle angle);

/// Writes the convolution of a ring with a segment: edges that face the move lie at `to`, and the others at `from`.
/// Returns how many points that takes: at most two more than the ring's if it is convex, and twice as many if not.
/// The ring is in range at both offsets.
std::size_t extrude_ring(std::span<const Point> ring, Point from, Point to, Point* out);

/// `make_simple_shape` for a strictly convex ring that starts at its least corner, and whose measures are known.
Result<Shape> make_convex_shape(std::span<const Point> ring, const Box& bounds, std::int64_t doubled_area,
                                Allocator* allocator);

/// All that a strictly convex ring, with the given bounds, covers on the way. Fails with `out_of_range` or
/// `out_of_memory`.
Result<Shape> extrude_convex(std::span<const Point> ring, const Box& bounds, Point from, Point to,
                             Allocator* allocator);

}  // namespace karst::detail
