#include <algorithm>
#include <numeric>

#include "core/errors.hpp"
#include "core/hash.hpp"
#include "core/sort.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "terrain/boundary.hpp"
#include "terrain/material_table.hpp"
#include "terrain/watch.hpp"

namespace karst {
namespace {

using detail::Edge;
using detail::Slot;
using detail::State;

constinit const State new_state;

/// Traces the faces labelled `wanted`, once `relabel` has been applied to both sides of every edge.
template <class Relabel>
Result<Shape> trace(const State& state, MaterialId wanted, Relabel relabel) {
  Array<Edge> edges(state.allocator);
  bool fits = true;
  state.tree.for_each({}, [&](ChunkId id, const Slot& slot) {
    for_each_boundary_edge(state, id, *slot.chunk, [&](Edge edge) {
      edge.tag = {relabel(edge.tag.left), relabel(edge.tag.right)};
      if ((edge.tag.left == wanted) != (edge.tag.right == wanted)) fits = fits && edges.push_back(edge);
    });
    return fits;
  });
  std::sort(edges.begin(), edges.end(), detail::SweepOrder());
  if (!fits || !join_collinear(edges)) return detail::out_of_memory;
  return trace_shape(edges, wanted, state.allocator);
}

}  // namespace

TerrainView::TerrainView() noexcept : state_(&new_state) {}

void TerrainView::swap_view(TerrainView& other) noexcept {
  swap_status(other);
  std::swap(state_, other.state_);
  notify(watchers_);
  notify(other.watchers_);
}

const TerrainOptions& TerrainView::options() const { return state_->options; }

int TerrainView::material_count() const { return state_->material_count; }

Material TerrainView::material(MaterialId id) const {
  return id != no_material && id <= material_count() ? materials_of(state_->materials)[id - 1U] : Material{};
}

MaterialId TerrainView::find_material(std::string_view name) const {
  const std::span<const Material> all = materials_of(state_->materials);
  const auto found = std::find_if(all.begin(), all.end(), [name](const Material& m) { return m.name == name; });
  return found == all.end() ? no_material : static_cast<MaterialId>(found - all.begin() + 1);
}

std::int64_t TerrainView::twice_area(MaterialId id) const { return state_->areas[id]; }

std::int64_t TerrainView::twice_area() const {
  return std::accumulate(state_->areas.begin(), state_->areas.begin() + material_count() + 1, std::int64_t{0});
}

std::uint64_t TerrainView::checksum() const {
  const std::uint64_t grids = detail::hash_next(0, detail::pack(state_->shift, options().snap.units()));
  const std::uint64_t limits = detail::pack(options().tolerance.units(), options().max_edit_chunks);
  return detail::hash_next(detail::hash_next(grids, limits) + state_->material_hash, state_->hash_sum);
}

Box TerrainView::bounds() const {
  Box box;
  state_->tree.for_each({}, [&](ChunkId id, const Slot& slot) {
    const Box square{state_->origin(id), state_->origin({id.x + 1, id.y + 1})};
    if (slot.chunk->uniform() || (box.contains(square.min) && box.contains(square.max))) {
      box.include(square.min);
      box.include(square.max);
      return true;
    }
    const auto include = [&](const Edge& edge) {
      if (edge.tag.left == edge.tag.right) return;
      box.include(edge.a);
      box.include(edge.b);
    };
    for (const detail::ChunkEdge& edge : slot.chunk->edges()) include(edge.at(state_->origin(id)));
    for_each_run(*slot.chunk, state_->chunk_size(), state_->origin(id), include);
    return true;
  });
  return box;
}

ChunkId TerrainView::chunk_at(Point point) const { return state_->chunk_at(point); }

Box TerrainView::chunk_bounds(ChunkId chunk) const {
  const auto corner = [&](std::int64_t step) {
    return Point{units((chunk.x + step) * state_->chunk_size()), units((chunk.y + step) * state_->chunk_size())};
  };
  return {corner(0), corner(1)};
}

std::uint64_t TerrainView::revision(ChunkId chunk) const { return state_->tree.slot(chunk).revision; }

Result<Array<ChunkId>> TerrainView::chunks() const {
  return chunks({Point{INT32_MIN, INT32_MIN}, Point{INT32_MAX, INT32_MAX}});
}

Result<Array<ChunkId>> TerrainView::chunks(const Box& box) const {
  KARST_TRY(status());
  Array<ChunkId> ids(state_->allocator);
  const auto add = [&](ChunkId id, const Slot& /*slot*/) { return ids.push_back(id); };
  if (!box.empty() && !state_->tree.for_each(state_->chunks_meeting(box), add)) return detail::out_of_memory;
  detail::sort_compactly(ids.begin(), ids.end());
  return ids;
}

Result<Shape> TerrainView::outline(MaterialId id) const {
  KARST_TRY(status());
  if (id == no_material || id > material_count())
    return detail::not_a_material(*state_, id, "id is not one of the terrain's materials");
  if (twice_area(id) == 0) return Shape();
  return trace(*state_, id, [](MaterialId m) { return m; });
}

Result<Shape> TerrainView::outline() const {
  KARST_TRY(status());
  return trace(*state_, 1, [](MaterialId m) { return std::min<MaterialId>(m, 1); });
}

}  // namespace karst
