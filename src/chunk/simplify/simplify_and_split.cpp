#include "chunk/simplify/simplify_and_split.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "chunk/overlay/detour.hpp"
#include "chunk/simplify/simplify.hpp"
#include "chunk/simplify/thin_patches.hpp"
#include "core/errors.hpp"
#include "core/rounding.hpp"

namespace karst::detail {
namespace {

constexpr std::size_t edge_budget = 256;
/// An edit that removes this many edges, such as a coat of paint, leaves their ends in the outlines that stay.
constexpr std::size_t many_cleared = 64;
constexpr std::size_t many_sliver_pieces = 96;

/// Shorter edges are not split: their ends hold them well enough.
constexpr std::int32_t least_split_length = 64;

/// Splits an edge near its middle, and says whether it could. The new vertex must lie just off the line, or the halves
/// would be joined again, so the places tried are 37ths of the way: few edges have a grid point there.
bool halve(Array<Edge>& edges, std::size_t index, std::int32_t size) {
  const Point a = edges[index].a;
  const Point run = edges[index].b - a;
  if (run.x + std::abs(run.y) < least_split_length) return false;
  constexpr std::int32_t parts = 37;
  for (std::int32_t part = parts / 2; part < parts * 2 / 3; ++part) {
    if (try_detour(edges, index, a + Point{round_div(run.x * part, parts), round_div(run.y * part, parts)}, size))
      return true;
  }
  return false;
}

/// There must be room for three more edges.
void split_worn_edge(Array<Edge>& edges, std::size_t index, std::int32_t size) {
  // Its wear is forgotten, so its error now tells the search for slivers that it has drifted.
  EdgeTag& tag = edges[index].tag;
  tag.wear = 0;
  if (tag.error < least_chord_error)
    tag.error = names_gainer(tag) ? error_naming(gainer_of(tag), least_chord_error) : 1;
  if (!halve(edges, index, size)) return;
  halve(edges, edges.size() - 1, size);
  halve(edges, index, size);
}

}  // namespace

bool is_crowded(const Chunk& before, const Chunk& after, std::size_t sliver_pieces) {
  const std::size_t was = before.edge_count;
  const std::size_t now = after.edge_count;
  // Closing slivers leaves tiny edges, and each of those makes more slivers with the next brush that passes.
  if (sliver_pieces > std::max(many_sliver_pieces, now / 2)) return true;
  // A layer that is rewritten for a worn edge may as well be simplified, unless that costs much more.
  if (after.has_worn_edge && was >= least_crowd && was < 2 * edge_budget) return true;
  if (now < edge_budget || was < least_crowd) return false;
  // The steps grow with the chunk, so that real detail costs each edit the same share of a simplification.
  const std::size_t step = std::bit_floor(now) / 8;
  return now / step > was / step || now + std::max(step, many_cleared) <= was;
}

bool is_mostly_tiny(const Chunk& chunk, std::int32_t tolerance) {
  const auto is_tiny = [tolerance](const ChunkEdge& edge) {
    const Point run = to_point(edge.b) - to_point(edge.a);
    return std::max(run.x, std::abs(run.y)) <= std::min(tolerance, units_per_pixel / 8);
  };
  return 3 * std::count_if(chunk.edges().begin(), chunk.edges().end(), is_tiny) >= std::ssize(chunk.edges());
}

Result<Layer> simplify_and_split(const Chunk& chunk, const ChunkBrush& brush, Simplify asked, Array<ChunkEdge>& out) {
  const Result<Merged> merged = asked == Simplify::no
                                    ? Merged{chunk.layer()}
                                    : merge_thin_patches(chunk, brush, asked == Simplify::if_it_has_a_grating, out);
  Array<Edge> edges(out.allocator());
  if (!merged || !expand(merged->layer, edges)) return out_of_memory;
  const bool simplifies = (asked == Simplify::yes || merged->had_grating) && !edges.empty();
  if (simplifies && !simplify(edges, brush, brush.tolerance)) return out_of_memory;
  for (std::size_t i = 0, count = edges.size(); i < count; ++i) {
    if (edges[i].tag.wear < most_wear) continue;
    if (!edges.reserve(edges.size() + 3)) return out_of_memory;
    split_worn_edge(edges, i, brush.size);
  }
  if (!contract(edges, out)) return out_of_memory;
  return Layer{merged->layer.base, out};
}

}  // namespace karst::detail
