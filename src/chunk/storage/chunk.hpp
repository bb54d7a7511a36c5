// One immutable square of ground.
//
// A chunk is a planar subdivision of [0, size]², with size at most 2^14. It stores the inner edges, in sweep order,
// and `base`, the material along the low-x side just past the corner (0, 0). No inner edge runs along a side: the
// sides are lists of runs, which follow from those two.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "core/object.hpp"
#include "geometry/edge.hpp"
#include "karst/edit.hpp"

namespace karst::detail {

inline constexpr int min_chunk_shift = 3;
inline constexpr int max_chunk_shift = 14;
inline constexpr int default_chunk_shift = 14;

/// A point within a chunk, as x << 16 | y. It orders as points do, and is a pair of 16-bit vector lanes.
using Local = std::uint32_t;

constexpr Local to_local(Point p) { return static_cast<Local>(p.x) << 16U | static_cast<Local>(p.y); }
constexpr Point to_point(Local p) {
  return Point{static_cast<std::int32_t>(p >> 16U), static_cast<std::int32_t>(p & 0xffffU)};
}

/// The size is a power of two, so 0 and the size are the coordinates that have none of the lower bits.
constexpr bool on_side(Local p, std::int32_t size) {
  const auto inner = static_cast<std::uint32_t>(size - 1);
  return ((p & inner) == 0) | ((p >> 16U & inner) == 0);
}

/// An `Edge` in local coordinates.
struct ChunkEdge {
  Local a = 0;
  Local b = 0;
  EdgeTag tag;

  [[nodiscard]] constexpr Edge at(Point origin) const { return {origin + to_point(a), origin + to_point(b), tag}; }
  friend constexpr bool operator==(const ChunkEdge&, const ChunkEdge&) = default;
};

/// A tag as left | right << 8 | wear << 16 | error << 24, and back.
constexpr std::uint32_t pack_tag(EdgeTag tag) { return std::bit_cast<std::uint32_t>(tag); }
constexpr EdgeTag unpack_tag(std::uint32_t v) { return std::bit_cast<EdgeTag>(v); }
static_assert(pack_tag({1, 2, 3, 4}) == 0x04030201U, "karst needs a little-endian target");

enum Side : std::uint8_t { low_x, high_x, low_y, high_y };
inline constexpr std::array<Side, 4> all_sides{low_x, high_x, low_y, high_y};

/// Calls visit(side) for each side, with a constant that the compiler can fold.
template <class Visit>
void for_each_side(Visit&& visit) {
  visit(std::integral_constant<Side, low_x>());
  visit(std::integral_constant<Side, high_x>());
  visit(std::integral_constant<Side, low_y>());
  visit(std::integral_constant<Side, high_y>());
}

constexpr Side opposite(Side side) { return static_cast<Side>(side ^ 1U); }
constexpr ChunkId neighbour(ChunkId id, Side side) {
  const std::int32_t step = (side & 1U) != 0 ? 1 : -1;
  return side < low_y ? ChunkId{id.x + step, id.y} : ChunkId{id.x, id.y + step};
}
/// The local point at a distance along a side. All sides are measured towards +x or +y.
constexpr Point point_on(Side side, std::int32_t along, std::int32_t size) {
  const std::int32_t across = (side & 1U) != 0 ? size : 0;
  return side < low_y ? Point{across, along} : Point{along, across};
}

/// The material along a side from `start` to the next run or the corner. The first run starts at 0, and another
/// starts wherever an inner edge ends on the side, so two in a row may have the same material.
struct Run {
  std::uint16_t start = 0;
  std::uint16_t material = 0;

  friend constexpr bool operator==(Run, Run) = default;
};

/// What defines a chunk's ground.
struct Layer {
  MaterialId base = no_material;
  std::span<const ChunkEdge> edges;
};

/// Whether a layer keeps the rules that can be checked in one pass: its edges are in the chunk and in sweep order, none
/// is idle or along a side, and each material's outline closes. For assertions.
bool is_well_formed(Layer layer, std::int32_t size);

/// How one layer's edges differ from another's, in any order.
struct EdgeDifference {
  std::span<const ChunkEdge> removed;
  std::span<const ChunkEdge> added;
};

/// How often rounding may bend an edge before it is split; see simplify_and_split.hpp.
inline constexpr std::uint8_t most_wear = 12;

/// The head of one block, followed by the edges and then the runs.
struct Chunk {
  RefCount refs;  ///< Unused in a uniform chunk.
  std::uint32_t edge_count = 0;
  /// Over the edges, the base and the layers; 0 for the empty chunk.
  std::uint64_t hash = 0;
  /// Both are set where destructible and indestructible ground share the chunk; see layers.hpp.
  const Chunk* soft = nullptr;
  const Chunk* hard = nullptr;
  std::array<std::uint16_t, 4> run_counts{1, 1, 1, 1};
  MaterialId base = no_material;
  bool has_worn_edge = false;  ///< Whether any has more than `most_wear`.
  /// Set where the edges only part one material from empty space.
  MaterialId sole = no_material;
  /// Set where the edges part no more than two materials and empty space: those, and twice their areas. The second is
  /// `no_material` beside a sole one.
  std::array<MaterialId, 2> materials{};
  std::array<std::int32_t, 2> areas{};

