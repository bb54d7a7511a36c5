// `find_loose` and `LooseSearch`: from reports to tasks.
#include "core/shared.hpp"
#include "islands/loose/quick_proof.hpp"
#include "islands/loose/work.hpp"
#include "terrain/history/recall.hpp"

namespace karst {
namespace detail {

struct LooseSearchAccess {
  /// The search's own queue, or null when memory runs out.
  static LooseQueue* queue(LooseSearch& search) {
    const LooseQueue* const shared = search.queue_;
    if (shared && shared->refs.unique()) return search.queue_;
    auto* const own = create<LooseQueue>(search.allocator_, search.allocator_);
    if (!own || (shared && !(own->reports.assign(shared->reports) && own->work.assign(shared->work)))) {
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

/// A rollback must leave a peer as it was, so whatever floats in the ground that it goes back to stays.
bool needs_no_search(const EditReport& report) {
  const EditRecord* const record = full_record(report);
  return report.changed.empty() || (record && record->scope.origin == Origin::other_state);
}

/// Adds a task for a report, unless a quick test shows that it has cut nothing loose.
Status start_task(const TerrainView& terrain, const EditReport& given, std::span<const Shape> anchors,
                  bool was_anchored, LooseWork& work, std::int64_t& steps) {
  const State& state = TerrainAccess::state(terrain);
  Result<EditReport> report = resolve_report(terrain, given);
  KARST_TRY(report);
  if (needs_no_search(*report)) return {};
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
  return task && work.add(*std::move(task)) ? Status() : out_of_memory;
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
  detail::LooseWork work(state.allocator);
  KARST_TRY(detail::start_task(terrain, report, anchors, options.was_anchored, work, result.steps));
  if (!work.tasks.empty() && !work.run(state, options.budget, result)) return detail::out_of_memory;
  if (result.complete) return result;
  detail::LooseQueue* const queue = detail::LooseSearchAccess::queue(result.rest);
  if (!queue) return detail::out_of_memory;
  queue->work = std::move(work);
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

bool LooseSearch::finished() const { return !queue_ || (queue_->reports.empty() && queue_->work.tasks.empty()); }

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
  if (detail::needs_no_search(report)) return {};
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
  detail::LooseWork work(allocator_);
  if (!queue || !work.assign(queue->work)) return detail::out_of_memory;
  for (const EditReport& report : queue->reports)
    KARST_TRY(detail::start_task(terrain, report, anchors, options.was_anchored, work, result.steps));
  if (!work.run(state, options.budget, result)) return detail::out_of_memory;
  queue->reports.clear();
  queue->work = std::move(work);
  if (!result.complete) result.rest = *this;
  return result;
}

}  // namespace karst
