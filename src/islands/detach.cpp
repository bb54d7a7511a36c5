#include "islands/detach.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/sort.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/provenance/carry.hpp"

namespace karst {
namespace detail {
namespace {

constexpr Error stale_island(std::uint32_t index) {
  return {ErrorCode::stale_handle, "the island's ground has changed since it was found", index};
}

/// Finds the parts of islands again, one island after another.
class IslandLocator {
 public:
  explicit IslandLocator(const State& state)
      : state_(state), graph_(state, {.holding = state.anchors}), members_(state.allocator) {}

  Status append_parts(const Island& island, std::uint32_t index, Array<PartPlace>& places) {
    if (state_.tree.find(island.key.chunk).empty()) return stale_island(index);
    const Result<PartGraph::Cell> cell = graph_.cell(island.key.chunk);
    KARST_TRY(cell);
    std::uint32_t seed = cell->first_part;
    while (seed < cell->end_part && graph_[seed].key != island.key.first) ++seed;
    if (seed == cell->end_part) return stale_island(index);
    if (graph_[seed].owner != no_index) return Error{ErrorCode::invalid_argument, "an island is listed twice", index};

    const auto no_larger = [&](const Island& found) { return found.twice_area <= island.twice_area; };
    const Result<PartGraph::Flood> flood = graph_.flood(seed, index, members_, no_larger);
    KARST_TRY(flood);
    if (!flood->whole || flood->island.key != island.key || flood->island.bounds != island.bounds)
      return stale_island(index);
    return graph_.append_places(members_, places) ? Status() : out_of_memory;
  }

 private:
  const State& state_;
  PartGraph graph_;
  Array<std::uint32_t> members_;
};

/// Lists the chunks of some parts, moved by `-shift`, with only those parts or with all but them.
bool select_parts(const State& state, std::span<PartPlace> parts, bool keep, ChunkId shift, RewriteList& list) {
  ChunkParts labels(state.allocator);
  Array<std::uint8_t> listed(state.allocator);
  Array<Edge> selected(state.allocator);
  detail::sort_compactly(parts.begin(), parts.end());
  for (std::size_t next = 0; next < parts.size();) {
    const ChunkId id = parts[next].chunk;
    if (!labels.label(state.tree.find(id), state.chunk_size()) || !listed.assign(labels.count(), 0)) return false;
    for (; next < parts.size() && parts[next].chunk == id; ++next) listed[parts[next].number] = 1;
    selected.clear();
    for (std::size_t i = 0; i < labels.edges().size(); ++i) {
      if ((listed[labels.part_of(i)] != 0) == keep && !selected.push_back(labels.edge(i))) return false;
    }
    std::sort(selected.begin(), selected.end(), SweepOrder());
    if (!list.add({id.x - shift.x, id.y - shift.y}, selected)) return false;
  }
  return true;
}

}  // namespace

ChunkId home_chunk(const Box& bounds, std::int32_t size) {
  const Point twice_middle = bounds.min + bounds.max;
  return {twice_middle.x / (2 * size), twice_middle.y / (2 * size)};
}

Result<Array<PartPlace>> copy_islands(const State& source, std::span<const Island> islands, const State& like,
                                      Array<Fragment>& fragments) {
  IslandLocator locator(source);
  Array<PartPlace> places(source.allocator);
  for (std::uint32_t i = 0; i < islands.size(); ++i) {
    const std::size_t first = places.size();
    KARST_TRY(locator.append_parts(islands[i], i, places));
    const ChunkId home = home_chunk(islands[i].bounds, source.chunk_size());
    RewriteList list(source.chunk_size(), source.allocator);
    if (!select_parts(source, std::span(places).subspan(first), true, home, list)) return out_of_memory;
    Result<Terrain> body = create_like(like, like.options);
    KARST_TRY(body);
    KARST_TRY(list.write_to(*body));
    KARST_TRY(inherit_provenance(*body, like, home));
    if (!fragments.push_back({*std::move(body), source.origin(home)})) return out_of_memory;
  }
  return places;
}

Result<EditReport> remove_parts(Terrain& terrain, std::span<PartPlace> parts, const EditScope& scope) {
  const State& state = TerrainAccess::state(terrain);
  RewriteList list(state.chunk_size(), state.allocator);
  if (!select_parts(state, parts, false, {}, list)) return out_of_memory;
  return list.write_to(terrain, scope);
}

}  // namespace detail

Result<Detached> detach(Terrain& terrain, ListView<Island> islands) {
  KARST_TRY(terrain.status());
  KARST_TRY(islands.status());
  const detail::State& state = detail::TerrainAccess::state(terrain);
  Array<Fragment> fragments(state.allocator);
  Result<Array<detail::PartPlace>> parts = detail::copy_islands(state, islands, state, fragments);
  KARST_TRY(parts);
  detail::EditScope scope = detail::EditScope::none();
  for (const Island& island : islands) scope.include({island.bounds, false, true});
  const Result<EditReport> report = detail::remove_parts(terrain, *parts, scope);
  KARST_TRY(report);
  return Detached{std::move(fragments), *report};
}

Result<Detached> split(Terrain& terrain) {
  const Result<Array<Island>> islands = find_islands(terrain);
  KARST_TRY(islands);
  return islands->empty() ? Detached() : detach(terrain, std::span(*islands).subspan(1));
}

}  // namespace karst
