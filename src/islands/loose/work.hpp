// The tasks of a search, and the order in which they run.
//
// A task takes ground that floated before its edit as meant to float. That is wrong for a loose piece which no task has
// delivered yet. It does no harm while the piece only shrinks, since the task that finds it looks for its remains. But
// what a fill builds on it can be cut off again, and a fill can join two such pieces. So a piece is also *traced*
// through each fill that comes near it. The fill waits until all earlier tasks have said which pieces were loose before
// it, and one more task then finds what it has made of them.
#pragma once

#include "islands/loose/job.hpp"

namespace karst::detail {

/// A part of a loose piece, in the ground just before one of `LooseWork::fills`.
struct PartBeforeFill {
  std::uint32_t fill = 0;
  PartPlace part;
};

struct LooseWork {
  explicit LooseWork(Allocator* allocator) : tasks(allocator), fills(allocator), loose_parts(allocator) {}

  [[nodiscard]] bool assign(const LooseWork& other);
  /// The task of a report that is later than all so far.
  [[nodiscard]] bool add(LooseTask task);
  /// Shares a budget among the tasks, and keeps those that are unfinished.
  [[nodiscard]] bool run(const ChunkMap& now, std::int64_t budget, LooseIslands& result);

  /// For a task on ground that is later than all fills.
  [[nodiscard]] LooseTask::Turn latest_turn() const { return {static_cast<std::uint32_t>(fills.size()), false}; }
  /// The first that is later than a task's ground, and may have added ground to an island within these bounds.
  [[nodiscard]] std::optional<std::uint32_t> first_fill_near(const LooseTask& task, const Box& bounds) const;
  [[nodiscard]] bool note_loose_before(std::uint32_t fill, std::span<const PartPlace> parts);

  /// Unfinished, oldest first.
  Array<LooseTask> tasks;
  /// The edits that may have added ground and wait for earlier tasks, oldest first. Each is a copy of the edit's own
  /// task, which holds its change and is never run.
  Array<LooseTask> fills;
  /// In the order in which they were found. Some may be listed twice.
  Array<PartBeforeFill> loose_parts;
};

/// What a `LooseSearch` holds. Copies share it until one of them changes.
struct LooseQueue {
  explicit LooseQueue(Allocator* source) : allocator(source), reports(source), work(source) {}

  RefCount refs;
  Allocator* allocator;
  /// Added since the last run, oldest first.
  Array<EditReport> reports;
  LooseWork work;
};

}  // namespace karst::detail
