// `find_loose` and `LooseSearch`: from reports to tasks, and sharing a budget among those.
#include <algorithm>

#include "core/shared.hpp"
#include "islands/loose/job.hpp"
#include "islands/loose/quick_proof.hpp"
#include "terrain/history/recall.hpp"

namespace karst {
namespace detail {

struct LooseSearchAccess {
  /// The search's own queue, or null when memory runs out.
  static LooseQueue* queue(LooseSearch& search) {
    const LooseQueue* const shared = search.queue_;
    if (shared && shared->refs.unique()) return search.queue_;
    auto* const own = create<LooseQueue>(search.allocator_, search.allocator_);
    if (!own || (shared && !(own->reports.assign(shared->reports) && own->tasks.assign(shared->tasks)))) {
      destroy(search.allocator_, own);
      return nullptr;
    }
    release_shared(shared);
    return search.queue_ = own;
  }
};

namespace {

Status check_loose_arguments(const TerrainView& terrain, std::span<const Shape> anchors, const LooseOptions& options) {
  KARST_TRY(terrain.status());
  KARST_TRY(status_of_each(anchors));
  if (options.budget < 0) return Error{ErrorCode::invalid_argument, "options.budget is negative"};
  return {};
}

/// Adds a task for a report, unless a quick test shows that it has cut nothing loose.
Status start_task(const TerrainView& terrain, const EditReport& given, std::span<const Shape> anchors,
                  bool was_anchored, Array<LooseTask>& tasks, std::int64_t& steps) {
  const State& state = TerrainAccess::state(terrain);
  Result<EditReport> report = resolve_report(terrain, given);
  KARST_TRY(report);
  if (const EditRecord* const record = full_record(*report); !record) {
    report = report_on_chunks(state, given);
  } else if (was_anchored) {
    const Result<std::int64_t> proof = prove_nothing_loose(*record, anchors, state.anchors);
    KARST_TRY(proof);
    steps += std::max<std::int64_t>(*proof, 0);
    if (*proof >= 0) return {};
  }
  Result<LooseTask> task =
      LooseTask::start(*std::move(report), anchors, state.anchors, was_anchored ? Falling::usual : Falling::all);
  return task && tasks.push_back(*std::move(task)) ? Status() : out_of_memory;
}

/// The newest task goes first, so that a long search does not hold up what this frame has cut loose.
/// Leaves the unfinished ones in `tasks`.
Status run_tasks(const State& state, std::int64_t budget, Array<LooseTask>& tasks, LooseIslands& result) {
  Array<LooseTask> unfinished(tasks.allocator());
  while (!tasks.empty()) {
    LooseTask task = std::move(tasks.back());
    tasks.pop_back();
    if (!task.run(state, budget, result, tasks) || (!task.finished() && !unfinished.push_back(std::move(task))))
      return out_of_memory;
  }
  std::reverse(unfinished.begin(), unfinished.end());
  tasks.swap(unfinished);

  // Two tasks can find the same island.
  Array<Island>& islands = result.islands;
  sort_largest_first(islands);
  islands.truncate(static_cast<std::size_t>(std::unique(islands.begin(), islands.end()) - islands.begin()));
  result.complete = tasks.empty();
  return {};
}

}  // namespace
}  // namespace detail

Result<LooseIslands> find_loose(const TerrainView& terrain, const EditReport& report, std::span<const Shape> anchors,
                                const LooseOptions& options) {
  KARST_TRY(report.status());
  KARST_TRY(detail::check_loose_arguments(terrain, anchors, options));
  const detail::State& state = detail::TerrainAccess::state(terrain);
  LooseIslands result{.islands = Array<Island>(state.allocator), .rest = LooseSearch(state.allocator)};
  if (report.changed.empty()) return result;
  Array<detail::LooseTask> tasks(state.allocator);
  KARST_TRY(detail::start_task(terrain, report, anchors, options.was_anchored, tasks, result.steps));
  if (!tasks.empty()) KARST_TRY(detail::run_tasks(state, options.budget, tasks, result));
  if (result.complete) return result;
  detail::LooseQueue* const queue = detail::LooseSearchAccess::queue(result.rest);
  if (!queue) return detail::out_of_memory;
  queue->tasks.swap(tasks);
  return result;
}

LooseSearch::LooseSearch(const LooseSearch& other) noexcept
    : Fallible(other), allocator_(other.allocator_), queue_(other.queue_) {
  detail::retain_shared(queue_);
}

LooseSearch& LooseSearch::operator=(LooseSearch other) noexcept {
  swap_status(other);
  std::swap(allocator_, other.allocator_);
  std::swap(queue_, other.queue_);
  return *this;
}

LooseSearch::~LooseSearch() { detail::release_shared(queue_); }

bool LooseSearch::finished() const { return !queue_ || (queue_->reports.empty() && queue_->tasks.empty()); }

Result<LooseSearch> LooseSearch::snapshot() const {
  KARST_TRY(status());
  return *this;
}

Status LooseSearch::restore(const LooseSearch& snapshot) {
  KARST_TRY(status());
  KARST_TRY(snapshot.status());
  detail::retain_shared(snapshot.queue_);
  detail::release_shared(std::exchange(queue_, snapshot.queue_));
  return {};
}

Status LooseSearch::add(const EditReport& report) {
  KARST_TRY(status());
  KARST_TRY(report.status());
  if (report.changed.empty()) return {};
  const Result<EditReport> kept = detail::own_lists(report, allocator_);
  detail::LooseQueue* const queue = kept ? detail::LooseSearchAccess::queue(*this) : nullptr;
  return queue && queue->reports.push_back(*kept) ? Status() : detail::out_of_memory;
}

Result<LooseIslands> LooseSearch::run(const TerrainView& terrain, std::span<const Shape> anchors,
                                      const LooseOptions& options) {
  KARST_TRY(status());
  KARST_TRY(detail::check_loose_arguments(terrain, anchors, options));
  const detail::State& state = detail::TerrainAccess::state(terrain);
  LooseIslands result{Array<Island>(state.allocator)};
  if (finished()) return result;

  // The tasks run as copies, so that a failure changes nothing.
  detail::LooseQueue* const queue = detail::LooseSearchAccess::queue(*this);
  Array<detail::LooseTask> tasks(allocator_);
  if (!queue || !tasks.assign(queue->tasks)) return detail::out_of_memory;
  for (const EditReport& report : queue->reports)
    KARST_TRY(detail::start_task(terrain, report, anchors, options.was_anchored, tasks, result.steps));
  KARST_TRY(detail::run_tasks(state, options.budget, tasks, result));
  queue->reports.clear();
  queue->tasks.swap(tasks);
  if (!result.complete) result.rest = *this;
  return result;
}

}  // namespace karst
