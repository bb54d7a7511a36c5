#include "islands/loose/work.hpp"

#include <algorithm>

#include "core/sort.hpp"

namespace karst::detail {
namespace {

/// No search comes near this, and sums of it do not overflow.
constexpr std::int64_t largest_budget = INT64_MAX / 4;

template <class T, class Test>
void drop_if(Array<T>& list, Test test) {
  list.truncate(static_cast<std::size_t>(std::remove_if(list.begin(), list.end(), test) - list.begin()));
}

template <class T>
void drop_repeats(Array<T>& sorted) {
  sorted.truncate(static_cast<std::size_t>(std::unique(sorted.begin(), sorted.end()) - sorted.begin()));
}

/// The first fill from `first` on that loose pieces have been noted before, or `end` if that comes sooner.
std::uint32_t next_fill_to_trace(const LooseWork& work, std::uint32_t first, std::uint32_t end) {
  for (const PartBeforeFill& loose : work.loose_parts) {
    if (loose.fill >= first) end = std::min(end, loose.fill);
  }
  return end;
}

std::int64_t steps_to_trace_through(std::uint32_t fill, const LooseWork& work) {
  const Change& change = work.fills[fill].change();
  return steps_to_start_like(change) + steps_to_undo(change) + std::ssize(work.loose_parts) / 16;
}

/// Adds a task for what a fill has made of the pieces that were loose before it.
bool trace_through(std::uint32_t fill, LooseWork& work) {
  Array<PartPlace> parts(work.tasks.allocator());
  for (const PartBeforeFill& loose : work.loose_parts) {
    if (loose.fill == fill && !parts.push_back(loose.part)) return false;
  }
  if (!sort_places(parts)) return false;
  drop_repeats(parts);

  const Change& change = work.fills[fill].change();
  const ChunkMap& after = change.record().after;
  HeldMap before(after);
  Array<ChunkId> chunks(work.tasks.allocator());
  if (!before.undo(change.record()) || !chunks.reserve(parts.size())) return false;
  for (const PartPlace& part : parts) chunks.push_reserved(part.chunk);
  drop_repeats(chunks);
  Result<LooseTask> task = LooseTask::start(*report_of_step(*before, after, chunks, {}, {.reach = Box()}),
                                            change.anchors, change.holding, Falling::unless_joined);
  if (!task) return false;
  task->look_for({std::move(before), std::move(parts)});
  task->turn = {fill + 1, true};
  return work.tasks.push_back(*std::move(task));
}

void forget_first_fills(std::uint32_t count, LooseWork& work) {
  std::move(work.fills.begin() + count, work.fills.end(), work.fills.begin());
  work.fills.truncate(work.fills.size() - count);
  for (LooseTask& task : work.tasks) task.turn = {task.turn.next_fill - count, task.turn.traces && !work.fills.empty()};
  drop_if(work.loose_parts, [count](const PartBeforeFill& loose) { return loose.fill < count; });
  for (PartBeforeFill& loose : work.loose_parts) loose.fill -= count;
}

}  // namespace

bool LooseWork::assign(const LooseWork& other) {
  return tasks.assign(other.tasks) && fills.assign(other.fills) && loose_parts.assign(other.loose_parts);
}

bool LooseWork::add(LooseTask task) {
  const EditRecord& record = task.change().record();
  const bool is_fill = record.knows_before && record.scope.adds && record.scope.origin == Origin::edit;
  if (is_fill && !tasks.empty() && !fills.push_back(task)) return false;
  task.turn = latest_turn();
  return tasks.push_back(std::move(task));
}

/// The newest task goes first, so that a long search does not hold up what this frame has cut loose. Nor can tasks pile
/// up that one of them adds.
bool LooseWork::run(const ChunkMap& now, std::int64_t budget, LooseIslands& result) {
  budget = std::min(budget, largest_budget);
  Array<std::uint32_t> due(tasks.allocator());
  std::uint32_t traced = 0;
  std::uint32_t first_waiting = latest_turn().next_fill;
  for (std::uint32_t listed = 0;;) {
    for (; listed < tasks.size(); ++listed) {
      if (!due.push_back(listed)) return false;
    }
    if (due.empty()) {
      traced = next_fill_to_trace(*this, traced, first_waiting);
      if (traced == first_waiting) break;
      const std::int64_t steps = steps_to_trace_through(traced, *this);
      budget -= steps;
      result.steps += steps;
      if (!trace_through(traced++, *this)) return false;
      continue;
    }
    // It leaves the list while it runs, since it may add to that.
    LooseTask task = std::move(tasks[due.back()]);
    if (!task.run(now, budget, result, *this)) return false;
    if (!task.finished()) first_waiting = std::min(first_waiting, task.turn.next_fill);
    assert(traced <= first_waiting && "a fill is traced only when no earlier task is left");
    tasks[due.back()] = std::move(task);
    due.pop_back();
  }
  drop_if(tasks, [](const LooseTask& task) { return task.finished(); });
  if (!fills.empty()) forget_first_fills(traced, *this);

  // Two tasks can find the same island.
  sort_largest_first(result.islands);
  drop_repeats(result.islands);
  result.complete = tasks.empty();
  return true;
}

std::optional<std::uint32_t> LooseWork::first_fill_near(const LooseTask& task, const Box& bounds) const {
  for (std::uint32_t fill = task.turn.next_fill; fill < fills.size(); ++fill) {
    const EditRecord& record = fills[fill].change().record();
    if (record.after.shift == task.change().record().after.shift && reach_of(record).meets(bounds)) return fill;
  }
  return std::nullopt;
}

bool LooseWork::note_loose_before(std::uint32_t fill, std::span<const PartPlace> parts) {
  return std::all_of(parts.begin(), parts.end(), [&](const PartPlace& part) {
    return loose_parts.push_back({fill, part});
  });
}

}  // namespace karst::detail
