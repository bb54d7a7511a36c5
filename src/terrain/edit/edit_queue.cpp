#include "karst/edit_queue.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/sort.hpp"
#include "terrain/state.hpp"

namespace karst {

std::int64_t edit_work(const TerrainView& terrain, const Shape& shape) {
  constexpr std::int64_t work_per_chunk = 16;
  if (shape.empty()) return 1;
  const detail::State& state = detail::TerrainAccess::state(terrain);
  const detail::ChunkRange range = state.chunks_meeting(shape.bounds());
  // Even the smallest chunks number below 2^53.
  const std::int64_t chunks = std::int64_t{range.max.x - range.min.x + 1} * (range.max.y - range.min.y + 1);
  std::int64_t work = 1 + static_cast<std::int64_t>(shape.points().size()) + work_per_chunk * chunks;
  state.tree.for_each(range, [&work](ChunkId, const detail::Slot& slot) {
    work += slot.chunk->edge_count;
    return true;
  });
  return work;
}

Result<std::uint64_t> EditQueue::push(const Edit& edit) {
  KARST_TRY(edit.shape.status());
  if (!edits_.push_back(edit)) return detail::out_of_memory;
  return first_number_ + pending().size() - 1;
}

Result<std::uint64_t> EditQueue::push(EditKind kind, ShapeArg shape, MaterialId material, const MaterialSet& only) {
  return push({kind, *shape, material, only});
}

Result<QueueReport> EditQueue::run(Terrain& terrain, std::int64_t budget, const TaskRunner* tasks) {
  KARST_TRY(terrain.status());
  if (budget < 0) return Error{ErrorCode::invalid_argument, "the budget is negative"};
  QueueReport report;
  std::size_t count = 0;
  for (const Edit& edit : pending()) {
    const std::int64_t work = edit_work(terrain, edit.shape);
    if (count > 0 && work > budget - report.work) break;
    report.work += work;
    ++count;
  }
  if (count == 0) return report;

  if (!batch_.assign(pending().first(count))) return detail::out_of_memory;
  const Result<EditReport> applied = apply_batch(terrain, tasks);
  batch_.clear();
  KARST_TRY(applied);
  drop(count);
  report.edits = *applied;
  report.refused = refused_;
  report.applied = count - refused_.size();
  return report;
}

/// A batch is all or nothing, so each refused edit is replaced by one that does nothing, and the rest tried again.
Result<EditReport> EditQueue::apply_batch(Terrain& terrain, const TaskRunner* tasks) {
  refused_.clear();
  for (;;) {
    Result<EditReport> report = terrain.apply(batch_, tasks);
    Error error = report.error();
    if (report || error.code == ErrorCode::out_of_memory || error.index < 0) {
      detail::sort_compactly(refused_.begin(), refused_.end(),
                             [](const RefusedEdit& a, const RefusedEdit& b) { return a.number < b.number; });
      return report;
    }
    const auto index = static_cast<std::size_t>(std::exchange(error.index, -1));
    if (!refused_.push_back({first_number_ + index, error})) return detail::out_of_memory;
    batch_[index] = Edit();
  }
}

Result<EditQueueSnapshot> EditQueue::snapshot() const {
  EditQueueSnapshot snapshot;
  snapshot.edits_ = Array<Edit>(edits_.allocator());
  if (!snapshot.edits_.assign(pending())) return detail::out_of_memory;
  snapshot.first_number_ = first_number_;
  return snapshot;
}

Status EditQueue::restore(const EditQueueSnapshot& snapshot) {
  KARST_TRY(snapshot.status());
  if (!edits_.assign(snapshot.edits_)) return detail::out_of_memory;
  head_ = 0;
  first_number_ = snapshot.first_number_;
  return {};
}

void EditQueue::drop(std::size_t count) {
  first_number_ += count;
  for (; count > 0; --count) edits_[head_++].shape = Shape();
  // Closing the gap only once it is half of the array moves each edit once, on average.
  if (head_ == 0 || 2 * head_ < edits_.size()) return;
  edits_.truncate(std::move(edits_.begin() + head_, edits_.end(), edits_.begin()) - edits_.begin());
  head_ = 0;
}

void EditQueue::swap(EditQueue& other) noexcept {
  edits_.swap(other.edits_);
  std::swap(head_, other.head_);
  std::swap(first_number_, other.first_number_);
  batch_.swap(other.batch_);
  refused_.swap(other.refused_);
}

}  // namespace karst
