// The connected parts of the ground within one chunk.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "chunk/storage/chunk.hpp"
#include "core/disjoint_sets.hpp"
#include "geometry/sweep.hpp"

namespace karst::detail {

/// A search counts its work in *steps*, of about a third of a microsecond. Each of these is one: visiting a part,
/// labelling so many edges, or making so many of the simplest tests, such as that of an edge against a box.
inline constexpr std::int64_t edges_per_step = 8;
inline constexpr std::int64_t tests_per_step = 128;
/// Work that can be shared among calls offers to stop after about this many. A single quick pass over the edges of a
/// chunk, or the corners of an anchor, is not interrupted.
inline constexpr std::int64_t steps_at_once = 256;

/// Whether an edge has empty space on one side.
constexpr bool on_outline(EdgeTag tag) { return tag.left == no_material || tag.right == no_material; }

/// Whether an edge's bounds meet a box in the chunk's coordinates. It takes no branch.
constexpr bool bounds_meet(const ChunkEdge& edge, const Box& box) {
  const Point a = to_point(edge.a);
  const Point b = to_point(edge.b);
  const int misses = int{a.x > box.max.x} + int{b.x < box.min.x} + int{std::min(a.y, b.y) > box.max.y} +
                     int{std::max(a.y, b.y) < box.min.y};
  return misses == 0;
}

/// How far along its side a run starts or ends.
constexpr std::int32_t along_run(Local end, Side side) { return side < low_y ? to_point(end).y : to_point(end).x; }

/// Scratch memory, and the answer for the last chunk. The parts' numbers depend on the chunk alone.
class ChunkParts {
 public:
  explicit ChunkParts(Allocator* allocator)
      : edges_(allocator), parts_(allocator), columns_(allocator), buckets_(allocator), holes_(allocator) {}

  [[nodiscard]] bool label(const Chunk& chunk, std::int32_t size);
  /// The same bit by bit: `start`, and `advance` until it has `finished`. Most chunks need only the first.
  [[nodiscard]] bool start(const Chunk& chunk, std::int32_t size);
  [[nodiscard]] bool finished() const { return !sweeping_; }
  [[nodiscard]] bool advance();

  /// The chunk as a closed subdivision, in local coordinates: its inner edges in sweep order, and then the solid runs
  /// of each side in turn.
  [[nodiscard]] std::span<const ChunkEdge> edges() const { return edges_; }
  [[nodiscard]] Edge edge(std::size_t index) const { return edges_[index].at(Point()); }
  /// Where the runs of a side start in `edges()`. They end where those of the next start.
  [[nodiscard]] std::uint32_t first_run(int side) const { return first_runs_[static_cast<std::size_t>(side)]; }
  /// The part beside an edge. Ground on both sides of an edge is one part.
  [[nodiscard]] std::uint32_t part_of(std::size_t edge) const { return parts_[edge]; }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  /// The work of all calls so far. That of labelling a chunk depends on the chunk alone, and is none for a uniform one.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  struct Extent {
    Box bounds;  ///< In local coordinates.
    std::int64_t twice_area = 0;
  };
  /// It takes a quick pass over the edges of all parts.
  [[nodiscard]] Extent extent_of(std::uint32_t part) const;

 private:
  /// The outline as links from corner to corner with the solid on their left, one for each edge.
  struct Links {
    Local* from;
    Local* to;
    /// Hashes of both, as indices into `buckets_`.
    std::uint32_t* from_bucket;
    std::uint32_t* to_bucket;
  };
  struct Survey {
    /// No fewer than there are parts.
    std::uint32_t first_corners = 0;
    bool has_inner_borders = false;
  };
  struct Hole {
    Point corner;  ///< Its first in sweep order.
    /// The label of the nearest ring below that so far, whose height there is `rise / run`.
    std::uint32_t below = 0;
    std::int32_t rise = 0;
    std::int32_t run = 1;
  };
  struct NumberedEdge : Edge {
    std::uint32_t number;
  };
  struct Sweeping {
    explicit Sweeping(Allocator* allocator) : sorted(allocator), sets(allocator), sweep(allocator) {}

    /// Empty until the first `advance`.
    Array<NumberedEdge> sorted;
    /// Of the edges that bound one part.
    DisjointSets sets;
    Sweep sweep;
  };

  [[nodiscard]] bool list_edges(const Chunk& chunk, std::int32_t size);
  [[nodiscard]] Survey write_links(std::uint32_t bucket_count, std::int32_t size) const;
  [[nodiscard]] bool label_by_rings(std::uint32_t bucket_count, bool has_inner_borders);
  [[nodiscard]] bool place_holes();
  [[nodiscard]] bool look_below_holes(std::uint32_t first_edge, std::uint32_t end_edge);
  [[nodiscard]] bool start_sweep();
  void sweep_on();
  void number_sets();

  Array<ChunkEdge> edges_;
  std::array<std::uint32_t, 5> first_runs_{};
  Array<std::uint32_t> parts_;
  std::uint32_t count_ = 0;
  std::int64_t steps_ = 0;

  /// `links_` lies in `columns_`.
  Links links_{};
  Array<std::uint32_t> columns_;
  /// A hash table of the links by where they start: the last of each bucket, and then for each link the one before it.
  Array<std::uint16_t> buckets_;
  /// In sweep order.
  Array<Hole> holes_;
  std::optional<Sweeping> sweeping_;
};

}  // namespace karst::detail
