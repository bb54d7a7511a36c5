// A region of the plane, as valid polygons with holes.
#pragma once

#include <cstdint>
#include <span>

#include "karst/memory.hpp"
#include "karst/result.hpp"
#include "karst/units.hpp"

namespace karst {

namespace detail {
struct ShapeData;
struct ShapeAccess;
}  // namespace detail

/// One closed ring of a shape, and its place in the nesting tree.
struct Ring {
  std::uint32_t first = 0;   ///< Index of its first point in `Shape::points()`.
  std::uint32_t count = 0;   ///< Its points; the first is not repeated at the end.
  std::int32_t parent = -1;  ///< Index of the ring directly around it, or -1.
  std::uint32_t depth = 0;   ///< 0 for an outermost ring, 1 for its holes, 2 for an island in a hole, and so on.

  [[nodiscard]] constexpr bool is_hole() const { return depth % 2 == 1; }
};

/// Any number of polygons with holes, always valid:
///  - Edges never cross or overlap. Rings may touch each other at vertices that both have, but never themselves.
///  - An outer ring has positive shoelace area and is followed by its holes, which have negative area.
///  - A ring starts at its least point. A vertex is in line with its neighbours only where another ring meets it.
///
/// A shape is immutable. Copies share their points, cannot fail, and may be used on any thread.
class Shape : public Fallible {
 public:
  /// The empty shape.
  Shape() = default;
  Shape(const Shape& other) noexcept;
  Shape(Shape&& other) noexcept : Fallible(other), data_(std::exchange(other.data_, nullptr)) {}
  Shape& operator=(Shape other) noexcept {
    swap_status(other);
    std::swap(data_, other.data_);
    return *this;
  }
  ~Shape();

  [[nodiscard]] bool empty() const { return data_ == nullptr; }
  /// The points of all rings, one ring after another.
  [[nodiscard]] std::span<const Point> points() const&;
  [[nodiscard]] std::span<const Point> points(const Ring& ring) const& {
    return points().subspan(ring.first, ring.count);
  }
  [[nodiscard]] std::span<const Ring> rings() const&;
  /// A temporary shape gives lists that read like those spans, and keep it alive.
  [[nodiscard]] auto points() const&& {
    return detail::OwnedList(*this, [](const Shape& shape) { return shape.points(); });
  }
  [[nodiscard]] auto points(Ring ring) const&& {
    return detail::OwnedList(*this, [ring](const Shape& shape) { return shape.points(ring); });
  }
  [[nodiscard]] auto rings() const&& {
    return detail::OwnedList(*this, [](const Shape& shape) { return shape.rings(); });
  }

  [[nodiscard]] Box bounds() const;
  /// Twice the area, in square units, which makes it an exact integer.
  [[nodiscard]] std::int64_t twice_area() const;
  /// Whether it is one convex ring.
  [[nodiscard]] bool is_convex() const;

  /// Whether both have the same rings.
  friend bool operator==(const Shape& a, const Shape& b);

 private:
  friend struct detail::ShapeAccess;
  const detail::ShapeData* data_ = nullptr;
};

/// A parameter that takes a `Shape` or the `Result<Shape>` of a call that makes one, so that
/// `terrain.dig(circle(at, radius))` needs one check. The receiver fails with the result's error, if it has one.
class ShapeArg {
 public:
  ShapeArg(const Shape& shape) : shape_(&shape) {}
  ShapeArg(const Result<Shape>& result) : shape_(&*result) {}

  [[nodiscard]] Status status() const { return shape_->status(); }
  const Shape& operator*() const { return *shape_; }
  const Shape* operator->() const { return shape_; }

 private:
  const Shape* shape_;
};

}  // namespace karst
