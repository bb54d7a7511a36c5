#include "mesh/chunk_mesher.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "terrain/boundary.hpp"

namespace karst::detail {
namespace {

/// Writes the edge once for each solid side. There must be room for two.
BorderEdge* add_borders(BorderEdge* out, const Edge& edge) {
  *out = {edge.a, edge.b, edge.tag.left, edge.tag.right};
  out += edge.tag.left != no_material ? 1 : 0;
  *out = {edge.b, edge.a, edge.tag.right, edge.tag.left};
  return out + (edge.tag.right != no_material ? 1 : 0);
}

}  // namespace

/// The sides are split at the neighbours' vertices too, so that triangles meet corner to corner across a seam.
bool ChunkMesher::gather(const State& state, ChunkId id, const Chunk& chunk) {
  const std::int32_t size = state.chunk_size();
  const Point origin = state.origin(id);
  std::array<std::span<const Run>, 4> facing;
  std::size_t most = 0;
  for (const Side side : all_sides) {
    facing[side] = state.tree.find(neighbour(id, side)).runs(opposite(side));
    most += chunk.run_counts[side] + facing[side].size();
  }
  rim_.clear();
  if (!rim_.reserve(most) || !edges_.resize_for_overwrite(most + chunk.edge_count) ||
      !borders_.resize_for_overwrite(most + 2 * std::size_t{chunk.edge_count})) {
    return false;
  }

  BorderEdge* border = borders_.data();
  for (const Side side : {low_x, low_y, high_y, high_x}) {
    for_each_stretch(chunk.runs(side), facing[side], size,
                     [&](std::int32_t start, std::int32_t end, MaterialId mine, MaterialId theirs) {
                       if (mine == no_material) return;
                       const Edge edge = side_edge(side, origin + point_on(side, start, size),
                                                   origin + point_on(side, end, size), mine, no_material);
                       rim_.push_reserved(edge);
                       if (mine == theirs) return;
                       *border++ = edge.tag.left == mine ? BorderEdge{edge.a, edge.b, mine, theirs}
                                                         : BorderEdge{edge.b, edge.a, mine, theirs};
                     });
  }
  std::sort(rim_.begin(), rim_.end(), SweepOrder());

  Edge* out = edges_.data();
  const Edge* rim = rim_.begin();
  for (const ChunkEdge& inner : chunk.edges()) {
    const Edge edge = inner.at(origin);
    while (rim != rim_.end() && SweepOrder()(*rim, edge)) *out++ = *rim++;
    *out++ = edge;
    border = add_borders(border, edge);
  }
  out = std::copy(rim, static_cast<const Edge*>(rim_.end()), out);
  edges_.truncate(static_cast<std::size_t>(out - edges_.data()));
  borders_.truncate(static_cast<std::size_t>(border - borders_.data()));
  return true;
}

bool ChunkMesher::group_by_material() {
  const Array<std::uint8_t>& labels = triangulator_.labels;
  Array<std::uint32_t>& indices = triangulator_.indices;
  parts_.clear();
  if (std::all_of(labels.begin(), labels.end(), [&](std::uint8_t label) { return label == labels[0]; })) {
    return parts_.push_back({labels[0], 0, static_cast<std::uint32_t>(indices.size())});
  }

  std::array<std::uint32_t, 256> next{};
  for (const std::uint8_t label : labels) next[label] += 3;
  std::uint32_t first = 0;
  for (std::size_t id = 1; first < indices.size(); ++id) {
    if (next[id] != 0 && !parts_.push_back({static_cast<MaterialId>(id), first, next[id]})) return false;
    first += std::exchange(next[id], first);
  }
  if (!grouped_.resize_for_overwrite(indices.size())) return false;
  for (std::size_t t = 0; t < labels.size(); ++t) {
    std::copy_n(indices.data() + 3 * t, 3, grouped_.data() + next[labels[t]]);
    next[labels[t]] += 3;
  }
  indices.swap(grouped_);
  return true;
}

Result<Mesh> ChunkMesher::build(const State& state, ChunkId id) {
  const Chunk* chunk = state.tree.slot(id).chunk;
  if (!chunk) return Mesh{};
  if (rings_.build(state, id, *chunk)) return rings_.mesh();
  return build_by_sweep(state, id);
}

Result<Mesh> ChunkMesher::build_by_sweep(const State& state, ChunkId id) {
  const Chunk* chunk = state.tree.slot(id).chunk;
  if (!chunk) return Mesh{};
  if (!gather(state, id, *chunk) || !triangulator_.run(edges_) || !group_by_material()) return out_of_memory;
  return Mesh{triangulator_.vertices, triangulator_.indices, parts_, borders_};
}

}  // namespace karst::detail
