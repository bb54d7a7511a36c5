#include "core/errors.hpp"
#include "islands/part_graph.hpp"

namespace karst {

Result<Array<Island>> find_islands(const TerrainView& terrain, std::span<const Shape> anchors) {
  KARST_TRY(terrain.status());
  KARST_TRY(detail::status_of_each(anchors));
  const detail::State& state = detail::TerrainAccess::state(terrain);
  detail::PartGraph graph(state, {anchors, state.anchors});
  if (!state.tree.for_each({}, [&](ChunkId id, const detail::Slot&) { return graph.cell(id).ok(); }))
    return detail::out_of_memory;

  Array<Island> islands(state.allocator);
  Array<std::uint32_t> members(state.allocator);
  for (std::uint32_t part = 0; part < graph.size(); ++part) {
    if (graph[part].owner != detail::no_index) continue;
    const auto flood = graph.flood(part, part, members, [](const Island&) { return true; });
    if (!flood || !islands.push_back(flood->island)) return detail::out_of_memory;
  }
  detail::sort_largest_first(islands);
  return islands;
}

}  // namespace karst
