#include "karst/hull.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "geometry/predicates.hpp"

namespace karst {

Result<Hull> Hull::from_ring(std::span<const Point> ring) {
  if (ring.size() > max_hull_corners) return Error{ErrorCode::too_large, "hull: more than 32 corners"};
  const std::int32_t reach = max_hull_reach.units();
  const Box allowed{Point{-reach, -reach}, Point{reach, reach}};
  Hull hull;
  hull.bounds_ = {};
  hull.count_ = 0;
  for (const Point corner : ring) {
    if (!allowed.contains(corner)) return Error{ErrorCode::too_large, "hull: a corner is over 4096 px from the origin"};
    hull.bounds_.include(corner);
    hull.corners_[hull.count_++] = corner;
  }
  const Point size = hull.bounds_.max - hull.bounds_.min;
  hull.is_box_ = detail::twice_area(ring) == std::int64_t{2} * size.x * size.y;
  return hull;
}

Result<Hull> Hull::box(const Box& box) {
  if (box.empty()) return Error{ErrorCode::invalid_argument, "hull: the width or the height is negative"};
  KARST_TRY(from_ring(std::array{box.min, box.max}));
  if (box.min == box.max) return from_ring(std::array{box.min});
  const Point low{box.min.x, std::min(box.min.y, box.max.y - 1)};
  const Point high{std::max(box.max.x, box.min.x + 1), box.max.y};
  return from_ring(std::array{low, Point{high.x, low.y}, high, Point{low.x, high.y}});
}

Result<Hull> Hull::upright(Length width, Length height) {
  const std::int32_t left = -(width.units() / 2);
  return box({Point{left, -height.units()}, Point{left + width.units(), 0}});
}

Result<Hull> Hull::convex(ShapeArg shape) {
  KARST_TRY(shape.status());
  if (!shape->is_convex()) return Error{ErrorCode::invalid_argument, "hull: the shape is not one convex ring"};
  return from_ring(shape->points());
}

}  // namespace karst
