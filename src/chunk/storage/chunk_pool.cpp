#include "chunk/storage/chunk_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "chunk/storage/local_lanes.hpp"
#include "core/hash.hpp"
#include "core/tuned.hpp"

namespace karst::detail {
namespace {

/// Ends of inner edges on the sides, as side << 24 | distance along it << 8 | the change of material there, by xor.
/// A corner counts towards the side that starts there, of those that `write_runs` walks second.
Lanes side_ends(Lanes points, Lanes size, Lanes changes) {
  const Lanes x = shift_right32(points, 16);
  const Lanes y = points & splat(0xffffU);
  const Lanes on_high_x = equal32(x, size);
  const Lanes on_high_y = equal32(y, size);
  const Lanes along_y = on_high_x | and_not(equal32(x, splat(0)), on_high_y);
  const Lanes side = ((on_high_x | on_high_y) & splat(1U << 24U)) | and_not(splat(2U << 24U), along_y);
  const Lanes along = and_not(x, along_y) | (y & along_y);
  return side | dot16(along, splat(1U << 8U)) | changes;  // The product is a shift by 8.
}

/// Sorts a few values by a fixed network, which takes no branches. There must be room for eight.
void sort_ends(std::uint32_t* ends, std::size_t count) {
  constexpr std::size_t width = 8;
  if (count > width) return std::sort(ends, ends + count);
  std::array<std::uint32_t, width> v;
  for (std::size_t i = 0; i < width; ++i) v[i] = ends[i] | (i < count ? 0U : ~0U);
  const auto order = [&v](auto... pairs) {
    const auto one = [](std::uint32_t& low, std::uint32_t& high) {
      const std::uint32_t least = low < high ? low : high;
      high ^= low ^ least;
      low = least;
    };
    (one(v[pairs / 16], v[pairs % 16]), ...);
  };
  // Each pair of hex digits names two places to put in order.
  order(0x02, 0x13, 0x46, 0x57, 0x04, 0x15, 0x26, 0x37, 0x01, 0x23, 0x45, 0x67, 0x24, 0x35, 0x14, 0x36, 0x12, 0x34,
        0x56);
  std::copy(v.begin(), v.end(), ends);
}

/// What one pass over a layer's edges finds.
struct Survey {
  MaterialId sole;
  bool has_worn_edge;
  std::uint32_t area;                   ///< Of the sole material, but for what reaches the high-y side; modulo 2^32.
  std::span<const std::uint32_t> ends;  ///< On the sides, sorted. The far corner starts no run, so it is left out.
};

/// A sum, so that the edges' terms do not wait for each other. Their order follows from their values.
std::uint64_t hash_of(Layer layer) {
  std::uint64_t sum = layer.base;
  for (const ChunkEdge& e : layer.edges)
    sum += mix((std::uint64_t{e.a} << 32U | e.b) + pack_tag(e.tag) * 0x9e3779b97f4a7c15ULL);
  return sum;
}

/// `ends` has room for two values for each edge, and eight more.
Survey survey(std::span<const ChunkEdge> edges, std::int32_t size, std::uint32_t* ends) {
  const std::uint32_t sole = edges[0].tag.left | edges[0].tag.right;
  const Lanes on_left = splat(sole);
  const Lanes on_right = splat(sole << 8U);
  const Lanes sizes = splat(static_cast<std::uint32_t>(size));
  Lanes area = splat(0);
  Lanes alone = splat(~0U);
  Lanes wear = splat(0);
  std::size_t count = 0;
  for (std::size_t first = 0; first < edges.size(); first += 32) {
    const std::size_t end = std::min(first + 32, edges.size());
    std::uint64_t found = 0;
    std::array<std::uint32_t, 64> candidates;
    for (std::size_t i = first; i < end; i += lane_count) {
      const auto [a, b, tags] = load_edges_at(edges, i);
      const Lanes labels = tags & splat(0xffffU);
      const Lanes above = equal32(labels, on_left);
      const Lanes width = shift_right32(sub16(b, a), 16);
      // Each edge adds its width times the sum of its ends' y. Xor with `above` and subtracting it negates that where
      // the material is above the edge.
      area = add32(area, sub32(add32(dot16(width, a), dot16(width, b)) ^ above, above));
      wear = max16(wear, tags & splat(0xff0000U));
      alone = alone & (above | equal32(labels, on_right));
      const Lanes changes = (labels ^ shift_right32(labels, 8)) & splat(0xffU);
      store(&candidates[i - first], side_ends(a, sizes, changes));
      store(&candidates[i - first + 32], side_ends(b, sizes, changes));
      const Lanes b_counts = and_not(on_sides(b, sizes), equal32(b, splat(to_local(Point{size, size}))));
      found |= (sign_bits(on_sides(a, sizes)) | std::uint64_t{sign_bits(b_counts)} << 32U) << (i - first);
    }
    for (; found != 0; found &= found - 1) ends[count++] = candidates[std::countr_zero(found)];
  }
  sort_ends(ends, count);
  std::array<std::uint32_t, lane_count> wears;
  store(wears.data(), wear);
  return {sign_bits(alone) == 15 ? static_cast<MaterialId>(sole) : no_material,
          std::max({wears[0], wears[1], wears[2], wears[3]}) >> 16U > most_wear,
          sum_of(area),
          {ends, count}};
}

constexpr bool starts_run(std::uint32_t end, std::uint32_t before) {
  return ((end & 0xffff00U) != 0) & (end >> 8U != before >> 8U);
}

std::array<std::uint16_t, 4> count_runs(std::span<const std::uint32_t> ends) {
  std::array<std::uint16_t, 4> counts{1, 1, 1, 1};
  std::uint32_t before = 0;
  for (const std::uint32_t end : ends) {
    counts[end >> 24U] = static_cast<std::uint16_t>(counts[end >> 24U] + (starts_run(end, before) ? 1 : 0));
    before = end;
  }
  return counts;
}

/// Low x starts with the base and leads on to high y. Low y starts past the edges in the first corner, and leads on
/// to high x.
void write_runs(std::span<const std::uint32_t> ends, MaterialId base, const std::array<std::uint16_t, 4>& counts,
                Run* runs) {
  // Changes by side, first those in its starting corner and then the rest.
  std::array<std::array<std::uint16_t, 2>, 4> changes{};
  for (const std::uint32_t end : ends) changes[end >> 24U][(end & 0xffff00U) != 0 ? 1 : 0] ^= end & 0xffU;
  std::array<std::uint16_t, 4> first{};
  first[low_x] = base;
  first[low_y] = base ^ changes[low_x][0];
  first[high_x] = first[low_y] ^ changes[low_y][1] ^ changes[high_x][0];
  first[high_y] = base ^ changes[low_x][1] ^ changes[high_y][0];

  std::array<Run*, 4> last{};
  for (const Side side : all_sides) {
    last[side] = std::exchange(runs, runs + counts[side]);
    *last[side] = {0, first[side]};
  }
  std::uint32_t before = 0;
  for (const std::uint32_t end : ends) {
    const auto along = static_cast<std::uint16_t>(end >> 8U);
    if (along == 0) continue;
    Run*& run = last[end >> 24U];
    const auto material = static_cast<std::uint16_t>(run->material ^ (end & 0xffU));
    run += starts_run(end, std::exchange(before, end)) ? 1 : 0;
    *run = {along, material};
  }
}

/// Twice the area under the solid runs of the high-y side.
std::uint32_t area_under_top(const Chunk& chunk, std::int32_t size) {
  std::int32_t length = 0;
  std::int32_t solid = 0;
  for (const Run run : chunk.runs(high_y)) {
    const std::int32_t now = run.material != no_material ? 1 : 0;
    length += (now - std::exchange(solid, now)) * (size - run.start);
  }
  return static_cast<std::uint32_t>(2 * size * length);
}

}  // namespace

ChunkPool::~ChunkPool() {
  for (std::size_t granules = 0; granules < size_classes; ++granules) {
    while (FreeBlock* block = free_[granules]) {
      free_[granules] = block->next;
      deallocate(allocator_, block, granules * granule);
    }
  }
}

std::size_t ChunkPool::granules_for(std::size_t edges, std::size_t runs) {
  return (sizeof(Chunk) + edges * sizeof(ChunkEdge) + runs * sizeof(Run) + granule - 1) / granule;
}

void* ChunkPool::take(std::size_t granules) {
  if (granules >= size_classes || !free_[granules]) return allocate(allocator_, granules * granule);
  cached_bytes_ -= granules * granule;
  return std::exchange(free_[granules], free_[granules]->next);
}

const Chunk* ChunkPool::make(Layer layer, std::int32_t size, const Chunk* soft, const Chunk* hard) {
  assert(is_well_formed(layer, size));
  if (layer.edges.empty()) return &uniform_chunk(layer.base);
  if (!ends_.resize_for_overwrite(2 * layer.edges.size() + 8)) return nullptr;
  const Survey found = run_tuned([&] { return survey(layer.edges, size, ends_.data()); });
  const std::array<std::uint16_t, 4> counts = count_runs(found.ends);
  void* block = take(granules_for(layer.edges.size(), std::size_t{counts[0]} + counts[1] + counts[2] + counts[3]));
  if (!block) return nullptr;

  auto* chunk = ::new (block) Chunk;
  chunk->edge_count = static_cast<std::uint32_t>(layer.edges.size());
  chunk->hash = hash_of(layer);
  if (soft) chunk->hash = hash_next(hash_next(chunk->hash, soft->hash), hard->hash);
  chunk->soft = retain(soft);
  chunk->hard = retain(hard);
  chunk->run_counts = counts;
  chunk->base = layer.base;
  auto* edges = reinterpret_cast<ChunkEdge*>(chunk + 1);
  std::memcpy(edges, layer.edges.data(), layer.edges.size_bytes());
  write_runs(found.ends, layer.base, counts, reinterpret_cast<Run*>(edges + layer.edges.size()));
  chunk->has_worn_edge = found.has_worn_edge;
  chunk->sole = found.sole;
  chunk->sole_area = static_cast<std::int32_t>(found.area + area_under_top(*chunk, size));
  return chunk;
}

const Chunk* ChunkPool::make_from(const Chunk& old, const EdgeDifference& difference, Layer layer, std::int32_t size) {
  assert(layer.edges.size() + difference.removed.size() == old.edge_count + difference.added.size());
  // The runs stay if no edge comes or goes on a side, and the hash and the area are sums over the edges.
  bool is_local = old.sole != no_material && !old.soft && !old.has_worn_edge && layer.base == old.base;
  std::uint32_t area = static_cast<std::uint32_t>(old.sole_area);
  const auto count = [&](std::span<const ChunkEdge> edges, bool added) {
    for (const ChunkEdge& e : edges) {
      const bool is_sole = (e.tag.left | e.tag.right) == old.sole && (e.tag.left == 0 || e.tag.right == 0);
      is_local &= is_sole && !on_side(e.a, size) && !on_side(e.b, size) && e.tag.wear <= most_wear;
      const auto trapezoid =
          static_cast<std::uint32_t>((to_point(e.b).x - to_point(e.a).x) * (to_point(e.a).y + to_point(e.b).y));
      area += (e.tag.left == no_material) == added ? trapezoid : 0U - trapezoid;
    }
  };
  count(difference.removed, false);
  count(difference.added, true);
  if (!is_local || layer.edges.empty()) return make(layer, size);

  assert(is_well_formed(layer, size));
  const auto& counts = old.run_counts;
  const std::size_t runs = std::size_t{counts[0]} + counts[1] + counts[2] + counts[3];
  void* block = take(granules_for(layer.edges.size(), runs));
  if (!block) return nullptr;
  auto* chunk = ::new (block) Chunk;
  chunk->edge_count = static_cast<std::uint32_t>(layer.edges.size());
  chunk->hash = old.hash - hash_of({0, difference.removed}) + hash_of({0, difference.added});
  chunk->run_counts = counts;
  chunk->base = layer.base;
  chunk->sole = old.sole;
  chunk->sole_area = static_cast<std::int32_t>(area);
  auto* edges = reinterpret_cast<ChunkEdge*>(chunk + 1);
  std::memcpy(edges, layer.edges.data(), layer.edges.size_bytes());
  std::memcpy(reinterpret_cast<Run*>(edges + layer.edges.size()), old.runs(low_x).data(), runs * sizeof(Run));
  assert(chunk->hash == hash_of(layer));
  return chunk;
}

void ChunkPool::release(const Chunk* chunk) {
  if (!chunk || chunk->uniform() || !chunk->refs.release()) return;
  if (chunk->soft) {
    release(chunk->soft);
    release(chunk->hard);
  }
  const auto& counts = chunk->run_counts;
  const std::size_t granules =
      granules_for(chunk->edge_count, std::size_t{counts[0]} + counts[1] + counts[2] + counts[3]);
  void* block = const_cast<Chunk*>(chunk);
  if (granules >= size_classes || cached_bytes_ >= most_cached_bytes) {
    deallocate(allocator_, block, granules * granule);
    return;
  }
  cached_bytes_ += granules * granule;
  free_[granules] = ::new (block) FreeBlock{free_[granules]};
}

}  // namespace karst::detail
