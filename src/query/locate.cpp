// Point location by crossing counts, with a half-open rule along one axis and one cross product for the side.
#include "query/locate.hpp"

#include <array>

#include "core/bit_set.hpp"
#include "core/errors.hpp"
#include "core/tuned.hpp"
#include "query/chunk_reading.hpp"
#include "query/exact.hpp"

namespace karst {
namespace detail {
namespace {

/// As many cache lines as a point in a shelled chunk needs, as a rule.
constexpr std::uintptr_t chunk_lines = 6;
constexpr std::size_t points_per_mask = 64;

template <class... Place>
ChunkReading read_fastest(const Chunk& chunk, Place... place) {
#if defined(KARST_AVX2)
  if (has_avx2()) return wide::read_chunk(chunk, place...);
#endif
  return read_chunk(chunk, place...);
}

/// For a point that may lie on a seam or an edge. The materials of the borders through it decide, if there are any.
Location locate_with_care(const ChunkMap& ground, const TerrainSolid& solid, Point point) {
  MaterialId lowest = no_material;
  bool empty = false;
  bool on_border = false;
  const auto note = [&](MaterialId id) {
    if (!solid.holds(id)) {
      empty = true;
    } else if (lowest == no_material || id < lowest) {
      lowest = id;
    }
  };
  solid.for_each_border(Region(point), [&](const Edge& edge) {
    if (!on_segment(edge.a, edge.b, point)) return true;
    on_border = true;
    note(edge.tag.left);
    note(edge.tag.right);
    return true;
  });
  const std::int32_t within = ground.chunk_size() - 1;
  if (!on_border)
    note(read_fastest(ground.tree.find(ground.chunk_at(point)), to_local(Point{point.x & within, point.y & within}))
             .material);
  if (lowest == no_material) return {};
  return {empty ? Where::boundary : Where::inside, lowest};
}

/// A seam counts as an edge.
ChunkReading read_ground(const ChunkMap& ground, Point point) {
  const std::int32_t within = ground.chunk_size() - 1;
  const Point local{point.x & within, point.y & within};
  if (local.x == 0 || local.y == 0) return {no_material, true};
  const Chunk* const chunk = ground.tree.slot(ground.chunk_at(point)).chunk;
  if (!chunk) return {no_material, false};
  prefetch(chunk, chunk_lines);
  return read_fastest(*chunk, to_local(local));
}

/// For a point that is on no border. Products, since no branch could predict the answer.
Location location_in(const TerrainSolid& solid, MaterialId material) {
  const unsigned is_solid = solid.holds(material) ? 1 : 0;
  return {static_cast<Where>(is_solid * static_cast<unsigned>(Where::inside)),
          static_cast<MaterialId>(is_solid * material)};
}

/// Locates up to 64 points, and gives a bit for each that it has left out since it may lie on a seam or an edge.
/// The chunks are all looked up before any is read, so that their cache misses overlap. Points in empty chunks drop out
/// by counting, since no branch could predict them.
std::uint64_t locate_plain_points(const ChunkMap& ground, const TerrainSolid& solid, std::span<const Point> points,
                                  Location* out) {
  constexpr std::size_t ahead = 4;
  struct Pending {
    const Chunk* chunk;
    Local point;
    std::uint32_t index;
  };
  std::array<Pending, points_per_mask + ahead> pending;
  const ChunkTree tree = ground.tree;
  const int shift = ground.shift;
  const std::int32_t within = ground.chunk_size() - 1;
  std::uint64_t left_out = 0;
  Pending* end = pending.data();
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const Point point = points[i];
    const Point local{point.x & within, point.y & within};
    if (local.x == 0 || local.y == 0) {
      left_out |= std::uint64_t{1} << i;
      continue;
    }
    const Chunk* const chunk = tree.slot({point.x >> shift, point.y >> shift}).chunk;
    *end = {chunk, to_local(local), i};
    end += chunk ? 1 : 0;
  }

