#include "karst/boolean.hpp"

#include "core/errors.hpp"
#include "geometry/boolean/line_sums.hpp"
#include "geometry/boolean/overlay.hpp"
#include "geometry/boolean/simple_ring.hpp"
#include "geometry/shapes/shape_data.hpp"

namespace karst {
namespace {

using detail::Segment;

bool filled(FillRule rule, std::int32_t winding) {
  switch (rule) {
    case FillRule::even_odd:
      return winding % 2 != 0;
    case FillRule::non_zero:
      return winding != 0;
    case FillRule::positive:
      return winding > 0;
    case FillRule::negative:
      return winding < 0;
  }
  return false;
}

bool combined(BooleanOp op, bool subject, bool clip) {
  switch (op) {
    case BooleanOp::unite:
      return subject || clip;
    case BooleanOp::intersect:
      return subject && clip;
    case BooleanOp::subtract:
      return subject && !clip;
    case BooleanOp::exclusive_or:
      return subject != clip;
  }
  return false;
}

class Operands {
 public:
  explicit Operands(Allocator* allocator) : segments_(allocator) {}

  Status add(std::size_t operand, Path ring) {
    const std::int64_t index = rings_++;
    points_ += ring.size();
    if (points_ > max_boolean_size) return Error{ErrorCode::too_large, "the rings have more than 2^24 points", index};
    if (!segments_.reserve(segments_.size() + ring.size())) return detail::out_of_memory;
    Segment forward;
    forward.delta[operand] = 1;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (!in_range(ring[i]))
        return detail::at_index(detail::out_of_range(ring[i], "a coordinate reaches 2^28 units"), index);
      const Point next = ring[i + 1 < ring.size() ? i + 1 : 0];
      if (ring[i] != next) segments_.push_reserved(forward.along(ring[i], next));
    }
    return {};
  }

  Result<Shape> combine(BooleanOp op, FillRule rule) {
    if (op > BooleanOp::exclusive_or) return Error{ErrorCode::invalid_argument, "op is not a BooleanOp"};
    if (rule > FillRule::negative) return Error{ErrorCode::invalid_argument, "rule is not a FillRule"};
    // Edges that cancel, such as a keyhole's two sides, must not bend the edges that cross them.
    if (!detail::sum_along_lines(segments_)) return detail::out_of_memory;
    detail::merge_segments(segments_);
    assert(detail::loose_ends(segments_) == 0);
    const auto label_of = [&](detail::Windings w) -> std::uint8_t {
      return combined(op, filled(rule, w[0]), filled(rule, w[1])) ? 1 : 0;
    };
    Array<detail::Edge> edges(segments_.allocator());
    KARST_TRY(detail::overlay(segments_, label_of, edges));
    return detail::trace_shape(edges, 1, segments_.allocator());
  }

 private:
  Array<Segment> segments_;
  std::int64_t rings_ = 0;
  std::size_t points_ = 0;
};

}  // namespace

Result<Shape> boolean(BooleanOp op, std::span<const Path> subject, std::span<const Path> clip, FillRule rule,
                      Allocator* allocator) {
  Operands operands(allocator);
  for (const Path ring : subject) KARST_TRY(operands.add(0, ring));
  for (const Path ring : clip) KARST_TRY(operands.add(1, ring));
  return operands.combine(op, rule);
}

Result<Shape> boolean(BooleanOp op, ShapeArg subject, ShapeArg clip, Allocator* allocator) {
  KARST_TRY(subject.status());
  KARST_TRY(clip.status());
  Operands operands(allocator);
  for (const Ring& ring : subject->rings()) KARST_TRY(operands.add(0, subject->points(ring)));
  for (const Ring& ring : clip->rings()) KARST_TRY(operands.add(1, clip->points(ring)));
  return operands.combine(op, FillRule::positive);
}

Result<Shape> polygon(ListView<Point> ring, FillRule rule, Allocator* allocator) {
  KARST_TRY(ring.status());
  const Path path{ring.data(), ring.size()};
  return polygons({&path, 1}, rule, allocator);
}

Result<Shape> polygons(std::span<const Path> rings, FillRule rule, Allocator* allocator) {
  if (rings.size() == 1 && rule <= FillRule::negative) {
    // Games make a new outline for each blast, and nearly all of those are shapes as they stand.
    const Path ring = detail::without_closing_point(rings[0]);
    if (const int winding = detail::simple_winding(ring); winding != 0)
      return filled(rule, winding) ? detail::make_simple_shape(ring, allocator, winding < 0) : Shape();
  }
  return boolean(BooleanOp::unite, rings, {}, rule, allocator);
}

}  // namespace karst
