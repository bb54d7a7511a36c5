#include "chunk/overlay/simplify_and_split.hpp"

#include <algorithm>

#include "chunk/overlay/detour.hpp"
#include "chunk/overlay/simplify.hpp"
#include "core/errors.hpp"
#include "core/rounding.hpp"

namespace karst::detail {
namespace {

constexpr std::size_t edge_budget = 192;
constexpr std::size_t edge_step = 64;
constexpr std::uint8_t most_wear = 12;

/// The pin must lie just off the line, or the two halves would be joined again.
void pin(Array<Edge>& edges, std::size_t index, std::int32_t size) {
  const Point a = edges[index].a;
  const Point run = edges[index].b - a;
  edges[index].tag.wear = 0;
  constexpr std::int32_t parts = 37;
  for (std::int32_t part = parts / 2; part < parts * 2 / 3; ++part) {
    if (try_detour(edges, index, a + Point{round_div(run.x * part, parts), round_div(run.y * part, parts)}, size))
      return;
  }
}

}  // namespace

bool needs_simplify_and_split(const Chunk& before, const Chunk& after) {
  const std::size_t was = before.edge_count;
  const std::size_t now = after.edge_count;
  return after.most_wear > most_wear ||
         (now >= edge_budget && was >= edge_budget - edge_step && now / edge_step > was / edge_step);
}

Result<Layer> simplify_and_split(Layer layer, std::int32_t tolerance, std::int32_t size, Array<ChunkEdge>& out) {
  Array<Edge> edges(out.allocator());
  if (!expand(layer, edges)) return out_of_memory;
  if (tolerance > 0 && edges.size() >= edge_budget - edge_step) {
    if (!simplify(edges, tolerance, size) || !contract(edges, out)) return out_of_memory;
  }
  for (std::size_t i = 0, count = edges.size(); i < count; ++i) {
    if (edges[i].tag.wear >= most_wear) pin(edges, i, size);
  }
  if (!contract(edges, out)) return out_of_memory;
  return Layer{layer.base, out};
}

}  // namespace karst::detail
