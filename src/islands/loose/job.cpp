#include "islands/loose/job.hpp"

#include <algorithm>

#include "chunk/storage/chunk_pool.hpp"
#include "core/shared.hpp"

namespace karst::detail {

HeldState::~HeldState() {
  ChunkPool pool(state_.allocator);
  release(state_, pool);
}

LooseJob::~LooseJob() {
  destroy(allocator, progress);
  destroy(allocator, earlier);
}

LooseTask::LooseTask(const LooseTask& other) noexcept : job_(other.job_), position_(other.position_) {
  retain_shared(job_);
}

LooseTask& LooseTask::operator=(LooseTask other) noexcept {
  std::swap(job_, other.job_);
  position_ = other.position_;
  return *this;
}

LooseTask::~LooseTask() { release_shared(job_); }

Result<LooseTask> LooseTask::start(const State& state, std::span<const EditReport> reports,
                                   std::span<const Shape> anchors, bool was_anchored) {
  LooseTask task(create<LooseJob>(state.allocator, state));
  LooseJob* const job = task.job_;
  if (!job || !job->reports.assign(reports) || !job->anchors.assign(anchors) ||
      !describe_change(state, reports, anchors, was_anchored, job->change))
    return out_of_memory;
  return task;
}

bool LooseTask::run(const State& now, std::int64_t& budget, LooseIslands& result, Array<LooseTask>& follow_ups) {
  LooseJob& job = *job_;
  const State& ground = job.ground.get();
  const std::int64_t from = std::max<std::int64_t>(position_, 0);
  const std::int64_t limit = from + std::min(budget, INT64_MAX - from);
  if (!job.progress)
    job.progress = create<LockstepSearch>(job.allocator, ground, job.change, GraphSettings{job.anchors, ground.anchors},
                                          job.memory.get());
  if (!job.progress || !job.progress->advance(limit)) {
    destroy(job.allocator, std::exchange(job.progress, nullptr));
    return false;
  }

  // After a rollback the search may be further on than this task, which must not show.
  const LockstepSearch& search = *job.progress;
  Array<PartPlace> disturbed(now.allocator);
  const std::span<const LockstepSearch::Found> all = search.found();
  auto found = std::partition_point(all.begin(), all.end(), [this](auto& one) { return one.when < position_; });
  for (; found != all.end() && found->when < limit; ++found) {
    if (!deliver(*found, now, result.islands, disturbed)) return false;
  }
  if (!disturbed.empty() && !follow_up(now, std::move(disturbed), follow_ups)) return false;

  const bool ends = search.finished() && search.last_step() < limit;
  const std::int64_t taken = (ends ? std::min(limit, search.charged()) : limit) - from;
  result.steps += taken + (position_ < 0 ? search.free_steps() : 0);
  budget -= taken;
  position_ = limit;
  if (ends) *this = LooseTask();
  return true;
}

/// Adds the island to `islands` if it is as it was found. If not, adds its parts that lie in or beside the chunks that
/// have changed to `disturbed`; whatever is left of it has ground in one of those.
bool LooseTask::deliver(const LockstepSearch::Found& found, const State& now, Array<Island>& islands,
                        Array<PartPlace>& disturbed) const {
  const State& then = job_->ground.get();
  if (now.shift != then.shift) return true;
  const std::size_t first = disturbed.size();
  if (now.hash_sum != then.hash_sum) {
    if (!job_->progress->append_parts(found, disturbed)) return false;
    const auto same = [&](ChunkId id) { return now.tree.find(id).hash == then.tree.find(id).hash; };
    const PartPlace* const end = std::remove_if(disturbed.begin() + first, disturbed.end(), [&](const PartPlace& part) {
      return same(part.chunk) && std::all_of(all_sides.begin(), all_sides.end(),
                                             [&](Side side) { return same(neighbour(part.chunk, side)); });
    });
    disturbed.truncate(static_cast<std::size_t>(end - disturbed.begin()));
  }
  return disturbed.size() > first || islands.push_back(found.island);
}

bool LooseTask::follow_up(const State& now, Array<PartPlace> disturbed, Array<LooseTask>& out) const {
  const State& then = job_->ground.get();
  LooseTask task(create<LooseJob>(now.allocator, now));
  LooseJob* const job = task.job_;
  if (!job) return false;
  job->earlier = create<HeldState>(job->allocator, then);
  if (!job->earlier || !job->anchors.assign(job_->anchors)) return false;

  Change& change = job->change;
  std::sort(disturbed.begin(), disturbed.end());
  for (const PartPlace& part : disturbed) {
    const bool listed = !change.chunks.empty() && change.chunks.back().id == part.chunk;
    if (!listed && !change.chunks.push_back({part.chunk, &then.tree.find(part.chunk)})) return false;
  }
  change.marked = std::move(disturbed);
  change.may_add = true;
  change.falling = Falling::all;
  return out.push_back(std::move(task));
}

}  // namespace karst::detail
