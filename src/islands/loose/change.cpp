#include "islands/loose/change.hpp"

#include <algorithm>

#include "geometry/shapes/box_margin.hpp"

namespace karst::detail {

Box reach_of(const EditRecord& record) {
  // Closing a sliver can cut ground this far from the brush.
  constexpr std::int32_t margin = units_per_pixel / 2;
  return record.scope.reach.empty() ? Box() : grown(record.scope.reach, margin);
}

bool loses_any(const EditRecord& record, const MaterialSet& materials) {
  return std::any_of(record.areas.begin(), record.areas.end(),
                     [&](const AreaChange& area) { return area.twice_area < 0 && materials.contains(area.material); });
}

Result<EditReport> report_on_chunks(const ChunkMap& now, const EditReport& lists) {
  return compose_report(now.allocator, [&](EditRecord& record) {
    if (!chunks_in_world(now, lists.changed, record.changed) || !record.areas.assign(lists.areas)) return false;
    record.knows_before = false;
    record.keep_ground(now, nullptr);
    return true;
  });
}

Result<EditReport> report_of_step(const ChunkMap& before, const ChunkMap& after, std::span<const ChunkId> chunks,
                                  std::span<const AreaChange> areas, const EditScope& scope) {
  return compose_report(after.allocator, [&](EditRecord& record) {
    if (!record.changed.assign(chunks) || !record.areas.assign(areas) || !record.replaced.reserve(chunks.size()))
      return false;
    for (const ChunkId id : chunks) record.keep(id, retain(&before.tree.find(id)));
    record.scope = scope;
    record.keep_ground(after, nullptr);
    return true;
  });
}

}  // namespace karst::detail
