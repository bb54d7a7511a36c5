#include "terrain/edit_record.hpp"

#include <algorithm>
#include <atomic>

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
  record.drop_ground(pool);
  record.replaced.clear();
  record.changed.clear();
  record.areas.clear();
}

void destroy_records(EditRecord* list, Allocator* allocator) {
  ChunkPool pool(allocator);
  while (list) {
    empty_record(*list, pool);
    release(list->lineage, allocator);
    destroy(allocator, std::exchange(list, list->older));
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
  record->older = home->top.load(std::memory_order_relaxed);
  while (
      !home->top.compare_exchange_weak(record->older, record, std::memory_order_release, std::memory_order_relaxed)) {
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

void EditRecord::keep_ground(const ChunkMap& ground, const Lineage* of) {
  assert(!has_ground && std::is_sorted(changed.begin(), changed.end()));
  after = ground;
  after.tree.retain();
  has_ground = true;
  if (lineage == of) return;
  if (of) of->refs.retain();
  release(std::exchange(lineage, of), changed.allocator());
}

void EditRecord::drop_ground(ChunkPool& pool) {
  if (std::exchange(has_ground, false)) after.tree.release(pool);
}

EditRecorder::~EditRecorder() {
  while (oldest_) let_go(take_oldest());
  destroy_records(spare_, allocator_);
  release_returns(returns_);
}

EditRecord* EditRecorder::take_oldest() {
  EditRecord* const record = std::exchange(oldest_, oldest_->newer);
  (oldest_ ? oldest_->older : latest_) = nullptr;
  --kept_records_;
  kept_chunks_ -= record->changed.size();
  return record;
}

void EditRecorder::drop_latest_ground(ChunkPool& pool) {
  if (latest_ && latest_->refs.unique()) latest_->drop_ground(pool);
}

void EditRecorder::reclaim(ChunkPool& pool) {
  const auto make_spare = [&](EditRecord* record) {
    empty_record(*record, pool);
    record->older = std::exchange(spare_, record);
  };
  drop_latest_ground(pool);
  while (oldest_ && (!recalls_ || recalls_too_much(kept_records_, kept_chunks_))) {
    EditRecord* const record = take_oldest();
    record->refs.unique() ? make_spare(record) : let_go(record);
  }
  if (!returns_ || !returns_->top.load(std::memory_order_relaxed)) return;
  for (EditRecord* list = returns_->top.exchange(nullptr, std::memory_order_acquire); list;) {
    EditRecord* const record = std::exchange(list, list->older);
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
  EditRecord* const record = std::exchange(spare_, spare_->older);
  record->serial = next_serial_++;
  record->older = latest_;
  record->newer = nullptr;
  (latest_ ? latest_->newer : oldest_) = record;
  latest_ = record;
  ++kept_records_;
  kept_chunks_ += record->changed.size();
  record->refs.retain_unique();
  return {record->changed, record->areas, EditRecordRef(record)};
}

EditReport report_of(EditRecord& record) {
  record.refs.retain();
  return {record.changed, record.areas, EditRecordRef(&record)};
}

bool owns_lists(const EditReport& report) {
  const EditRecord* const record = report.record.get();
  return record && record->changed.data() == report.changed.data() && record->changed.size() == report.changed.size();
}

Result<EditReport> own_lists(const EditReport& report, Allocator* allocator) {
  if (owns_lists(report)) return report;
  return compose_report(allocator, [&](EditRecord& record) {
    record.knows_before = false;
    return record.changed.assign(report.changed) && record.areas.assign(report.areas);
  });
}

}  // namespace karst::detail
