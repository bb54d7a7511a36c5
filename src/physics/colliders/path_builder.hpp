// One chunk's chains or loops: its links in the welded outline, joined into paths.
#pragma once

#include "physics/colliders/collider_list.hpp"
#include "physics/outline/welded_outline.hpp"

namespace karst::detail {

class PathBuilder {
 public:
  PathBuilder(const GroundColliderOptions& options, const WeldedOutline& outline, Allocator* allocator);

  /// The outline must be up to date with the state.
  [[nodiscard]] bool build(const State& state, ChunkId id, ColliderList& out);

 private:
  void follow_path(LinkId start);
  bool add_chains(bool cycle, ColliderList& out);
  bool add_loop(ColliderList& out);
  void drop_straight_points();
  bool halve_longest_edge();

  const GroundColliderOptions& options_;
  const WeldedOutline& outline_;
  Array<Link> links_;
  LinkSet followed_;
  /// The links of the current path that are edges.
  Array<const LinkNode*> path_;
  Array<Point> points_;
};

}  // namespace karst::detail
