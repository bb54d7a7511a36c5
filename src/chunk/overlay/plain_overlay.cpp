#include "chunk/overlay/plain_overlay.hpp"

#include <algorithm>

#include "core/sort.hpp"
#include "geometry/boolean/overlay.hpp"

namespace karst::detail {
namespace {

/// Where a label changes along the sides, measured round the chunk from (0, 0), first along low y.
struct Change {
  std::int32_t distance;
  std::int32_t by;
};

constexpr Point point_round(std::int32_t distance, std::int32_t size) {
  if (distance <= 2 * size) return Point{std::min(distance, size), std::max(distance - size, 0)};
  return Point{std::max(3 * size - distance, 0), std::min(4 * size - distance, size)};
}

/// Adds a layer's edges as one operand, and closes them along the sides.
bool add_closed(Layer layer, std::size_t operand, std::int32_t size, Array<Segment>& segments) {
  Array<Change> changes(segments.allocator());
  if (!changes.reserve(2 * layer.edges.size() + 4) || !segments.reserve(segments.size() + 3 * layer.edges.size() + 4)) {
    return false;
  }
  const auto add_end = [&](Point p, std::int32_t by) {
    if (p.x % size == 0 || p.y % size == 0) changes.push_reserved({p.x >= p.y ? p.x + p.y : 4 * size - p.x - p.y, by});
  };
  for (const ChunkEdge& edge : layer.edges) {
    Segment segment{to_point(edge.a), to_point(edge.b), {}, edge.tag.wear, edge.tag.error};
    segment.delta[operand] = edge.tag.left - edge.tag.right;
    segments.push_reserved(segment);
    add_end(segment.a, -segment.delta[operand]);
    add_end(segment.b, segment.delta[operand]);
  }
  for (std::int32_t corner = 1; corner <= 4; ++corner) changes.push_reserved({corner * size, 0});
  sort_compactly(changes.begin(), changes.end(), [](Change c, Change d) { return c.distance < d.distance; });

  Segment side;
  side.delta[operand] = layer.base;
  std::int32_t walked = 0;
  for (const Change change : changes) {
    if (change.distance > walked)
      segments.push_reserved(side.along(point_round(walked, size), point_round(change.distance, size)));
    walked = change.distance;
    side.delta[operand] = (side.delta[operand] + change.by) & 0xff;
  }
  return true;
}

}  // namespace

Result<Layer> plain_overlay(Layer ground, Layer upper, Rule rule, std::int32_t size, Array<ChunkEdge>& out) {
  Array<Segment> segments(out.allocator());
  Array<Edge> closed(out.allocator());
  if (!add_closed(ground, 0, size, segments) || !add_closed(upper, 1, size, segments)) return out_of_memory;
  const auto label_of = [rule](Windings w) {
    return rule(static_cast<MaterialId>(w[0]), static_cast<std::uint8_t>(w[1]));
  };
  KARST_TRY(overlay(segments, label_of, closed));
  out.clear();
  const Result<MaterialId> base = open_layer(closed, size, out);
  KARST_TRY(base);
  return Layer{*base, out};
}

}  // namespace karst::detail
