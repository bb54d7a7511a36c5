#include "physics/colliders/path_builder.hpp"

#include <algorithm>
#include <utility>

#include "core/sort.hpp"

namespace karst::detail {

PathBuilder::PathBuilder(const GroundColliderOptions& options, const WeldedOutline& outline, Allocator* allocator)
    : options_(options),
      outline_(outline),
      links_(allocator),
      followed_(allocator),
      path_(allocator),
      points_(allocator) {}

bool PathBuilder::build(const State& state, ChunkId id, ColliderList& out) {
  const LinkGraph& graph = outline_.graph();
  followed_.clear();
  if (!outline_.reader().read(state, id, links_) || !followed_.reserve(graph.id_limit()) ||
      !path_.reserve(links_.size()))
    return false;
  // Sorted, so that the order of the paths and the start of each cycle depend on the ground alone.
  sort_compactly(links_.begin(), links_.end(),
                 [](const Link& a, const Link& b) { return std::pair(a.from, a.to) < std::pair(b.from, b.to); });

  // First come the paths that enter from another chunk. The links that remain form cycles.
  for (const bool cycle : {false, true}) {
    for (const Link& link : links_) {
      const LinkId start = graph.find(link);
      if (followed_.contains(start) || (!cycle && graph[graph[start].previous].chunk == id)) continue;
      follow_path(start);
      if (path_.empty()) continue;
      if (!(options_.kind == GroundColliderKind::loops ? add_loop(out) : add_chains(cycle, out))) return false;
    }
  }
  return true;
}

/// Sets `path_` to the edges from a link on, until the outline leaves the chunk or comes back to a link that was
/// followed.
void PathBuilder::follow_path(LinkId start) {
  const LinkGraph& graph = outline_.graph();
  path_.clear();
  for (LinkId id = start; graph[id].chunk == graph[start].chunk && !followed_.contains(id); id = graph[id].next) {
    followed_.insert(id);
    if (outline_.is_edge(graph[id])) path_.push_reserved(&graph[id]);
  }
}

/// One chain for each stretch of one material.
bool PathBuilder::add_chains(bool cycle, ColliderList& out) {
  const std::size_t count = path_.size();
  auto* const change = std::adjacent_find(
      path_.begin(), path_.end(), [](const LinkNode* a, const LinkNode* b) { return a->material != b->material; });
  const bool one_material = change == path_.end();
  // A cycle is made to start where the material changes, so that its start does not cut a stretch in two.
  if (cycle && !one_material) std::rotate(path_.begin(), change + 1, path_.end());

  points_.clear();
  // A ghost, the start of each edge, the end of the last, and a ghost. So n edges in a row are n + 3 points in a row.
  if (!points_.reserve(count + 3)) return false;
  points_.push_reserved(outline_.ghost_before(*path_[0]));
  for (const LinkNode* node : path_) points_.push_reserved(node->welded);
  points_.push_reserved(outline_.end_of(*path_.back()));
  points_.push_reserved(outline_.ghost_after(*path_.back()));

  const std::span<const Point> points = points_;
  if (cycle && one_material && count >= static_cast<std::size_t>(options_.min_loop_points))
    return out.add_closed(points.subspan(1, count), path_[0]->material);
  for (std::size_t start = 0, end = 1; end <= count; ++end) {
    if (end < count && path_[end]->material == path_[start]->material) continue;
    if (!out.add_open(points.subspan(start, end - start + 3), path_[start]->material)) return false;
    start = end;
  }
  return true;
}

bool PathBuilder::add_loop(ColliderList& out) {
  const auto fewest = static_cast<std::size_t>(options_.min_loop_points);
  if (!points_.reserve(std::max(path_.size(), fewest + 1))) return false;
  drop_straight_points();
  while (points_.size() < fewest)
    if (!halve_longest_edge()) return true;
  return out.add_closed(points_, path_[0]->material);
}

void PathBuilder::drop_straight_points() {
  points_.clear();
  Point before = path_.back()->welded;
  for (const LinkNode* node : path_) {
    if (!on_segment(before, outline_.end_of(*node), node->welded)) points_.push_reserved(node->welded);
    before = node->welded;
  }
}

/// Adds a point in the middle of the longest edge. False, with nothing added, if a half would be shorter than
/// `min_edge`.
///
/// The middle may lie off the grid, and the loop beside this one does not get the point. So it is rounded outwards,
/// which opens no crack. A ring of two points gets it on its way back too, and so still encloses nothing.
bool PathBuilder::halve_longest_edge() {
  const auto edge = [this](std::size_t i) { return points_[(i + 1) % points_.size()] - points_[i]; };
  std::size_t longest = 0;
  for (std::size_t i = 1; i < points_.size(); ++i)
    if (dot(edge(i), edge(i)) > dot(edge(longest), edge(longest))) longest = i;
  // Truncation makes this the shorter half.
  const Point half{edge(longest).x / 2, edge(longest).y / 2};
  if (closer_than(half, {}, std::max(options_.min_edge.units(), 1))) return false;
  const Point middle = points_[longest] + (cross(edge(longest), half) > 0 ? edge(longest) - half : half);
  if (points_.size() == 2) points_.push_reserved(middle);
  points_.push_reserved(middle);
  std::rotate(points_.begin() + longest + 1, points_.end() - 1, points_.end());
  return true;
}

}  // namespace karst::detail
