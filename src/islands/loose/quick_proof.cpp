#include "islands/loose/quick_proof.hpp"

#include <algorithm>

#include "islands/inline_allocator.hpp"

namespace karst::detail {
namespace {

/// The test is not budgeted, so it leaves larger changes to the search.
constexpr std::size_t most_chunks_to_prove = 64;
constexpr std::size_t most_edges_to_prove = 4096;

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

Result<std::int64_t> prove_nothing_loose(const EditRecord& record, std::span<const Shape> anchors,
                                         const MaterialSet& holding) {
  constexpr std::int64_t cannot_tell = -1;
  if (!record.scope.adds && !record.scope.removes) return std::int64_t{0};
  const Box reach = reach_of(record);
  const auto in_reach = [&](const Shape& anchor) { return anchor.bounds().meets(reach); };
  if (record.scope.adds || record.changed.size() > most_chunks_to_prove ||
      std::any_of(anchors.begin(), anchors.end(), in_reach) || loses_any(record, holding))
    return cannot_tell;

  InlineAllocator scratch(record.after.allocator);
  PartGraph graph(record.after, {.detail = PartDetail::links}, scratch.get());
  std::size_t edges = 0;
  for (const ChunkId id : record.changed) {
    edges += record.after.tree.find(id).edge_count;
    if (edges > most_edges_to_prove) return cannot_tell;
    KARST_TRY(graph.cell(id));
  }
  const Result<bool> connected = connected_near(graph, reach, scratch.get());
  KARST_TRY(connected);
  return *connected ? static_cast<std::int64_t>(graph.size()) + graph.labelling_steps() : cannot_tell;
}

}  // namespace karst::detail
