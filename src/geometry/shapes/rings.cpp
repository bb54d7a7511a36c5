#include "geometry/shapes/rings.hpp"

#include "core/errors.hpp"

namespace karst::detail {

Result<Shape> RingCollector::fill() const {
  if (!std::all_of(points_.begin(), points_.end(), in_range)) return corner_out_of_range;
  Array<Path> paths(points_.allocator());
  if (!paths.reserve(ends_.size())) return out_of_memory;
  std::size_t first = 0;
  for (const std::size_t end : ends_) {
    paths.push_reserved({points_.data() + first, end - first});
    first = end;
  }
  return polygons(paths, FillRule::positive, points_.allocator());
}

}  // namespace karst::detail
