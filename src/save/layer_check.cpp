#include "save/layer_check.hpp"

#include "core/errors.hpp"

namespace karst::detail {
namespace {

constexpr Error damaged(const char* complaint) { return {ErrorCode::damaged_data, complaint}; }

/// Follows the materials under the lowest edge and over the highest, which change only at vertices on the sides.
struct Margins {
  std::int32_t size;
  MaterialId floor;
  MaterialId ceiling;

  /// Whether two edges that are adjacent just past a vertex agree on what lies between them. Null is the outside.
  bool agree(Point vertex, const Edge* below, const Edge* above) {
    if (!below && (vertex.y == 0 || vertex.x == size)) floor = above ? above->tag.right : ceiling;
    if (!above && (vertex.y == size || (vertex.x == 0 && vertex.y > 0))) ceiling = below ? below->tag.left : floor;
    return (below ? below->tag.left : floor) == (above ? above->tag.right : ceiling);
  }
};

/// The outer sides of the outermost chunks lie on the coordinate limit, so no ground may touch them.
bool reaches_limit(std::span<const Edge> edges, ChunkId id, int shift, MaterialId first, MaterialId last) {
  const std::int32_t size = 1 << shift;
  const Point origin{id.x * size, id.y * size};
  const auto beyond = [origin](const Edge& edge) { return !in_range(origin + edge.a) || !in_range(origin + edge.b); };
  return (first != no_material && !in_range(origin)) ||
         (last != no_material && !in_range(origin + Point{size, size})) ||
         std::any_of(edges.begin(), edges.end(), beyond);
}

}  // namespace

void LayerCheck::check(ByteReader& in, const Layer& layer, ChunkId id, int shift, std::size_t at) {
  if (!in.ok()) return;
  const Status status = check(layer, id, shift);
  if (status.error().code == ErrorCode::damaged_data) in.refuse(status.error().message, at);
  if (!status) in.fail(status.error());
}

Status LayerCheck::check(const Layer& layer, ChunkId id, int shift) {
  KARST_TRY(check_each_edge(layer, 1 << shift));
  Margins margins{1 << shift, layer.base, layer.base};
  const char* complaint = nullptr;
  const auto outcome = sweep_.run(edges_, [&](Point vertex, std::uint32_t lower, std::uint32_t upper) {
    const Edge* below = lower == AdjacentEdges::none ? nullptr : &edges_[lower];
    const Edge* above = upper == AdjacentEdges::none ? nullptr : &edges_[upper];
    if (below && above && cross_properly(below->a, below->b, above->a, above->b)) {
      complaint = "two edges of a chunk cross";
    } else if (!margins.agree(vertex, below, above)) {
      complaint = "the edges of a chunk disagree on the material between them";
    }
    return !complaint;
  });
  if (complaint) return damaged(complaint);
  if (outcome == AdjacentEdges::Outcome::no_memory) return out_of_memory;
  if (outcome == AdjacentEdges::Outcome::vertex_within_edge) return damaged("a vertex of a chunk lies within an edge");
  if (reaches_limit(edges_, id, shift, layer.base, margins.ceiling))
    return damaged("ground reaches the coordinate limit");
  return {};
}

Status LayerCheck::check_each_edge(const Layer& layer, std::int32_t size) {
  edges_.clear();
  if (!edges_.reserve(layer.edges.size())) return out_of_memory;
  const auto on_side = [size](std::int32_t from, std::int32_t to) { return from == to && (from == 0 || from == size); };
  for (const ChunkEdge& stored : layer.edges) {
    const Edge edge = stored.at(Point());
    if (edge.a >= edge.b) return damaged("an edge has no length or runs backwards");
    if (on_side(edge.a.x, edge.b.x) || on_side(edge.a.y, edge.b.y)) return damaged("an edge runs along a chunk's side");
    if (edge.tag.left == edge.tag.right) return damaged("an edge has one material on both sides");
    if (!edges_.empty() && !SweepOrder()(edges_.back(), edge)) return damaged("edges overlap or are out of order");
    edges_.push_reserved(edge);
  }
  return {};
}

}  // namespace karst::detail
