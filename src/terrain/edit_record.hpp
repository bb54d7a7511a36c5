// What an `EditReport` points to, and how a terrain gets that memory back once the report is dropped.
//
// A record shares the whole ground as its change left it, as a snapshot does. If its report is gone by the next change,
// it lets go of that ground first, so that the change need copy no node of the tree.
#pragma once

#include <span>

#include "chunk/storage/chunk_pool.hpp"
#include "core/errors.hpp"
#include "karst/recent_reports.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// Where the ground that a change leaves comes from.
enum class Origin : std::uint8_t {
  edit,
  /// A delta, or a snapshot that is ahead of the terrain. Floating ground that comes with it is meant to float.
  later_state,
  /// A snapshot of the terrain's past, or of another terrain. All of it is as it was meant to be.
  other_state,
};

/// What a change may have done. The default allows anything, anywhere.
struct EditScope {
  /// Around the brushes. Ground beyond it was at most rounded or simplified.
  Box reach{Point{-coordinate_limit, -coordinate_limit}, Point{coordinate_limit, coordinate_limit}};
  bool adds = true;
  /// Whether it may have taken away ground, or the material that anchored some.
  bool removes = true;
  Origin origin = Origin::edit;

  static EditScope none() { return {Box(), false, false}; }
  static EditScope of(EditKind kind, const Shape& brush) {
    return {brush.bounds(), kind == EditKind::fill || kind == EditKind::place,
            kind != EditKind::fill && kind != EditKind::paint};
  }
  void include(const EditScope& other);
};

struct RecordReturns;

/// One change to a terrain. It is immutable while any report refers to it.
struct EditRecord {
  EditRecord(Allocator* allocator, RecordReturns* returns)
      : changed(allocator), areas(allocator), replaced(allocator), home(returns) {}

  /// Takes over a reference to the old version of one of `changed`. They come in order.
  void keep(ChunkId id, const Chunk* before) {
    while (changed[replaced.size()] != id) replaced.push_reserved(nullptr);
    replaced.push_reserved(before);
  }
  /// Retains the ground that the change left. A lineage is that of the terrain which changed.
  void keep_ground(const ChunkMap& ground, const Lineage* of);
  void drop_ground(ChunkPool& pool);

  /// The version of `changed[i]` that the change replaced, or null if it kept its ground.
  [[nodiscard]] const Chunk* old_version(std::size_t i) const { return i < replaced.size() ? replaced[i] : nullptr; }
  /// What `changed[i]` held before the change.
  [[nodiscard]] const Chunk& before(std::size_t i) const {
    assert(has_ground);
    return old_version(i) ? *replaced[i] : after.tree.find(changed[i]);
  }

  RefCount refs;
  /// Counts up with each change of its terrain.
  std::uint32_t serial = 0;
  Array<ChunkId> changed;
  Array<AreaChange> areas;
  /// See `old_version`. Each has a reference.
  Array<const Chunk*> replaced;
  EditScope scope;
  /// False if it only holds lists that a caller put together.
  bool knows_before = true;
  /// Whether `after` has its tree. If so, `changed` ascends and lies within the world.
  bool has_ground = false;
  ChunkMap after;
  /// Null if it suits any terrain. The reference stays while the record is spare, for the next change to use.
  const Lineage* lineage = nullptr;

  /// Where it goes when its last report is dropped.
  RecordReturns* home;
  /// Its links among the recorder's latest records. `older` also links the lists of unused ones.
  EditRecord* older = nullptr;
  EditRecord* newer = nullptr;
};

/// An editor's supply of records. It keeps a reference to the latest, and writes each again once nobody needs it. Those
/// that outlast it there come back from whichever thread drops their last report.
class EditRecorder {
 public:
  explicit EditRecorder(Allocator* allocator) : allocator_(allocator) {}
  EditRecorder(const EditRecorder&) = delete;
  EditRecorder& operator=(const EditRecorder&) = delete;
  ~EditRecorder();

  /// From now on it keeps many records and not one, for callers who cannot hold a report. See recent_reports.hpp.
  void start_recalling(std::uint32_t first_serial) {
    recalls_ = true;
    next_serial_ = first_serial;
  }

  /// An empty record with room for so many chunks and materials, or null when memory runs out.
  EditRecord* start(std::size_t chunks, int materials, ChunkPool& pool);
  /// Of the record that `start` gave last. Call it once.
  [[nodiscard]] EditReport report();
  /// Unless a report still needs it. The terrain's tree is then its own again.
  void drop_latest_ground(ChunkPool& pool);

  /// Or null. The others that it keeps follow by `older`.
  [[nodiscard]] EditRecord* latest() const { return latest_; }

 private:
  /// Empties the records that are not needed any more, and gives their chunks to the pool.
  void reclaim(ChunkPool& pool);
  EditRecord* take_oldest();

  Allocator* allocator_;
  RecordReturns* returns_ = nullptr;
  EditRecord* latest_ = nullptr;
  EditRecord* oldest_ = nullptr;
  std::size_t kept_records_ = 0;
  std::size_t kept_chunks_ = 0;
  bool recalls_ = false;
  std::uint32_t next_serial_ = 0;
  EditRecord* spare_ = nullptr;  ///< A list of empty records. `start` gives the first.
};

/// One more report of a record.
EditReport report_of(EditRecord& record);

/// A report of no terrain's, whose record write(EditRecord&) fills. That gives false when memory runs out.
template <class Write>
Result<EditReport> compose_report(Allocator* allocator, Write&& write) {
  ChunkPool pool(allocator);
  EditRecorder recorder(allocator);
  EditRecord* const record = recorder.start(0, 0, pool);
  if (!record || !write(*record)) return out_of_memory;
  return recorder.report();
}

/// Whether a report's lists are those of its record. They are not in one that a caller has put together.
bool owns_lists(const EditReport& report);

/// The report itself if it owns its lists. Otherwise one with copies of them, whose record says nothing more.
Result<EditReport> own_lists(const EditReport& report, Allocator* allocator);

}  // namespace karst::detail
