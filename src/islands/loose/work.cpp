#include "islands/loose/work.hpp"

#include <algorithm>

#include "core/sort.hpp"

namespace karst::detail {
namespace {

template <class T>
void drop_first(Array<T>& list, std::size_t count) {
  std::rotate(list.begin(), list.begin() + count, list.end());
  list.truncate(list.size() - count);
}

template <class T>
void drop_repeats(Array<T>& sorted) {
  sorted.truncate(static_cast<std::size_t>(std::unique(sorted.begin(), sorted.end()) - sorted.begin()));
}

/// Adds a task for what a fill has made of the pieces that were loose before it, if there are any.
bool trace_through(std::uint32_t fill, LooseWork& work) {
  Array<PartPlace> parts(work.tasks.allocator());
  Array<ChunkId> listed(work.tasks.allocator());
  for (const PartBeforeFill& loose : work.loose_parts) {
    if (loose.fill == fill && !(parts.push_back(loose.part) && listed.push_back(loose.part.chunk))) return false;
  }
  if (parts.empty()) return true;
  if (!sort_places(parts)) return false;
  drop_repeats(parts);

  const Change& change = work.fills[fill].change();
  const ChunkMap& after = change.record().after;
  HeldMap before(after);
  Array<ChunkId> chunks(work.tasks.allocator());
  if (!before.undo(change.record()) || !chunks_in_world(after, listed, chunks)) return false;
  Result<LooseTask> task = LooseTask::start(*report_of_step(*before, after, chunks, {}, {.reach = Box()}),
                                            change.anchors, change.holding, Falling::unless_joined);
  if (!task) return false;
  task->look_for({std::move(before), std::move(parts)});
  task->turn = {fill + 1, true};
  return work.tasks.push_back(*std::move(task));
}

void forget_first_fills(std::uint32_t count, LooseWork& work) {
  drop_first(work.fills, count);
  for (LooseTask& task : work.tasks) task.turn = {task.turn.next_fill - count, task.turn.traces && !work.fills.empty()};
  Array<PartBeforeFill>& parts = work.loose_parts;
  sort_compactly(parts.begin(), parts.end());
  drop_repeats(parts);
  const auto is_past = [count](const PartBeforeFill& loose) { return loose.fill < count; };
  drop_first(parts, static_cast<std::size_t>(std::count_if(parts.begin(), parts.end(), is_past)));
  for (PartBeforeFill& loose : parts) loose.fill -= count;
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

/// The newest task goes first, so that a long search does not hold up what this frame has cut loose.
bool LooseWork::run(const ChunkMap& now, std::int64_t budget, LooseIslands& result) {
  Array<LooseTask> unfinished(tasks.allocator());
  std::uint32_t traced = 0;
  std::uint32_t first_waiting = latest_turn().next_fill;
  while (!tasks.empty() || traced < first_waiting) {
    if (tasks.empty()) {
      if (!trace_through(traced++, *this)) return false;
      continue;
    }
    LooseTask task = std::move(tasks.back());
    tasks.pop_back();
    if (!task.run(now, budget, result, *this)) return false;
    if (task.finished()) continue;
    first_waiting = std::min(first_waiting, task.turn.next_fill);
    if (!unfinished.push_back(std::move(task))) return false;
  }
  assert(traced == first_waiting && "a fill is traced only when no earlier task is left");
  std::reverse(unfinished.begin(), unfinished.end());
  tasks.swap(unfinished);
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
