#include "chunk/storage/chunk_pool.hpp"

#include <cstring>

#include "chunk/storage/edge_tally.hpp"

namespace karst::detail {
namespace {

std::size_t total(const std::array<std::uint16_t, 4>& counts) {
  return std::size_t{counts[0]} + counts[1] + counts[2] + counts[3];
}

Run* runs_of(Chunk& chunk) {
  return reinterpret_cast<Run*>(reinterpret_cast<ChunkEdge*>(&chunk + 1) + chunk.edge_count);
}

/// Adds to the edges' share of each area the columns under the runs of the high-y side.
void set_areas(Chunk& chunk, MaterialAreas found, std::int32_t size) {
  std::int32_t end = size;
  const std::span<const Run> runs = chunk.runs(high_y);
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    const auto column = static_cast<std::uint32_t>(2 * size * (std::exchange(end, run->start) - run->start));
    // A product with 0 or 1 takes no branch.
    for (std::size_t k = 0; k < 2; ++k)
      found.areas[k] += column * static_cast<std::uint32_t>(run->material == found.materials[k]);
  }
  chunk.materials = found.materials;
  for (std::size_t k = 0; k < 2; ++k)
    chunk.areas[k] = found.materials[k] != no_material ? static_cast<std::int32_t>(found.areas[k]) : 0;
}

}  // namespace

ChunkPool::~ChunkPool() {
  for (std::size_t granules = 0; granules < size_classes; ++granules) {
    while (FreeBlock* block = free_[granules]) {
      free_[granules] = block->next;
      deallocate(allocator_, block, granules * granule);
    }
  }
  for (FreeNodes& nodes : free_nodes_) {
    while (nodes.top) deallocate(allocator_, std::exchange(nodes.top, nodes.top->next), nodes.bytes_each);
  }
}

void* ChunkPool::take_node(bool is_leaf, std::size_t bytes) {
  FreeNodes& nodes = free_nodes_[is_leaf ? 1 : 0];
  if (!nodes.top) return allocate(allocator_, bytes);
  --nodes.count;
  return std::exchange(nodes.top, nodes.top->next);
}

void ChunkPool::give_node(bool is_leaf, void* block, std::size_t bytes) {
  FreeNodes& nodes = free_nodes_[is_leaf ? 1 : 0];
  if (nodes.count == most_cached_nodes) return deallocate(allocator_, block, bytes);
  nodes = {::new (block) FreeBlock{nodes.top}, nodes.count + 1, bytes};
}

std::size_t ChunkPool::granules_for(std::size_t edges, std::size_t runs) {
  return (sizeof(Chunk) + edges * sizeof(ChunkEdge) + runs * sizeof(Run) + granule - 1) / granule;
}

void* ChunkPool::take(std::size_t granules) {
  if (granules >= size_classes || !free_[granules]) return allocate(allocator_, granules * granule);
  cached_bytes_ -= granules * granule;
  return std::exchange(free_[granules], free_[granules]->next);
}

Chunk* ChunkPool::start_chunk(Layer layer, const std::array<std::uint16_t, 4>& run_counts) {
  void* block = take(granules_for(layer.edges.size(), total(run_counts)));
  if (!block) return nullptr;
  auto* chunk = ::new (block) Chunk;
  chunk->edge_count = static_cast<std::uint32_t>(layer.edges.size());
  chunk->run_counts = run_counts;
  chunk->base = layer.base;
  std::memcpy(reinterpret_cast<ChunkEdge*>(chunk + 1), layer.edges.data(), layer.edges.size_bytes());
  return chunk;
}

