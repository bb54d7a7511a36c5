#include "physics/outline/welded_outline.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "core/rounding.hpp"

namespace karst::detail {
namespace {

/// Whether a ray that starts along `start`, and turns left for a `turn` of 1 or right for -1, meets `a` before `b`.
bool is_met_first(Point start, int turn, Point a, Point b) {
  const auto turns = [turn](Point u, Point v) { return sign(cross(u, v)) == turn; };
  const bool in_first_half = turns(start, a);
  return in_first_half != turns(start, b) ? in_first_half : turns(a, b);
}

}  // namespace

WeldedOutline::WeldedOutline(const GroundColliderOptions& options, Allocator* allocator)
    : loops_(options.kind == GroundColliderKind::loops),
      min_area_(options.min_area),
      speck_extent_(static_cast<std::int32_t>(isqrt(16 * options.min_area))),
      reader_(options, allocator),
      graph_(allocator),
      welder_(std::max(options.min_edge, units(1)), allocator),
      touched_(allocator),
      changed_(allocator) {}

bool WeldedOutline::update(const State& old, const State& now, std::span<const ChunkChange> changes) {
  if (!reader_.compare(old, now, changes) || !make_room(now)) return false;
  for (const Link& link : reader_.removed()) erase(link);
  for (const Link& link : reader_.added()) insert(link);
  welder_.weld(graph_, touched_);

  for (const LinkId id : touched_.ids())
    if (!graph_[id].erased()) connect(id);
  for (const LinkId id : touched_.ids()) {
    changed_.insert(id);
    if (graph_[id].erased()) continue;
    assert(graph_[graph_[id].previous].next == id && graph_[graph_[id].next].previous == id);
    if (min_area_ > 0) mark_speck(id);
    list_neighbours(id);
  }
  touched_.clear();
  return true;
}

void WeldedOutline::clear() {
  graph_.clear();
  changed_.clear();
}

bool WeldedOutline::make_room(const State& now) {
  const std::size_t count = graph_.size() - reader_.removed().size() + reader_.added().size();
  const std::size_t id_limit = std::max(count, graph_.id_limit());
  // Cells of a sixteenth of a chunk hold a vertex or two. None is narrower than the welder's search.
  const auto welder_shift = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(welder_.spacing())));
  return graph_.reserve(count, std::max(now.shift - 4, welder_shift)) && touched_.reserve(id_limit) &&
         changed_.reserve(id_limit) && welder_.reserve(reader_.removed().size() + reader_.added().size(), id_limit);
}

inline void WeldedOutline::erase(const Link& link) {
  const LinkId id = graph_.erase(link);
  touched_.insert(id);
  touched_.insert(graph_[id].previous);
  if (graph_[id].crowded) welder_.disturb(link.from);
}

inline void WeldedOutline::insert(const Link& link) {
  bool crowded = false;
  graph_.for_each_near(link.from, welder_.spacing() - 1, [&](LinkId id) {
    LinkNode& other = graph_[id];
    if (other.from == link.from) {
      // What arrives at this vertex has one more way to go on.
      if (other.previous != no_link) touched_.insert(other.previous);
    } else if (closer_than(other.from, link.from, welder_.spacing())) {
      other.crowded = crowded = true;
    }
  });
  const LinkId id = graph_.insert(link);
  graph_[id].crowded = crowded;
  touched_.insert(id);
  if (crowded) welder_.disturb(link.from);
}

/// Where several links leave a vertex, a chain takes the one across the empty space on its right. So it passes from one
/// solid to another that touches it, and shows no corner there. A loop stays with its material, in its chunk.
inline void WeldedOutline::connect(LinkId id) {
  LinkNode& node = graph_[id];
  LinkId best = no_link;
  graph_.for_each_leaving(node.to, [&](LinkId other) {
    if (loops_ && (graph_[other].chunk != node.chunk || graph_[other].material != node.material)) return;
    if (best == no_link ||
        is_met_first(node.from - node.to, loops_ ? -1 : 1, graph_[other].to - node.to, graph_[best].to - node.to))
      best = other;
  });
  assert(best != no_link && "the outline is closed");
  node.next = best;
  graph_[best].previous = id;
}

/// Whether a link's ring is a speck. The walk stops once the ring proves too wide, so it is short on a large ring, and
/// the answer is the same from any of its links.
bool WeldedOutline::is_speck(LinkId start) const {
  const Point origin = graph_[start].from;
  Box bounds{origin, origin};
  std::int64_t twice = 0;
  LinkId id = start;
  do {
    const LinkNode& node = graph_[id];
    bounds.include(node.to);
    const Point extent = bounds.max - bounds.min;
    if (!node.open || std::max(extent.x, extent.y) > speck_extent_) return false;
    twice += orient(origin, node.from, node.to);
    id = node.next;
  } while (id != start);
  return std::abs(twice) < 2 * min_area_;
}

/// Marks a touched link, and the untouched ones that follow it. Those all lay in one ring before, so if the first has
/// the right mark, all have.
void WeldedOutline::mark_speck(LinkId id) {
  const bool speck = is_speck(id);
  graph_[id].speck = speck;
  for (id = graph_[id].next; !touched_.contains(id) && graph_[id].speck != speck; id = graph_[id].next) {
    graph_[id].speck = speck;
    changed_.insert(id);
  }
}

/// Lists as changed the edges that use a touched link's vertex: it is the end of the edge before it, a ghost of the
/// edge before that, and a ghost of the edge after it. A walk stops at a touched link, whose own walk goes at least as
/// far.
inline void WeldedOutline::list_neighbours(LinkId id) {
  const auto walk = [&](LinkId LinkNode::*step, int edges) {
    for (LinkId at = graph_[id].*step; edges > 0 && !touched_.contains(at); at = graph_[at].*step) {
      changed_.insert(at);
      edges -= has_collapsed(graph_[at]) ? 0 : 1;
    }
  };
  walk(&LinkNode::previous, 2);
  walk(&LinkNode::next, 1);
}

}  // namespace karst::detail
