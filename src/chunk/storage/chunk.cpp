#include "chunk/storage/chunk.hpp"

#include <algorithm>
#include <utility>

#include "core/errors.hpp"
#include "core/hash.hpp"

namespace karst::detail {
namespace {

struct UniformChunk {
  Chunk head;
  std::array<Run, 4> runs;
};
static_assert(offsetof(UniformChunk, runs) == sizeof(Chunk));

struct UniformChunks {
  constexpr UniformChunks() {
    for (int id = 0; id <= max_materials; ++id) {
      const auto material = static_cast<MaterialId>(id);
      of[material].head.hash = material;
      of[material].head.base = material;
      of[material].runs.fill(Run{0, material});
    }
  }

  std::array<UniformChunk, max_materials + 1> of{};
};

constinit const UniformChunks uniform_chunks;

}  // namespace

constinit const Chunk& empty_chunk = uniform_chunks.of[no_material].head;

const Chunk& uniform_chunk(MaterialId material) { return uniform_chunks.of[material].head; }

bool is_well_formed(Layer layer, std::int32_t size) {
  const Box square{Point{}, Point{size, size}};
  // Away from the sides, each material's outline leaves a vertex as often as it arrives, so these hashes cancel.
  std::uint64_t unclosed = 0;
  const auto visit = [size](Local vertex, MaterialId material) {
    return on_side(vertex, size) ? 0 : mix(std::uint64_t{vertex} << 8U | material);
  };
  for (std::size_t i = 0; i < layer.edges.size(); ++i) {
    const ChunkEdge& stored = layer.edges[i];
    const Edge edge = stored.at({});
    if (stored.a >= stored.b || !square.contains(edge.a) || !square.contains(edge.b) ||
        edge.tag.left == edge.tag.right || along_side(edge.a, edge.b, size) ||
        (i > 0 && !SweepOrder()(layer.edges[i - 1].at({}), edge))) {
      return false;
    }
    unclosed += visit(stored.a, edge.tag.left) - visit(stored.b, edge.tag.left);
    unclosed += visit(stored.b, edge.tag.right) - visit(stored.a, edge.tag.right);
  }
  return unclosed == 0;
}

MaterialId material_at(const Chunk& chunk, Point local) {
  // Start on the low-y side, and change material at each edge between there and the point.
  unsigned material = 0;
  for (const Run run : chunk.runs(low_y)) material = run.start <= local.x ? run.material : material;
  for (const ChunkEdge& edge : chunk.edges()) {
    const Point a = to_point(edge.a);
    const Point b = to_point(edge.b);
    if (a.x > local.x) break;
    const bool passed = (b.x > local.x) & (orient(a, b, local) >= 0);
    material ^= passed ? static_cast<unsigned>(edge.tag.left ^ edge.tag.right) : 0U;
  }
  return static_cast<MaterialId>(material);
}

bool shows(const Chunk& chunk, Layer layer) {
  return chunk.base == layer.base &&
         std::equal(chunk.edges().begin(), chunk.edges().end(), layer.edges.begin(), layer.edges.end());
}

bool same_ground(const Chunk& a, const Chunk& b) {
  if (&a == &b) return true;
  if (a.hash != b.hash || (a.soft == nullptr) != (b.soft == nullptr) || !shows(a, b.layer())) return false;
  return !a.soft || (same_ground(*a.soft, *b.soft) && same_ground(*a.hard, *b.hard));
}

void add_areas(const Chunk& chunk, std::int32_t size, std::int64_t factor, std::span<std::int64_t, 256> areas) {
  if (chunk.materials[0] != no_material) {
    areas[chunk.materials[0]] += factor * chunk.areas[0];
    areas[chunk.materials[1]] += factor * chunk.areas[1];
    return;
  }
  // Each edge bounds a trapezoid down to y = 0, which its lower face gains and its upper face loses.
  for (const ChunkEdge& edge : chunk.edges()) {
    const Point a = to_point(edge.a);
    const Point b = to_point(edge.b);
    const std::int64_t trapezoid = factor * ((b.x - a.x) * (a.y + b.y));
    areas[edge.tag.right] += trapezoid;
    areas[edge.tag.left] -= trapezoid;
  }
  std::int32_t end = size;
  const std::span<const Run> runs = chunk.runs(high_y);
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    areas[run->material] += factor * 2 * size * (std::exchange(end, run->start) - run->start);
  }
}

bool closed_edges(const Chunk& chunk, std::int32_t size, Point origin, Array<Edge>& out) {
  std::size_t count = chunk.edge_count;
  for (const std::uint16_t runs : chunk.run_counts) count += runs;
  if (!out.reserve(count)) return false;
  out.clear();
  for (const ChunkEdge& edge : chunk.edges()) out.push_reserved(edge.at(origin));
  for_each_run(chunk, size, origin, [&](const Edge& edge) {
    if (edge.tag.left != edge.tag.right) out.push_reserved(edge);
  });
  std::sort(out.begin(), out.end(), SweepOrder());
  return true;
}

Result<MaterialId> open_layer(Array<Edge>& closed, std::int32_t size, Array<ChunkEdge>& out) {
  MaterialId base = no_material;
  std::size_t kept = 0;
  for (const Edge& edge : closed) {
    if (edge.a == Point{} && edge.b.x == 0) base = edge.tag.right;
    if (edge.tag.left != edge.tag.right && !along_side(edge.a, edge.b, size)) closed[kept++] = edge;
  }
  closed.truncate(kept);
  if (!join_collinear(closed) || !out.reserve(out.size() + closed.size())) return out_of_memory;
  for (const Edge& edge : closed) out.push_reserved({to_local(edge.a), to_local(edge.b), edge.tag});
  return base;
}

}  // namespace karst::detail
