#include "karst/stroke.hpp"

#include "core/errors.hpp"
#include "geometry/shapes/rings.hpp"

namespace karst {

Result<Shape> Stroke::move_to(Point sample) {
  const std::int64_t least = options_.min_distance.units();
  if (least < 0) return Error{ErrorCode::invalid_argument, "the stroke's minimum distance is negative"};
  // A sample is checked even if it is held back, or the stroke could not be finished.
  const Length reach = std::max(options_.radius, Length());
  if (!detail::in_range_at({{-reach, -reach}, {reach, reach}}, sample))
    return detail::first_cause_or(detail::corner_out_of_range, sample);

  const Point from = active_ ? drawn_ : sample;
  if (active_ && (sample == from || detail::dot(sample - from, sample - from) < least * least)) {
    latest_ = sample;
    return Shape();
  }
  Result<Shape> shape = capsule(from, sample, options_.radius, options_.sides, allocator_);
  KARST_TRY(shape);
  drawn_ = latest_ = sample;
  active_ = true;
  return shape;
}

Result<Shape> Stroke::finish() {
  Result<Shape> rest = Shape();
  if (active_ && latest_ != drawn_) rest = capsule(drawn_, latest_, options_.radius, options_.sides, allocator_);
  KARST_TRY(rest);
  active_ = false;
  return rest;
}

}  // namespace karst
