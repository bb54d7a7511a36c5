// Reads the exact outline out of chunks, as links: all of a chunk's, or those that a change took away and brought.
#pragma once

#include <span>

#include "karst/ground_colliders.hpp"
#include "physics/outline/ground_watch.hpp"

namespace karst::detail {

/// An edge of the exact outline, directed so that solid ground lies on its left. No two have the same ends.
struct Link {
  Point from;
  Point to;
  /// The chunk that holds the ground on its left.
  ChunkId chunk;
  MaterialId material = no_material;
  /// Whether nothing solid lies on its right: empty space, or a material that the option `only` leaves out.
  bool open = false;

  friend constexpr bool operator==(const Link&, const Link&) = default;
};

/// For chains it gives the open links alone. For loops it gives all that bound a material within a chunk, and so also
/// those between materials and along seams.
class LinkReader {
 public:
  LinkReader(const GroundColliderOptions& options, Allocator* allocator);

  /// Replaces `out` with the links of one chunk.
  [[nodiscard]] bool read(const State& state, ChunkId id, Array<Link>& out) const;

  /// Sets `removed` and `added`.
  [[nodiscard]] bool compare(const State& old, const State& now, std::span<const ChunkChange> changes);
  [[nodiscard]] std::span<const Link> removed() const { return removed_; }
  [[nodiscard]] std::span<const Link> added() const { return added_; }

 private:
  void add_link(Point from, Point to, ChunkId chunk, MaterialId left, MaterialId right, Array<Link>& out) const;
  void add_edge(const ChunkEdge& edge, Point origin, ChunkId id, Array<Link>& out) const;
  bool add_seam(const State& state, ChunkId id, Side side, std::span<const Run> mine, std::span<const Run> theirs,
                Array<Link>& out) const;
  bool compare_edges(const ChunkChange& change, Point origin);
  bool compare_seam(const State& old, const State& now, const ChunkChange& change, Side side);

  bool loops_;
  MaterialSet solid_;
  Array<Link> removed_;
  Array<Link> added_;
};

}  // namespace karst::detail
