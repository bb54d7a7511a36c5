#include "core/errors.hpp"
#include "islands/detach.hpp"
#include "islands/part_graph.hpp"
#include "islands/slivers.hpp"
#include "terrain/history/draft.hpp"

namespace karst {
namespace detail {
namespace {

constexpr Length max_sliver_thickness = 16_px;

Result<EditReport> remove_small_islands(Terrain& terrain, std::span<const ChunkId> chunks, std::int64_t least) {
  const State& state = TerrainAccess::state(terrain);
  PartGraph graph(state);
  Array<std::uint32_t> members(state.allocator);
  Array<PartPlace> crumbs(state.allocator);
  const auto still_a_crumb = [least](const Island& island) { return island.twice_area < least && !island.anchored; };
  for (const ChunkId id : chunks) {
    const Result<PartGraph::Cell> cell = graph.cell(id);
    KARST_TRY(cell);
    for (std::uint32_t part = cell->first_part; part < cell->end_part; ++part) {
      if (graph[part].owner != no_index) continue;
      // A flood can only meet an earlier one that gave up, and then it is part of that larger island.
      const Result<PartGraph::Flood> flood = graph.flood(part, part, members, still_a_crumb);
      KARST_TRY(flood);
      if (flood->whole && !graph.append_places(members, crumbs)) return out_of_memory;
    }
  }
  return remove_parts(terrain, crumbs);
}

}  // namespace
}  // namespace detail

Result<EditReport> remove_crumbs(Terrain& terrain, ListView<ChunkId> chunks, const CrumbOptions& options) {
  KARST_TRY(terrain.status());
  KARST_TRY(chunks.status());
  if (options.min_twice_area < 0) return Error{ErrorCode::invalid_argument, "options.min_twice_area is negative"};
  if (options.min_thickness < Length() || options.min_thickness > detail::max_sliver_thickness)
    return Error{ErrorCode::invalid_argument, "options.min_thickness must be from 0 to 16 px"};
  const detail::State& state = detail::TerrainAccess::state(terrain);
  Array<ChunkId> ids(state.allocator);
  if (!detail::chunks_in_world(state, chunks, ids)) return detail::out_of_memory;
  if (options.min_thickness == Length()) return detail::remove_small_islands(terrain, ids, options.min_twice_area);

  Result<Terrain> draft = detail::create_draft(terrain);
  KARST_TRY(draft);
  for (const ChunkId id : ids) {
    const Result<Shape> brush = detail::sliver_brush(state, id, options.min_thickness);
    KARST_TRY(detail::edit_verbatim(*draft, EditKind::dig, brush));
  }
  KARST_TRY(detail::remove_small_islands(*draft, ids, options.min_twice_area));
  return detail::commit_draft(terrain, *draft);
}

}  // namespace karst
