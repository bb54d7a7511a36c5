#include "physics/outline/weld.hpp"

#include <algorithm>
#include <utility>

#include "core/rounding.hpp"
#include "core/sort.hpp"

namespace karst::detail {

void Welder::weld(LinkGraph& graph, LinkSet& moved) {
  // A vertex can sway the choice three cells away, and so the nearest kept vertex of one in the fourth.
  const std::int32_t reach = 5 * spacing_;
  for (const Point spot : spots_) {
    graph.for_each_near(spot, reach, [&](LinkId id) {
      if (graph[id].crowded) affected_.insert(id);
    });
  }
  spots_.clear();

  const std::span<LinkId> turns = affected_.ids();
  sort_compactly(turns.begin(), turns.end(), [&](LinkId a, LinkId b) {
    return graph[a].from != graph[b].from ? goes_first(graph[a].from, graph[b].from) : a < b;
  });
  for (const LinkId id : turns) graph[id].kept = is_kept(graph, graph[id].from);
  for (const LinkId id : turns) {
    LinkNode& node = graph[id];
    const Point place = node.kept ? node.from : nearest_kept(graph, node.from);
    assert(closer_than(place, node.from, spacing_));
    if (std::exchange(node.welded, place) != place) moved.insert(id);
  }
  affected_.clear();
}

bool Welder::goes_first(Point a, Point b) const {
  // The parities of the cell's column and row make a colour from 0 to 3.
  const auto colour = [this](Point p) { return (floor_div(p.x, spacing_) & 1) + 2 * (floor_div(p.y, spacing_) & 1); };
  return std::pair(colour(a), a) < std::pair(colour(b), b);
}

/// Whether no kept vertex with an earlier turn is too close. All of those must have had their turn.
bool Welder::is_kept(const LinkGraph& graph, Point vertex) const {
  bool kept = true;
  graph.for_each_near(vertex, spacing_ - 1, [&](LinkId id) {
    const LinkNode& other = graph[id];
    if (kept && other.kept && closer_than(other.from, vertex, spacing_) && goes_first(other.from, vertex)) kept = false;
  });
  return kept;
}

/// Of kept vertices that are equally near, it gives the least, so that the order of the search does not matter.
Point Welder::nearest_kept(const LinkGraph& graph, Point vertex) const {
  std::pair<std::int64_t, Point> nearest{INT64_MAX, vertex};
  graph.for_each_near(vertex, spacing_ - 1, [&](LinkId id) {
    const Point p = graph[id].from;
    if (graph[id].kept) nearest = std::min(nearest, {dot(p - vertex, p - vertex), p});
  });
  return nearest.second;
}

}  // namespace karst::detail
