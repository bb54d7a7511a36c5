// One search for loose ground that can span frames, on the ground as its change left it.
//
// A job's steps are fixed from its start, so how far it has got is only a cache. Whoever runs it keeps a position of
// their own, and is told what was found up to there. That makes a copy of the position a snapshot of the search.
#pragma once

#include "islands/inline_allocator.hpp"
#include "islands/loose/lockstep.hpp"

namespace karst::detail {

struct LooseJob {
  explicit LooseJob(Allocator* source) : allocator(source), memory(source), change(memory.get()) {}

  RefCount refs;
  Allocator* allocator;
  /// Holds all lists of a small search.
  InlineAllocator memory;
  Change change;
  /// Empty before the first step, and after memory has run out; the steps are then taken again.
  std::optional<LockstepSearch> progress;
};

struct LooseWork;

/// The steps of making a task like a change's, and of putting back the chunks that it replaced.
std::int64_t steps_to_start_like(const Change& change);
std::int64_t steps_to_undo(const Change& change);

/// A reference to a job, and a position in it.
class LooseTask {
 public:
  /// Where a task stands among the fills of its `LooseWork`.
  struct Turn {
    /// The first that was made after the ground that it searches.
    std::uint32_t next_fill = 0;
    /// Whether it follows pieces from one fill to the next.
    bool traces = false;
  };

  /// A search for what a report with ground has cut loose.
  static Result<LooseTask> start(EditReport report, std::span<const Shape> anchors, const MaterialSet& holding,
                                 Falling falling, std::int64_t position = -1);

  LooseTask() = default;
  LooseTask(const LooseTask& other) noexcept;
  LooseTask(LooseTask&& other) noexcept
      : turn(other.turn), job_(std::exchange(other.job_, nullptr)), position_(other.position_) {}
  LooseTask& operator=(LooseTask other) noexcept;
  ~LooseTask();

  /// Makes it a search for what is left of some pieces. Call it before the first run.
  void look_for(LoosePieces pieces) { job_->change.pieces = std::move(pieces); }

  [[nodiscard]] bool finished() const { return !job_; }
  [[nodiscard]] const Change& change() const { return job_->change; }
  /// The steps of its search that it has taken, or -1 before it has run.
  [[nodiscard]] std::int64_t position() const { return position_; }

  /// Goes on for up to `budget` steps, which it lowers by those taken, even below zero, and adds what it finds to
  /// `result`. For islands that edits have come near since the change, it adds tasks to `work` instead, which look for
  /// what is left of them in the ground as it is `now`. Handing islands on in either way takes steps too.
  [[nodiscard]] bool run(const ChunkMap& now, std::int64_t& budget, LooseIslands& result, LooseWork& work);
  /// Takes the steps up to its position, if its job has not, so that the next run need not.
  [[nodiscard]] bool catch_up() const { return position_ < 0 || note_memory(progress().advance(position_)); }

  Turn turn;

 private:
  using Found = LockstepSearch::Found;

  /// What one run does with the islands that it finds.
  struct Handover {
    const ChunkMap& now;
    LooseWork& work;
    Array<Island>& islands;
    Array<Found> disturbed;
    std::int64_t steps = 0;
  };

  /// Its job's search, which starts afresh if there is none.
  [[nodiscard]] LockstepSearch& progress() const;
  /// Passes on what a call on that gave, and drops it if memory has run out.
  [[nodiscard]] bool note_memory(bool has_memory) const;
  /// Hands an island on to the first later fill that comes near it, if there is one. Says whether there is.
  [[nodiscard]] Result<bool> trace(const Found& one, Handover& handover) const;
  [[nodiscard]] bool hand_on(const Found& one, Handover& handover) const;
  /// Whether nothing in or beside an island's chunks differs in another ground.
  [[nodiscard]] Result<bool> is_undisturbed(const Found& one, const ChunkMap& ground, Handover& handover) const;
  [[nodiscard]] bool follow_up_disturbed(Handover& handover) const;
  /// For islands that are alike in what is known of their past.
  [[nodiscard]] bool follow_up(std::span<const Found> found, const ChunkMap& now, Turn its_turn,
                               Array<LooseTask>& out) const;
  /// The same search under `Falling::all`.
  [[nodiscard]] bool repeat_sparing_none(Array<LooseTask>& out) const;

  LooseJob* job_ = nullptr;
  std::int64_t position_ = -1;
};

}  // namespace karst::detail
