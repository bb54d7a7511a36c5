// Spreading a burst of edits over several frames, the same way on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "karst/terrain.hpp"

namespace karst {

/// The work of editing with a shape, counted from the ground and never from a clock: 1, plus one for each of its
/// corners, plus 16 for each chunk that its bounds meet and one for each edge in those chunks.
/// A small crater is 100 to 200. Any thread may call it that may read the terrain.
std::int64_t edit_work(const TerrainView& terrain, const Shape& shape);

/// An edit that the terrain refused.
struct RefusedEdit {
  std::uint64_t number = 0;  ///< What `EditQueue::push` returned.
  Error error;
};

/// What one `EditQueue::run` did.
struct QueueReport {
  /// Of all applied edits together.
  EditReport edits;
  /// In order. It is valid until the queue's next non-const call.
  std::span<const RefusedEdit> refused;
  std::uint64_t applied = 0;
  std::int64_t work = 0;  ///< Of the applied and the refused edits.

  friend void mark_failed(QueueReport& report, const Error& cause) { mark_failed(report.edits, cause); }
};

/// The waiting edits of a queue at one moment. It shares their shapes, and any thread may read it.
class EditQueueSnapshot : public Fallible {
 private:
  friend class EditQueue;
  Array<Edit> edits_;
  std::uint64_t first_number_ = 0;
};

/// Edits that wait their turn, first in, first out. The ground ends as if they had been applied one by one, whatever
/// the budgets. One thread at a time may use it. Any call that fails changes neither the queue nor the terrain.
class EditQueue {
 public:
  explicit EditQueue(Allocator* allocator = nullptr) noexcept
      : edits_(allocator), batch_(allocator), refused_(allocator) {}
  EditQueue(EditQueue&& other) noexcept { swap(other); }
  EditQueue& operator=(EditQueue&& other) noexcept {
    EditQueue(std::move(other)).swap(*this);
    return *this;
  }

  /// Returns the edit's number; they count up from 0. Fails with the shape's error or `out_of_memory`.
  Result<std::uint64_t> push(const Edit& edit);
  Result<std::uint64_t> push(EditKind kind, ShapeArg shape, MaterialId material = default_material,
                             const MaterialSet& only = MaterialSet::all());

  /// Applies, as one batch, the oldest edits whose `edit_work` on the present ground fits the budget. The first is
  /// always taken, and whole, so the queue never stalls. Nothing is carried over to the next call.
  ///
  /// An edit that the terrain refuses is dropped and reported, and the others go on. Running out of memory differs
  /// between machines, so it drops nothing: the call fails, and can be repeated. A negative budget is an
  /// `invalid_argument`.
  Result<QueueReport> run(Terrain& terrain, std::int64_t budget, const TaskRunner* tasks = nullptr);

  /// The waiting edits, oldest first. They are valid until the next non-const call.
  [[nodiscard]] std::span<const Edit> pending() const { return std::span<const Edit>(edits_).subspan(head_); }
  [[nodiscard]] bool empty() const { return pending().empty(); }
  /// The number of the oldest waiting edit. All edits with a lower number have left the queue.
  [[nodiscard]] std::uint64_t first_number() const { return first_number_; }
  /// Drops all waiting edits. Their numbers are not used again.
  void clear() { drop(pending().size()); }

  /// For rollback, beside the terrain's snapshot. Numbers are restored too. Both cost the number of waiting edits,
  /// and fail only with `out_of_memory`.
  Result<EditQueueSnapshot> snapshot() const;
  Status restore(const EditQueueSnapshot& snapshot);

  /// A hash of all that a snapshot holds, the same on every platform. Allocates nothing.
  [[nodiscard]] std::uint64_t checksum() const;
  /// The same as bytes, and a `restore` from them. They fail as `karst::save` and `karst::load` do.
  Result<Array<std::uint8_t>> save() const;
  Status load(ListView<std::uint8_t> bytes);

 private:
  void drop(std::size_t count);
  void swap(EditQueue& other) noexcept;
  Result<EditReport> apply_batch(Terrain& terrain, const TaskRunner* tasks);

  Array<Edit> edits_;
  std::size_t head_ = 0;  ///< The edits before it have left.
  std::uint64_t first_number_ = 0;
  Array<Edit> batch_;
  Array<RefusedEdit> refused_;
};

}  // namespace karst
