// What an `EditReport` points to, and how a terrain gets that memory back once the report is dropped.
#pragma once

#include <array>
#include <span>

#include "terrain/state.hpp"

namespace karst::detail {

/// What a change may have done. The default allows anything, anywhere.
struct EditScope {
  /// Around the brushes. Ground beyond it was at most rounded or simplified.
  Box reach{Point{-coordinate_limit, -coordinate_limit}, Point{coordinate_limit, coordinate_limit}};
  bool adds = true;
  /// Whether it may have taken away ground, or the material that anchored some.
  bool removes = true;
  /// It only clears up after earlier changes, so their reports can stand for it and are not outdated.
  bool tidies = false;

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

  void describe_start(const State& earlier, const EditScope& what);
  /// Takes over a reference to the old version of one of `changed`. They come in order.
  void keep(ChunkId id, const Chunk* before) {
    while (changed[replaced.size()] != id) replaced.push_reserved(nullptr);
    replaced.push_reserved(before);
  }
  void describe_end(const State& later);

  /// Calls visit(ChunkId, const Chunk& before) for each chunk that was replaced, in order.
  template <class Visit>
  void for_each_replaced(Visit&& visit) const {
    for (std::size_t i = 0; i < replaced.size(); ++i) {
      if (replaced[i]) visit(changed[i], *replaced[i]);
    }
  }

  RefCount refs;
  Array<ChunkId> changed;
  Array<AreaChange> areas;
  /// The old versions of `changed`, each with a reference. Null, or past the end, for one that kept its ground.
  Array<const Chunk*> replaced;
  EditScope scope;
  /// The `State::shift` of the terrain, and its `hash_sum` and `last_cut` on either side of the change.
  /// A shift of 0 marks a record that only holds the two lists.
  int shift = 0;
  std::uint64_t hash_before = 0;
  std::uint64_t hash_after = 0;
  std::uint64_t cut_before = 0;
  std::uint64_t cut_after = 0;

  /// Where it goes when its last report is dropped, and its link in the lists of unused records.
  RecordReturns* home;
  EditRecord* next = nullptr;
};

/// An editor's supply of records. It keeps a reference to the latest, and to those back to the oldest that somebody
/// still has a report of, within a limit. It writes them again once nobody needs them. Older ones come back from
/// whichever thread drops their last report.
class EditRecorder {
 public:
  explicit EditRecorder(Allocator* allocator) : allocator_(allocator) {}
  EditRecorder(const EditRecorder&) = delete;
  EditRecorder& operator=(const EditRecorder&) = delete;
  ~EditRecorder();

  /// An empty record with room for so many chunks and materials, or null when memory runs out.
  EditRecord* start(std::size_t chunks, int materials, ChunkPool& pool);
  /// Of the record that `start` gave last. Call it once.
  [[nodiscard]] EditReport report();

  /// The records that it keeps, oldest first.
  [[nodiscard]] std::span<EditRecord* const> recent() const { return {recent_.data(), recent_count_}; }

 private:
  /// A report, and the 16 that follow it.
  static constexpr std::size_t most_recent = 17;

  /// Empties the records that are not needed any more, and gives their chunks to the pool.
  void reclaim(ChunkPool& pool);

  Allocator* allocator_;
  RecordReturns* returns_ = nullptr;
  std::array<EditRecord*, most_recent> recent_{};
  std::size_t recent_count_ = 0;
  EditRecord* spare_ = nullptr;  ///< A list of empty records. `start` gives the first.
};

/// Whether a report's lists are those of its record. They are not in one that a caller has put together.
bool owns_lists(const EditReport& report);

/// The report itself if it owns its lists. Otherwise one with copies of them, whose record says nothing more.
Result<EditReport> own_lists(const EditReport& report, Allocator* allocator);

}  // namespace karst::detail
