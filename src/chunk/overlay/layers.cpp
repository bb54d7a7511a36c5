#include "chunk/overlay/layers.hpp"

#include <algorithm>
#include <cstdlib>

#include "chunk/overlay/detour.hpp"
#include "chunk/overlay/simplify.hpp"

namespace karst::detail {
namespace {

/// Leads each slanted edge between the two kinds of ground through the hard side. A soft edge that lay exactly on a
/// hard one would part from it at the first cut, and leave a hairline gap.
void tuck_under(Array<Edge>& edges, const MaterialSet& indestructible, std::int32_t size) {
  constexpr std::int32_t deepest = 64;
  for (std::size_t i = 0, count = edges.size(); i < count; ++i) {
    const Edge edge = edges[i];
    const Point run = edge.b - edge.a;
    const bool hard_on_left = indestructible.contains(edge.tag.left);
    if (run.x == 0 || run.y == 0 || edge.tag.left == no_material || edge.tag.right == no_material ||
        hard_on_left == indestructible.contains(edge.tag.right)) {
      continue;
    }
    const std::int32_t length = std::max(run.x, std::abs(run.y));
    const Point inward = hard_on_left ? Point{-run.y, run.x} : Point{run.y, -run.x};
    for (std::int32_t depth = std::min(deepest, length / 4); depth >= 2; depth /= 2) {
      const Point apex = edge.a + Point{run.x / 2 + inward.x * depth / length, run.y / 2 + inward.y * depth / length};
      if (!try_detour(edges, i, apex, size)) continue;
      // Simplification must not pull them back out.
      edges[i].tag.error = edges.back().tag.error = immovable;
      break;
    }
  }
}

}  // namespace

ChunkRef extract(ChunkPool& pool, Layer layer, const MaterialSet& indestructible, bool hard, std::int32_t size) {
  Array<Edge> edges(pool.allocator());
  Array<ChunkEdge> kept(pool.allocator());
  if (!expand(layer, edges)) return {pool, nullptr};
  if (!hard) tuck_under(edges, indestructible, size);
  const auto keep = [&](MaterialId m) { return indestructible.contains(m) == hard ? m : no_material; };
  for (Edge& edge : edges) {
    edge.tag.left = keep(edge.tag.left);
    edge.tag.right = keep(edge.tag.right);
    // Wear comes from showing the layers together. A chord's error is the hard ground's own, and bounds its drift.
    if (hard) edge.tag = {edge.tag.left, edge.tag.right, 0, is_chord(edge.tag) ? edge.tag.error : std::uint8_t{0}};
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
