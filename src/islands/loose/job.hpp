// One search for loose ground that can span frames, on the terrain as it was when the search began.
//
// A job's steps are fixed from its start, so how far it has got is only a cache. Whoever runs it keeps a position of
// their own, and is told what was found up to there. That makes a copy of the position a snapshot of the search.
#pragma once

#include "islands/inline_allocator.hpp"
#include "islands/loose/lockstep.hpp"

namespace karst::detail {

/// A state, and a reference to all that it points to.
class HeldState {
 public:
  explicit HeldState(const State& state) : state_(state) { retain(state_); }
  HeldState(const HeldState&) = delete;
  HeldState& operator=(const HeldState&) = delete;
  ~HeldState();

  [[nodiscard]] const State& get() const { return state_; }

 private:
  State state_;
};

struct LooseJob {
  explicit LooseJob(const State& state)
      : allocator(state.allocator),
        memory(allocator),
        ground(state),
        reports(memory.get()),
        anchors(memory.get()),
        change(memory.get()) {}
  LooseJob(const LooseJob&) = delete;
  LooseJob& operator=(const LooseJob&) = delete;
  ~LooseJob();

  RefCount refs;
  Allocator* allocator;
  /// Holds all lists of a small search.
  InlineAllocator memory;
  HeldState ground;
  /// One or the other keeps the old chunks of `change` alive.
  Array<EditReport> reports;
  const HeldState* earlier = nullptr;
  Array<Shape> anchors;
  Change change;
  /// Null before the first step, and after memory has run out; the steps are then taken again.
  LockstepSearch* progress = nullptr;
};

/// A reference to a job, and a position in it.
class LooseTask {
 public:
  /// A search for what reports have cut loose. Either all have records, or none.
  static Result<LooseTask> start(const State& state, std::span<const EditReport> reports,
                                 std::span<const Shape> anchors, bool was_anchored);

  LooseTask() = default;
  LooseTask(const LooseTask& other) noexcept;
  LooseTask(LooseTask&& other) noexcept : job_(std::exchange(other.job_, nullptr)), position_(other.position_) {}
  LooseTask& operator=(LooseTask other) noexcept;
  ~LooseTask();

  [[nodiscard]] bool finished() const { return !job_; }

  /// Goes on for up to `budget` steps, which it lowers by those taken, and adds what it finds to `result`. For an
  /// island that edits have come near since the start, it adds a task to `follow_ups` instead, which looks for what
  /// is left of it in the terrain as it is `now`.
  [[nodiscard]] bool run(const State& now, std::int64_t& budget, LooseIslands& result, Array<LooseTask>& follow_ups);

 private:
  explicit LooseTask(LooseJob* job) : job_(job) {}

  [[nodiscard]] bool deliver(const LockstepSearch::Found& found, const State& now, Array<Island>& islands,
                             Array<PartPlace>& disturbed) const;
  [[nodiscard]] bool follow_up(const State& now, Array<PartPlace> disturbed, Array<LooseTask>& out) const;

  LooseJob* job_ = nullptr;
  /// The steps that it has been charged, or -1 before it has run.
  std::int64_t position_ = -1;
};

}  // namespace karst::detail
