#include "mover/straight/whole_edge_cache.hpp"

#include <algorithm>
#include <cassert>

#include "terrain/chunk_hash.hpp"

namespace karst::detail {
namespace {

/// The smallest cells begin at each chunk. They keep a little clear of its sides, and so read only four chunks.
constexpr std::uint32_t least_stride = 1U << default_chunk_shift;
constexpr std::int32_t inset = 2 * most_bend;
/// Most hulls are narrow, and a cell that reaches only this far into the next holds a quarter fewer edges.
constexpr std::int32_t narrow_overlap = least_stride / 2;
/// Up to this many chunks across, looking each up is quicker than a walk of the tree, which skips the empty ones.
constexpr std::int32_t few_chunks = 4;
constexpr std::size_t first_table_size = 64;
/// The cache starts afresh once it holds more cells, or more edges and reads, than this.
constexpr std::size_t most_cells = std::size_t{1} << 16;
constexpr std::size_t most_items = std::size_t{1} << 20;
/// It also does so when over half of it is waste, unless that is less than this.
constexpr std::size_t least_waste = 1024;

/// The cell for a box that is in range. Along each axis it spans a stride and an overlap, which the box does not
/// exceed.
Box cell_box(const Box& box) {
  const Box wider = grown(box, inset);
  const auto stride_for = [](std::int32_t length) {
    return static_cast<std::int32_t>(std::bit_ceil(std::max(static_cast<std::uint32_t>(length), least_stride)));
  };
  const Point stride{stride_for(wider.max.x - wider.min.x), stride_for(wider.max.y - wider.min.y)};
  if (std::max(stride.x, stride.y) > coordinate_limit) return world_box;
  // A stride is a power of two, so `& -stride` rounds down to a multiple of it.
  const Point corner{wider.min.x & -stride.x, wider.min.y & -stride.y};
  const std::int32_t overlap = wider.max.x - wider.min.x <= narrow_overlap ? narrow_overlap : stride.x;
  return grown(Box{corner, corner + stride + Point{overlap, stride.y}}, -inset);
}

/// A hash of all but the chunks that whole edges depend on.
std::uint64_t hash_of_settings(const State& state) {
  auto hash = static_cast<std::uint64_t>(state.shift);
  const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(state.hazards);
  if ((words[0] | words[1] | words[2] | words[3]) != 0)
    for (const std::uint64_t word : words) hash = hash_next(hash, word);
  return hash;
}

std::uint64_t hash_of_terrain(const TerrainView& terrain) {
  const State& state = TerrainAccess::state(terrain);
  return state.hash_sum + hash_of_settings(state);
}

}  // namespace

WholeEdgeCache::Cell& WholeEdgeCache::place_of(const TerrainView* terrain, const Box& box) {
  // The address decides only where in the table a cell lies.
  const std::uint64_t key = pack(box.min.x, box.min.y) + 3 * pack(box.max.x, box.max.y);
  for (auto i = static_cast<std::size_t>(mix(key + reinterpret_cast<std::uintptr_t>(terrain)));; ++i) {
    Cell& cell = cells_[i & (cells_.size() - 1)];
    if (!cell.terrain || (cell.terrain == terrain && cell.box == box)) return cell;
  }
}

std::uint64_t WholeEdgeCache::hash_of_reads(const Cell& cell) const {
  const State& state = TerrainAccess::state(*cell.terrain);
  std::uint64_t hash = hash_of_settings(state);
  ChunkTree::Finder finder(state.tree);
  // This runs for each cell after every edit anywhere, so it takes a polynomial in place of the dearer `hash_next`.
  const auto add = [&](ChunkId id) { hash = hash * 0x9e3779b97f4a7c15ULL + finder.find(id).hash; };
  for (const ChunkId id : std::span(reads_).subspan(cell.first_read, cell.read_count)) add(id);
  const ChunkRange near = Straightener::chunks_around(state, cell.box);
  if (near.max.x - near.min.x < few_chunks && near.max.y - near.min.y < few_chunks) {
    for (std::int32_t y = near.min.y; y <= near.max.y; ++y)
      for (std::int32_t x = near.min.x; x <= near.max.x; ++x) add({x, y});
    return hash;
  }
  state.tree.for_each(near, [&](ChunkId id, const Slot& slot) {
    hash = hash_next(hash, hash_at(id, *slot.chunk));
    return true;
  });
  return hash;
}

const WholeEdgeCache::Cell* WholeEdgeCache::cell_around(const TerrainView& terrain, const Box& box) {
  const Box around = cell_box(box);
  assert(holds(around, box));
  if (cells_.empty()) return fill_cell(terrain, around);
  Cell& cell = place_of(&terrain, around);
  const std::uint64_t hash = hash_of_terrain(terrain);
  if (!cell.terrain || (cell.terrain_hash != hash && cell.read_hash != hash_of_reads(cell)))
    return fill_cell(terrain, around);
  cell.terrain_hash = hash;
  return &cell;
}

/// Makes sure that the table can take another cell.
bool WholeEdgeCache::make_room() {
  const std::size_t items = edges_.size() + reads_.size();
  if (cell_count_ >= most_cells || items > most_items || waste_ > std::max(items / 2, least_waste)) {
    std::fill(cells_.begin(), cells_.end(), Cell{});
    edges_.clear();
    bounds_.clear();
    reads_.clear();
    cell_count_ = waste_ = 0;
  }
  if (2 * cell_count_ < cells_.size()) return true;
  Array<Cell> old(cells_.allocator());
  if (!old.resize(std::max(2 * cells_.size(), first_table_size))) return false;
  old.swap(cells_);
  for (const Cell& cell : old)
    if (cell.terrain) place_of(cell.terrain, cell.box) = cell;
  return true;
}

bool WholeEdgeCache::append_bounds(const Cell& cell) {
  const std::size_t groups = (edges_.size() + lane_count - 1) / lane_count;
  if (!edges_.resize(groups * lane_count) || !bounds_.resize(groups)) return false;
  const auto coarse = [&](Point p) {
    return cell.coarse(
        Point{std::clamp(p.x, cell.box.min.x, cell.box.max.x), std::clamp(p.y, cell.box.min.y, cell.box.max.y)});
  };
  for (std::size_t i = cell.first_edge; i < cell.first_edge + cell.edge_count; ++i) {
    const Box bounds = box_of(edges_[i].from, edges_[i].to);
    bounds_[i / lane_count].min[i % lane_count] = coarse(bounds.min);
    bounds_[i / lane_count].max[i % lane_count] = coarse(bounds.max);
  }
  return true;
}

const WholeEdgeCache::Cell* WholeEdgeCache::fill_cell(const TerrainView& terrain, const Box& box) {
  if (!make_room()) return nullptr;
  Cell cell{.terrain = &terrain,
            .box = box,
            .terrain_hash = hash_of_terrain(terrain),
            .first_edge = static_cast<std::uint32_t>(edges_.size()),
            .first_read = static_cast<std::uint32_t>(reads_.size()),
            .coarse_shift = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(extent(box)))) - 15};
  const bool has_edges = straightener_.run(terrain, box, edges_) && reads_.append(straightener_.further_reads());
  cell.edge_count = static_cast<std::uint32_t>(edges_.size() - cell.first_edge);
  cell.read_count = static_cast<std::uint32_t>(reads_.size() - cell.first_read);
  if (!has_edges || !append_bounds(cell)) {
    edges_.truncate(cell.first_edge);
    reads_.truncate(cell.first_read);
    return nullptr;
  }
  cell.read_hash = hash_of_reads(cell);

  Cell& place = place_of(&terrain, box);
  cell_count_ += place.terrain ? 0 : 1;
  waste_ += place.edge_count + place.read_count;
  place = cell;
  return &place;
}

}  // namespace karst::detail
