#include "chunk/overlay/detour.hpp"

#include <algorithm>

namespace karst::detail {

bool try_detour(Array<Edge>& edges, std::size_t index, Point apex, std::int32_t size) {
  const Edge edge = edges[index];
  if (orient(edge.a, edge.b, apex) == 0 || std::min(apex.x, apex.y) <= 0 || std::max(apex.x, apex.y) >= size)
    return false;
  const auto [least_x, most_x] = std::minmax({edge.a.x, edge.b.x, apex.x});
  const auto [least_y, most_y] = std::minmax({edge.a.y, edge.b.y, apex.y});
  const Box box{Point{least_x, least_y}, Point{most_x, most_y}};
  const auto in_the_way = [&](const Edge& other) {
    if (!box_meets(box, other.a, other.b)) return false;
    for (const Point p : {other.a, other.b}) {
      if (p != edge.a && p != edge.b && in_triangle(edge.a, edge.b, apex, p)) return true;
    }
    return on_segment(other.a, other.b, apex) || cross_properly(other.a, other.b, edge.a, apex) ||
           cross_properly(other.a, other.b, apex, edge.b);
  };
  if (std::any_of(edges.begin(), edges.end(), in_the_way)) return false;
  edges[index] = directed_edge(edge.a, apex, edge.tag.left, edge.tag.right);
  edges.push_reserved(directed_edge(apex, edge.b, edge.tag.left, edge.tag.right));
  edges[index].tag.error = edges.back().tag.error = edge.tag.error;
  return true;
}

bool expand(Layer layer, Array<Edge>& out) {
  if (!out.reserve(2 * layer.edges.size())) return false;
  out.clear();
  for (const ChunkEdge& edge : layer.edges) out.push_reserved(edge.at({}));
  return true;
}

bool contract(Array<Edge>& edges, Array<ChunkEdge>& out) {
  const auto idle = [](const Edge& edge) { return edge.tag.left == edge.tag.right; };
  edges.truncate(static_cast<std::size_t>(std::remove_if(edges.begin(), edges.end(), idle) - edges.begin()));
  std::sort(edges.begin(), edges.end(), SweepOrder());
  if (!join_collinear(edges) || !out.reserve(edges.size())) return false;
  out.clear();
  for (const Edge& edge : edges) out.push_reserved({to_local(edge.a), to_local(edge.b), edge.tag});
  return true;
}

}  // namespace karst::detail
