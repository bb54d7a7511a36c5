#include "islands/loose/change.hpp"

#include <algorithm>

#include "geometry/shapes/box_margin.hpp"
#include "islands/inline_allocator.hpp"
#include "terrain/chunk_hash.hpp"

namespace karst::detail {
namespace {

/// More than rounding can move ground past a brush.
constexpr std::int32_t reach_margin = 8;
/// The quick test is not budgeted, so it leaves larger changes to the search.
constexpr std::size_t most_chunks_to_prove = 64;
constexpr std::size_t most_edges_to_prove = 4096;

const EditRecord& record_of(const EditReport& report) { return *report.record.get(); }

EditScope scope_of(std::span<const EditReport> reports) {
  EditScope scope = EditScope::none();
  for (const EditReport& report : reports) scope.include(record_of(report).scope);
  if (!scope.reach.empty()) scope.reach = grown(scope.reach, reach_margin);
  return scope;
}

/// Whether nothing but these reports has taken ground away since the first of them.
bool tell_every_cut(const State& state, std::span<const EditReport> reports) {
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const EditRecord& record = record_of(reports[i]);
    const EditRecord* const next = i + 1 < reports.size() ? &record_of(reports[i + 1]) : nullptr;
    if (record.hash_after != (next ? next->hash_before : state.hash_sum) &&
        record.cut_after != (next ? next->cut_before : state.last_cut))
      return false;
  }
  return true;
}

/// Whether the chunks that a lone report replaced are still as it left them.
bool still_as_left(const State& state, std::span<const EditReport> reports) {
  if (reports.size() != 1) return false;
  const EditRecord& record = record_of(reports[0]);
  std::uint64_t hash = record.hash_before;
  record.for_each_replaced(
      [&](ChunkId id, const Chunk& before) { hash += hash_at(id, state.tree.find(id)) - hash_at(id, before); });
  return hash == record.hash_after;
}

bool loses_anchoring_material(const State& state, std::span<const EditReport> reports) {
  const auto fell = [&](const AreaChange& area) {
    return area.twice_area < 0 && state.anchors.contains(area.material);
  };
  return std::any_of(reports.begin(), reports.end(), [&](const EditReport& report) {
    return std::any_of(report.areas.begin(), report.areas.end(), fell);
  });
}

bool has_anchoring_material(const State& state) {
  for (int id = 1; id <= state.material_count; ++id) {
    if (state.areas[static_cast<std::size_t>(id)] > 0 && state.anchors.contains(static_cast<MaterialId>(id)))
      return true;
  }
  return false;
}

/// Lists every chunk that the reports name, once, with the oldest version of it that they hold.
bool list_old_chunks(const State& state, std::span<const EditReport> reports, Array<ReplacedChunk>& out) {
  Array<ChunkId> named(out.allocator());
  Array<ChunkId> ids(out.allocator());
  for (const EditReport& report : reports) {
    if (!named.append(report.changed)) return false;
  }
  if (!chunks_in_world(state, named, ids) || !out.reserve(ids.size())) return false;
  for (const ChunkId id : ids) out.push_reserved({id, &state.tree.find(id)});
  for (auto report = reports.rbegin(); report != reports.rend() && has_record(state, *report); ++report) {
    record_of(*report).for_each_replaced([&](ChunkId id, const Chunk& before) {
      const ChunkId* const place = std::lower_bound(ids.begin(), ids.end(), id);
      if (place != ids.end() && *place == id) out[static_cast<std::size_t>(place - ids.begin())].before = &before;
    });
  }
  return true;
}

/// Whether the parts whose bounds meet a box are connected within the labelled chunks.
Result<bool> connected_near(PartGraph& graph, const Box& reach, Allocator* allocator) {
  std::size_t unmet = 0;
  Array<std::uint32_t> waiting(allocator);
  Array<std::uint32_t> linked(allocator);
  if (!waiting.reserve(graph.size())) return out_of_memory;
  for (std::uint32_t part = 0; part < graph.size(); ++part) {
    if (!graph[part].bounds.meets(reach) || unmet++ > 0) continue;
    waiting.push_reserved(part);
    graph[part].owner = 0;
  }
  for (std::size_t i = 0; i < waiting.size() && unmet > 1; ++i) {
    bool leads_on = false;
    if (!graph.labelled_neighbours(waiting[i], linked, leads_on)) return out_of_memory;
    for (const std::uint32_t part : linked) {
      if (std::exchange(graph[part].owner, 0) != no_index) continue;
      waiting.push_reserved(part);
      unmet -= graph[part].bounds.meets(reach) ? 1 : 0;
    }
  }
  return unmet <= 1;
}

}  // namespace

bool has_record(const State& state, const EditReport& report) {
  const EditRecord* const record = report.record.get();
  return owns_lists(report) && record->shift == state.shift;
}

bool may_have_lost_anchors(const State& state, std::span<const EditReport> reports, std::span<const Shape> anchors) {
  return has_record(state, reports[0]) && scope_of(reports).removes && !tell_every_cut(state, reports) &&
         (!anchors.empty() || has_anchoring_material(state));
}

bool describe_change(const State& state, std::span<const EditReport> reports, std::span<const Shape> anchors,
                     bool was_anchored, Change& out) {
  if (!list_old_chunks(state, reports, out.chunks)) return false;
  out.falling = was_anchored ? Falling::usual : Falling::all;
  out.knows_before = has_record(state, reports[0]);
  if (!out.knows_before) {
    out.lost_anchor = loses_anchoring_material(state, reports);
    return true;
  }
  const EditScope scope = scope_of(reports);
  out.reach = scope.reach;
  out.may_add = scope.adds;
  out.new_ground_falls = scope.adds || record_of(reports.back()).hash_after == state.hash_sum;
  // After a later cut, ground with no anchor may have lost it then. After one in these very chunks, a side of this cut
  // may be gone too, so that it no longer looks like a cut.
  if (was_anchored && may_have_lost_anchors(state, reports, anchors))
    out.falling = still_as_left(state, reports) ? Falling::every_piece : Falling::all;
  return true;
}

Result<std::int64_t> prove_nothing_loose(const State& state, std::span<const EditReport> reports,
                                         std::span<const Shape> anchors) {
  constexpr std::int64_t cannot_tell = -1;
  std::size_t chunks = 0;
  for (const EditReport& report : reports) {
    if (!has_record(state, report)) return cannot_tell;
    chunks += report.changed.size();
  }
  const EditScope scope = scope_of(reports);
  if (!scope.adds && !scope.removes) return std::int64_t{0};
  const auto in_reach = [&](const Shape& anchor) { return anchor.bounds().meets(scope.reach); };
  if (scope.adds || chunks > most_chunks_to_prove || std::any_of(anchors.begin(), anchors.end(), in_reach) ||
      loses_anchoring_material(state, reports) || !(tell_every_cut(state, reports) || still_as_left(state, reports)))
    return cannot_tell;

  InlineAllocator scratch(state.allocator);
  PartGraph graph(state, {.detail = PartDetail::links}, scratch.get());
  std::size_t edges = 0;
  for (const EditReport& report : reports) {
    for (const ChunkId id : report.changed) {
      edges += state.tree.find(id).edge_count;
      if (edges > most_edges_to_prove) return cannot_tell;
      KARST_TRY(graph.cell(id));
    }
  }
  const Result<bool> connected = connected_near(graph, scope.reach, scratch.get());
  KARST_TRY(connected);
  return *connected ? static_cast<std::int64_t>(graph.size()) + graph.labelling_steps() : cannot_tell;
}

}  // namespace karst::detail
