// One chunk's chains or loops: its links joined into paths, filtered and welded.
#pragma once

#include <cstdint>

#include "physics/colliders/collider_list.hpp"
#include "physics/colliders/weld.hpp"

namespace karst::detail {

class OutlineBuilder {
 public:
  OutlineBuilder(const GroundColliderOptions& options, Allocator* allocator);

  /// To be called before the first `build` on a state, and whenever the state has changed.
  void attach(const State& state);
  [[nodiscard]] bool build(ChunkId id, ColliderList& out);

  /// The last `build` depended only on the chunks that meet this box.
  [[nodiscard]] const Box& reads() const { return graph_.reads; }
  /// How far beyond a chunk the ground decides its points, in units. Only ghosts depend on more.
  [[nodiscard]] std::int32_t point_reach() const;
  /// A ghost ends a link that starts within two spacings of the chunk, and is welded in turn.
  [[nodiscard]] std::int32_t ghost_reach() const;

 private:
  struct Node {
    std::uint32_t next = 0;  ///< The following link if it is the chunk's own, and otherwise `leaves`.
    bool entered = false;    ///< Whether one of the chunk's own links leads to it.
    bool done = false;
  };
  static constexpr std::uint32_t leaves = UINT32_MAX;

  bool connect(ChunkId id, std::span<const Link> links);
  bool is_speck(const LinkRef& start);
  bool weld_path();
  Point ghost_before(LinkRef first);
  Point ghost_after(LinkRef last);
  bool add_chains(const LinkRef& first, const LinkRef& last, bool cycle, ColliderList& out);
  bool add_loop(MaterialId material, ColliderList& out);
  void drop_straight_points();
  bool halve_longest_edge();

  const GroundColliderOptions& options_;
  /// A speck fits in a square of this side.
  std::int32_t speck_extent_;
  const State* state_ = nullptr;
  LinkGraph graph_;
  Welder welder_;
  Array<Node> nodes_;
  Array<Link> path_;
  Array<Link> welded_;
  Array<Point> points_;
};

}  // namespace karst::detail
