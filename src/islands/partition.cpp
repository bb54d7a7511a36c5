#include "islands/partition.hpp"

#include <algorithm>

#include "chunk/overlay/layers.hpp"
#include "core/errors.hpp"
#include "geometry/boolean/overlay.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "terrain/history/draft.hpp"

namespace karst::detail {
namespace {

/// A draft in which the chunks are solid but for the region.
Result<Terrain> stencil_of(const State& state, std::span<const ChunkId> chunks, const Shape& region) {
  Array<ChunkRewrite> solid(state.allocator);
  if (!solid.reserve(chunks.size())) return out_of_memory;
  for (const ChunkId id : chunks) solid.push_reserved({id, {default_material, {}}, {}});
  Result<Terrain> stencil = create_like(state, draft_options(state.options));
  KARST_TRY(stencil);
  KARST_TRY(rewrite_chunks(*stencil, solid));
  KARST_TRY(edit_verbatim(*stencil, EditKind::erase, region));
  return stencil;
}

/// Works in world coordinates, one chunk at a time. The second operand of its segments is an owner: one of these two,
/// or a cell, numbered from 1 among those near the chunk.
class Partitioner {
  static constexpr std::int32_t the_rest = 0;
  static constexpr std::int32_t nobody = -1;  ///< In the region, but hidden under indestructible ground.

 public:
  Partitioner(const State& state, std::span<const Shape> cells, Partition& out)
      : state_(state), cells_(cells), out_(out) {}

  Status share_out(ChunkId id, const Chunk& stencil) {
    const ChunkLayers layers = layers_of(state_.tree.find(id), state_.indestructible);
    if (layers.soft->empty() || (stencil.uniform() && !stencil.empty())) return {};
    if (!list_cells_near(id)) return out_of_memory;
    if (near_.size() == 1 && stencil.empty() && layers.hard->empty())
      return give_whole(id, *layers.soft, out_.shares[near_[0]]) ? Status() : out_of_memory;
    KARST_TRY(draw_borders(id, stencil, *layers.hard));
    if (!add_chunk(id, *layers.soft, [](MaterialId material) { return material; })) return out_of_memory;
    KARST_TRY(arrange(segments_, right_));
    if (!write_share(id, the_rest, out_.rest)) return out_of_memory;
    for (std::size_t i = 0; i < near_.size(); ++i) {
      if (!write_share(id, static_cast<std::int32_t>(i + 1), out_.shares[near_[i]])) return out_of_memory;
    }
    return {};
  }

 private:
  /// Leaves just the borders between owners in `segments_`, so that no ground outside the region is bent.
  Status draw_borders(ChunkId id, const Chunk& stencil, const Chunk& hard) {
    // The first operand is a sum of these bits.
    constexpr std::int32_t in_chunk = 1;
    constexpr std::int32_t off_region = 2;
    constexpr std::int32_t hidden = 4;
    const auto add_solid = [&](const Chunk& chunk, std::int32_t bit) {
      return add_chunk(id, chunk, [bit](MaterialId material) { return material != no_material ? bit : 0; });
    };
    segments_.clear();
    if (!add_solid(uniform_chunk(default_material), in_chunk) || !add_solid(stencil, off_region) ||
        !add_solid(hard, hidden) || !add_cells()) {
      return out_of_memory;
    }
    KARST_TRY(arrange(segments_, right_));

    // Where rounding has left a gap between cells, or an overlap, any of them will do.
    const auto owner = [&](std::int32_t bits, std::int32_t cell) {
      if (bits == in_chunk) return std::clamp(cell, 1, static_cast<std::int32_t>(near_.size()));
      return bits == in_chunk + hidden ? nobody : the_rest;
    };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < segments_.size(); ++i) {
      const Segment s = segments_[i];
      const auto [bits, cell] = right_[i];
      const std::int32_t step = owner(bits + s.delta[0], cell + s.delta[1]) - owner(bits, cell);
      if (step != 0) segments_[kept++] = {s.a, s.b, {0, step}, s.wear};
    }
    segments_.truncate(kept);
    return {};
  }

  /// Adds a chunk's edges and sides to the first operand, with value_of(material) on each side.
  template <class ValueOf>
  bool add_chunk(ChunkId id, const Chunk& chunk, ValueOf&& value_of) {
    if (!closed_edges(chunk, state_.chunk_size(), state_.origin(id), edges_)) return false;
    return std::all_of(edges_.begin(), edges_.end(), [&](const Edge& e) {
      return segments_.push_back(
          {e.a, e.b, {value_of(e.tag.left) - value_of(e.tag.right), 0}, e.tag.wear, e.tag.error});
    });
  }

  bool list_cells_near(ChunkId id) {
    const Box box{state_.origin(id), state_.origin({id.x + 1, id.y + 1})};
    near_.clear();
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (!cells_[i].empty() && cells_[i].bounds().meets(box) && !near_.push_back(i)) return false;
    }
    assert(!near_.empty());
    return true;
  }

  /// Adds the outlines of the listed cells to the second operand.
  bool add_cells() {
    bool fits = true;
    for (std::size_t i = 0; i < near_.size(); ++i) {
      const Segment side{{}, {}, {0, static_cast<std::int32_t>(i + 1)}};
      for_each_edge(cells_[near_[i]],
                    [&](Point from, Point to) { fits = fits && segments_.push_back(side.along(from, to)); });
    }
    return fits;
  }

  /// For a chunk that no cut crosses.
  bool give_whole(ChunkId id, const Chunk& chunk, RewriteList& share) {
    edges_.clear();
    return out_.rest.add(id, edges_) && closed_edges(chunk, state_.chunk_size(), {}, edges_) && share.add(id, edges_);
  }

  bool write_share(ChunkId id, std::int32_t owner, RewriteList& list) {
    const auto owned = [owner](std::int32_t material, std::int32_t whose) {
      return whose == owner ? static_cast<MaterialId>(material) : no_material;
    };
    const Point origin = state_.origin(id);
    edges_.clear();
    for (std::size_t i = 0; i < segments_.size(); ++i) {
      const Segment& s = segments_[i];
      const auto [material, whose] = right_[i];
      const EdgeTag tag{owned(material + s.delta[0], whose + s.delta[1]), owned(material, whose), s.wear, s.error};
      if (tag.left != tag.right && !edges_.push_back({s.a - origin, s.b - origin, tag})) return false;
    }
    return list.add(id, edges_);
  }

  const State& state_;
  std::span<const Shape> cells_;
  Partition& out_;
  Array<std::size_t> near_{state_.allocator};
  Array<Segment> segments_{state_.allocator};
  Array<Windings> right_{state_.allocator};
  Array<Edge> edges_{state_.allocator};
};

}  // namespace

Status partition(const TerrainView& terrain, const Shape& region, std::span<const Shape> cells, Partition& out) {
  const State& state = TerrainAccess::state(terrain);
  const Result<Array<ChunkId>> chunks = terrain.chunks(region.bounds());
  KARST_TRY(chunks);
  const Result<Terrain> stencil = stencil_of(state, *chunks, region);
  KARST_TRY(stencil);
  if (!out.shares.reserve(cells.size())) return out_of_memory;
  while (out.shares.size() < cells.size()) out.shares.push_reserved({state.chunk_size(), state.allocator});
  Partitioner partitioner(state, cells, out);
  for (const ChunkId id : *chunks) KARST_TRY(partitioner.share_out(id, TerrainAccess::state(*stencil).tree.find(id)));
  return {};
}

}  // namespace karst::detail
