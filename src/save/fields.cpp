#include "save/fields.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "save/adjacent_edges.hpp"
#include "terrain/state.hpp"

namespace karst::detail {
namespace {

constexpr const char* point_out_of_range = "a point is out of range";
constexpr const char* not_a_shape = "the rings of a shape are not valid";

/// Appends the edges of one ring, whose corners are each coded as a step from the corner before.
void read_ring(ByteReader& in, Point& cursor, Array<Edge>& edges) {
  const std::size_t at = in.position();
  const std::size_t count = in.count(2);
  if (count < 3) return in.refuse(not_a_shape, at);
  if (!edges.reserve(edges.size() + count)) return in.fail(out_of_memory);
  const auto next_corner = [&] {
    const Point corner = cursor + read_point(in, 2 * coordinate_limit);
    if (!in_range(corner)) in.refuse(point_out_of_range, at);
    return cursor = in.ok() ? corner : Point();
  };
  const Point first = next_corner();
  for (std::size_t i = 1; i <= count; ++i) {
    const Point from = cursor;
    const Point to = i < count ? next_corner() : first;
    if (from == to) return in.refuse(not_a_shape, at);
    edges.push_reserved(directed_edge(from, to, 1, 0));
  }
}

/// Whether sorted edges meet only at their ends, and agree on which side of each is solid.
Result<bool> bound_a_region(std::span<const Edge> edges, Allocator* allocator) {
  const auto overlap = [](const Edge& a, const Edge& b) { return !SweepOrder()(a, b); };
  if (std::adjacent_find(edges.begin(), edges.end(), overlap) != edges.end()) return false;
  const auto outcome = AdjacentEdges(allocator).run(edges, [&](Point, std::uint32_t lower, std::uint32_t upper) {
    const Edge* below = lower == AdjacentEdges::none ? nullptr : &edges[lower];
    const Edge* above = upper == AdjacentEdges::none ? nullptr : &edges[upper];
    if (below && above && cross_properly(below->a, below->b, above->a, above->b)) return false;
    return (below ? below->tag.left : 0) == (above ? above->tag.right : 0);
  });
  if (outcome == AdjacentEdges::Outcome::no_memory) return out_of_memory;
  return outcome == AdjacentEdges::Outcome::done;
}

}  // namespace

void write_point(ByteWriter& out, Point point) {
  out.signed_varint(point.x);
  out.signed_varint(point.y);
}

Point read_point(ByteReader& in, std::int32_t limit) {
  return Point{in.signed_varint(limit - 1, point_out_of_range), in.signed_varint(limit - 1, point_out_of_range)};
}

Point read_any_point(ByteReader& in) {
  const auto next = [&in] {
    return static_cast<std::int32_t>(in.signed_varint(INT32_MIN, INT32_MAX, point_out_of_range));
  };
  return Point{next(), next()};
}

void write_pose(ByteWriter& out, const Pose& pose) {
  write_point(out, pose.position);
  out.varint(pose.angle.turn);
  out.flag(pose.mirrored);
}

Pose read_pose(ByteReader& in) { return {read_point(in), Angle{in.varint32()}, in.flag()}; }

void write_material_set(ByteWriter& out, const MaterialSet& set) {
  out.flag(set == MaterialSet::all());
  if (set == MaterialSet::all()) return;
  for (unsigned first = 0; first <= max_materials; first += 64) {
    std::uint64_t word = 0;
    for (unsigned bit = 0; bit < 64; ++bit)
      word |= std::uint64_t{set.contains(static_cast<MaterialId>(first + bit))} << bit;
    out.varint(word);
  }
}

MaterialSet read_material_set(ByteReader& in) {
  if (in.flag()) return MaterialSet::all();
  MaterialSet set;
  for (unsigned first = 0; first <= max_materials; first += 64) {
    const std::uint64_t word = in.varint();
    for (unsigned bit = 0; bit < 64; ++bit) {
      if ((word >> bit & 1U) != 0) set.insert(static_cast<MaterialId>(first + bit));
    }
  }
  return set;
}

void write_shape(ByteWriter& out, const Shape& shape) {
  out.varint(shape.rings().size());
  Point cursor;
  for (const Ring& ring : shape.rings()) {
    out.varint(ring.count);
    for (const Point corner : shape.points(ring)) write_point(out, corner - std::exchange(cursor, corner));
  }
}

Shape read_shape(ByteReader& in, Allocator* allocator) {
  const std::size_t at = in.position();
  Array<Edge> edges(allocator);
  Point cursor;
  for (std::size_t rings = in.count(1); rings > 0 && in.ok(); --rings) read_ring(in, cursor, edges);
  if (!in.ok() || edges.empty()) return {};
  std::sort(edges.begin(), edges.end(), SweepOrder());
  const Result<bool> valid = bound_a_region(edges, allocator);
  if (!valid) in.fail(valid.error());
  if (!*valid) in.refuse(not_a_shape, at);
  if (!in.ok()) return {};
  // Every shape has its rings in the order that tracing gives, so this is the very shape that was written.
  Result<Shape> shape = trace_shape(edges, 1, allocator);
  if (!shape) in.fail(shape.error());
  return *std::move(shape);
}

void write_terrain(ByteWriter& out, const TerrainView& terrain) {
  if (out.summing()) return out.fixed(terrain.checksum(), 8);
  const Result<Array<std::uint8_t>> bytes = save(terrain);
  if (!bytes) out.fail(bytes.error());
  out.block(*bytes);
}

Terrain read_terrain(ByteReader& in, LoadOptions& budget, Allocator* allocator) {
  const std::span<const std::uint8_t> bytes = in.block();
  if (!in.ok()) return {};
  budget.max_chunks = in.chunk_limit(budget);
  Result<Terrain> terrain = load(bytes, budget, allocator);
  if (!terrain) fail_within(in, terrain.error(), in.position() - bytes.size());
  TerrainAccess::state(*terrain).tree.for_each({}, [&](ChunkId /*id*/, const Slot& /*slot*/) {
    --budget.max_chunks;
    return true;
  });
  return *std::move(terrain);
}

void fail_within(ByteReader& in, Error error, std::size_t start) {
  // The caller chose the outer kind of save, so an inner one of the wrong kind is damage.
  if (error.code == ErrorCode::invalid_argument) error = {ErrorCode::damaged_data, error.message, 0};
  if (error.index >= 0) error.index += static_cast<std::int64_t>(start);
  in.fail(error);
}

}  // namespace karst::detail
