// The work is done about the chunk's corner, so that nothing grows past the coordinate limit.
#include "islands/slivers.hpp"

#include "geometry/boolean/overlay.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"

namespace karst::detail {
namespace {

/// The ground grows back by this much more, which outweighs the rounding of both offsets.
constexpr std::int32_t slack = 4;

Result<Shape> box_shape(const Box& box, Allocator* allocator) { return rect(box.min, box.max - box.min, allocator); }

/// All ground within a window, both about an origin.
Result<Shape> ground_in(const State& state, Point origin, const Box& window) {
  Array<Segment> segments(state.allocator);
  Array<Edge> edges(state.allocator);
  const ChunkRange range = state.chunks_meeting({origin + window.min, origin + window.max});
  const bool gathered = state.tree.for_each(range, [&](ChunkId id, const Slot& slot) {
    if (!closed_edges(*slot.chunk, state.chunk_size(), state.origin(id) - origin, edges)) return false;
    return std::all_of(edges.begin(), edges.end(), [&](const Edge& edge) {
      const int solid = (edge.tag.left != no_material ? 1 : 0) - (edge.tag.right != no_material ? 1 : 0);
      return solid == 0 || segments.push_back({edge.a, edge.b, {solid, 0}});
    });
  });
  if (!gathered) return out_of_memory;
  KARST_TRY(overlay(
      segments, [](const Windings& windings) { return static_cast<std::uint8_t>(windings[0] > 0); }, edges));
  return boolean(BooleanOp::intersect, trace_shape(edges, 1, state.allocator), box_shape(window, state.allocator),
                 state.allocator);
}

/// The chunk's square, less any side that lies on the coordinate limit.
Box square_in_range(Point origin, std::int32_t size) {
  const auto clamped = [](std::int32_t corner, std::int32_t along) {
    return std::clamp(corner + along, 1 - coordinate_limit, coordinate_limit - 1) - corner;
  };
  return {Point{clamped(origin.x, 0), clamped(origin.y, 0)}, Point{clamped(origin.x, size), clamped(origin.y, size)}};
}

}  // namespace

Result<Shape> sliver_brush(const State& state, ChunkId id, Length thickness) {
  const std::int32_t size = state.chunk_size();
  const Chunk& chunk = state.tree.find(id);
  if (chunk.empty() || (chunk.uniform() && size > thickness.units())) return Shape();

  // The window's own sides are too far away to affect the chunk.
  const std::int32_t radius = std::max(1, thickness.units() / 2);
  const std::int32_t margin = (miter_limit + 2) * (radius + slack);
  const Point origin = state.origin(id);
  Allocator* const allocator = state.allocator;
  const Result<Shape> ground = ground_in(state, origin, {Point{-margin, -margin}, Point{size + margin, size + margin}});
  const Result<Shape> core = offset(ground, units(-radius), Join::round, allocator);
  const Result<Shape> thick = offset(core, units(radius + slack), Join::miter, allocator);

  // Digging the slivers' own outline would leave hairs along it wherever rounding bends an edge.
  const Result<Shape> brush =
      boolean(BooleanOp::subtract, box_shape(square_in_range(origin, size), allocator), thick, allocator);
  Result<Shape> slivers = boolean(BooleanOp::intersect, ground, brush, allocator);
  if (!slivers || slivers->empty()) return slivers;
  return transform(brush, {origin}, allocator);
}

}  // namespace karst::detail
