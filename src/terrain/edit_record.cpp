#include "terrain/edit_record.hpp"

#include <algorithm>
#include <atomic>

#include "chunk/storage/chunk_pool.hpp"
#include "core/errors.hpp"

namespace karst::detail {

/// A stack that any thread may push a record onto, and that the recorder takes whole. The recorder has a reference to
/// it, and so has each record that the recorder has let go of and that is not yet back.
struct RecordReturns {
  explicit RecordReturns(Allocator* source) : allocator(source) {}

  RefCount refs;
  Allocator* allocator;
  std::atomic<EditRecord*> top{nullptr};
};

namespace {

/// Every record has room for a large crater, so that it does not matter which of them an edit gets.
constexpr std::size_t least_room = 32;

void empty_record(EditRecord& record, ChunkPool& pool) {
  for (const Chunk* before : record.replaced) pool.release(before);
  record.replaced.clear();
  record.changed.clear();
  record.areas.clear();
}

void destroy_records(EditRecord* list, Allocator* allocator) {
  ChunkPool pool(allocator);
  while (list) {
    empty_record(*list, pool);
    destroy(allocator, std::exchange(list, list->next));
  }
}

void release_returns(RecordReturns* returns) {
  if (!returns || !returns->refs.release()) return;
  destroy_records(returns->top.load(std::memory_order_acquire), returns->allocator);
  destroy(returns->allocator, returns);
}

/// Drops a reference to a record that is no longer the recorder's own.
void release_record(EditRecord* record) {
  if (!record->refs.release()) return;
  RecordReturns* const home = record->home;
  record->next = home->top.load(std::memory_order_relaxed);
  while (!home->top.compare_exchange_weak(record->next, record, std::memory_order_release, std::memory_order_relaxed)) {
  }
  release_returns(home);
}

void let_go(EditRecord* record) {
  record->home->refs.retain();
  release_record(record);
}

}  // namespace

EditRecordRef::EditRecordRef(const EditRecordRef& other) noexcept : record_(other.record_) {
  if (record_) record_->refs.retain();
}

void EditRecordRef::release() noexcept { release_record(record_); }

void EditScope::include(const EditScope& other) {
  if (!other.reach.empty()) {
    reach.include(other.reach.min);
    reach.include(other.reach.max);
  }
  adds = adds || other.adds;
  removes = removes || other.removes;
}

void EditRecord::describe_start(const State& earlier, const EditScope& what) {
  scope = what;
  shift = earlier.shift;
  hash_before = earlier.hash_sum;
  cut_before = earlier.last_cut;
}

void EditRecord::describe_end(const State& later) {
  hash_after = later.hash_sum;
  cut_after = later.last_cut;
  assert(std::is_sorted(changed.begin(), changed.end()));
}

EditRecorder::~EditRecorder() {
  for (EditRecord* record : recent()) let_go(record);
  destroy_records(spare_, allocator_);
  release_returns(returns_);
}

void EditRecorder::reclaim(ChunkPool& pool) {
  const auto make_spare = [&](EditRecord* record) {
    empty_record(*record, pool);
    record->next = std::exchange(spare_, record);
  };
  std::size_t kept = 0;
  for (EditRecord* const record : recent()) {
    if (kept == 0 && record->refs.unique()) {
      make_spare(record);
    } else if (recent_count_ == most_recent && record == recent_[0]) {
      let_go(record);
    } else {
      recent_[kept++] = record;
    }
  }
  recent_count_ = kept;
  if (!returns_ || !returns_->top.load(std::memory_order_relaxed)) return;
  for (EditRecord* list = returns_->top.exchange(nullptr, std::memory_order_acquire); list;) {
    EditRecord* const record = std::exchange(list, list->next);
    std::construct_at(&record->refs);  // The count starts again at one.
    make_spare(record);
  }
}

EditRecord* EditRecorder::start(std::size_t chunks, int materials, ChunkPool& pool) {
  // A change that failed may have listed some chunks.
  if (spare_) spare_->changed.clear();
  reclaim(pool);
  if (!returns_) returns_ = create<RecordReturns>(allocator_, allocator_);
  if (!returns_) return nullptr;
  if (!spare_) spare_ = create<EditRecord>(allocator_, allocator_, returns_);
  const std::size_t room = std::max(chunks, least_room);
  const bool has_room = spare_ && spare_->changed.reserve(room) && spare_->replaced.reserve(room) &&
                        spare_->areas.reserve(static_cast<std::size_t>(materials));
  return has_room ? spare_ : nullptr;
}

EditReport EditRecorder::report() {
  EditRecord* const record = std::exchange(spare_, spare_->next);
  recent_[recent_count_++] = record;
  record->refs.retain_unique();
  return {record->changed, record->areas, EditRecordRef(record)};
}

bool owns_lists(const EditReport& report) {
  const EditRecord* const record = report.record.get();
  return record && record->changed.data() == report.changed.data() && record->changed.size() == report.changed.size();
}

Result<EditReport> own_lists(const EditReport& report, Allocator* allocator) {
  if (owns_lists(report)) return report;
  ChunkPool pool(allocator);
  EditRecorder recorder(allocator);
  EditRecord* const record = recorder.start(0, 0, pool);
  if (!record || !record->changed.assign(report.changed) || !record->areas.assign(report.areas)) return out_of_memory;
  return recorder.report();
}

}  // namespace karst::detail
