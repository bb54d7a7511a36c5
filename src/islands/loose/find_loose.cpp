// `find_loose` and `LooseSearch`: from reports to tasks, and sharing a budget among those.
#include <algorithm>

#include "core/shared.hpp"
#include "islands/loose/job.hpp"
#include "terrain/history/recall.hpp"

namespace karst {
namespace detail {

/// What a `LooseSearch` holds. Copies share it until one of them changes.
struct LooseQueue {
  explicit LooseQueue(Allocator* source) : allocator(source), reports(source), tasks(source) {}

  RefCount refs;
  Allocator* allocator;
  /// Added since the last run, oldest first.
  Array<EditReport> reports;
  /// Unfinished, oldest first.
  Array<LooseTask> tasks;
};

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

/// Reports that later edits have outdated are searched in the ground as they left it, if the terrain recalls that. The
/// task then treats those edits as it does any that are made while it runs.
Result<LooseTask> start_task(const State& state, std::span<const EditReport> reports, std::span<const Shape> anchors,
                             bool was_anchored) {
  Result<std::optional<Terrain>> past = std::optional<Terrain>();
  if (was_anchored && may_have_lost_anchors(state, reports, anchors))
    past = recall_ground(state, *reports.back().record.get());
  KARST_TRY(past);
  return LooseTask::start(*past ? TerrainAccess::state(**past) : state, reports, anchors, was_anchored);
}

/// Reports in a row that have records are searched as one change, and so are those that have none.
Status start_tasks(const State& state, std::span<const EditReport> reports, std::span<const Shape> anchors,
                   bool was_anchored, Array<LooseTask>& tasks, std::int64_t& steps) {
  while (!reports.empty()) {
    std::size_t count = 1;
    while (count < reports.size() && has_record(state, reports[count]) == has_record(state, reports[0])) ++count;
    const std::span<const EditReport> together = reports.first(count);
    reports = reports.subspan(count);
    const Result<std::int64_t> proof = was_anchored ? prove_nothing_loose(state, together, anchors) : -1;
    KARST_TRY(proof);
    if (*proof >= 0) {
      steps += *proof;
      continue;
    }
    Result<LooseTask> task = start_task(state, together, anchors, was_anchored);
    if (!task || !tasks.push_back(*std::move(task))) return out_of_memory;
  }
  return {};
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
  const std::optional<EditReport> original = detail::recall_report(state, report);
  KARST_TRY(detail::start_tasks(state, {original ? &*original : &report, 1}, anchors, options.was_anchored, tasks,
                                result.steps));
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
  for (EditReport& report : queue->reports) {
    if (std::optional<EditReport> original = detail::recall_report(state, report)) report = *std::move(original);
  }
  KARST_TRY(detail::start_tasks(state, queue->reports, anchors, options.was_anchored, tasks, result.steps));
  KARST_TRY(detail::run_tasks(state, options.budget, tasks, result));
  queue->reports.clear();
  queue->tasks.swap(tasks);
  if (!result.complete) result.rest = *this;
  return result;
}

}  // namespace karst
