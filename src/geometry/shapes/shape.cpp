#include "karst/shape.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/object.hpp"
#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/shape_data.hpp"

namespace karst {
namespace detail {
namespace {

std::size_t block_size(std::size_t rings, std::size_t points) {
  return sizeof(ShapeData) + rings * sizeof(Ring) + points * sizeof(Point) + edge_tree_size(points) * sizeof(Box);
}

/// A block with those rings, and room for their points. Null when memory runs out.
ShapeData* start_shape(std::span<const Ring> rings, std::size_t points, Allocator* allocator) {
  void* block = allocate(allocator, block_size(rings.size(), points));
  if (!block) return nullptr;
  auto* data = ::new (block) ShapeData;
  data->allocator = allocator;
  data->rings = {reinterpret_cast<Ring*>(data + 1), rings.size()};
  data->points = {reinterpret_cast<Point*>(data->rings.data() + rings.size()), points};
  std::uninitialized_copy(rings.begin(), rings.end(), data->rings.begin());
  return data;
}

std::ptrdiff_t least_corner(std::span<const Point> ring) {
  std::size_t place = 0;
  std::int64_t least = INT64_MAX;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    place = order_key(ring[i]) < least ? i : place;
    least = std::min(least, order_key(ring[i]));
  }
  return static_cast<std::ptrdiff_t>(place);
}

/// The promises of `Shape` that one pass can check: all but that edges do not cross. For assertions.
[[maybe_unused]] bool is_well_formed(const ShapeData& data) {
  std::size_t end = 0;
  for (const Ring& ring : data.rings) {
    if (ring.first != std::exchange(end, end + ring.count) || ring.count < 3) return false;
    const std::span<const Point> corners = data.points.subspan(ring.first, ring.count);
    const std::uint32_t depth = ring.parent < 0 ? 0 : data.rings[ring.parent].depth + 1;
    if (ring.depth != depth || sign(twice_area(corners)) != (ring.is_hole() ? -1 : 1) || least_corner(corners) != 0 ||
        !std::all_of(corners.begin(), corners.end(), in_range) || corners.back() == corners.front() ||
        std::adjacent_find(corners.begin(), corners.end()) != corners.end()) {
      return false;
    }
  }
  return end == data.points.size();
}

/// Adds the tree of edges, if the shape is large enough to have one.
Shape finish_shape(ShapeData* data) {
  assert(is_well_formed(*data));
  if (Box* tree = data->edge_tree())
    build_edge_tree({0, static_cast<std::uint32_t>(data->points.size())}, data->points, data->rings, tree);
  return ShapeAccess::adopt(data);
}

/// Fills in what follows from the points, in one pass over them.
Shape measure(ShapeData* data) {
  Box bounds;
  std::uint64_t twice_area = 0;  // Partial sums may wrap around; the total fits.
  std::int64_t turns = 0;        // Or-ed together, so that it is negative if any turn is to the right.
  for (const Ring& ring : data->rings) {
    const std::span<const Point> corners = data->points.subspan(ring.first, ring.count);
    Point from = corners.back();
    Point run_before = from - corners[corners.size() - 2];
    for (const Point to : corners) {
      const Point run = to - from;
      bounds.include(to);
      twice_area += static_cast<std::uint64_t>(std::int64_t{from.x + to.x} * run.y);  // A trapezoid across to x = 0.
      turns |= cross(std::exchange(run_before, run), run);
      from = to;
    }
  }
  data->bounds = bounds;
  data->twice_area = static_cast<std::int64_t>(twice_area);
  data->convex = data->rings.size() == 1 && turns >= 0;
  return finish_shape(data);
}

}  // namespace

Result<Shape> make_shape(std::span<const Point> points, std::span<const Ring> rings, Allocator* allocator) {
  if (rings.empty()) return Shape();
  ShapeData* data = start_shape(rings, points.size(), allocator);
  if (!data) return out_of_memory;
  std::uninitialized_copy(points.begin(), points.end(), data->points.begin());
  return measure(data);
}

Result<Shape> make_simple_shape(std::span<const Point> ring, Allocator* allocator, bool reversed) {
  if (ring.size() < 3) return Shape();
  const Ring only{0, static_cast<std::uint32_t>(ring.size())};
  ShapeData* data = start_shape({&only, 1}, ring.size(), allocator);
  if (!data) return out_of_memory;
  const auto least = ring.begin() + least_corner(ring);
  std::uninitialized_copy(ring.begin(), least, std::uninitialized_copy(least, ring.end(), data->points.begin()));
  if (reversed) std::reverse(data->points.begin() + 1, data->points.end());
  return measure(data);
}

Result<Shape> make_convex_shape(std::span<const Point> ring, const Box& bounds, std::int64_t doubled_area,
                                Allocator* allocator) {
  assert(strictly_convex(ring) && doubled_area == twice_area(ring));
  const Ring only{0, static_cast<std::uint32_t>(ring.size())};
  ShapeData* data = start_shape({&only, 1}, ring.size(), allocator);
  if (!data) return out_of_memory;
  std::uninitialized_copy(ring.begin(), ring.end(), data->points.begin());
  data->bounds = bounds;
  data->twice_area = doubled_area;
  data->convex = true;
  return finish_shape(data);
}

}  // namespace detail

Shape::Shape(const Shape& other) noexcept : Fallible(other), data_(other.data_) {
  if (data_) data_->refs.retain();
}

Shape::~Shape() {
  if (!data_ || !data_->refs.release()) return;
  detail::deallocate(data_->allocator, const_cast<detail::ShapeData*>(data_),
                     detail::block_size(data_->rings.size(), data_->points.size()));
}

std::span<const Point> Shape::points() const& { return data_ ? data_->points : std::span<Point>(); }
std::span<const Ring> Shape::rings() const& { return data_ ? data_->rings : std::span<Ring>(); }
Box Shape::bounds() const { return data_ ? data_->bounds : Box(); }
std::int64_t Shape::twice_area() const { return data_ ? data_->twice_area : 0; }
bool Shape::is_convex() const { return data_ && data_->convex; }

bool operator==(const Shape& a, const Shape& b) {
  const auto same_size = [](const Ring& r, const Ring& s) { return r.count == s.count; };
  return a.data_ == b.data_ ||
         (std::equal(a.rings().begin(), a.rings().end(), b.rings().begin(), b.rings().end(), same_size) &&
          std::equal(a.points().begin(), a.points().end(), b.points().begin()));
}

}  // namespace karst