Chunk* ChunkPool::make_expecting(bool several, Layer layer, std::int32_t size) {
  assert(is_well_formed(layer, size));
  if (!ends_.resize_for_overwrite(2 * layer.edges.size() + SideRuns::spare_ends)) return nullptr;
  return run_in_lanes(fastest_width, [&]<class L>(std::type_identity<L>) -> Chunk* {
    const MaterialId first = std::max(layer.edges[0].tag.left, layer.edges[0].tag.right);
    EdgeTally tally = tally_edges<L>(layer.edges, first, several, size, ends_.data());
    if (!several && tally.areas.materials[0] == no_material) tally.areas = tally_two_materials<L>(layer.edges, first);
    const SideRuns runs({ends_.data(), tally.end_count}, layer.base);
    Chunk* chunk = start_chunk(layer, runs.counts());
    if (!chunk) return nullptr;
    runs.write(runs_of(*chunk));
    chunk->hash = layer.base + tally.hash;
    chunk->has_worn_edge = tally.has_worn_edge;
    chunk->sole = tally.areas.materials[1] == no_material ? tally.areas.materials[0] : no_material;
    set_areas(*chunk, tally.areas, size);
    return chunk;
  });
}

const Chunk* ChunkPool::make(Layer layer, std::int32_t size, const Chunk* soft, const Chunk* hard) {
  if (layer.edges.empty()) return &uniform_chunk(layer.base);
  Chunk* const chunk = make_expecting(soft != nullptr, layer, size);
  if (chunk && soft) {
    chunk->hash = hash_next(hash_next(chunk->hash, soft->hash), hard->hash);
    chunk->soft = retain(soft);
    chunk->hard = retain(hard);
  }
  return chunk;
}

const Chunk* ChunkPool::make_like(const Chunk& old, Layer layer, std::int32_t size) {
  if (layer.edges.empty()) return &uniform_chunk(layer.base);
  return make_expecting((old.sole == no_material) & !old.uniform(), layer, size);
}

const Chunk* ChunkPool::make_from(const Chunk& old, const EdgeDifference& difference, Layer layer, std::int32_t size) {
  assert(layer.edges.size() + difference.removed.size() == old.edge_count + difference.added.size());
  if (old.sole == no_material || old.soft || old.has_worn_edge || layer.base != old.base || layer.edges.empty())
    return make_like(old, layer, size);
  if (!ends_.resize_for_overwrite(2 * std::max(difference.removed.size(), difference.added.size()))) return nullptr;
  const auto [removed, added] = run_in_lanes(fastest_width, [&]<class L>(std::type_identity<L>) {
    return std::pair(tally_edges<L>(difference.removed, old.sole, false, size, ends_.data()),
                     tally_edges<L>(difference.added, old.sole, false, size, ends_.data()));
  });
  // The runs stay if no edge comes or goes on a side, and the hash and the area are sums over the edges.
  if (removed.end_count + added.end_count != 0 || added.areas.materials[0] == no_material || added.has_worn_edge)
    return make(layer, size);

  assert(is_well_formed(layer, size));
  Chunk* chunk = start_chunk(layer, old.run_counts);
  if (!chunk) return nullptr;
  std::memcpy(runs_of(*chunk), old.runs(low_x).data(), total(old.run_counts) * sizeof(Run));
  chunk->hash = old.hash - removed.hash + added.hash;
  chunk->sole = old.sole;
  chunk->materials = old.materials;
  chunk->areas[0] = static_cast<std::int32_t>(static_cast<std::uint32_t>(old.areas[0]) - removed.areas.areas[0] +
                                              added.areas.areas[0]);
  assert(chunk->hash == layer.base + hash_of(layer.edges));
  return chunk;
}

void ChunkPool::release(const Chunk* chunk) {
  if (!chunk || chunk->uniform() || !chunk->refs.release()) return;
  if (chunk->soft) {
    release(chunk->soft);
    release(chunk->hard);
  }
  const std::size_t granules = granules_for(chunk->edge_count, total(chunk->run_counts));
  void* block = const_cast<Chunk*>(chunk);
  if (granules >= size_classes || cached_bytes_ >= most_cached_bytes) {
    deallocate(allocator_, block, granules * granule);
    return;
  }
  cached_bytes_ += granules * granule;
  free_[granules] = ::new (block) FreeBlock{free_[granules]};
}

}  // namespace karst::detail
