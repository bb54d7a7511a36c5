#include "chunk/overlay/layers.hpp"

#include <algorithm>
#include <cstdlib>

#include "chunk/overlay/detour.hpp"
#include "chunk/simplify/simplify.hpp"

namespace karst::detail {
namespace {

/// How far a soft edge is led under the hard ground, at most.
constexpr std::int32_t deepest_tuck = 64;

bool needs_tuck(const Edge& edge, const MaterialSet& indestructible) {
  return edge.a.x != edge.b.x && edge.a.y != edge.b.y && edge.tag.left != no_material &&
         edge.tag.right != no_material &&
         indestructible.contains(edge.tag.left) != indestructible.contains(edge.tag.right);
}

/// Leads the first edge through its hard side, as deep as the others allow, and appends its second half.
/// There must be room for that. Returns whether it could.
bool tuck_first(Array<Edge>& edges, const MaterialSet& indestructible, std::int32_t size) {
  const Point start = edges[0].a;
  const Point run = edges[0].b - start;
  const std::int32_t length = std::max(run.x, std::abs(run.y));
  const Point inward = indestructible.contains(edges[0].tag.left) ? Point{-run.y, run.x} : Point{run.y, -run.x};
  for (std::int32_t depth = std::min(deepest_tuck, length / 4); depth >= 2; depth /= 2) {
    const Point apex = start + Point{run.x / 2 + inward.x * depth / length, run.y / 2 + inward.y * depth / length};
    if (!try_detour(edges, 0, apex, size)) continue;
    edges[0].tag.error = edges.back().tag.error = tucked;
    return true;
  }
  return false;
}

/// Leads each slanted edge between the two kinds of ground through the hard side. A soft edge that lay exactly on a
/// hard one would part from it at the first cut, and leave a hairline gap. The edges come in sweep order, with room for
/// as many again. False when memory runs out.
bool tuck_under(Array<Edge>& edges, const MaterialSet& indestructible, std::int32_t size) {
  Array<Edge> behind(edges.allocator());  // Those that the sweep has passed, and may still meet.
  Array<Edge> nearby(edges.allocator());
  const std::size_t count = edges.size();
  if (!behind.reserve(2 * count) || !nearby.reserve(2 * count)) return false;
  for (std::size_t i = 0; i < count; ++i) {
    const Edge edge = edges[i];
    if (needs_tuck(edge, indestructible)) {
      const auto [least_y, most_y] = std::minmax(edge.a.y, edge.b.y);
      const Box box{Point{edge.a.x - deepest_tuck, least_y - deepest_tuck},
                    Point{edge.b.x + deepest_tuck, most_y + deepest_tuck}};
      const auto is_past = [&box](const Edge& other) { return other.b.x < box.min.x; };
      behind.truncate(static_cast<std::size_t>(std::remove_if(behind.begin(), behind.end(), is_past) - behind.begin()));
      const auto gather = [&](const Edge& other) {
        if (box_meets(box, other.a, other.b)) nearby.push_reserved(other);
      };
      nearby.clear();
      for (std::size_t j = i; j < count && edges[j].a.x <= box.max.x; ++j) gather(edges[j]);
      std::for_each(behind.begin(), behind.end(), gather);
      if (tuck_first(nearby, indestructible, size)) {
        edges[i] = nearby[0];
        edges.push_reserved(nearby.back());
        behind.push_reserved(nearby.back());
      }
    }
    behind.push_reserved(edges[i]);
  }
  return true;
}

}  // namespace

ChunkRef extract(ChunkPool& pool, Layer layer, const MaterialSet& indestructible, bool hard, std::int32_t size) {
  Array<Edge> edges(pool.allocator());
  Array<ChunkEdge> kept(pool.allocator());
  if (!expand(layer, edges) || (!hard && !tuck_under(edges, indestructible, size))) return {pool, nullptr};
  const auto keep = [&](MaterialId m) { return indestructible.contains(m) == hard ? m : no_material; };
  for (Edge& edge : edges) {
    // A doubt between the two kinds of ground may be about the soft one. Other errors bound the hard ground's own
    // drift.
    const bool is_inner = edge.tag.left != no_material && edge.tag.right != no_material;
    if (hard && (edge.tag.error == tucked || (is_inner && is_mere_doubt(edge.tag)))) edge.tag.error = 0;
    edge.tag.left = keep(edge.tag.left);
    edge.tag.right = keep(edge.tag.right);
  }
  return {pool, contract(edges, kept) ? pool.make({keep(layer.base), kept}, size) : nullptr};
}

ChunkLayers layers_of(const Chunk& chunk, const MaterialSet& indestructible) {
  if (chunk.soft) return {chunk.soft, chunk.hard};
  const MaterialId any = chunk.uniform() ? chunk.base : std::max(chunk.edges()[0].tag.left, chunk.edges()[0].tag.right);
  const Chunk* empty = &uniform_chunk(no_material);
  return indestructible.contains(any) ? ChunkLayers{empty, &chunk} : ChunkLayers{&chunk, empty};
}

bool holds(Layer layer, const MaterialSet& set, bool in_set) {
  const auto matches = [&](MaterialId m) { return m != no_material && set.contains(m) == in_set; };
  return matches(layer.base) || std::any_of(layer.edges.begin(), layer.edges.end(), [&](const ChunkEdge& edge) {
           return matches(edge.tag.left) || matches(edge.tag.right);
         });
}

ChunkRef make_layered(ChunkPool& pool, Layer visible, const Chunk& before, const MaterialSet& indestructible,
                      std::int32_t size) {
  if (!holds(visible, indestructible, true) || !holds(visible, indestructible, false))
    return {pool, pool.make(visible, size)};
  if (shows(before, visible)) return {pool, retain(&before)};
  const ChunkRef soft = extract(pool, visible, indestructible, false, size);
  const ChunkRef hard = extract(pool, visible, indestructible, true, size);
  const ChunkRef hard_before = extract(pool, before.layer(), indestructible, true, size);
  if (!soft || !hard || !hard_before) return {pool, nullptr};
  const bool unchanged = same_ground(*hard, *hard_before);
  return {pool, pool.make(visible, size, &*soft, unchanged ? layers_of(before, indestructible).hard : &*hard)};
}

}  // namespace karst::detail