  std::fill_n(end, ahead, Pending{&empty_chunk, 0, 0});
  for (std::size_t k = 0; k < ahead; ++k) prefetch(pending[k].chunk, chunk_lines);
  for (const Pending* next = pending.data(); next != end; ++next) {
    prefetch(next[ahead].chunk, chunk_lines);
    const ChunkReading reading = read_fastest(*next->chunk, next->point);
    out[next->index] = location_in(solid, reading.material);
    if (reading.near_edge) left_out |= std::uint64_t{1} << next->index;
  }
  return left_out;
}

/// `is_plainly_open` for the part of a box that lies in one chunk. The box is relative to the chunk.
bool is_plainly_open_in(const Chunk& chunk, std::int32_t size, const MaterialSet& solid, const Box& box) {
  if (chunk.uniform()) return !solid.contains(chunk.base);
  // The part is widened to hold a point off the chunk's sides. With no edge near, that point speaks for all of it.
  const auto clamp = [](Point p, std::int32_t least, std::int32_t most) {
    return to_local(Point{std::min(std::max(p.x, least), most), std::min(std::max(p.y, least), most)});
  };
  const LocalBox part{clamp(box.min, 0, size - 1), clamp(box.max, 1, size)};
  const ChunkReading reading = read_fastest(chunk, clamp(box.min, 1, size - 1), part);
  return !reading.near_edge && !solid.contains(reading.material);
}

/// `plainly_open`.
std::uint64_t sort_and_judge(const State& state, const MaterialSet& solid, std::span<const Box> boxes) {
  constexpr std::size_t most = 64;
  assert(boxes.size() <= most);
  // Each box goes to one of three sets by arithmetic: in several chunks, in one with ground, or in an empty one.
  std::array<const Chunk*, most> chunks;
  std::uint64_t in_several = 0;
  std::uint64_t in_ground = 0;
  std::uint64_t open = 0;
  for (std::size_t i = boxes.size(); i-- > 0;) {
    const auto [low, high] = state.chunks_meeting(boxes[i]);
    chunks[i] = state.tree.slot(low).chunk;
    in_several = 2 * in_several + (((low.x ^ high.x) | (low.y ^ high.y)) != 0 ? 1 : 0);
    in_ground = 2 * in_ground + (chunks[i] ? 1 : 0);
    open = 2 * open + 1;
  }
  const auto judge = [&open](std::uint64_t which, auto&& is_open) {
    for_each_bit(which, [&](int i) { open ^= std::uint64_t{!is_open(static_cast<std::size_t>(i))} << i; });
  };
  judge(in_ground & ~in_several, [&](std::size_t i) {
    const Point origin = state.origin(state.chunk_at(boxes[i].max));
    return is_plainly_open_in(*chunks[i], state.chunk_size(), solid, moved(boxes[i], -origin));
  });
  judge(in_several, [&](std::size_t i) { return is_plainly_open(state, solid, boxes[i]); });
  return open;
}

constexpr Error lengths_differ{ErrorCode::invalid_argument, "out: it must be as long as the list of points"};

}  // namespace

bool is_plainly_open(const State& state, const MaterialSet& solid, const Box& box) {
  const auto [low, high] = state.chunks_meeting(box);
  if (high.x - low.x > 1 || high.y - low.y > 1) return false;
  for (ChunkId id = low; id.y <= high.y; ++id.y) {
    for (id.x = low.x; id.x <= high.x; ++id.x) {
      const Chunk* chunk = state.tree.slot(id).chunk;
      if (chunk && !is_plainly_open_in(*chunk, state.chunk_size(), solid, moved(box, -state.origin(id)))) return false;
    }
  }
  return true;
}

std::uint64_t plainly_open(const State& state, const MaterialSet& solid, std::span<const Box> boxes) {
  return run_tuned([&] { return sort_and_judge(state, solid, boxes); });
}

Location ShapeSolid::locate(Point point) const {
  if (!bounds_.contains(point)) return {};
  bool inside = false;
  // Whether the edges before an index cross the point's level an odd number of times. Whole rings never do.
  const auto odd_before = [&](std::uint32_t index) {
    const auto above = [&](std::uint32_t i) { return points_[i].y + offset_.y > point.y; };
    return index < points_.size() && above(index) != above(ring_of(rings_, index)->first);
  };
  const auto needs_edges = [&](EdgeNode node, const Box& box) {
    if (box.min.x > point.x && odd_before(node.first) != odd_before(node.last)) inside = !inside;
    return box.contains(point);
  };
  const bool off_outline = search(point, needs_edges, [&](const SurfaceEdge& edge) {
    const std::int64_t side = orient(edge.from, edge.to, point);
    const bool ends_above = edge.to.y > point.y;
    inside ^= ((edge.from.y > point.y) != ends_above) & ((side > 0) == ends_above);
    return side != 0 || !edge.bounds().contains(point);
  });
  if (!off_outline) return {Where::boundary, default_material};
  return inside ? Location{Where::inside, default_material} : Location{};
}

Location TerrainSolid::locate(Point point) const {
  const ChunkReading reading = run_tuned([ground = state_, point] { return read_ground(*ground, point); });
  return reading.near_edge ? locate_with_care(*state_, *this, point) : location_in(*this, reading.material);
}

void TerrainSolid::locate(std::span<const Point> points, std::span<Location> out) const {
  std::fill(out.begin(), out.end(), Location{});
  for (std::size_t first = 0; first < points.size(); first += points_per_mask) {
    const std::span<const Point> group = points.subspan(first, std::min(points_per_mask, points.size() - first));
    const std::uint64_t left_out = run_tuned([&] { return locate_plain_points(*state_, *this, group, &out[first]); });
    for_each_bit(left_out, [&](int i) { out[first + i] = locate_with_care(*state_, *this, group[i]); });
  }
}

}  // namespace detail

Where locate(const Shape& shape, Point point) { return detail::ShapeSolid(shape).locate(point).where; }

Location locate(const TerrainView& terrain, Point point, const MaterialSet& only) {
  return detail::TerrainSolid(terrain, only).locate(point);
}

bool contains(const Shape& shape, Point point, Boundary boundary) {
  return detail::counts(locate(shape, point), boundary);
}

bool contains(const TerrainView& terrain, Point point, Boundary boundary, const MaterialSet& only) {
  return detail::counts(locate(terrain, point, only).where, boundary);
}

Status locate(const Shape& shape, std::span<const Point> points, std::span<Where> out) {
  KARST_TRY(shape.status());
  if (out.size() != points.size()) return detail::lengths_differ;
  const detail::ShapeSolid solid(shape);
  for (std::size_t i = 0; i < points.size(); ++i) out[i] = solid.locate(points[i]).where;
  return {};
}

Status locate(const TerrainView& terrain, std::span<const Point> points, std::span<Location> out,
              const MaterialSet& only) {
  KARST_TRY(detail::check_view(terrain, only));
  if (out.size() != points.size()) return detail::lengths_differ;
  detail::TerrainSolid(terrain, only).locate(points, out);
  return {};
}

}  // namespace karst
