#include "physics/colliders/outline_builder.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/rounding.hpp"

namespace karst::detail {
namespace {

/// Keeps the memory of a build of a whole map small. Forgetting changes no result.
constexpr std::size_t most_chunks_remembered = 512;

bool differ_in_material(const Link& a, const Link& b) { return a.material != b.material; }

}  // namespace

OutlineBuilder::OutlineBuilder(const GroundColliderOptions& options, Allocator* allocator)
    : options_(options),
      speck_extent_(static_cast<std::int32_t>(isqrt(16 * options.min_area))),
      graph_(options, allocator),
      welder_(graph_, options.min_edge, allocator),
      nodes_(allocator),
      path_(allocator),
      welded_(allocator),
      points_(allocator) {}

void OutlineBuilder::attach(const State& state) {
  state_ = &state;
  graph_.attach(state);
  welder_.clear();
}

std::int32_t OutlineBuilder::point_reach() const { return std::max(Welder::reach(options_.min_edge), speck_extent_); }

std::int32_t OutlineBuilder::ghost_reach() const {
  if (options_.kind != GroundColliderKind::chains) return point_reach();
  return point_reach() + 2 * options_.min_edge.units() + state_->chunk_size();
}

bool OutlineBuilder::build(ChunkId id, ColliderList& out) {
  if (graph_.chunks_read() > most_chunks_remembered) attach(*state_);
  graph_.reads = {state_->origin(id), state_->origin({id.x + 1, id.y + 1})};
  const std::span<const Link> links = graph_.links(id);
  if (!connect(id, links) || !path_.reserve(links.size())) return false;

  // First come the paths that enter from another chunk. The links that remain form cycles.
  for (const bool cycle : {false, true}) {
    for (std::uint32_t start = 0; start < links.size(); ++start) {
      if (nodes_[start].done || nodes_[start].entered != cycle) continue;
      path_.clear();
      std::uint32_t end = start;
      for (std::uint32_t i = start; i != leaves && !nodes_[i].done; i = nodes_[i].next) {
        nodes_[i].done = true;
        path_.push_reserved(links[i]);
        end = i;
      }
      const LinkRef first{links[start], id, start};
      if (is_speck(first)) continue;
      if (!weld_path()) return false;
      if (welded_.empty()) continue;
      const bool added = options_.kind == GroundColliderKind::loops
                             ? add_loop(first.link.material, out)
                             : add_chains(first, {links[end], id, end}, cycle, out);
      if (!added) return false;
    }
  }
  return !welder_.failed();
}

bool OutlineBuilder::connect(ChunkId id, std::span<const Link> links) {
  if (!nodes_.assign(links.size(), Node{})) return false;
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    const LinkRef next = graph_.next({links[i], id, i});
    nodes_[i].next = next.chunk == id ? next.index : leaves;
    if (next.chunk == id) nodes_[next.index].entered = true;
  }
  return !graph_.failed();
}

/// Walks the whole ring, so every chunk that it passes through comes to the same answer.
bool OutlineBuilder::is_speck(const LinkRef& start) {
  if (options_.min_area == 0) return false;
  const Point origin = start.link.from;
  Box bounds{origin, origin};
  std::int64_t twice = 0;
  LinkRef at = start;
  do {
    bounds.include(at.link.to);
    const Point extent = bounds.max - bounds.min;
    if (!at.link.open || std::max(extent.x, extent.y) > speck_extent_ || graph_.failed()) return false;
    twice += orient(origin, at.link.from, at.link.to);
    at = graph_.next(at);
  } while (at.link != start.link);
  return std::abs(twice) < 2 * options_.min_area;
}

bool OutlineBuilder::weld_path() {
  welded_.clear();
  if (!welded_.reserve(path_.size())) return false;
  Point from = welder_.weld(path_[0].from);
  for (const Link& link : path_) {
    const Point to = welder_.weld(link.to);
    if (to != from) welded_.push_reserved({from, to, link.material, link.open});
    from = to;
  }
  return !welder_.failed();
}

// The ring has a welded link of some length, so both searches end.
Point OutlineBuilder::ghost_before(LinkRef first) {
  for (;;) {
    first = graph_.previous(first);
    const Point ghost = welder_.weld(first.link.from);
    if (ghost != welded_[0].from || welder_.failed()) return ghost;
  }
}

Point OutlineBuilder::ghost_after(LinkRef last) {
  for (;;) {
    last = graph_.next(last);
    const Point ghost = welder_.weld(last.link.to);
    if (ghost != welded_.back().to || welder_.failed()) return ghost;
  }
}

bool OutlineBuilder::add_chains(const LinkRef& first, const LinkRef& last, bool cycle, ColliderList& out) {
  const std::size_t count = welded_.size();
  Link* const change = std::adjacent_find(welded_.begin(), welded_.end(), differ_in_material);
  const bool one_material = change == welded_.end();
  if (cycle && !one_material) std::rotate(welded_.begin(), change + 1, welded_.end());

  points_.clear();
  if (!points_.reserve(count + 3)) return false;
  points_.push_reserved(cycle ? welded_.back().from : ghost_before(first));
  for (const Link& link : welded_) points_.push_reserved(link.from);
  points_.push_reserved(welded_.back().to);
  points_.push_reserved(cycle ? welded_[0].to : ghost_after(last));

  const std::span<const Point> points = points_;
  if (cycle && one_material && count >= static_cast<std::size_t>(options_.min_loop_points))
    return out.add_closed(points.subspan(1, count), welded_[0].material);
  for (std::size_t start = 0, end = 1; end <= count; ++end) {
    if (end < count && welded_[end].material == welded_[start].material) continue;
    if (!out.add_open(points.subspan(start, end - start + 3), welded_[start].material)) return false;
    start = end;
  }
  return true;
}

bool OutlineBuilder::add_loop(MaterialId material, ColliderList& out) {
  const auto fewest = static_cast<std::size_t>(options_.min_loop_points);
  if (!points_.reserve(std::max(welded_.size(), fewest))) return false;
  drop_straight_points();
  while (points_.size() < fewest)
    if (!halve_longest_edge()) return true;
  return out.add_closed(points_, material);
}

void OutlineBuilder::drop_straight_points() {
  points_.clear();
  Point before = welded_.back().from;
  for (const Link& link : welded_) {
    if (!on_segment(before, link.to, link.from)) points_.push_reserved(link.from);
    before = link.from;
  }
}

/// Says whether both halves were long enough.
bool OutlineBuilder::halve_longest_edge() {
  const auto edge = [this](std::size_t i) { return points_[(i + 1) % points_.size()] - points_[i]; };
  std::size_t longest = 0;
  for (std::size_t i = 1; i < points_.size(); ++i)
    if (dot(edge(i), edge(i)) > dot(edge(longest), edge(longest))) longest = i;
  // Truncation makes this the shorter half.
  const Point half{edge(longest).x / 2, edge(longest).y / 2};
  if (closer_than(half, {}, std::max(options_.min_edge.units(), 1))) return false;
  points_.push_reserved(points_[longest] + half);
  std::rotate(points_.begin() + longest + 1, points_.end() - 1, points_.end());
  return true;
}

}  // namespace karst::detail
