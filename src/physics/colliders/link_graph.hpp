// The exact outline of a terrain as directed links that can be followed across chunks. Chunks are read on demand.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "karst/ground_colliders.hpp"
#include "physics/colliders/key_map.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// An edge with solid ground on its left. It belongs to the chunk that holds that ground.
struct Link {
  Point from;
  Point to;
  MaterialId material = no_material;
  /// Whether empty space lies on its right.
  bool open = false;

  friend constexpr auto operator<=>(const Link&, const Link&) = default;
};

/// A link, and its place among those of its chunk.
struct LinkRef {
  Link link;
  ChunkId chunk;
  std::uint32_t index = 0;
};

/// For chains it holds the open links alone, and they lead from chunk to chunk. For loops it holds all that bound
/// a material within a chunk. Either way every link has one successor and one predecessor.
///
/// When memory runs out it sets `failed`, and its answers then mean nothing.
class LinkGraph {
 public:
  LinkGraph(const GroundColliderOptions& options, Allocator* allocator);

  /// Forgets all that it has read.
  void attach(const State& state);
  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::size_t chunks_read() const { return index_.size(); }

  /// In order. The span lasts until the next `attach`.
  std::span<const Link> links(ChunkId id);

  /// Where solids touch at a point a chain passes from one to the other, so that it shows no corner there.
  LinkRef next(const LinkRef& ref);
  /// For chains only.
  LinkRef previous(const LinkRef& ref);

  /// Calls visit(Point) for each vertex in a box, once for each link that leaves it.
  template <class Visit>
  void for_each_vertex(const Box& box, Visit&& visit) {
    for_each_chunk(box, [&](ChunkId, std::span<const Link> all) {
      for (const Link* link = first_from(all, box.min); link != all.data() + all.size(); ++link) {
        if (link->from.x > box.max.x) break;
        if (box.contains(link->from)) visit(link->from);
      }
    });
  }

  /// A box such that the answers since it was last set depend only on the chunks that meet it.
  Box reads;

 private:
  static const Link* first_from(std::span<const Link> all, Point p) {
    return std::partition_point(all.data(), all.data() + all.size(), [p](const Link& link) { return link.from < p; });
  }

  template <class Visit>
  void for_each_chunk(const Box& box, Visit&& visit) {
    reads.include(box.min);
    reads.include(box.max);
    const ChunkRange range = state_->chunks_meeting(box);
    for (std::int32_t y = range.min.y; y <= range.max.y; ++y)
      for (std::int32_t x = range.min.x; x <= range.max.x; ++x) visit(ChunkId{x, y}, links({x, y}));
  }

  [[nodiscard]] bool read_chunk(ChunkId id, Array<Link>& out) const;

  bool loops_;
  MaterialSet solid_;
  const State* state_ = nullptr;
  KeyMap<std::span<const Link>> index_;
  Array<Array<Link>> storage_;
  bool failed_ = false;
};

}  // namespace karst::detail