  /// A chunk of one material, or the empty one. These are static, and shared by all terrains.
  [[nodiscard]] bool uniform() const { return edge_count == 0; }
  [[nodiscard]] bool empty() const { return edge_count == 0 && base == no_material; }
  [[nodiscard]] std::span<const ChunkEdge> edges() const {
    return {reinterpret_cast<const ChunkEdge*>(this + 1), edge_count};
  }
  [[nodiscard]] Layer layer() const { return {base, edges()}; }
  [[nodiscard]] std::span<const Run> runs(Side side) const {
    const auto* first = reinterpret_cast<const Run*>(edges().data() + edge_count);
    // The product holds, in 16 bits each, the sums of the counts before each side.
    const std::uint64_t before = std::bit_cast<std::uint64_t>(run_counts) * 0x0001000100010000ULL;
    return {first + static_cast<std::uint16_t>(before >> (16U * side)), run_counts[side]};
  }
};

const Chunk& uniform_chunk(MaterialId material);
/// `uniform_chunk(no_material)`, without the call.
extern constinit const Chunk& empty_chunk;

/// The material at a local point of [0, size)². On an edge or a vertex it is the material just past the point,
/// a little towards +y and far less towards +x.
MaterialId material_at(const Chunk& chunk, Point local);

/// Whether a chunk's own edges, apart from any layers, are these.
bool shows(const Chunk& chunk, Layer layer);

/// Whether both hold the same edges, in their layers too.
bool same_ground(const Chunk& a, const Chunk& b);

/// Adds `factor` times twice the area of each material to its entry. Entry 0 gets no meaningful value.
void add_areas(const Chunk& chunk, std::int32_t size, std::int64_t factor, std::span<std::int64_t, 256> areas);

/// A stretch of a side as an edge, with `inside` towards the chunk.
constexpr Edge side_edge(Side side, Point from, Point to, MaterialId inside, MaterialId outside) {
  const bool inside_on_left = side == high_x || side == low_y;
  return {from, to, inside_on_left ? EdgeTag{inside, outside} : EdgeTag{outside, inside}};
}

/// Calls visit(const Edge&) for every run, empty ones too, as an edge with empty space outside.
template <class Visit>
void for_each_run(const Chunk& chunk, std::int32_t size, Point origin, Visit&& visit) {
  for (const Side side : all_sides) {
    const std::span<const Run> runs = chunk.runs(side);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const Point from = origin + point_on(side, runs[i].start, size);
      const Point to = origin + point_on(side, i + 1 < runs.size() ? runs[i + 1].start : size, size);
      visit(side_edge(side, from, to, static_cast<MaterialId>(runs[i].material), no_material));
    }
  }
}

/// Whether an edge in local coordinates runs along a side.
constexpr bool along_side(Point a, Point b, std::int32_t size) {
  return (a.x == b.x && (a.x == 0 || a.x == size)) || (a.y == b.y && (a.y == 0 || a.y == size));
}

/// Replaces `out` with the chunk as a closed subdivision in sweep order, moved to `origin`: the inner edges and
/// the solid runs, with empty space outside.
[[nodiscard]] bool closed_edges(const Chunk& chunk, std::int32_t size, Point origin, Array<Edge>& out);

/// Turns a closed subdivision in local coordinates and sweep order, such as `closed_edges` gives and a caller has
/// relabelled, into a layer: it drops edges with one label on both sides and those along the chunk's sides, and joins
/// collinear ones. The edges are appended to `out`, and the base is returned. `closed` is used up.
Result<MaterialId> open_layer(Array<Edge>& closed, std::int32_t size, Array<ChunkEdge>& out);

}  // namespace karst::detail
